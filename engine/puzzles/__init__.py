"""Positions of two players in which the active one can win this turn, and their proof."""
