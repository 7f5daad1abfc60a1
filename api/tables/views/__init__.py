"""A table as one caller may see it."""
