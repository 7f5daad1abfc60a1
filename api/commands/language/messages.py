"""Every message of the project, with where it is used and notes for its translator."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

from api.i18n.faults import PLACEHOLDER, forms_of
from api.tables.model.bot_words import BOT_NAMES
from api.tables.model.options import OPTIONS, Duration
from api.tables.narration.agreement import NAMES_IN
from engine.bots.noises import NOISES
from engine.bots.reasons import Reason
from engine.cards import CARDS, COMMAND_CARDS, SHIPS
from engine.presets import Preset

_ROOT = Path(__file__).parents[3]
# Which arguments of each function are messages.
_KEYWORDS = {
    "_": (1,),
    "N_": (1,),
    "gettext": (1,),
    "ngettext": (1, 2),
    "counted": (1, 1),
    "naming": (2,),
}
_JINJA = {"newstyle_gettext": "true", "trimmed": "true", "silent": "false"}
_SHIP_OF = "a phrase such as “Ann’s Scout Gnat” or “your command ship”"
_CARD_OF = "a phrase such as “Ann’s Laser Blast”"
_PLACEHOLDERS = {
    "%(player)s": "a player’s name, of unknown gender",
    "%(card)s": "a card’s name, such as “Laser Blast”",
    "%(cards)s": "a list of cards’ names",
    "%(ship)s": "a ship’s name with no article, such as “Scout Gnat”",
    "%(ships)s": "a list of ships’ names",
    "%(target)s": _SHIP_OF,
    "%(owned_ship)s": _SHIP_OF,
    "%(against)s": _CARD_OF,
    "%(their_card)s": _CARD_OF,
    "%(fleet)s": "a phrase such as “Ann’s fleet”",
    "%(zone)s": "a phrase such as “the red zone”",
    "%(hit)s": "a phrase such as “the 3 damage of Beam Blast”",
    "%(ability)s": "a command ship’s name",
    "%(time)s": "a time or a length of time, in your language",
}


def template() -> Catalog:
    catalogue = Catalog()
    for message, place, notes in chain(_declared(), _extracted()):
        catalogue.add(message, locations=[(place, 0)], auto_comments=notes + _notes_on(message))
    for text, names in NAMES_IN.items():
        places = catalogue[text].locations
        for name in names:
            note = f"Leave this empty, unless {name} needs other words than the general entry."
            catalogue.add(text, locations=places, auto_comments=[note], context=name)
    return catalogue


def _notes_on(message: str | tuple[str, ...]) -> list[str]:
    text = forms_of(message)[-1]
    if "|" in text:
        return ["Shooting noises. Make up as many of your own, with | between them."]
    if text in BOT_NAMES:
        return ["A bot’s name. Make up one of your own, in one word."]
    known = [name for name in PLACEHOLDER.findall(text) if name in _PLACEHOLDERS]
    return [f"{name} is {_PLACEHOLDERS[name]}." for name in known]


def _declared() -> Iterator[tuple[str, str, list[str]]]:
    """The engine knows nothing of gettext, so its words are found in its data."""
    cards = "engine/cards.toml"
    for card in CARDS:
        yield card.name, cards, ["An action card’s name."]
        yield card.text, cards, [f"The text of the card {card.name}."]
    for command in COMMAND_CARDS.values():
        yield command.name, cards, ["A command ship’s name."]
        for text in (command.text, command.text_at_attack or command.text):
            yield text, cards, [f"The ability of {command.name}."]
    for ship in SHIPS.values():
        yield ship.name, cards, [f"The name of a {ship.ship_class.lower()}. Make up a short one."]
    for line in chain(*NOISES.values()):
        yield line, "engine/bots/noises.py", []
    for reason in Reason:
        yield reason.value, "engine/bots/reasons.py", ["Why a hint suggests its move."]
    for name, option in OPTIONS.items():
        words = [option.label, *chain(*option.choices.values())]
        words += [option.limits.refusal] if option.limits else []
        words += [option.explanation] if isinstance(option, Duration) else []
        for text in filter(lambda each: not each.isdigit(), words):
            yield text, "api/tables/model/options.py", [f"Part of the table option {name}."]
    for preset in Preset:
        for text in (preset.label, preset.explanation):
            yield text, "engine/presets.py", ["A format, which is a set of table options."]


def _extracted() -> Iterator[tuple[str | tuple[str, ...], str, list[str]]]:
    sources = [("python", path) for path in sorted(_ROOT.glob("api/**/*.py"))]
    sources += [
        ("jinja2.ext:babel_extract", path)
        for path in sorted(_ROOT.glob("templates/**/*.html"))
        # The simulator's report is in English.
        if not path.is_relative_to(_ROOT / "templates" / "report")
    ]
    for method, path in sources:
        found = extract_from_file(method, path, _KEYWORDS, ["Translators:"], _JINJA, True)
        for _, message, notes, _ in found:
            yield message, path.relative_to(_ROOT).as_posix(), notes
