"""A side's chance to win a game for points: its score, and what its fleets may add to it."""

from math import exp, sqrt

from engine.bots.tactics.situation import EQUIPMENT, hull_left, turns_left
from engine.cards import CARDS
from engine.determinise import Game
from engine.terms import ZONES
from engine.traits import has_minesweeper, in_asteroids, in_minefield
from engine.view import FleetView

# In points to come. These are estimates, and were not fitted.
_TURN = 5.0
_EQUIPMENT = 0.6
_CARD = 0.6
_SYMBOL = 0.5
_FRESH_FLEET = 11.0
_EMPTY_ZONE = 0.5
_SHELTER = 2.0
# The share of a turn's points that a Minefield costs.
_MINED = 0.8
# The share of lasting damage that ends up as a point for one of the fleet's enemies.
_COLLECTED = 0.7
# How far luck moves a side's score in one turn.
_LUCK = 2.5


def chance_on_points(game: Game, seat: int) -> float:
    view = game.view()
    standings = view.variant.standings(view.fleets)
    turns = [
        turns_left(view, fleet.seat) + (fleet.seat == view.active_seat) for fleet in view.fleets
    ]
    luck = _LUCK * sqrt(1 + sum(turns) / len(standings))
    prospects = {
        side: score
        + sum([_to_come(game, view.fleets[s], turns[s], len(standings) - 1) for s in side])
        for side, (score, _) in standings.items()
    }
    best = max(prospects.values())
    odds = {side: exp((prospect - best) / luck) for side, prospect in prospects.items()}
    return sum([odd for side, odd in odds.items() if seat in side]) / sum(odds.values())


def _to_come(game: Game, fleet: FleetView, turns: int, rivals: int) -> float:
    if fleet.eliminated:
        return 0.0
    if fleet.wrecked:
        given, equipment = 0.0, _FRESH_FLEET
    else:
        given = _on_offer(fleet) / rivals**2
        equipment = sum([EQUIPMENT[ship.id] for ship in fleet.ships])
    if not turns:
        return -given
    # A card that is kept takes the place of one that could be drawn.
    hand = [CARDS[card] for card in game.state.fleets[fleet.seat].hand]
    kept = sum([max(0, card.worth - 1) + _SYMBOL * len(card.resources) for card in hand])
    attacks = turns - _MINED * (in_minefield(fleet.hazards) and not has_minesweeper(fleet))
    return _TURN * attacks + _EQUIPMENT * equipment * min(turns, 3) / 3 + _CARD * kept - given


def _on_offer(fleet: FleetView) -> float:
    """The points that a fleet makes easy for its enemies, which count against it."""
    damage = sum([ship.hull - hull_left(ship) for ship in (fleet.command_ship, *fleet.ships)])
    if in_asteroids(fleet.hazards):
        return _COLLECTED * damage - _SHELTER
    return _COLLECTED * damage + _EMPTY_ZONE * (len(ZONES) - len({s.zone for s in fleet.ships}))
