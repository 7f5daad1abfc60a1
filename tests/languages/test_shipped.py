"""German is whole, and no language that we ship has a broken entry."""

import pytest

from api.commands.language.upkeep import check
from api.i18n import FOLDER, LANGUAGES, translations
from api.tables.model.bot_words import BOT_NAMES
from engine.cards import SHIPS


def test_german_lacks_nothing_and_has_nothing_unused(all_messages):
    report = check(FOLDER / "de.po", all_messages)
    assert (report.missing, report.unused) == ([], []), "run `magblast language de --update`"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_each_file_is_offered_and_has_no_broken_entry(all_messages, path):
    assert path in [language.path for language in LANGUAGES.values()]
    assert check(path, all_messages).broken == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_ships_or_bots_share_a_name(language):
    for names in ([ship.name for ship in SHIPS.values()], BOT_NAMES):
        assert len(set(map(translations(language).gettext, names))) == len(names)
