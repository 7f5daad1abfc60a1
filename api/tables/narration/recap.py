"""A few sentences on what the others have done to one fleet since its player's last turn."""

from collections.abc import Iterator, Sequence

from api.tables.model.events import LogEvent
from api.tables.narration.voice import Voice
from engine import events as game
from engine.cards import is_command_ship
from engine.terms import Arrival

# More ships than this are counted, not named.
_MOST_NAMED = 2


def victim_of(event: LogEvent) -> int | None:
    """The seat to whose fleet another player has done this."""
    match event:
        case game.ShipHit() | game.BlastMoved() | game.CardsStolen():
            return event.target_seat
        case game.CardPlayed() | game.HazardLaid() if event.target_seat != event.seat:
            return event.target_seat
        case game.ShipDestroyed() | game.ShipPlaced() if event.owner != event.seat:
            return event.owner
        case game.FleetWrecked():
            return event.seat
    return None


def since_last_turn(events: Sequence[LogEvent], seat: int) -> Sequence[LogEvent]:
    """From the end of the seat's last finished turn. A preparation is everyone's turn."""
    start, own_turn = 0, False
    for place, event in enumerate(events):
        if isinstance(event, game.TurnStarted | game.PreparationStarted):
            start = place if own_turn else start
            own_turn = getattr(event, "seat", seat) == seat
    return events[start:]


def recap_of(voice: Voice, events: Sequence[LogEvent], seat: int) -> list[str]:
    """The worst comes first."""
    return list(_sentences(voice, since_last_turn(events, seat), seat))


def _sentences(voice: Voice, events: Sequence[LogEvent], seat: int) -> Iterator[str]:
    _ = voice.gettext
    mine = [event for event in events if victim_of(event) == seat]
    for event in mine:
        if isinstance(event, game.FleetWrecked):
            player = voice.player(event.by_seat)
            yield _("%(player)s destroyed your command ship.", player=player)
            return
    # By ship, the seat that destroyed or captured it.
    lost = {e.ship: e.seat for e in mine if isinstance(e, game.ShipDestroyed)}
    aimed_at = {event.target for event in mine if isinstance(event, game.CardPlayed)}
    placed = [event for event in events if isinstance(event, game.ShipPlaced)]
    lost |= {e.ship: e.seat for e in placed if e.arrival is Arrival.BOARDED and e.ship in aimed_at}
    hits = [
        event
        for event in mine
        if isinstance(event, game.BlastMoved) or (isinstance(event, game.ShipHit) and event.lasting)
    ]

    def players(seats: list[int]) -> str:
        return voice.series(map(voice.player, dict.fromkeys(seats)))

    def ships(numbers: list[int]) -> str:
        unique = list(dict.fromkeys(numbers))
        if len(unique) <= _MOST_NAMED:
            return voice.ships(unique)
        return voice.counted("%(count)s ships", len(unique))

    if at_command := [hit for hit in hits if is_command_ship(hit.target)]:
        damage = sum(hit.damage for hit in at_command)
        yield voice.counted(
            "Your command ship took %(damage)s damage from %(players)s.",
            damage,
            damage=damage,
            players=players([hit.seat for hit in at_command]),
        )
    if lost:
        by = players(list(lost.values()))
        yield _("You lost %(ships)s to %(players)s.", ships=ships(list(lost)), players=by)
    if rest := [hit for hit in hits if not is_command_ship(hit.target) and hit.target not in lost]:
        yield _(
            "Damaged by %(players)s: %(ships)s.",
            players=players([hit.seat for hit in rest]),
            ships=ships([hit.target for hit in rest]),
        )
    if thefts := [event for event in mine if isinstance(event, game.CardsStolen)]:
        yield voice.ngettext(
            "You lost %(count)s card to %(players)s.",
            "You lost %(count)s cards to %(players)s.",
            sum(theft.count for theft in thefts),
            players=players([theft.seat for theft in thefts]),
        )
    for other in dict.fromkeys(e.seat for e in mine if isinstance(e, game.ShipPlaced)):
        yield _("%(player)s scattered your ships.", player=voice.player(other))
    for event in mine:
        if isinstance(event, game.HazardLaid):
            player, card = voice.player(event.seat), voice.card(event.card)
            yield _("%(player)s laid %(card)s on your fleet.", player=player, card=card)
