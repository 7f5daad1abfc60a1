"""What the board shows for each line of the log. show.js plays it."""

from collections.abc import Sequence

from api.i18n import N_
from api.tables.model.events import LogEvent
from api.web.rendering import shape_of
from engine import events
from engine.cards import CARDS, SQUADRONS
from engine.terms import CardKind


def effect_of(event: LogEvent, command_ships: Sequence[int], answer: int | None) -> str | None:
    """The name of an effect and its arguments. "s12" is a ship, and "c7" a card.

    `answer` is the card that has resolved just before the event.
    """

    def base(seat: int) -> str:
        return f"s{command_ships[seat]}"

    match event:
        case events.BlastFired():
            return f"shot s{event.ship} s{event.target} {_card(event.card)}"
        case events.BlastMissed():
            return f"miss s{event.ship} s{event.target} {_card(event.card)}"
        case events.SquadronLaunched():
            return f"shot {base(event.seat)} s{event.target} {_card(event.card)}"
        case events.ShipHit():
            return f"hit s{event.target} {event.damage} {_card(event.card)}"
        case events.BlastMoved():
            return f"hit s{event.target} {event.damage} {_card(event.card)} s{event.ship}"
        case events.BlastRemoved():
            return f"repair s{event.ship} {event.damage}"
        case events.ShipDestroyed():
            return f"explode s{event.ship}"
        case events.FleetReturned():
            return f"arrive {base(event.seat)}"
        case events.PlayerEliminated() | events.FleetWrecked():
            return f"wreck {base(event.seat)}"
        case events.PointsScored():
            return f"points {event.points}"
        case events.FleetRevealed() | events.PreparationsRevealed():
            return "reveal"
        case events.ShipPlaced() | events.ShipMoved():
            return f"arrive s{event.ship}"
        case events.CardPlayed(ship=int(), target=int()):
            return f"show s{event.ship} s{event.target} {_card(event.card)}"
        case events.CardPlayed():
            ship = event.ship if event.target is None else event.target
            fleet = event.seat if event.target_seat is None else event.target_seat
            aim = base(fleet) if ship is None else f"s{ship}"
            return f"show {base(event.seat)} {aim} {_card(event.card)}"
        case events.CardAnswered():
            against = f"c{event.against}"
            return (
                f"answer {base(event.seat)} {base(event.target_seat)} {_card(event.card)} {against}"
            )
        case events.CardCancelled():
            how = "dodge" if _kind(answer) is CardKind.EVASIVE_ACTION else "block"
            return f"cancel {base(event.seat)} {_card(event.card)} {how}"
        case events.HazardSwept():
            return f"cancel {base(event.target_seat)} {_card(event.card)} block"
        case events.AbilityUsed():
            return f"ability {base(event.seat)}"
        case events.CardsStolen():
            return f"steal {base(event.target_seat)} {base(event.seat)}"
    return None


def verdict_of(event: LogEvent, answer: int | None) -> str | None:
    """The words that an effect shows: for a reveal, or for a card that has come to nothing."""
    match event:
        case events.FleetRevealed() | events.PreparationsRevealed():
            return N_("The fleets are revealed!")
        case events.BlastMissed():
            return N_("No noise: missed!")
        case events.CardCancelled() if _kind(answer) is CardKind.EVASIVE_ACTION:
            return N_("Dodged!")
        case events.CardCancelled() if _kind(answer) in SQUADRONS:
            return N_("Intercepted!")
        case events.CardCancelled():
            return N_("Cancelled!")
    return None


def actor_of(event: LogEvent) -> int | None:
    """The seat whose name lights up."""
    if isinstance(event, events.CardCancelled | events.PlayerEliminated | events.FleetWrecked):
        return event.by_seat
    return getattr(event, "seat", None) if isinstance(event, events.Event) else None


def duel_of(event: LogEvent, command_ships: Sequence[int]) -> str | None:
    """For an attack on a ship: each side's seat, ship and drawing, which a close-up needs."""
    match event:
        case events.BlastFired() | events.BlastMissed() | events.BlastMoved():
            ship = event.ship
        case events.CardPlayed(ship=int(ship)):
            pass
        case events.SquadronLaunched() | events.CardPlayed():
            ship = command_ships[event.seat]
        case _:
            return None
    if event.target is None or event.target_seat in (None, event.seat):
        return None
    sides = (event.seat, ship), (event.target_seat, event.target)
    return ",".join(f"{seat} s{ship} {shape_of(ship)}" for seat, ship in sides)


def _kind(card: int | None) -> CardKind | None:
    return None if card is None else CARDS[card].kind


def _card(card: int) -> str:
    return f"{CARDS[card].icon} c{card}"
