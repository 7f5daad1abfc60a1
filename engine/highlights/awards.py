"""One award for each seat, for something that it did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import auto

from msgspec import Struct

from engine import events as ev
from engine.highlights.blows import Blow, Fate
from engine.terms import Arrival, Term


class AwardKind(Term):
    """What an award is for. Each but the last three goes to one seat, which no other has beaten."""

    GIANT_SLAYER = auto()
    BEST_DODGE = auto()
    BROADSIDE = auto()
    WRECKER = auto()
    BIGGEST_HIT = auto()
    PIRATE = auto()
    SPOILSPORT = auto()
    PHOENIX = auto()
    MAGNET = auto()
    SHIPWRIGHT = auto()
    MECHANIC = auto()
    TRIGGER_HAPPY = auto()
    # One of these is true of every seat.
    SWORN_ENEMY = auto()
    UNLUCKY = auto()
    PACIFIST = auto()


class Award(Struct, frozen=True):
    seat: int
    kind: AwardKind
    # The damage, ships or cards that it was earned with.
    count: int
    # A sworn enemy's seat.
    enemy: int | None = None


def awards_of(events: Iterable[ev.Fact], blows: Sequence[Blow], seats: int) -> list[Award]:
    """In seat order. The seat with the least choice picks first, so that few go without."""
    figures: defaultdict[AwardKind, Counter[int]] = defaultdict(Counter)
    for kind, seat, count in _totals(events, blows):
        figures[kind][seat] += count
    for kind, seat, count in _records(blows):
        figures[kind][seat] = max(figures[kind][seat], count)
    best = {
        kind: [seat for seat, count in figures[kind].items() if count == most]
        for kind in AwardKind
        if (most := max(figures[kind].values(), default=0))
    }
    awards = []
    for seat in sorted(range(seats), key=lambda seat: sum(seat in b for b in best.values())):
        earned = [kind for kind in best if seat in best[kind]]
        if earned:
            # An award that nobody else could have had is the better one.
            kind = min(earned, key=lambda kind: len(best[kind]) > 1)
            awards.append(Award(seat, kind, figures[kind][seat]))
            del best[kind]
        else:
            awards.append(_own_award(seat, blows))
    return sorted(awards, key=lambda award: award.seat)


def _totals(
    events: Iterable[ev.Fact], blows: Sequence[Blow]
) -> Iterator[tuple[AwardKind, int, int]]:
    for event in events:
        match event:
            case ev.ShipPlaced(arrival=Arrival.BUILT | Arrival.SALVAGED):
                yield AwardKind.SHIPWRIGHT, event.seat, 1
            case ev.CardsStolen():
                yield AwardKind.PIRATE, event.seat, event.count
            case ev.BlastRemoved():
                yield AwardKind.MECHANIC, event.seat, event.damage
            case ev.CardCancelled(by_seat=int(seat)):
                yield AwardKind.SPOILSPORT, seat, 1
            case ev.FleetReturned():
                yield AwardKind.PHOENIX, event.seat, 1
    for blow in blows:
        yield AwardKind.TRIGGER_HAPPY, blow.seat, 1
        yield AwardKind.GIANT_SLAYER, blow.seat, blow.is_knockout
        yield AwardKind.WRECKER, blow.seat, blow.fate is Fate.DESTROYED
        yield AwardKind.MAGNET, blow.target_seat, blow.damage * blow.landed


def _records(blows: Sequence[Blow]) -> Iterator[tuple[AwardKind, int, int]]:
    # A seat has one turn in a round.
    in_turn: Counter[tuple[int, int]] = Counter()
    for blow in blows:
        if blow.landed:
            in_turn[blow.seat, blow.round] += blow.damage
            yield AwardKind.BIGGEST_HIT, blow.seat, blow.damage
            yield AwardKind.BROADSIDE, blow.seat, in_turn[blow.seat, blow.round]
        elif blow.stopped_by == blow.target_seat:
            yield AwardKind.BEST_DODGE, blow.target_seat, blow.damage


def _own_award(seat: int, blows: Sequence[Blow]) -> Award:
    own = [blow for blow in blows if blow.seat == seat]
    dealt: Counter[int] = Counter()
    for blow in own:
        dealt[blow.target_seat] += blow.damage * blow.landed
    for enemy, damage in (+dealt).most_common(1):
        return Award(seat, AwardKind.SWORN_ENEMY, damage, enemy)
    return Award(seat, AwardKind.UNLUCKY if own else AwardKind.PACIFIST, len(own))
