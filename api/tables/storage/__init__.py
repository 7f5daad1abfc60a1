"""Loading, caching and committing tables."""
