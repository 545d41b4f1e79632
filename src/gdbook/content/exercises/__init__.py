"""The exercises of each chapter, in the order in which they are printed."""
