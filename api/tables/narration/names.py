"""What cards, ships and the game's fixed words are called, and what they do."""

from functools import cache, lru_cache

from api.i18n import N_, translations
from engine.cards import CARDS, COMMAND_CARDS, SHIPS, Commander, is_command_ship
from engine.options import Choice
from engine.terms import BotLevel, Phase, Resource, ShipClass, Term, Turret, Zone


def _by_type(*pairs: tuple[Term, str]) -> dict[tuple[type[Term], Term], str]:
    # Members of two enums are equal when their names are, so the enum is part of the key.
    return {(type(value), value): words for value, words in pairs}


_TERMS = _by_type(
    *((card.kind, card.name) for card in CARDS),
    *((card.ability, card.name) for card in COMMAND_CARDS.values()),
    (Zone.YELLOW, N_("Yellow")),
    (Zone.GREEN, N_("Green")),
    (Zone.RED, N_("Red")),
    (Zone.BLUE, N_("Blue")),
    (Phase.SETUP, N_("Setup")),
    # Translators: This and the next four name a turn's phases, in a strip with little room.
    (Phase.DISCARD, N_("Discard")),
    (Phase.DRAW, N_("Draw")),
    (Phase.BUILD, N_("Build")),
    (Phase.MANEUVER, N_("Manoeuvre")),
    (Phase.ATTACK, N_("Attack")),
    (Phase.OVER, N_("Game over")),
    (Turret.LASER, N_("Laser")),
    (Turret.BEAM, N_("Beam")),
    (Turret.MAG, N_("Mag")),
    (Resource.STAR, N_("Star")),
    (Resource.DIAMOND, N_("Diamond")),
    (Resource.CIRCLE, N_("Circle")),
    (ShipClass.SCOUT, N_("Scout")),
    (ShipClass.DESTROYER, N_("Destroyer")),
    (ShipClass.CRUISER, N_("Cruiser")),
    (ShipClass.GUNSHIP, N_("Gunship")),
    (ShipClass.DREADNOUGHT, N_("Dreadnought")),
    (ShipClass.CARRIER, N_("Carrier")),
    (ShipClass.MINESWEEPER, N_("Minesweeper")),
    (BotLevel.CADET, N_("Cadet")),
    (BotLevel.CAPTAIN, N_("Captain")),
    (BotLevel.ADMIRAL, N_("Admiral")),
)
_EXPLANATIONS = _by_type(
    (Phase.SETUP, N_("Everyone puts four of their six ships face down, one in each zone.")),
    (Phase.DISCARD, N_("Discard as many cards as you like, to make room for new ones.")),
    (Phase.DRAW, N_("Draw until you hold five cards.")),
    (Phase.BUILD, N_("Get ships for Reinforcements, or for three equal or different symbols.")),
    (Phase.MANEUVER, N_("Move each ship up to as many zones as its speed.")),
    (Phase.ATTACK, N_("Fire Blasts, launch squadrons and play your other cards, in any order.")),
    (Phase.OVER, N_("The game is over.")),
    (BotLevel.CADET, N_("A gentle opponent to learn the game against.")),
    (BotLevel.CAPTAIN, N_("A solid opponent who guards its command ship and picks its targets.")),
    (BotLevel.ADMIRAL, N_("The toughest opponent, though it sees no more than you do.")),
)
_SPECIALS = {
    ShipClass.CARRIER: N_("Lets you launch squadrons, and intercept with Fighters."),
    ShipClass.MINESWEEPER: N_("Instead of firing, clears a Minefield or Asteroids from any fleet."),
}
_COMMAND_CARDS = {card.ability: card for card in COMMAND_CARDS.values()}


@lru_cache(maxsize=None, typed=True)
def term(value: Term, language: str) -> str:
    words = value.label if isinstance(value, Choice) else _TERMS[type(value), value]
    return translations(language).gettext(words)


@lru_cache(maxsize=None, typed=True)
def explain(value: Term, language: str) -> str:
    """One sentence on a table option, a bot level or a phase."""
    words = value.explanation if isinstance(value, Choice) else _EXPLANATIONS[type(value), value]
    return translations(language).gettext(words)


@cache
def card_name(card: int, language: str) -> str:
    return term(CARDS[card].kind, language)


@cache
def card_heading(card: int, language: str) -> str:
    """The name with soft hyphens, for a narrow card. Few browsers could hyphenate it unaided."""
    name = card_name(card, language)
    # Translators: Words of over ten letters in your action cards' names, with - at breaks.
    long_words = N_("Cata-strophic Con-cussive Rein-force-ments Space-dock")
    # A name that is not translated yet breaks as in English.
    for word in f"{translations(language).gettext(long_words)} {long_words}".split():
        name = name.replace(word.replace("-", ""), word.replace("-", "\N{SOFT HYPHEN}"))
    return name


@cache
def card_text(card: int, language: str) -> str:
    return translations(language).gettext(CARDS[card].text)


@cache
def ship_name(ship: int, language: str) -> str:
    if is_command_ship(ship):
        return term(COMMAND_CARDS[ship].ability, language)
    return translations(language).gettext(SHIPS[ship].name)


@cache
def ship_title(ship: int, language: str) -> str:
    """A fleet ship's class and name. A command ship has only its name."""
    if is_command_ship(ship):
        return ship_name(ship, language)
    # Translators: A ship's class and its name, as in “Scout Gnat”.
    title = translations(language).gettext("%(kind)s %(name)s")
    return title % {
        "kind": term(SHIPS[ship].ship_class, language),
        "name": ship_name(ship, language),
    }


@cache
def ship_text(ship: int, language: str) -> str:
    """What a carrier or a minesweeper can do. Empty for any other ship."""
    special = None if is_command_ship(ship) else _SPECIALS.get(SHIPS[ship].ship_class)
    return translations(language).gettext(special) if special else ""


@cache
def ability_text(commander: Commander, language: str) -> str:
    card = _COMMAND_CARDS[commander.ability]
    catalogue, extra = translations(language), commander.extra_cards
    text = catalogue.gettext(card.text_at_attack if commander.at_attack else card.text)
    text = text.format(cards=commander.cards, bounty=commander.bounty)
    if not extra:
        return text
    start = catalogue.ngettext(
        "You start with %(count)s extra card.", "You start with %(count)s extra cards.", extra
    )
    return f"{text} {start % {'count': extra}}"
