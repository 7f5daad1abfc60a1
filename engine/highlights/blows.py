"""Each attack of a game with what came of it, and the few that are worth seeing again."""

from collections.abc import Iterable, Sequence
from enum import auto

from msgspec import Struct
from msgspec.structs import replace

from engine import events as ev
from engine.cards import CARDS, SHIPS, is_command_ship
from engine.terms import ZONES, Arrival, CardKind, Term, Zone
from engine.traits import shot_damage

BEST_MOMENTS = 3
_TAKE_A_SHIP = (CardKind.CATASTROPHIC_DAMAGE, CardKind.BOARDING_PARTY)


class Fate(Term):
    """What came of a blow."""

    HIT = auto()
    DESTROYED = auto()
    CAPTURED = auto()
    STOPPED = auto()
    MISSED = auto()


class Blow(Struct, frozen=True):
    """A Blast, a ram, a squadron, or an Effect that takes a ship."""

    # The index of the event with which it began.
    start: int
    round: int
    seat: int
    card: int
    target: int
    target_seat: int
    # The ship that fired, and the zone from which it did. A squadron and an Effect have neither.
    ship: int | None = None
    zone: Zone | None = None
    noise: str | None = None
    fate: Fate = Fate.HIT
    # What it dealt, or would have dealt if it was stopped or missed.
    damage: int = 0
    # Who stopped it, and with which card. An ability has none.
    stopped_by: int | None = None
    answer: int | None = None

    @property
    def landed(self) -> bool:
        return self.fate not in (Fate.STOPPED, Fate.MISSED)

    @property
    def is_knockout(self) -> bool:
        return self.fate is Fate.DESTROYED and is_command_ship(self.target)


class _Reader:
    def __init__(self) -> None:
        self.blows: list[Blow] = []
        self._round = 0
        self._zones: dict[int, Zone] = {}
        # Both are by the attacking card, while it waits for answers.
        self._waiting: dict[int, Blow] = {}
        self._answers: dict[int, int] = {}

    def read(self, index: int, event: ev.Fact) -> None:
        match event:
            case ev.TurnStarted():
                self._round = event.round
            case ev.FleetRevealed():
                self._zones |= dict(zip(event.ships, ZONES, strict=False))
            case ev.ShipPlaced() | ev.ShipMoved():
                self._zones[event.ship] = event.zone
                if isinstance(event, ev.ShipPlaced) and event.arrival is Arrival.BOARDED:
                    self._end_last(event.ship, Fate.CAPTURED)
            case ev.BlastFired() | ev.BlastMissed():
                self._fired(index, event)
            case ev.SquadronLaunched():
                self._waiting[event.card] = self._aimed(index, event, event.target)
            case ev.CardPlayed(target=int(target)) if CARDS[event.card].kind in _TAKE_A_SHIP:
                self._waiting[event.card] = self._aimed(index, event, target)
            case ev.BlastMoved():
                blow = self._aimed(index, event, event.target)
                self.blows.append(replace(blow, damage=event.damage))
            case ev.CardAnswered():
                self._answers[event.against] = event.card
            case ev.ShipHit() | ev.CardResolved() | ev.CardCancelled():
                self._left_the_stack(event)
            case ev.ShipDestroyed():
                self._end_last(event.ship, Fate.DESTROYED)
            case ev.PlayerEliminated(by_seat=int()) | ev.FleetWrecked():
                last = self.blows[-1] if self.blows else None
                if last and last.target_seat == event.seat and is_command_ship(last.target):
                    self._end_last(last.target, Fate.DESTROYED)

    def _aimed(
        self,
        index: int,
        event: ev.BlastFired | ev.BlastMissed | ev.SquadronLaunched | ev.CardPlayed | ev.BlastMoved,
        target: int,
    ) -> Blow:
        assert event.target_seat is not None
        damage = CARDS[event.card].damage
        return Blow(
            index, self._round, event.seat, event.card, target, event.target_seat, damage=damage
        )

    def _fired(self, index: int, event: ev.BlastFired | ev.BlastMissed) -> None:
        blow = replace(
            self._aimed(index, event, event.target),
            ship=event.ship,
            zone=self._zones.get(event.ship),
            damage=shot_damage(event.card, event.ship),
        )
        if isinstance(event, ev.BlastFired):
            self._waiting[event.card] = replace(blow, noise=event.noise)
        else:
            self.blows.append(replace(blow, fate=Fate.MISSED))

    def _left_the_stack(self, event: ev.ShipHit | ev.CardResolved | ev.CardCancelled) -> None:
        blow, answer = self._waiting.pop(event.card, None), self._answers.pop(event.card, None)
        if isinstance(event, ev.CardCancelled):
            # An answer that is itself cancelled has stopped nothing.
            self._answers = {k: card for k, card in self._answers.items() if card != event.card}
            # A concession calls a card off, and then nobody has stopped it.
            if blow and event.by_seat is not None:
                stopped = replace(blow, stopped_by=event.by_seat, answer=answer)
                self.blows.append(replace(stopped, fate=Fate.STOPPED))
        elif blow:
            damage = event.damage if isinstance(event, ev.ShipHit) else 0
            self.blows.append(replace(blow, damage=damage))

    def _end_last(self, target: int, fate: Fate) -> None:
        """A ship that rams is destroyed too, but is not the blow's target."""
        if self.blows and self.blows[-1].target == target and self.blows[-1].fate is Fate.HIT:
            self.blows[-1] = replace(self.blows[-1], fate=fate)


def blows_of(events: Iterable[ev.Fact]) -> list[Blow]:
    """In order. Events that are not the engine's are skipped, but count for `Blow.start`."""
    reader = _Reader()
    for index, event in enumerate(events):
        reader.read(index, event)
    return reader.blows


def best_moments(blows: Sequence[Blow]) -> list[Blow]:
    """Up to three, in order. One that is like another, or by the same player, counts for less."""
    chosen: list[Blow] = []

    def worth(blow: Blow) -> tuple[float, int]:
        alike = sum((b.fate, b.is_knockout) == (blow.fate, blow.is_knockout) for b in chosen)
        same_player = sum(b.seat == blow.seat for b in chosen)
        return _drama(blow) * 0.4**alike * 0.8**same_player, blow.start

    for _ in range(min(BEST_MOMENTS, len(blows))):
        chosen.append(max((blow for blow in blows if blow not in chosen), key=worth))
    return sorted(chosen, key=lambda blow: blow.start)


def _drama(blow: Blow) -> float:
    if blow.is_knockout:
        return 30
    at_command = 4 * is_command_ship(blow.target)
    is_daring = CARDS[blow.card].kind in (*_TAKE_A_SHIP, CardKind.RAMMING_SPEED)
    match blow.fate:
        case Fate.DESTROYED | Fate.CAPTURED:
            return 4 + SHIPS[blow.target].hull + 4 * is_daring
        case Fate.STOPPED | Fate.MISSED:
            return 2 + 1.5 * blow.damage + at_command + 4 * is_daring
    return blow.damage + at_command
