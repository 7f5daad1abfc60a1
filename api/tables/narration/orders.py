"""An order in words. Unlike a move's label, it needs nothing that it names to be in play still."""

from api.tables.narration.labels import attack_label, card_label
from api.tables.narration.voice import Voice
from engine.moves import Move, MoveKind


def order_label(voice: Voice, seat: int, move: Move) -> str:
    _ = voice.gettext
    match move.kind:
        case MoveKind.FIRE | MoveKind.LAUNCH:
            return attack_label(voice, move)
        case MoveKind.END_PHASE:
            return _("End your turn")
        case MoveKind.SWEEP:
            card, fleet = voice.card(move.cards[0]), voice.fleet_of(move.seat, seat)
            ship = voice.ship(move.ship)
            return _(
                "Clear %(card)s from %(fleet)s with %(ship)s", card=card, fleet=fleet, ship=ship
            )
    return _("Use your ability") if move.card is None else card_label(voice, seat, move)
