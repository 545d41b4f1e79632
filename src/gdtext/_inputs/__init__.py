"""The door: users' values are checked here, so that the formulas elsewhere need not.

It does not guess. Stray spaces are trimmed, but two different texts never become one value.
Whatever carries labels is read by them. What is ambiguous is refused, with its cures.
"""
