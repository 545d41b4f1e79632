"""Reading inputs for a discriminative model, which takes only numbers, and no gaps."""

from typing import Any

import numpy as np

from gdtext._arrays.gaps import has_gaps
from gdtext._arrays.levels import expand_codes
from gdtext._arrays.memberships import one_hot
from gdtext._arrays.types import Array, Matrix
from gdtext._inputs.labelled import check_same_order
from gdtext._inputs.labels import read_training_labels
from gdtext._inputs.schema import Categories, Schema
from gdtext._inputs.source import read_table

NO_GAPS = (
    "a discriminative model has no p(x) with which to sum out a gap (NaN). Fill the gaps, drop "
    "their rows, or use a GenerativeClassifier or HiddenMarkov. The first gap"
)


def read_training(X: Any, y: Any) -> tuple[Schema, Array, Matrix, Array]:
    """Return the columns, the classes, the features and the one-hot labels."""
    check_same_order(X=X, y=y)
    source = read_table(X)
    classes, codes = read_training_labels(y, source.rows)
    schema = Schema.learn([source], dict.fromkeys(source.text_columns(), Categories()))
    R = np.asarray(one_hot(codes, len(classes)))
    return schema, classes, features(schema.encode(source), schema), R


def features(X: Matrix, schema: Schema) -> Matrix:
    """Return the model's features: each number, and a 0 or 1 for each level of each category."""
    if has_gaps(X):
        schema.refuse(np.isnan, X, NO_GAPS)
    return expand_codes(X, schema.sizes) if schema.levels else X
