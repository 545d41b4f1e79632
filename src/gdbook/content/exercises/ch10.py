"""Chapter 10. Gaussian classifiers."""

from fractions import Fraction as F
from math import log, sqrt
from typing import Any

import numpy as np

from gdbook.exercises.model import Problem, exercise
from gdbook.exercises.questions import Choice, Function, Integer, Number, Open
from gdtext import Gaussian, GenerativeClassifier


@exercise("pooled-variance", "LDA by hand", a=(-1, 1), c=(5, 7), d=(11, 13), odds=(2, 3, 5, 9))
def pooled_variance(a: int = 1, b: int = 3, c: int = 5, d: int = 11, odds: int = 4) -> Problem:
    model = GenerativeClassifier(Gaussian(shared=True)).fit([[a], [b], [c], [d]], [0, 0, 1, 1])
    mean0, mean1 = F(a + b, 2), F(c + d, 2)
    variance, middle = F((b - a) ** 2 + (d - c) ** 2, 8), (mean0 + mean1) / 2
    slope = (mean1 - mean0) / variance
    line = model.with_prior([odds / (1 + odds), 1 / (1 + odds)]).weights()
    moved = float(-line.intercept[0] / line.coef[0, 0])
    return Problem(
        locals(),
        r"""
        There is one feature. Class 0 has the values \val{a} and \val{b}, and class 1 has \val{c} and
        \val{d}. Fit Gaussians with a shared variance, by maximum likelihood.
        """,
        {
            "variance": Number(
                "What is the shared variance?",
                variance,
                {
                    "maximum likelihood divides by the number of examples": 2 * variance,
                    "measure each value from its own class's mean": float(np.var([a, b, c, d])),
                },
            ),
            "boundary": Number("With equal priors, at what $x$ is the boundary?", middle),
            "moved": Number(
                r"Where is it if class 0 is \val{odds} times as common as class 1?",
                moved,
                {
                    "the commoner class gains ground; it does not lose it": 2 * middle - moved,
                    "divide the log of the prior odds by the slope": middle + log(odds),
                },
                places=2,
            ),
        },
        hint=r"By \eqref{expanded}, the log-odds rise with $x$ at the rate $(\mu_1 - \mu_0)/v$.",
        solution=r"""
        The means are \val{mean0} and \val{mean1}. The four squared distances from them average
        \val{variance}. With equal priors the boundary is halfway, at \val{middle}, and the log-odds
        rise by $\val{slope}$ for each unit of $x$. The new prior lowers them by $\ln \val{odds}$, so
        the boundary moves up by $\ln \val{odds}$ divided by that slope, to \val{moved:.2f}.
        """,
    )


@exercise("same-mean", "Two classes with one mean", wide=range(3, 7))
def same_mean(wide: int = 2) -> Problem:
    centre, variance = F(wide, wide + 1), wide**2
    edge = sqrt(2 * log(wide) / (1 - 1 / variance))
    return Problem(
        locals(),
        r"""
        Two equally common classes are Gaussian with mean 0. Class 0 has variance 1, and class 1 has
        variance \val{variance}.
        """,
        {
            "centre": Number(
                "What is the probability of class 0 at $x = 0$?",
                centre,
                {
                    "the bells have different heights at 0": F(1, 2),
                    "the height goes with the square root of the variance": F(
                        variance, variance + 1
                    ),
                },
            ),
            "edge": Number(
                "At what positive $x$ are the classes equally probable?", edge, places=2
            ),
            "lda": Choice(
                "Could LDA tell these classes apart better than chance?",
                "no",
                {"yes": "what do LDA's two bells look like, if the means are equal?"},
            ),
        },
        hint=r"Set the logarithms of \eqref{bell} equal for the two classes.",
        solution=r"""
        At 0 the narrow bell is \val{wide} times as high, so its share is $\val{centre}$. The
        densities are equal where

        $$-\frac{x^2}{2} = -\frac{x^2}{2 \times \val{variance}} - \ln \val{wide},$$

        which is at $x = \pm\val{edge:.2f}$. LDA would fit the same bell twice. All the information
        here is in the variances, which it shares.
        """,
    )


