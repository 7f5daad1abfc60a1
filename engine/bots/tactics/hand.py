"""What the cards in a hand are worth to their fleet."""

from engine.bots.tactics.situation import KINDS, Situation
from engine.cards import CARDS, EFFECTS, SQUADRONS
from engine.terms import CardKind
from engine.traits import has_carrier, turrets_of

_WORTH = {
    CardKind.LASER_BLAST: 0.5,
    CardKind.BEAM_BLAST: 1.7,
    CardKind.MAG_BLAST: 2.8,
    CardKind.FIGHTER: 1.4,
    CardKind.BOMBER: 2.6,
    CardKind.DIRECT_HIT: 0.6,
    CardKind.CATASTROPHIC_DAMAGE: 0.9,
    CardKind.BOARDING_PARTY: 0.9,
    CardKind.CONCUSSIVE_BLAST: 0.1,
    CardKind.BRIDGE_HIT: 0.4,
    CardKind.REINFORCEMENTS: 5.0,
    CardKind.STRATEGIC_ALLOCATION: 3.0,
    CardKind.SPACEDOCK: 0.2,
    CardKind.RAMMING_SPEED: 0.2,
    CardKind.MINEFIELD: 2.5,
    CardKind.ASTEROIDS: 2.5,
    CardKind.EVASIVE_ACTION: 2.2,
    CardKind.TEMPORAL_FLUX: 2.6,
}
# An Effect in a hand that can play it.
_ARMED = {
    CardKind.CATASTROPHIC_DAMAGE: 5.0,
    CardKind.BOARDING_PARTY: 5.0,
    CardKind.CONCUSSIVE_BLAST: 0.9,
    CardKind.BRIDGE_HIT: 2.0,
}


def card_worths(now: Situation) -> dict[int, float]:
    """What each card is worth when played, leaving its resource symbols aside."""
    me = now.me
    turrets = turrets_of(me.ships)
    combination = max([_ARMED.get(kind, 0) for kind in now.kinds], default=0)
    worths = {}
    # Plain cards first: of two twins, the one that could pay is the spare.
    for card in sorted(now.hand):
        kind = KINDS[card]
        worth = _WORTH[kind]
        if turret := CARDS[card].turret:
            if turret not in turrets:
                worth = 0.0
            else:
                turrets.remove(turret)
                if combination > 2 and now.can_play_effects():
                    worth = max(worth, 1.6)
        elif kind in SQUADRONS:
            if not has_carrier(me):
                worth = 0.1
        elif kind in EFFECTS:
            if now.can_play_effects():
                worth = _ARMED[kind]
        elif kind is CardKind.DIRECT_HIT:
            worth, combination = max(worth, combination), 0
        elif kind is CardKind.SPACEDOCK:
            worth += 0.6 * max([hit.damage for ship in me.ships for hit in ship.hits], default=0)
        worths[card] = worth
    return worths
