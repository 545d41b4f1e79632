"""Time the package and the book in one run, and print the ratios as Markdown tables."""

import argparse
import warnings

import numpy as np

from benchmarks import building, growth, handling, larger, marking, models, peerless
from benchmarks.inputs import shapes

PARTS = {
    "models": models,
    "larger": larger,
    "growth": growth,
    "peerless": peerless,
    "building": building,
    "marking": marking,
    "handling": handling,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
parser.add_argument("--only", nargs="+", default=[], help="words that a model's title must hold")
parser.add_argument("--seed", type=int, default=0, help="any other seed also varies the shapes")
options = parser.parse_args()

warnings.simplefilter("ignore")
rng = np.random.default_rng(options.seed)
sizes = shapes(rng, vary=options.seed != 0)
for part in options.parts:
    PARTS[part].report(rng, sizes, options.only)
