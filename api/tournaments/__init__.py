"""Tournaments: rounds, pairings and standings for 4 to 200 people."""
