"""The daily puzzle: each player's tries, hints and streak."""
