"""German is whole, and no language that we ship has a broken entry."""

import pytest

from api.commands.language.messages import template
from api.commands.language.upkeep import check
from api.i18n import FOLDER, LANGUAGES


@pytest.fixture(scope="module")
def messages():
    return template()


def test_german_lacks_nothing_and_has_nothing_unused(messages):
    report = check(FOLDER / "de.po", messages)
    assert (report.missing, report.unused) == ([], []), "run `magblast language de --update`"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_each_file_is_offered_and_has_no_broken_entry(messages, path):
    assert path in [language.path for language in LANGUAGES.values()]
    assert check(path, messages).broken == []
