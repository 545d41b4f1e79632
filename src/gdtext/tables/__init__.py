"""Parts I and II: distributions that are small enough to write out, entry by entry."""
