"""Attacks that a player lines up while others play."""
