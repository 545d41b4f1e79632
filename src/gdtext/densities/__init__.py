"""Models of p(x | y), one to a file: its equation, then `estimate`, `log_likelihood` and `sample`.

`X` is an (m, n) matrix of floats, with NaN for a gap. `R` is an (m, K) matrix of weights:
`R[i, k]` is how much example i counts towards class k. A label is a row of 0s with one 1.
"""
