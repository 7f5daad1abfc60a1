"""What an attack would do if nobody cancelled it, for pages, clients and bots."""

from msgspec import Struct

from engine.cards import CARDS, SHOTS, SQUADRONS
from engine.moves import Move
from engine.pieces import Played
from engine.terms import CardKind
from engine.traits import shot_damage, squadron_damage
from engine.view import View


class Forecast(Struct, frozen=True, gc=False):
    damage: int
    destroys: bool


def forecast(view: View, attack: Move | Played) -> Forecast | None:
    """None if the move or the played card does no damage."""
    found = view.find(attack.target)
    if found is None:
        return None
    fleet, target = found
    left = target.hull - target.damage
    if attack.card is None:
        # Only the Brotherhood aims at a ship with no card: it moves a Blast there.
        source = view.find(attack.ship)
        assert source is not None and isinstance(attack, Move)
        damage = source[1].hit_by(attack.cards[0]).damage
    elif (kind := CARDS[attack.card].kind) in SHOTS:
        damage = shot_damage(attack.card, attack.ship)
    elif kind in SQUADRONS:
        damage = squadron_damage(attack.card, fleet.commander, target.id)
    elif kind is CardKind.CATASTROPHIC_DAMAGE:
        damage = left
    else:
        return None
    return Forecast(damage, damage >= left)
