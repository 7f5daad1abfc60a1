"""The printed cards, read from cards.toml. Everywhere else a card or a ship is its number here."""

import tomllib
from importlib.resources import files

from msgspec import Struct, convert

from engine.terms import Ability, CardKind, CardSet, Resource, ShipClass, Turret


class ActionCard(Struct, frozen=True):
    id: int
    kind: CardKind
    name: str
    text: str
    resources: tuple[Resource, ...]
    damage: int
    turret: Turret | None


class ShipCard(Struct, frozen=True):
    id: int
    name: str
    ship_class: ShipClass
    turrets: tuple[Turret, ...]
    speed: int
    hull: int


class CommandCard(Struct, frozen=True):
    """The words of a command ship. Its `text` is formatted with the `Commander`'s figures."""

    id: int
    ability: Ability
    name: str
    text: str


class Commander(Struct, frozen=True, omit_defaults=True):
    """The figures of a command ship. A game keeps its own copy, so a card set may be retuned."""

    ability: Ability
    hull: int
    uses: int | None = None
    cards: int = 0
    bounty: int = 0


_DATA = tomllib.loads(files("engine").joinpath("cards.toml").read_text(encoding="utf-8"))
_SYMBOLS = {resource[0]: resource for resource in Resource}

CARDS = tuple(
    ActionCard(
        number,
        CardKind(row["kind"]),
        row["name"],
        row["text"],
        tuple(_SYMBOLS[symbol] for symbol in symbols),
        row.get("damage", 0),
        Turret(row["turret"]) if "turret" in row else None,
    )
    for number, (row, symbols) in enumerate(
        (row, symbols)
        for row in _DATA["action"]
        for symbols in [""] * row.get("plain", 0) + row.get("resources", "").split()
    )
)
SHIPS = tuple(
    ShipCard(number, name, ShipClass(row["kind"]), tuple(map(Turret, row["turrets"])), speed, hull)
    for number, (row, (name, speed, hull)) in enumerate(
        (row, ship) for row in _DATA["class"] for ship in row["ships"]
    )
)
# Command ships are numbered after the fleet ships, so that one number names any target.
FIRST_COMMAND_SHIP = len(SHIPS)
COMMAND_CARDS = {
    number: CommandCard(number, Ability(row["ability"]), row["name"], row["text"])
    for number, row in enumerate(_DATA["command"], FIRST_COMMAND_SHIP)
}
COMMANDERS: dict[CardSet, dict[Ability, Commander]] = {
    card_set: {
        Ability(row["ability"]): convert(row | changes.get(row["ability"], {}), Commander)
        for row in _DATA["command"]
    }
    for card_set, changes in ((CardSet.CLASSIC, {}), (CardSet.BALANCED, _DATA["balanced"]))
}

BLASTS = frozenset(card.kind for card in CARDS if card.turret)
# What the rules treat as a Blast everywhere but in the Overseers' pick.
SHOTS = BLASTS | {CardKind.RAMMING_SPEED}
SQUADRONS = frozenset({CardKind.FIGHTER, CardKind.BOMBER})
HAZARDS = frozenset({CardKind.MINEFIELD, CardKind.ASTEROIDS})
EFFECTS = frozenset(
    {
        CardKind.CATASTROPHIC_DAMAGE,
        CardKind.BOARDING_PARTY,
        CardKind.CONCUSSIVE_BLAST,
        CardKind.BRIDGE_HIT,
    }
)


def is_command_ship(ship: int) -> bool:
    return ship >= FIRST_COMMAND_SHIP
