"""The catalogue, read from cards.toml. Everywhere else a card or a ship is its id here."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import astuple, replace

from engine.options import CardSet, Ending, Preparation, Rules
from engine.terms import Ability, CardKind, Deck, Resource, ShipClass, Target, Turret


class ActionCard(Struct, frozen=True):
    id: int
    kind: CardKind
    name: str
    text: str
    resources: tuple[Resource, ...]
    damage: int
    turret: Turret | None
    target: Target
    icon: str
    # To a bot: in its hand, and once it is played.
    worth: float
    stake: float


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
    # Only an ability that touches another fleet has it, as it cannot be prepared in secret.
    text_at_attack: str = ""


class Commander(Struct, frozen=True, omit_defaults=True):
    """The figures of a command ship. A game keeps its own copy, so a card set may be retuned."""

    ability: Ability
    hull: int
    uses: int | None = None
    cards: int = 0
    bounty: int = 0
    # Dealt on top of the starting hand.
    extra_cards: int = 0
    # The ability is used as its owner's attack begins, and not in its own phase.
    at_attack: bool = False


Runs = tuple[tuple[int, int], ...]


class Decks(Struct, frozen=True, gc=False):
    """The cards that a game is dealt from, as runs of ids: (first, last)."""

    actions: Runs
    ships: Runs
    command_ships: Runs

    def ids(self, deck: Deck) -> list[int]:
        """In ascending order."""
        if deck is Deck.COMMAND:
            runs = self.command_ships
        else:
            runs = self.ships if deck is Deck.SHIP else self.actions
        return [number for first, last in runs for number in range(first, last + 1)]

    def are_known(self) -> bool:
        """Whether this version's catalogue has them all. A later version may have added some."""
        return self is PRINTED_DECKS or all(
            # The first two bound the work that a hand-made record can cause.
            len(runs) <= len(known)
            and last - first < len(known)
            and known.issuperset(range(first, last + 1))
            for runs, known in zip(astuple(self), _KNOWN_IDS, strict=True)
            for first, last in runs
        )


_DATA = tomllib.loads(files("engine").joinpath("cards.toml").read_text(encoding="utf-8"))
_SYMBOLS = {resource[0]: resource for resource in Resource}


def _action_cards(row: dict[str, Any]) -> Iterator[ActionCard]:
    defaults = {"damage": 0, "turret": None, "stake": row["worth"]}
    plain = [(number, "") for number in row.get("plain", ())]
    for number, symbols in [*plain, *row.get("resources", {}).items()]:
        own = {"id": int(number), "resources": [_SYMBOLS[symbol] for symbol in symbols]}
        yield convert(defaults | row | own, ActionCard)


def _ship_cards(row: dict[str, Any]) -> Iterator[ShipCard]:
    turrets = tuple(map(Turret, row["turrets"]))
    for number, name, speed, hull in row["ships"]:
        yield ShipCard(number, name, ShipClass(row["kind"]), turrets, speed, hull)


_cards = [card for row in _DATA["action"] for card in _action_cards(row)]
_ships = [ship for row in _DATA["class"] for ship in _ship_cards(row)]
_commands = convert(_DATA["command"], list[CommandCard])
for _ids in ([c.id for c in _cards], [s.id for s in _ships] + [c.id for c in _commands]):
    if sorted(_ids) != list(range(len(_ids))):
        raise ValueError("cards.toml must use each id once, and leave none out")

CARDS = tuple(sorted(_cards, key=lambda card: card.id))
KINDS = tuple(card.kind for card in CARDS)
SHIPS = {ship.id: ship for ship in sorted(_ships, key=lambda ship: ship.id)}
# Their ids are apart from the fleet ships', so that one number names any target.
COMMAND_CARDS = {card.id: card for card in _commands}
_KNOWN_IDS = {card.id for card in CARDS}, set(SHIPS), set(COMMAND_CARDS)

# What a stored game, event or record was dealt from if it does not say. Never change it.
PRINTED_DECKS = Decks(actions=((0, 100),), ships=((0, 53),), command_ships=((54, 63),))
# Equal decks become that very object, which a stored state then leaves out.
DECKS = {
    card_set: PRINTED_DECKS if decks == PRINTED_DECKS else decks
    for card_set, decks in convert(_DATA["decks"], dict[CardSet, Decks]).items()
}


def _commanders(changes: dict[str, dict[str, int]]) -> dict[Ability, Commander]:
    return {
        Ability(row["ability"]): convert(row | changes.get(row["ability"], {}), Commander)
        for row in _DATA["command"]
    }


COMMANDERS = {CardSet.CLASSIC: _commanders({}), CardSet.BALANCED: _commanders(_DATA["balanced"])}
_BALANCED_TOGETHER = _commanders(_DATA["balanced_together"])
_BALANCED_TEAMS = _commanders(_DATA["balanced_together"] | _DATA["balanced_teams"])


def commanders_for(rules: Rules) -> dict[Ability, Commander]:
    """Balance depends on the game, so Friendly's way of playing has balanced figures of its own."""
    figures = COMMANDERS[rules.card_set]
    if rules.preparation is Preparation.IN_TURN:
        return figures
    if rules.card_set is CardSet.BALANCED and rules.ending is Ending.POINTS:
        figures = _BALANCED_TEAMS if rules.teams else _BALANCED_TOGETHER
    return {
        card.ability: replace(figures[card.ability], at_attack=bool(card.text_at_attack))
        for card in _commands
    }


BLASTS = frozenset(card.kind for card in CARDS if card.turret)
# What the rules treat as a Blast everywhere but in the Overseers' pick.
SHOTS = BLASTS | {CardKind.RAMMING_SPEED}
SQUADRONS = frozenset({CardKind.FIGHTER, CardKind.BOMBER})
HAZARDS = frozenset({CardKind.MINEFIELD, CardKind.ASTEROIDS})
CANCELS = frozenset({CardKind.EVASIVE_ACTION, CardKind.TEMPORAL_FLUX})
EFFECTS = frozenset(
    {
        CardKind.CATASTROPHIC_DAMAGE,
        CardKind.BOARDING_PARTY,
        CardKind.CONCUSSIVE_BLAST,
        CardKind.BRIDGE_HIT,
    }
)


def is_command_ship(ship: int) -> bool:
    return ship in COMMAND_CARDS
