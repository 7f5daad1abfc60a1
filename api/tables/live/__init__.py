"""Following tables as they change."""
