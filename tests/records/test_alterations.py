"""Any one checked field of an honest record is altered, with seeded chance, and is found."""

import re
from collections import defaultdict
from enum import Enum
from random import Random
from typing import get_args

import pytest
from msgspec import Struct
from msgspec.structs import replace

from api.records.format import make_record
from api.records.verify import Unfair, check_fairness
from engine.cards import Decks
from engine.events import Event
from tests.engine.random_games import EVENTFUL_GAMES, RandomGame

pytestmark = pytest.mark.slow

SAMPLES = 2
# What a player picks. Another value may be legal too, and show only later or never.
CHOSEN = {
    "ShipDeployed": {"ship", "zone"},
    "CardDiscarded": {"card"},
    "ResourcesPaid": {"cards"},
    "ShipPlaced": {"ship", "zone"},
    "ShipMoved": {"ship", "zone"},
    "BlastFired": {"card", "ship", "target"},
    "BlastMissed": {"card", "ship", "target"},
    "SquadronLaunched": {"card", "target"},
    "CardPlayed": {"card", "target_seat", "ship", "repairs"},
    "CardAnswered": {"card"},
    "BlastMoved": {"card", "ship", "target"},
    "HazardSwept": {"card", "ship"},
    "CardsStolen": {"target_seat"},
    "CardTaken": {"card"},
    # Anybody may concede.
    "PlayerEliminated": {"seat"},
}
UNCHECKED = {("BlastFired", "noise")}


@pytest.fixture(scope="module")
def records():
    games = [RandomGame(number, concessions=0.0005 * (number % 2)).finish() for number in range(28)]
    games += [RandomGame(number, variants=True).finish() for number in EVENTFUL_GAMES]
    return [
        make_record("t", g.rules, [("Ann", None)] * g.players, g.events, g.game.state.outcome)
        for g in games
    ]


def altered(value, chance, numbers=range(-1, 8)):
    """Another value of the same kind: mostly one that could stand there."""
    if isinstance(value, Decks):
        return replace(value, actions=((0, altered(100, chance)),))
    if isinstance(value, Struct):
        name = chance.choice(value.__struct_fields__)
        return replace(value, **{name: altered(getattr(value, name), chance, numbers)})
    if isinstance(value, tuple):
        if not value:
            return (chance.choice(numbers),)
        at = chance.randrange(len(value))
        middle = chance.choice([(), (altered(value[at], chance, numbers),)])
        return (*value[:at], *middle, *value[at + 1 :])
    if isinstance(value, Enum):
        return chance.choice([other for other in type(value) if other is not value])
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return value + "0"
    near = [] if value is None or numbers[0] > 0 else [value - 1, value + 1] * 4
    return chance.choice([other for other in [*near, *numbers] if other != value])


def fault_of(record, events):
    """The position of the event at fault. None if the record passes."""
    try:
        check_fairness(replace(record, events=tuple(events)))
    except Unfair as unfair:
        return int(re.match(r"`\$\.events\[(\d+)\]`", str(unfair))[1])
    return None


def test_each_field_of_each_event_is_checked(records):
    chance, places = Random(1), defaultdict(list)
    for record in records:
        for at, event in enumerate(record.events):
            places[type(event)].append((record, at))
    assert places.keys() == set(get_args(Event))

    def alter(kind, name, **options):
        # The earliest of a few, since a check takes as long as the game up to its fault.
        record, at = min(chance.choices(places[kind], k=8), key=lambda place: place[1])
        events = list(record.events)
        value = altered(getattr(events[at], name), chance, **options)
        events[at] = replace(events[at], **{name: value})
        return at, fault_of(record, events)

    for kind in get_args(Event):
        for name in kind.__struct_fields__ * SAMPLES:
            what = kind.__name__, name
            if name in CHOSEN.get(kind.__name__, ()):
                at, fault = alter(kind, name)
                assert fault is None or fault >= at - 4, what
                if name != "zone":
                    at, fault = alter(kind, name, numbers=range(500, 600))
                    assert fault is not None and at - 4 <= fault <= at, what
            elif what not in UNCHECKED:
                at, fault = alter(kind, name)
                assert fault == at, what


def test_no_event_can_be_left_out_or_told_twice(records):
    chance = Random(2)
    for _ in range(100):
        record = chance.choice(records)
        events = list(record.events)
        # A manoeuvre or a Direct Hit may have had no consequence, so the game stands without it.
        at = chance.choice(
            [n for n, e in enumerate(events[:400]) if type(e).__name__ not in CHOSEN]
        )
        events[at : at + 1] = chance.choice([[], [events[at]] * 2])
        with pytest.raises(Unfair):
            check_fairness(replace(record, events=tuple(events)))


@pytest.mark.parametrize(
    "name", ["winner", "placings", "termination", "seed", "seed_hash", "legend"]
)
def test_what_stands_beside_the_events_is_checked(records, name):
    chance = Random(name)
    record = min(records, key=lambda record: len(record.events))
    for _ in range(30):
        with pytest.raises(Unfair):
            check_fairness(replace(record, **{name: altered(getattr(record, name), chance)}))
