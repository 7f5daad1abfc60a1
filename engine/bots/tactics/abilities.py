"""Which command ship to take, and the two abilities that are aimed at another fleet."""

from engine.bots.reasons import Reason
from engine.bots.tactics.situation import HULL_POINT, Option, Situation
from engine.cards import SHIPS, Commander
from engine.moves import Move
from engine.options import CardSet
from engine.terms import Ability, ShipClass

# An ability's uses are few, so one must gain at least this much.
ONE_USE = 1.5
# The printed command ships that win more than their share, or less: see docs/variants.md.
_PRINTED_EDGE = {
    Ability.RECYCLONS: 3,
    Ability.FREEP: 2,
    Ability.BROTHERHOOD: 1,
    Ability.OVERSEERS: -1,
}


def choices(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    take, keep = moves
    assert now.me.spare is not None
    gain = _worth(now, now.me.spare.commander) - _worth(now, now.me.commander)
    return [Option(0, keep, Reason.KEEP_COMMAND), Option(gain, take, Reason.TAKE_SPARE)]


def _worth(now: Situation, commander: Commander) -> float:
    worth = _PRINTED_EDGE.get(commander.ability, 0) * (now.view.rules.card_set is CardSet.CLASSIC)
    if commander.ability is Ability.BZZGZZRT:
        has_carrier = any(SHIPS[ship].ship_class is ShipClass.CARRIER for ship in now.view.drawn)
        return worth + (-0.5 if has_carrier else 0.5)
    return worth


def gift(now: Situation, move: Move) -> Option:
    damage = now.locate(move.ship)[1].hit_by(move.cards[0]).damage
    foe, target = now.locate(move.target)
    gain = HULL_POINT * damage + now.harm(foe, target, damage) * now.rivalry(foe)
    return Option(gain - 2 * ONE_USE, move, Reason.GIVE_DAMAGE)


def theft(now: Situation, move: Move) -> Option:
    assert move.seat is not None
    foe = now.view.fleets[move.seat]
    loot = min(foe.hand_size, now.me.commander.cards)
    # Ahead of any manoeuvre, as the loot decides where the ships should go.
    worthwhile = loot >= min(3, now.me.commander.cards) and len(now.hand) <= 6
    return Option(3 * loot * now.rivalry(foe) if worthwhile else -1, move, Reason.STEAL)
