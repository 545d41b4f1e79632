"""The models, as mathematics: checked arrays go in, and arrays come out."""
