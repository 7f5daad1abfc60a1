"""The abilities that a player chooses to use. Those that are always on are in `engine.traits`."""

from collections.abc import Callable
from typing import NamedTuple

from engine.cards import BLASTS, CARDS, SHOTS, is_command_ship
from engine.events import AbilityUsed, BlastMoved, CardTaken
from engine.moves import Move, MoveKind
from engine.pieces import Placing, Played, Taking
from engine.rules import damage, direct_hit, payments, piles, stack, turn
from engine.state import Fleet, State
from engine.terms import Ability, Arrival, Phase

USE = MoveKind.USE_ABILITY


class Power(NamedTuple):
    # The phase of its owner's turn, or None for an answer to a card.
    when: Phase | None
    offers: Callable[[State, Fleet], list[Move]]
    use: Callable[[State, Fleet, Move], None]


def offers(state: State, fleet: Fleet, when: Phase | None) -> list[Move]:
    power = POWERS.get(fleet.commander.ability)
    if power is None or fleet.uses_left == 0:
        return []
    if fleet.commander.at_attack:
        is_due = when is Phase.ATTACK and not state.attack_begun
    else:
        is_due = when is power.when
    return power.offers(state, fleet) if is_due else []


def use(state: State, fleet: Fleet, move: Move) -> None:
    if fleet.uses_left is not None:
        fleet.uses_left -= 1
    state.emit(AbilityUsed(fleet.seat, fleet.commander.ability, fleet.uses_left))
    POWERS[fleet.commander.ability].use(state, fleet, move)


def _mazon_effects(state: State, fleet: Fleet) -> list[Move]:
    return direct_hit.effects(state, fleet, state.opening, USE) if state.opening else []


def _brotherhood_gifts(state: State, fleet: Fleet) -> list[Move]:
    return [
        Move(USE, None, ship.id, target.id, other.seat, cards=(hit.card,))
        for ship in fleet.ships
        for hit in ship.hits
        for other in state.enemies(fleet.seat)
        for target in other.ships
    ]


def _brotherhood_gives(state: State, fleet: Fleet, move: Move) -> None:
    assert move.ship is not None and move.target is not None
    other = state.fleet_at(move.seat)
    hit = fleet.remove_hit(move.ship, move.cards[0])
    target = other.add_hit(move.target, hit)
    state.emit(BlastMoved(fleet.seat, hit.card, move.ship, target.id, other.seat, hit.damage))
    damage.destroy_if_wrecked(state, other, target, fleet.seat)


def _cranium_payments(state: State, fleet: Fleet) -> list[Move]:
    played = state.top(Played)
    if played.target is None or played.target_seat != fleet.seat:
        return []
    if CARDS[played.card].kind not in SHOTS or is_command_ship(played.target):
        return []
    return [Move(USE, cards=cards) for cards in payments.for_a_cancel(fleet.hand)]


def _cranium_cancels(state: State, fleet: Fleet, move: Move) -> None:
    piles.pay(state, fleet, move.cards)
    stack.cancel_top(state, fleet.seat)


def _freep_victims(state: State, fleet: Fleet) -> list[Move]:
    enemies = state.enemies(fleet.seat)
    return [Move(USE, seat=other.seat) for other in enemies if other.hand and not other.wrecked]


def _freep_steals(state: State, fleet: Fleet, move: Move) -> None:
    piles.steal(state, fleet, state.fleet_at(move.seat), fleet.commander.cards)


def _overseer_offer(state: State, fleet: Fleet) -> list[Move]:
    return [Move(USE)] if takes(state) else []


def _overseers_begin(state: State, fleet: Fleet, move: Move) -> None:
    state.frames.append(Taking(fleet.commander.cards))


def takes(state: State) -> list[Move]:
    return [
        Move(MoveKind.TAKE_CARD, card)
        for card in piles.cards_to_take(state)
        if CARDS[card].kind in BLASTS
    ]


def take(state: State, fleet: Fleet, move: Move) -> None:
    taking = state.top(Taking)
    assert move.card is not None
    state.action_discards.remove(move.card)
    fleet.hand.append(move.card)
    state.emit(CardTaken(fleet.seat, move.card))
    if taking.left > 1 and takes(state):
        state.frames[-1] = Taking(taking.left - 1)
    else:
        stop_taking(state)


def stop_taking(state: State) -> None:
    state.frames.pop()
    turn.end_phase(state)


def _tri_bot_payments(state: State, fleet: Fleet) -> list[Move]:
    if not (fleet.has_room() and piles.ships_to_salvage(state)):
        return []
    return [Move(USE, cards=cards) for cards in payments.for_a_ship(fleet.hand)]


def _tri_bot_salvages(state: State, fleet: Fleet, move: Move) -> None:
    piles.pay(state, fleet, move.cards)
    state.frames.append(Placing(Arrival.SALVAGED, fleet.seat))


POWERS = {
    Ability.ALPHA_MAZONS: Power(Phase.ATTACK, _mazon_effects, stack.play),
    Ability.BROTHERHOOD: Power(Phase.DISCARD, _brotherhood_gifts, _brotherhood_gives),
    Ability.CRANIUM_CONSORTIUM: Power(None, _cranium_payments, _cranium_cancels),
    Ability.FREEP: Power(Phase.MANEUVER, _freep_victims, _freep_steals),
    Ability.OVERSEERS: Power(Phase.DRAW, _overseer_offer, _overseers_begin),
    Ability.TRI_BOT: Power(Phase.BUILD, _tri_bot_payments, _tri_bot_salvages),
}
