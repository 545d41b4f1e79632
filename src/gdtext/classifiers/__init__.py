"""The `fit` and `predict` face of the models. It follows scikit-learn's conventions."""
