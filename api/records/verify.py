"""The check that a recorded game follows from the rules and from the seed that was promised.

It deals a game from the seed and makes the recorded players' moves in it. Every event in the
record must be the one that this game gives. A signature must fit too, but whose it is, and
whether there is one, is for the caller to ask.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

import msgspec
from msgspec import Struct

from api.records.format import Legend, Record, legend_of
from api.records.inference import Inferred, NoMoveFits, next_moves
from api.records.signature import fits
from engine import events as ev
from engine.cards import PRINTED_DECKS, Decks
from engine.chance import seed_hash
from engine.game import Game
from engine.moves import IllegalMove
from engine.stacking import StackedDecks
from engine.terms import Deck
from engine.variant import variant_of

_LONGEST_QUOTE = 120


class Unfair(Exception):
    """The record does not follow from the rules and its seed. The message names the first fault."""


class Checked(NamedTuple):
    """How many of each were confirmed."""

    events: int
    shuffles: int
    draws: int
    lots: int
    thefts: int


def check_rules(record: Record) -> None:
    """Takes the deal as given, so a practice game can pass."""
    _check_heading(record, play_through(record))


def check_fairness(record: Record) -> Checked:
    game = play_through(record)
    for position, event in enumerate(record.events):
        if isinstance(event, ev.GameStarted) and event.stacked:
            fault = "the decks were arranged by hand, though the play follows the rules"
            raise Unfair(f"{_place(record, position)}: {fault}")
    _check_heading(record, game)
    if record.practice:
        raise Unfair("the seed was chosen for practice, though the play follows the rules")
    kinds = Counter(type(event) for event in record.events)
    shuffles, thefts = kinds[ev.DeckShuffled], kinds[ev.CardsStolen]
    rolls = sum(getattr(event, "roll", None) is not None for event in record.events)
    draws = kinds[ev.GameStarted] + kinds[ev.ShipsDrawn] + kinds[ev.CardsDrawn]
    return Checked(len(record.events), shuffles, draws, rolls - shuffles - thefts, thefts)


def play_through(
    record: Record, before_move: Callable[[Game, int, Inferred], None] | None = None
) -> Game:
    """`before_move` is given the game, the number of events so far, and the move that is next."""
    events = record.events
    game, given = _deal(record)
    position = 0
    while True:
        for event in given:
            _compare(record, position, event)
            position += 1
        if game.over:
            break
        if position == len(events):
            raise Unfair(f"{_place(record, position - 1)}: the events stop before the game's end")
        try:
            for inferred in next_moves(game, events, position):
                if before_move:
                    before_move(game, position, inferred)
                given = inferred.play(game)
        except IllegalMove as fault:
            at = fault.position if isinstance(fault, NoMoveFits) else position
            raise Unfair(f"{_place(record, at)}: {fault}") from None
    if position < len(events):
        raise Unfair(f"{_place(record, position)}: the game was already over")
    return game


def _deal(record: Record) -> tuple[Game, list[ev.Event]]:
    for position, start in enumerate(record.events):
        if isinstance(start, ev.GameStarted):
            place = _place(record, position)
            break
    else:
        raise Unfair("`$.events` hold no GameStarted")
    if not (record.seed.isascii() and seed_hash(record.seed) == start.seed_hash):
        raise Unfair(f"{place}: the seed does not match the hash that was published")
    if len(record.seats) != len(start.command_ships):
        raise Unfair(f"{place}: it deals to {len(start.command_ships)} seats, unlike `$.seats`")
    if not _is_edition(start.decks, variant_of(record.rules).decks):
        raise Unfair(f"{place}: `decks` are not those of the card set {record.rules.card_set}")
    stacked = _stacking(record.events[:position]) if start.stacked else None
    try:
        return Game.start(len(record.seats), record.rules, record.seed, stacked, start.decks)
    except ValueError as fault:
        raise Unfair(f"{place}: {fault}") from None


def _stacking(events: Sequence[ev.Event]) -> StackedDecks:
    orders = {e.deck: e.order or () for e in events if isinstance(e, ev.DeckShuffled)}
    return StackedDecks(*(orders.get(deck, ()) for deck in (Deck.COMMAND, Deck.SHIP, Deck.ACTION)))


def _is_edition(decks: Decks, current: Decks) -> bool:
    """A card set only grows, so an earlier game may lack cards, but none of the printed ones."""
    for deck in Deck:
        dealt, today = decks.ids(deck), set(current.ids(deck))
        if dealt != sorted(today & {*dealt, *PRINTED_DECKS.ids(deck)}):
            return False
    return True


def _compare(record: Record, position: int, given: ev.Event) -> None:
    name = type(given).__name__
    if position == len(record.events):
        raise Unfair(f"{_place(record, position - 1)}: the events stop, but {name} must follow")
    told = record.events[position]
    if type(told) is not type(given):
        raise Unfair(f"{_place(record, position)}: it cannot happen here, unlike {name}")
    if told != given:
        difference = _difference(told, given, "the rules and the seed give")
        raise Unfair(f"{_place(record, position)}: {difference}")


def _check_heading(record: Record, game: Game) -> None:
    """What stands beside the events must say the same as they do."""
    if record.winner != game.state.winner:
        raise Unfair(f"`$.winner` is {record.winner}, but seat {game.state.winner} won")
    for name in ("placings", "termination"):
        told, given = getattr(record, name), getattr(game.state.outcome, name)
        if told not in (None, given):
            raise Unfair(f"`$.{name}` is {_quote(told)}, but the events give {_quote(given)}")
    if record.seed_hash != seed_hash(record.seed):
        raise Unfair("`$.seed_hash` is not the one in GameStarted")
    printed = legend_of(game.state.decks)
    for part in Legend.__struct_fields__:
        pairs = zip_longest(getattr(record.legend, part), getattr(printed, part))
        for number, (told, entry) in enumerate(pairs):
            place = f"`$.legend.{part}[{number}]`"
            if told is None or entry is None:
                raise Unfair(f"{place} is {'no part of this game' if told else 'missing'}")
            if told != entry:
                raise Unfair(f"{place}: {_difference(told, entry, 'the card says')}")
    if record.signature and not fits(record.signature, record):
        raise Unfair("`$.signature` does not fit: the game was changed after it was signed")


def _place(record: Record, position: int) -> str:
    return f"`$.events[{position}]` ({type(record.events[position]).__name__})"


def _difference(told: Struct, given: Struct, source: str) -> str:
    name = next(n for n in told.__struct_fields__ if getattr(told, n) != getattr(given, n))
    ours, theirs = getattr(given, name), getattr(told, name)
    if isinstance(ours, tuple) and isinstance(theirs, tuple) and len(ours) == len(theirs):
        index = next(n for n in range(len(ours)) if ours[n] != theirs[n])
        name, ours, theirs = f"{name}[{index}]", ours[index], theirs[index]
    return f"`{name}` is {_quote(theirs)}, but {source} {_quote(ours)}"


def _quote(value: object) -> str:
    text = json.dumps(msgspec.to_builtins(value))
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
