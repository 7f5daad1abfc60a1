"""Clubs: lasting groups of players, with their games and standings."""
