"""The primitives under the formulas. Blocks, sparse input, gaps and solvers stay in here."""
