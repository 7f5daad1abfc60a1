"""A table as data, and the pure rules for changing it. No I/O."""
