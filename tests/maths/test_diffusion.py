"""Exact scores, against finite differences of SciPy's densities, and the samples that they give."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime
from scipy.stats import multivariate_normal

import gdtext as gd

rng = np.random.default_rng(0)
y = np.repeat(["a", "b", "c"], [100, 60, 40])
X = np.vstack(
    [rng.normal(size=(m, 2)) @ rng.normal(size=(2, 2)) + 3 * k for k, m in enumerate([100, 60, 40])]
)


def fitted(density=None, X=X):
    return gd.GenerativeClassifier(density or gd.Gaussian()).fit(X, y)


@pytest.mark.parametrize(
    "density", [gd.Gaussian(d, s) for d in (True, False) for s in (True, False)], ids=repr
)
def test_the_score_is_the_slope_of_the_noisy_density(density):
    model, point = fitted(density), np.array([2.0, 1.0])
    covariances = np.broadcast_to(model.density_.covariances, (3, 2, 2)) + 1.5**2 * np.eye(2)

    def joint(x):
        bells = zip(model.density_.means, covariances, strict=True)
        return model.prior_ * [multivariate_normal(*bell).pdf(x) for bell in bells]

    diffusion = gd.Diffusion(model)
    assert diffusion.predict_proba([point], 1.5)[0] == pytest.approx(
        joint(point) / joint(point).sum()
    )
    for w in (0, 1, 4):
        slope = approx_fprime(
            point, lambda x, w=w: np.log(joint(x).sum() ** (1 - w) * joint(x)[1] ** w)
        )
        assert diffusion.score([point], 1.5, "b", w)[0] == pytest.approx(slope, abs=1e-5)


def test_denoising_gives_the_posterior_mean():
    clean, _ = fitted().sample(400_000, rng=0)
    weights = multivariate_normal([2, 1], 4).pdf(clean)
    assert gd.Diffusion(fitted()).denoise([[2, 1]], 2)[0] == pytest.approx(
        np.average(clean, 0, weights), abs=0.02
    )


def test_walking_back_draws_from_the_class_or_from_them_all():
    model = fitted()
    drawn = gd.Diffusion(model).sample(8000, "b", rng=0)
    assert drawn.mean(axis=0) == pytest.approx(model.density_.means[1], abs=0.08)
    assert drawn.var(axis=0) == pytest.approx(model.density_.variances[1], rel=0.08)
    shares = model.predict_proba(gd.Diffusion(model).sample(4000, rng=0)).mean(axis=0)
    assert shares == pytest.approx(model.prior_, abs=0.03)


def test_a_frame_with_a_constant_column():
    frame = pd.DataFrame(X + 1e6, columns=["u", "v"]).assign(blank=7.0)
    drawn = gd.Diffusion(fitted(X=frame)).sample(200, rng=0)
    assert drawn.blank.tolist() == pytest.approx([7] * 200)
    assert drawn.u.mean() == pytest.approx(frame.u.mean(), abs=1)


def test_bad_input_is_named():
    diffusion = gd.Diffusion(fitted())
    for call, message in [
        (lambda: gd.Diffusion(gd.LogisticRegression()), "expected a fitted GenerativeClassifier"),
        (lambda: gd.Diffusion(gd.GenerativeClassifier(gd.Gaussian())), "not fitted"),
        (lambda: gd.Diffusion(fitted(gd.Bernoulli(threshold=0))), "need a Gaussian"),
        (lambda: diffusion.sample(3, "d"), "'d' is not among the classes"),
        (lambda: diffusion.sample(3, "a", -1), "strength must be"),
        (lambda: diffusion.sample(3, "a", 1000), "would run away"),
        (lambda: diffusion.score([[1, None]], 1), "no gap"),
        (lambda: diffusion.score([[1]], 1), "expecting 2 features"),
        (lambda: diffusion.denoise(X, 0), "sigma must be"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
