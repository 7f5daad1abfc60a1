"""Every message of the project is translated, once, and every translation is used."""

import re
from collections import defaultdict
from itertools import chain
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from api.i18n import DEFAULT_LANGUAGE, LANGUAGES
from api.tables.model.options import OPTIONS, Duration
from engine.bots.noises import NOISES
from engine.bots.reasons import Reason
from engine.cards import CARDS, COMMAND_CARDS, SHIPS
from engine.presets import Preset

ROOT = Path(__file__).parents[2]
KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
JINJA = {
    "extensions": "jinja2.ext.do,jinja2.ext.loopcontrols",
    "newstyle_gettext": "true",
    "trimmed": "true",
    "silent": "false",
}
PLACEHOLDER = re.compile(r"%%|%\(\w+\)[-#0-9.]*[a-z]|%[sd]|\{\w*\}")


@pytest.fixture(scope="module")
def used():
    """Where each (context, message) is used."""
    places = {}
    for card in (*CARDS, *COMMAND_CARDS.values()):
        places[None, card.name] = places[None, card.text] = "engine/cards.toml"
    for card in COMMAND_CARDS.values():
        places[None, card.text_at_attack or card.text] = "engine/cards.toml"
    for ship in SHIPS.values():
        places[None, ship.name] = "engine/cards.toml"
    for line in chain(*NOISES.values()):
        places[None, line] = "engine.bots.noises"
    for reason in Reason:
        places[None, reason.value] = "engine.bots.reasons.Reason"
    for name, option in OPTIONS.items():
        words = [option.label, *chain(*option.choices.values())]
        words += [option.limits.refusal] if option.limits else []
        words += [option.explanation] if isinstance(option, Duration) else []
        places |= {(None, text): f"the option {name}" for text in words if not text.isdigit()}
    for preset in Preset:
        places[None, preset.label] = places[None, preset.explanation] = "engine.presets"
    sources = [("python", path) for path in ROOT.glob("api/**/*.py")]
    sources += [
        ("jinja2.ext:babel_extract", path)
        for path in ROOT.glob("templates/**/*.html")
        if not path.is_relative_to(ROOT / "templates" / "report")
    ]
    for method, path in sources:
        for line, message, _, context in extract_from_file(method, path, KEYWORDS, options=JINJA):
            places[context, message] = f"{path.relative_to(ROOT)}:{line}"
    return places


@pytest.fixture(scope="module", params=sorted(set(LANGUAGES) - {DEFAULT_LANGUAGE}))
def entries(request):
    """Each (file name, entry) of one language's catalogues."""
    found = []
    for path in sorted((ROOT / "api" / "locale" / request.param).glob("*.po")):
        with path.open("rb") as source:
            catalogue = read_po(source, locale=request.param, abort_invalid=True)
        found += [(path.name, entry) for entry in catalogue if entry.id]
    return found


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def none_of(faults):
    if faults:
        pytest.fail(f"{len(faults)} found:\n" + "\n".join(sorted(faults)), pytrace=False)


def test_no_translation_is_missing(used, entries):
    known = {(entry.context, entry.id) for _, entry in entries}
    none_of([f"{place}: {key[1]!r}" for key, place in used.items() if key not in known])


def test_no_translation_is_empty_or_fuzzy(entries):
    none_of(
        [
            f"{file}: {entry.id!r}"
            for file, entry in entries
            if entry.fuzzy or not all(form.strip() for form in forms(entry.string))
        ]
    )


def test_a_translation_has_the_placeholders_of_its_message(entries):
    def placeholders(text):
        return [set(PLACEHOLDER.findall(form)) for form in forms(text)]

    none_of(
        [
            f"{file}: {entry.id!r} is {entry.string!r}"
            for file, entry in entries
            if placeholders(entry.id) != placeholders(entry.string)
        ]
    )


def test_no_two_catalogues_disagree(entries):
    versions = defaultdict(dict)
    for file, entry in entries:
        versions[entry.context, entry.id][entry.string] = file
    none_of([f"{key[1]!r}: {found}" for key, found in versions.items() if len(found) > 1])


def test_every_translation_is_used(used, entries):
    none_of(
        [
            f"{file}: {entry.id!r}"
            for file, entry in entries
            if (entry.context, entry.id) not in used
        ]
    )
