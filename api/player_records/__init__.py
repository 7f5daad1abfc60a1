"""Each player's own record of games and wins, which outlasts the tables."""
