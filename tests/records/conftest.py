from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def saved():
    """A format 1 record of a game of random moves. It must read for ever: never regenerate it."""
    return Path(__file__).with_name("format-1.json").read_bytes()
