"""A way in for someone who comes after a game has started."""
