"""What belongs to this book: its exercises, experiments, sources and published curves."""
