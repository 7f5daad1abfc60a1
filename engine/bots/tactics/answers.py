"""Whether a played card is worth an answer."""

from engine.bots.reasons import Reason
from engine.bots.tactics.follow_up import effect_harm
from engine.bots.tactics.hand import card_worths
from engine.bots.tactics.situation import Option, Situation, hull_left
from engine.cards import CARDS, EFFECTS, KINDS, is_command_ship
from engine.forecast import forecast
from engine.moves import PASS, Move
from engine.pieces import Played
from engine.terms import CardKind

_PRICES = {CardKind.EVASIVE_ACTION: 3.2, CardKind.TEMPORAL_FLUX: 3.8}


def answers(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    stack = now.view.stack
    first = stack[0]
    # Each answer undoes the one below, so every second one is on the first card's side.
    stake = _threat(now, first) * (1 if len(stack) % 2 else -1)
    if now.is_ours(first.seat):
        reason = Reason.INSIST
    elif first.target == now.me.command_ship.id:
        reason = Reason.SAVE_COMMAND
    elif first.target_seat != now.me.seat and now.is_ours(first.target_seat):
        reason = Reason.PROTECT
    else:
        reason = Reason.CANCEL
    options = [Option(0, PASS, Reason.SAVE_ANSWER)]
    worths = card_worths(now) if any(move.cards for move in moves) else {}
    for move in moves:
        if move.cards:
            price = sum([worths[card] + 0.5 for card in move.cards])
            if now.variant.for_points and now.rivals > 1:
                # These cards could score, and the next rival may take the ship anyway.
                price *= 2
            options.append(Option(stake - price, move, reason))
        elif move.card is not None and KINDS[move.card] in _PRICES:
            options.append(Option(stake - _PRICES[KINDS[move.card]], move, reason))
        elif move.card is not None:
            bomber = KINDS[first.card] is CardKind.BOMBER
            options.append(Option(stake + (3 if bomber else -0.5), move, Reason.INTERCEPT))
    return options


def _threat(now: Situation, played: Played) -> float:
    """What this side loses if the card goes through. Its own cards are a gain."""
    worth = _worth(now, played)
    if now.is_ours(played.seat):
        return -worth
    if now.is_ours(played.target_seat):
        return worth
    # Two opponents' quarrel is their own affair.
    selfish = played.target_seat is None or now.variant.on_one_side(played.seat, played.target_seat)
    return worth / now.rivals if selfish else 0.0


def _worth(now: Situation, played: Played) -> float:
    kind, stake = KINDS[played.card], CARDS[played.card].stake
    if played.target is None:
        return stake
    fleet, target = now.locate(played.target)
    if kind in EFFECTS:
        return effect_harm(now, kind, fleet, target)
    outcome = forecast(now.view, played)
    if outcome is None:
        return stake * (3 if is_command_ship(target.id) else 1)
    return now.harm(fleet, target, min(outcome.damage, hull_left(target)))