@exercise("covariance-count", "The price of a covariance", n=range(8, 40), classes=range(3, 8))
def covariance_count(n: int = 20, classes: int = 3) -> Problem:
    means, matrix, prior = classes * n, n * (n + 1) // 2, classes - 1
    lda, qda = means + matrix + prior, means + classes * matrix + prior
    return Problem(
        locals(),
        r"There are \val{n} features and \val{classes} classes. Count the prior's parameters too.",
        {
            "lda": Integer(
                "How many free parameters has LDA?",
                lda,
                {
                    "a covariance matrix is symmetric": lda - matrix + n * n,
                    "add the prior": lda - prior,
                },
            ),
            "qda": Integer(
                "How many has QDA?",
                qda,
                {
                    "a covariance matrix is symmetric": qda + classes * (n * n - matrix),
                    "add the prior": qda - prior,
                },
            ),
        },
        hint="Count the means, the covariances and the prior separately.",
        solution=r"""
        The means take \val{means}, the prior \val{prior}, and one symmetric matrix \val{matrix}. LDA
        has one matrix, for \val{lda} in all. QDA has \val{classes}, for \val{qda}.
        """,
    )


@exercise(
    "fill-the-gap", "Completing a pair", seen=(6, 12, 16, 18), variance=(4, 8), covariance=(2, 3, 5)
)
def fill_the_gap(seen: int = 14, variance: int = 4, covariance: int = 3) -> Problem:
    mean1, mean2, other = 10, 20, 9
    slope = F(covariance, variance)
    expected = mean2 + slope * (seen - mean1)
    return Problem(
        locals(),
        r"""
        In one class, $x_1$ has mean \val{mean1} and variance \val{variance}, and $x_2$ has mean
        \val{mean2} and variance \val{other}. Their covariance is \val{covariance}. An example of this
        class has $x_1 = \val{seen}$, and $x_2$ is missing.
        """,
        {
            "full": Number(
                "What is the expected value of $x_2$?",
                expected,
                {
                    "divide by the variance of the feature that you saw": (
                        mean2 + F(covariance, other) * (seen - mean1)
                    ),
                    "use how far x1 is from its mean": mean2 + slope * seen,
                },
            ),
            "naive": Number(
                "What would Gaussian naive Bayes expect?",
                mean2,
                {"a diagonal covariance has no link between the features": expected},
            ),
        },
        hint=r"With one observed feature, every part of \eqref{complete} is a single number.",
        solution=r"""
        The gap is filled with $\val{mean2} + \val{slope} \times (\val{seen} - \val{mean1}) =
        \val{expected}$. Naive Bayes takes the covariance to be zero, and expects the class's mean,
        \val{mean2}, whatever it saw.
        """,
    )


def log_density(x: Any, mean: Any, variance: Any) -> Any:
    """Return ln p(x) for independent Gaussians. All are arrays."""
    terms = (x - mean) ** 2 / variance + np.log(2 * np.pi * variance)
    return -terms.sum() / 2


@exercise("write-bell", "One class of Gaussian naive Bayes")
def write_bell() -> Problem:
    cases = [([1, 2], [0, 0], [1, 4]), ([0.5], [0.5], [0.01]), ([3, 1, 2], [1, 1, 0], [2, 9, 0.5])]
    return Problem(
        {},
        "Each feature has its own mean and variance.",
        {
            "function": Function(
                "Return the log-density of the whole input, as one number.",
                log_density,
                [tuple(np.array(part, float) for part in case) for case in cases],
                {
                    "the term that makes the area 1 is missing": (
                        lambda x, m, v: -((x - m) ** 2 / v).sum() / 2
                    ),
                    "the argument is the variance, not the standard deviation": (
                        lambda x, m, v: log_density(x, m, v**2)
                    ),
                },
            )
        },
        hint=r"Take the logarithm of \eqref{bell}, and add over the features.",
        solution="""
        The logarithm of the variance cannot be dropped. It differs between classes, and without it
        the widest class would always win.
        """,
    )


@exercise("certain-of-noise", "Certain of nonsense")
def certain_of_noise() -> Problem:
    return Problem(
        {},
        "You show QDA an image of random static. It says that it is an 8, with near certainty.",
        {"why": Open("How can that be? What could a generative model check, that would warn you?")},
        hint="The posterior compares the classes with each other.",
        solution=r"""
        The posterior only says which class explains the image *least badly*. Far from all the means,
        the log-densities are hugely negative and hugely different, so one class takes everything.

        A generative model also has the total, $p(x)$, from `score_samples`. If its logarithm is far
        below that of nearly all held-out digits, the image is unlike anything that the model knows.
        A model of $p(y \mid x)$ alone has no such check.
        """,
    )
