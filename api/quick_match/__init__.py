"""Seating strangers together."""
