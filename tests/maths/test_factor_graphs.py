import tracemalloc
from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from gdtext import FactorGraph, Table, logistic_table
from support import seeded

PRIOR, LOOKS = Table.normalise("y", [1, 1]), Table.normalise("x | y", [[3, 2], [1, 4]])
POSTERIOR = Table.normalise("y | x", [[3, 1], [1, 2]])


def random_factors(rng, kind=int, least=0):
    sizes, factors = {name: int(rng.integers(2, 4)) for name in "abcde"}, []
    for variables in [["a"], ["b", "c"], ["d"], ["e"]] if rng.random() < 0.3 else "abcde":
        parents = [name for name in sizes if name < variables[0] and rng.random() < 0.5]
        weights = rng.integers(least, 5, [sizes[name] for name in (*parents, *variables)])
        weights[..., 0] += 1
        names = " | ".join(", ".join(part) for part in (variables, parents) if part)
        factors.append(Table.normalise(names, weights.astype(kind)))
    return sizes, factors


def enumerate_worlds(sizes, factors):
    for values in product(*map(range, sizes.values())):
        world = dict(zip(sizes, values, strict=True))
        yield world, prod(f.values[tuple(world[name] for name in f.axes)] for f in factors)


@seeded
@given(
    st.integers(0, 10**6),
    st.sampled_from([int, float]),
    st.permutations("abcde"),
    st.integers(0, 4),
)
def test_queries_agree_with_enumeration(seed, kind, order, known):
    rng = np.random.default_rng(seed)
    sizes, factors = random_factors(rng, kind)
    graph, asked = FactorGraph(*factors[::-1]), order[0]
    evidence = {name: int(rng.integers(sizes[name])) for name in order[1 : 1 + known]}
    totals = Counter()
    for world, p in enumerate_worlds(sizes, factors):
        totals[world[asked]] += p * (evidence.items() <= world.items())
    if not totals.total():
        with pytest.raises(ValueError, match="probability 0"):
            graph.query(asked, **evidence)
    else:
        expected = [totals[value] / totals.total() for value in range(sizes[asked])]
        found = graph.query(asked, **evidence).values.tolist()
        assert found == (expected if kind is int else pytest.approx(expected))


@seeded
@given(st.integers(0, 10**6), st.permutations("bcde"), st.integers(0, 3))
def test_an_answer_given_without_a_factor_holds_whatever_that_factor_is(seed, order, known):
    rng = np.random.default_rng(seed)
    sizes, (_, *factors) = random_factors(rng, least=1)
    evidence = dict.fromkeys(order[1 : 1 + known], 0)
    try:
        answers = [FactorGraph(*factors).query(order[0], **evidence)]
    except ValueError as error:
        answers = [str(error)]
    if isinstance(answers[0], str):
        assert "the factor p(a) is missing" in answers[0]
    else:
        for value in np.eye(sizes["a"], dtype=int):
            assert (
                FactorGraph(Table("a", value), *factors).query(order[0], **evidence) == answers[0]
            )


@pytest.mark.parametrize("seed", range(3))
def test_samples_fit_the_exact_joint(seed):
    sizes, factors = random_factors(np.random.default_rng(seed), least=1)
    drawn = FactorGraph(*factors[::-1]).sample(200_000, rng=seed)
    seen = np.bincount(np.ravel_multi_index([drawn[n] for n in sizes], list(sizes.values())))
    expected = [200_000 * float(p) for _, p in enumerate_worlds(sizes, factors)]
    assert chisquare(seen, expected).pvalue > 0.001


def test_adding_the_missing_factor_allows_both_and_changes_no_prediction():
    bare = FactorGraph(POSTERIOR)
    for attempt in (lambda: bare.sample(3), lambda: bare.query("y"), lambda: bare.query("x", y=1)):
        with pytest.raises(ValueError, match=r"the factor p\(x\) is missing"):
            attempt()
    assert set(bare.sample(50, rng=0, given={"x": 1})["x"]) == {1}
    extended = FactorGraph(POSTERIOR, Table.normalise("x", [2, 3]))
    assert extended.query("y").p(y=1) == F(1, 2)
    assert set(extended.sample(50, rng=0)["x"]) == {0, 1}
    assert extended.query("y | x") == bare.query("y | x") == bare.joint() == POSTERIOR


def test_thousands_of_observations_do_not_underflow():
    coin = Table("x | theta", [[0.9, 0.1], [0.1, 0.9]])
    graph = FactorGraph(Table("theta", [0.5, 0.5]), coin, parameters=["theta"])
    assert graph.learn("theta", x=[0] * 1000 + [1] * 1001).p(theta=1) == pytest.approx(0.9)


def test_a_large_table_is_refused_before_it_is_allocated():
    naive = FactorGraph(PRIOR, *(LOOKS.renamed(x=f"x{j}") for j in range(40)))
    names = ", ".join(f"x{j}" for j in range(40))
    attempts = [
        naive.joint,
        lambda: naive.query(f"y | {names}"),
        lambda: logistic_table([1] * 40, 0),
        lambda: Table.normalise(f"{names} | y", np.broadcast_to(1.0, [2] * 41)),
    ]
    tracemalloc.start()
    for attempt in attempts:
        with pytest.raises(ValueError, match="2,199,023,255,552 entries; the limit is 4,194,304"):
            attempt()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6
    assert len(naive.sample(5)) == 41


def test_logistic_table_multiplies_the_odds():
    table = logistic_table(np.log([2, 5]), np.log(1 / 4))
    np.testing.assert_allclose(
        table.values[..., 1] / table.values[..., 0], [[0.25, 1.25], [0.5, 2.5]]
    )
    assert logistic_table([2000], -1000).values.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: FactorGraph(), "one or more Tables"),
        (lambda: FactorGraph(PRIOR, POSTERIOR), "both describe y"),
        (lambda: FactorGraph(LOOKS, POSTERIOR), "in a circle"),
        (lambda: FactorGraph(LOOKS, Table.normalise("y", [1, 1, 1])), "y has 2 values.* 3 in"),
        (lambda: FactorGraph(PRIOR, parameters=["theta"]), "unknown variable 'theta'"),
        (lambda: FactorGraph(PRIOR, LOOKS).query("z"), "unknown variable 'z'"),
        (lambda: FactorGraph(PRIOR, LOOKS).query("y", z=1), "unknown variable 'z'"),
        (lambda: FactorGraph(PRIOR, LOOKS).query("y", y=1), "y is named twice"),
        (lambda: FactorGraph(PRIOR, LOOKS).query("y", x=2), "x takes the values 0 to 1"),
        (lambda: FactorGraph(PRIOR, LOOKS).sample(2, given={"x": 1}), "x has a factor"),
        (lambda: FactorGraph(PRIOR, LOOKS).learn("y", x=[1]), "no parameters"),
        (lambda: logistic_table([np.nan], 0), "must be finite"),
    ],
)
def test_refusals_name_their_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def test_learning_with_a_hidden_variable_takes_a_step_for_each_example():
    """Each example's likelihood is 3/8 under one θ and 5/8 under the other."""
    graph = FactorGraph(
        Table("theta", [0.5, 0.5]),
        Table("y | theta", [[0.75, 0.25], [0.25, 0.75]]),
        Table("x | y", [[0.75, 0.25], [0.25, 0.75]]),
        parameters=["theta"],
    )
    posterior = graph.learn("theta", x=[1] * 1501 + [0] * 1500)
    assert posterior.p(theta=1) == pytest.approx(5 / 8)
