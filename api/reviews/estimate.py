"""Each side's chance to win as a turn begins, from weights that scripts/fit_chances.py fits.

A bot's own estimate only has to rank moves. This one is shown to people, so it is fitted in every
format, and to agree with itself from one turn to the next.
"""

import tomllib
from functools import cache
from importlib.resources import files
from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from engine.bots.search.features import Features, features
from engine.bots.tactics.situation import hull_left, turns_left
from engine.cards import CARDS, SQUADRONS
from engine.game import Game
from engine.state import Fleet
from engine.terms import Phase
from engine.traits import has_carrier, in_asteroids, in_minefield, turrets_of
from engine.variant import Side
from engine.view import FleetView, View

# How much a gap to the leader counts depends on the turns to come, the table's size, and the gap
# itself up to this limit. Plain log odds are too sure of a small lead, and doubt a large one.
SURENESS, FAR_BEHIND = "sureness", 4


class Described(NamedTuple):
    """A fleet. Each fact has several weights, and `blend` says how much each counts just now."""

    facts: Features
    blend: tuple[float, ...]
    # Every fact counts for less, the more luck is still to come.
    scale: float


def chances(game: Game) -> tuple[float, ...]:
    """By seat, as a turn begins or once the game is over. It looks at every hand."""
    seats = range(len(game.state.fleets))
    if outcome := game.state.outcome:
        return tuple(float(seat in outcome.placings[0]) for seat in seats)
    kind, sides = describe(game)
    leads = {side: sum([_log_odds(kind, each) for each in found]) for side, found in sides.items()}
    best, parts = max(leads.values()), [each for found in sides.values() for each in found]
    own, late, few, far = _weights()[SURENESS][kind]
    sureness = own + late * parts[0].scale + few / len(parts)
    odds = {
        side: exp((lead - best) * (sureness + far * min(best - lead, FAR_BEHIND)))
        for side, lead in leads.items()
    }
    total = sum(odds.values())
    by_seat = {seat: odd / total for side, odd in odds.items() for seat in side}
    return tuple(by_seat.get(seat, 0.0) for seat in seats)


def describe(game: Game) -> tuple[str, dict[Side, list[Described]]]:
    """Which weights apply, and the fleets of each side that can still win."""
    view, found = game.view(), features(game)
    variant = view.variant
    for seat, facts in found.items():
        if _is_returning(view, view.fleets[seat]):
            facts = found[seat] = {"returning": 1, "wait": facts["wait"]}
        else:
            facts |= _chances_to_strike(view, game.state.fleets[seat])
        facts["still in"] = 1
    sides = [side for side in variant.sides(len(view.fleets)) if not found.keys().isdisjoint(side)]
    table = "teams" if view.rules.teams else "duel" if len(sides) == 2 else "melee"
    if variant.for_points:
        kind = f"{table} for points, together" if variant.together else f"{table} for points"
        return kind, _for_points(view, found, sides)
    return table, {
        side: [
            Described(found[seat], (1, seat == view.active_seat, 2 / len(found)), 1)
            for seat in side
            if seat in found
        ]
        for side in sides
    }


def _for_points(
    view: View, found: dict[int, Features], sides: list[Side]
) -> dict[Side, list[Described]]:
    turns = {seat: turns_left(view, seat) + (seat == view.active_seat) for seat in found}
    scores = {side: view.variant.score_of(view.fleets, side) for side in sides}
    best, scale = max(scores.values()), 1 / sqrt(sum(turns.values()) / len(sides))
    described = {}
    for side in sides:
        seats = [seat for seat in side if seat in found]
        if scores[side] < best and not any(turns[seat] for seat in seats):
            continue
        described[side] = [
            Described(found[seat] | {"turns": turns[seat]}, _blend(view, seat, turns[seat]), scale)
            for seat in seats
        ]
        lead = (scores[side] - best) / 5
        score = {"lead": lead, "lead, late": lead * scale, "lead, of few": lead * 2 / len(sides)}
        score["lead, in a large team"] = lead * (len(seats) - 1) / 2
        described[side].append(Described(score, (1, 0, 0, 0), scale))
    return described


def _blend(view: View, seat: int, turns: int) -> tuple[float, ...]:
    return 1, seat == view.active_seat, turns > 0, min(3, max(0, turns - 1)) / 3


def _is_returning(view: View, fleet: FleetView) -> bool:
    """A wrecked fleet is as empty at the start of its own turn as it was before it."""
    return fleet.wrecked or (view.phase is Phase.SETUP and fleet.seat == view.active_seat)


def _chances_to_strike(view: View, own: Fleet) -> Features:
    """What the fleet's hand could destroy, and what of the fleet is easy to destroy."""
    fleet = view.fleets[own.seat]
    turrets, carrier, damage = turrets_of(fleet.ships), has_carrier(fleet), 0
    for card in map(CARDS.__getitem__, own.hand):
        if card.turret in turrets:
            turrets.remove(card.turret)
            damage += card.damage
        elif carrier and card.kind in SQUADRONS:
            damage += card.damage
    if in_minefield(fleet.hazards):
        damage = 0
    foes = view.variant.prey(view.variant.enemies(view.fleets, fleet.seat))
    targets = [ship for foe in foes if not in_asteroids(foe.hazards) for ship in foe.ships]
    facts: Features = {
        "damage in hand": min(damage, 12) / 5,
        "kill in hand": max([s.hull for s in targets if hull_left(s) <= damage], default=0) / 5,
    }
    # Nobody draws in the first round or after the reveal, so the hand is that of the next attack.
    has_drawn = view.round == 1 or (view.order and not view.preparing)
    if has_drawn and (own.seat == view.active_seat or view.has_turn_to_come(own.seat)):
        facts |= {f"{name}, first turn": amount for name, amount in facts.items()}
        facts["first turn"] = 1
    if not in_asteroids(fleet.hazards):
        prizes = [ship.hull * 0.8 ** hull_left(ship) for ship in fleet.ships]
        facts |= {"prizes": sum(prizes) / 5, "best prize": max(prizes, default=0) / 2}
    return facts


def _log_odds(kind: str, fleet: Described) -> float:
    weights = _blended(kind, fleet.blend)
    return fleet.scale * sum([weights.get(name, 0) * size for name, size in fleet.facts.items()])


@cache
def _blended(kind: str, blend: tuple[float, ...]) -> dict[str, float]:
    return {name: sum(map(mul, row, blend)) for name, row in _weights()[kind].items()}


@cache
def _weights() -> dict[str, dict[str, list[float]]]:
    return tomllib.loads(files(__package__).joinpath("estimate.toml").read_text(encoding="utf-8"))
