"""The mathematics of the book *Generative and Discriminative Models*, in plain NumPy."""

from gdtext import datasets, minka
from gdtext._arrays.iteration import NotConverged
from gdtext.classifiers.classifier import Classifier, Weights
from gdtext.classifiers.generative import GenerativeClassifier
from gdtext.classifiers.generator import Diffusion
from gdtext.classifiers.hybrid import HybridClassifier
from gdtext.classifiers.linear import LogisticRegression, RandomSeparator
from gdtext.classifiers.majority import Majority
from gdtext.classifiers.neural import NeuralNetwork
from gdtext.classifiers.sequences import ChainCRF, HiddenMarkov, SequenceClassifier
from gdtext.classifiers.tuned import Tuned
from gdtext.densities.bernoulli import Bernoulli
from gdtext.densities.categorical import Categorical
from gdtext.densities.full_table import FullTable
from gdtext.densities.gaussian import Gaussian
from gdtext.densities.mixed import Mixed
from gdtext.densities.mixture import Mixture
from gdtext.densities.multinomial import Multinomial
from gdtext.evaluation.calibration import (
    Reliability,
    brier_score,
    calibration_error,
    log_loss,
    reliability,
)
from gdtext.evaluation.curves import LearningCurve, learning_curve
from gdtext.evaluation.decisions import cost_threshold, decide, expected_costs
from gdtext.evaluation.estimates import Estimate
from gdtext.evaluation.held_out import cross_validate, held_out
from gdtext.evaluation.metrics import average_cost, confusion, error_rate, precision, recall
from gdtext.evaluation.recalibration import Recalibration, recalibrate
from gdtext.evaluation.roc import Roc, roc_auc, roc_curve
from gdtext.evaluation.splits import splits, stratified_folds
from gdtext.models.em import estimate_prior
from gdtext.models.words import WordChain
from gdtext.tables.beta import Beta, posterior_predictive
from gdtext.tables.counting import count_parameters, examples_to_see
from gdtext.tables.factor_graphs import FactorGraph, logistic_table
from gdtext.tables.fitting import count_pairs, fit_conditional, fit_joint, shift_prior
from gdtext.tables.labelled import Explanation, LabelledTable
from gdtext.tables.table import Table

__all__ = [
    "Bernoulli",
    "Beta",
    "Categorical",
    "ChainCRF",
    "Classifier",
    "Diffusion",
    "Estimate",
    "Explanation",
    "FactorGraph",
    "FullTable",
    "Gaussian",
    "GenerativeClassifier",
    "HiddenMarkov",
    "HybridClassifier",
    "LabelledTable",
    "LearningCurve",
    "LogisticRegression",
    "Majority",
    "Mixed",
    "Mixture",
    "Multinomial",
    "NeuralNetwork",
    "NotConverged",
    "RandomSeparator",
    "Recalibration",
    "Reliability",
    "Roc",
    "SequenceClassifier",
    "Table",
    "Tuned",
    "Weights",
    "WordChain",
    "average_cost",
    "brier_score",
    "calibration_error",
    "confusion",
    "cost_threshold",
    "count_pairs",
    "count_parameters",
    "cross_validate",
    "datasets",
    "decide",
    "error_rate",
    "estimate_prior",
    "examples_to_see",
    "expected_costs",
    "fit_conditional",
    "fit_joint",
    "held_out",
    "learning_curve",
    "log_loss",
    "logistic_table",
    "minka",
    "posterior_predictive",
    "precision",
    "recalibrate",
    "recall",
    "reliability",
    "roc_auc",
    "roc_curve",
    "shift_prior",
    "splits",
    "stratified_folds",
]
