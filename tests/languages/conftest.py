import pytest

from api.commands.language.messages import template


@pytest.fixture(scope="session")
def all_messages():
    return template()
