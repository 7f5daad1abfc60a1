"""The Discard, Draw and Build phases."""

from engine.bots.reasons import Reason
from engine.bots.tactics.abilities import ONE_USE, gift
from engine.bots.tactics.hand import card_worths
from engine.bots.tactics.situation import (
    OPEN_ZONE,
    Option,
    Situation,
    hull_left,
    new_ship_worth,
)
from engine.cards import CARDS, PRINTED_DECKS
from engine.determinise import ship_payments
from engine.moves import DRAW, END_PHASE, PASS, Move, MoveKind
from engine.pieces import FLEET_LIMIT, HAND_SIZE
from engine.terms import ZONES, Ability, Deck
from engine.traits import turrets_of

_FRESH_CARD = 1.5
# From this round on, ever better cards are let go: two hoarded hands would never end the game.
_IMPATIENT_ROUND = 15
_SYMBOL = 0.45
_PRINTED_SHIPS = PRINTED_DECKS.ids(Deck.SHIP)
_FRESH_SHIP = sum(map(new_ship_worth, _PRINTED_SHIPS)) / len(_PRINTED_SHIPS)


def discards(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    worths = card_worths(now)
    if now.me.ship_count < FLEET_LIMIT:
        _add_resources(now, worths)
    options = [Option(0, END_PHASE, Reason.KEEP_HAND)]
    fresh = _FRESH_CARD
    if now.view.round > _IMPATIENT_ROUND and len(now.hand) >= HAND_SIZE - 1:
        fresh += (now.view.round - _IMPATIENT_ROUND) / 2
    if sum([worth >= fresh for worth in worths.values()]) >= HAND_SIZE:
        # A discard from so large a hand draws nothing.
        fresh = 0
    for move in moves:
        if move.card is not None:
            options.append(Option(fresh - worths[move.card], move, Reason.UNUSABLE))
        elif move.kind is MoveKind.USE_ABILITY:
            options.append(gift(now, move))
    return options


def _add_resources(now: Situation, worths: dict[int, float]) -> None:
    purse = [card for card in now.hand if CARDS[card].resources]
    if len(purse) > 1 and (payments := ship_payments(purse)):
        cheapest = min(payments, key=lambda cards: sum([worths[card] for card in cards]))
        for card in cheapest:
            worths[card] = max(worths[card], _FRESH_SHIP / len(cheapest))
        purse = [card for card in purse if card not in cheapest]
    symbols = sum([len(CARDS[card].resources) for card in purse])
    # Two symbols are one draw from a ship, and for the Cranium Consortium they are a cancel.
    if symbols == 2 or now.can_use(Ability.CRANIUM_CONSORTIUM):
        each = 2 * _SYMBOL
    else:
        each = _SYMBOL * (1.5 if symbols > 2 else 1)
    for card in purse:
        worths[card] += each * len(CARDS[card].resources)


def draws(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    fresh = _FRESH_CARD * max(0, HAND_SIZE - len(now.hand))
    options = [Option(fresh, DRAW, Reason.DRAW)] if DRAW in moves else []
    for move in moves:
        if move.kind is MoveKind.USE_ABILITY:
            score = _best_pick(now) - ONE_USE * 1.5
            options.append(Option(score, move, Reason.TAKE_BLASTS))
    return options if DRAW in moves else [Option(0, END_PHASE, Reason.KEEP_HAND), *options]


def _best_pick(now: Situation) -> float:
    held = list(now.hand)
    pile = [card for card in now.view.action_discards if CARDS[card].turret]
    total = 0.0
    for _ in range(min(len(pile), now.me.commander.cards)):
        worths = _pick_worths(now, held, pile)
        card = max(worths, key=worths.__getitem__)
        total += worths[card]
        pile.remove(card)
        held.append(card)
    return total


def _pick_worths(now: Situation, held: list[int], pile: list[int]) -> dict[int, float]:
    """What each Blast of the pile would add to the cards held."""
    turrets = turrets_of(now.me.ships)
    loaded = [CARDS[card].turret for card in held]
    share = {
        turret: 0.55 if turrets.count(turret) > loaded.count(turret) else 0.2 for turret in turrets
    }
    return {
        card.id: card.damage * share.get(card.turret, 0) + _SYMBOL * len(card.resources)
        for card in map(CARDS.__getitem__, pile)
        if card.turret
    }


def takes(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    worths = _pick_worths(now, list(now.hand), list(now.view.action_discards))
    return [Option(0, PASS, Reason.ENOUGH_BLASTS)] + [
        Option(worths[move.card], move, Reason.TAKE_BLASTS)
        for move in moves
        if move.card is not None
    ]


def builds(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    worths = card_worths(now)
    gap = len({ship.zone for ship in now.me.ships if hull_left(ship) > 1}) < len(ZONES)
    ship = _FRESH_SHIP + 2 * OPEN_ZONE * gap
    options = [Option(0, END_PHASE, Reason.SAVE_CARDS)]
    for move in moves:
        gain = ship - sum([worths[card] for card in move.cards])
        if move.kind is MoveKind.PLAY_CARD:
            options.append(Option(gain, move, Reason.FREE_SHIP))
        elif move.kind is MoveKind.BUILD:
            options.append(Option(gain, move, Reason.BUILD))
        elif move.kind is MoveKind.USE_ABILITY:
            better = max(map(new_ship_worth, now.view.ship_discards)) - _FRESH_SHIP
            options.append(Option(gain + better - ONE_USE / 3, move, Reason.SALVAGE))
    return options
