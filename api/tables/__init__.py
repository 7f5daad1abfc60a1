"""Use cases: seating, starting, playing, timing out. The only code that changes a stored game."""
