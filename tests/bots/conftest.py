import pytest

from engine.bots.search import race


@pytest.fixture
def hasty_admiral(monkeypatch):
    """Admiral determinises one game for each decision, so that whole games are quick."""
    monkeypatch.setattr(race, "BUDGET", 1)
