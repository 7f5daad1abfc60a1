"""The downloadable record of a finished game, and its check against the rules and the seed."""
