"""The check that all chance in a recorded game came from the seed that was promised."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from api.records.format import Record
from engine import events as ev
from engine.cards import CARDS, COMMAND_CARDS, SHIPS
from engine.chance import seed_hash, shuffled
from engine.replay import Replay
from engine.terms import Deck

# In the order in which they are first shuffled.
_WHOLE_DECKS: dict[Deck, Iterable[int]] = {
    Deck.COMMAND: COMMAND_CARDS,
    Deck.SHIP: range(len(SHIPS)),
    Deck.ACTION: range(len(CARDS)),
}


class Unfair(Exception):
    """The record does not follow from its seed. The message names the first fault."""


class Checked(Struct):
    """How many of each were confirmed."""

    shuffles: int = 0
    draws: int = 0
    lots: int = 0
    thefts: int = 0


def check_fairness(record: Record) -> Checked:
    _check_promise(record)
    dealer = _Dealer(record)
    for index, event in enumerate(record.events):
        place = f"`$.events[{index}]` ({type(event).__name__})"
        try:
            dealer.check(event)
        except Unfair as fault:
            raise Unfair(f"{place}: {fault}") from None
        except (ValueError, LookupError):
            raise Unfair(f"{place}: it cannot follow from the events before it") from None
    return dealer.checked


def _check_promise(record: Record) -> None:
    starts = [event for event in record.events if isinstance(event, ev.GameStarted)]
    ends = [event for event in record.events if isinstance(event, ev.GameEnded)]
    _require(len(starts) == 1, "the events must hold one GameStarted")
    _require(
        len(ends) == 1 and record.events[-1] is ends[0], "the events must end with one GameEnded"
    )
    start, end = starts[0], ends[0]
    _require(
        record.seed.isascii() and seed_hash(record.seed) == start.seed_hash,
        "the seed does not match the hash that GameStarted published",
    )
    _require(record.seed_hash == start.seed_hash, "`$.seed_hash` is not the one in GameStarted")
    _require(record.seed == end.seed, "`$.seed` is not the one in GameEnded")
    _require(record.winner == end.winner, "`$.winner` is not the one in GameEnded")
    _require(len(record.seats) == len(start.command_ships), "`$.seats` do not match GameStarted")


class _Dealer:
    """Follows the events with draw piles of its own, made from the seed alone."""

    def __init__(self, record: Record) -> None:
        self.checked = Checked()
        self._seed = record.seed
        self._rolls = 0
        self._replay = Replay(record.rules)
        self._piles: dict[Deck, list[int]] = {}
        # A pile that has just been refilled, and how many cards it had left.
        self._refilled: tuple[Deck, int] | None = None
        # Who has been dealt how many before the first turn; None from then on.
        self._deals: dict[Deck, list[tuple[int, int]]] | None = {deck: [] for deck in Deck}

    def check(self, event: ev.Event) -> None:
        if self._refilled:
            self._check_refill_was_due(event, *self._refilled)
        match event:
            case ev.DeckShuffled():
                self._check_shuffle(event)
            case ev.GameStarted():
                self._check_top(Deck.COMMAND, event.command_ships, len(event.commanders))
            case ev.ShipsDrawn():
                self._check_draw(Deck.SHIP, event.seat, event.ships, event.count)
            case ev.CardsDrawn():
                self._check_draw(Deck.ACTION, event.seat, event.cards, event.count)
            case ev.StarterChosen():
                self._check_starter(event)
            case ev.TurnStarted() if self._deals is not None:
                first = self._replay.view().first_seat
                _require(event.seat == first, "the first turn is not the chosen starter's")
                self._deals = None
            case ev.CardsStolen():
                self._check_theft(event)
        self._replay.apply(event)

    def _roll(self, roll: int | None, items: Iterable[int]) -> list[int]:
        _require(roll == self._rolls, f"it uses roll {roll}, but roll {self._rolls} is next")
        self._rolls += 1
        return shuffled(items, self._seed, self._rolls - 1)

    def _check_shuffle(self, event: ev.DeckShuffled) -> None:
        if unshuffled := [deck for deck in _WHOLE_DECKS if deck not in self._piles]:
            _require(event.deck is unshuffled[0], f"the {unshuffled[0]} deck is shuffled next")
            cards, source = _WHOLE_DECKS[event.deck], "the whole deck"
        else:
            view = self._replay.view()
            cards = view.ship_discards if event.deck is Deck.SHIP else view.action_discards
            source = "the discard pile"
            self._refilled = event.deck, len(self._piles[event.deck])
        order = self._roll(event.roll, cards)
        told = list(event.order or ())
        same_cards = sorted(told) == sorted(order) and event.size == len(order)
        _require(same_cards, f"the cards shuffled are not {source}")
        _require(told == order, "the order is not the one that the seed gives")
        self._piles.setdefault(event.deck, []).extend(order)
        self.checked.shuffles += 1

    def _check_refill_was_due(self, event: ev.Event, deck: Deck, left: int) -> None:
        draws = {ev.ShipsDrawn: Deck.SHIP, ev.CardsDrawn: Deck.ACTION}
        _require(
            isinstance(event, ev.ShipsDrawn | ev.CardsDrawn)
            and draws[type(event)] is deck
            and event.count > left,
            "the shuffle before it came while the draw pile had not run out",
        )
        self._refilled = None

    def _check_draw(self, deck: Deck, seat: int, drawn: Sequence[int] | None, count: int) -> None:
        if self._deals is not None:
            deals = self._deals[deck]
            living = [fleet.seat for fleet in self._replay.view().fleets if not fleet.eliminated]
            deals.append((seat, count))
            _require(
                deals == [(other, count) for other in living[: len(deals)]],
                "the deal does not give each seat in turn the same number",
            )
        self._check_top(deck, drawn, count)

    def _check_top(self, deck: Deck, drawn: Sequence[int] | None, count: int) -> None:
        pile, told = self._piles[deck], list(drawn or ())
        _require(len(told) == count, f"it counts {count}, but lists {len(told)}")
        _require(told == pile[:count], f"{told} were drawn, but {pile[:count]} lay on top")
        del pile[:count]
        self.checked.draws += 1

    def _check_starter(self, event: ev.StarterChosen) -> None:
        living = [fleet for fleet in self._replay.view().fleets if not fleet.eliminated]
        hulls = {fleet.seat: sum(ship.hull for ship in fleet.ships) for fleet in living}
        lowest = min(hulls.values())
        tied = [seat for seat in hulls if hulls[seat] == lowest]
        _require(
            (event.hull, list(event.tied)) == (lowest, tied),
            f"the lowest hull is {lowest}, at seats {tied}",
        )
        if len(tied) > 1:
            tied = self._roll(event.roll, tied)
            self.checked.lots += 1
        _require(event.seat == tied[0], f"seat {tied[0]} should start")

    def _check_theft(self, event: ev.CardsStolen) -> None:
        due = self._roll(event.roll, self._replay.hands[event.target_seat])[: event.count]
        told = list(event.cards or ())
        _require(
            told == due and len(due) == event.count > 0,
            f"{told} were taken, but the seed picks {due}",
        )
        self.checked.thefts += 1


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise Unfair(fault)
