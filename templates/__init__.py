"""Jinja pages and static files. A package, so that they ship in the wheel."""
