"""The downloadable record of a finished game, and the check that it was dealt fairly."""
