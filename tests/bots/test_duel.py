"""Admiral's network, and the plans that it rates once two fleets are left."""

import runpy
from itertools import chain
from pathlib import Path

import numpy as np
import pytest
from msgspec import json
from msgspec.structs import replace

from engine.bots.duel import network
from engine.bots.duel.inputs import Duel, inputs, is_duel
from engine.bots.duel.plans import is_planned, rated_plans
from engine.moves import DecisionKind, MoveKind
from engine.terms import ZONES, BotLevel, Phase
from tests.bots.games import bot_game
from tests.engine.position import DISCARD, fleet, position


def duel_decisions(games, **options):
    for number in range(games):
        for game, decision, _ in bot_game(number, BotLevel.CAPTAIN, **options):
            if is_duel(view := game.view(decision.seat)):
                yield game, view, decision


@pytest.mark.slow
def test_every_plan_can_be_played_out_whatever_came_before():
    planned = set()
    for game, view, decision in chain(
        duel_decisions(1), duel_decisions(30, blunders=0.2, variants=True)
    ):
        if is_planned(view, decision):
            planned.add(view.phase)
            rated = rated_plans(view, decision, (), network.fitted())
            for plan in sorted(rated, key=rated.get)[-5:]:
                after = game.copy()
                for move in plan:
                    after.apply(view.seat, move)
                left = after.decision(view.seat)
                if decision.kind is DecisionKind.DEPLOY:
                    assert left is None or left.kind is not DecisionKind.DEPLOY
                elif view.phase is not Phase.BUILD:
                    assert plan[-1].kind is MoveKind.END_PHASE
    assert planned == {Phase.SETUP, Phase.DISCARD, Phase.BUILD, Phase.MANEUVER}


@pytest.mark.slow
def test_admiral_ends_its_duels_whatever_a_person_has_done(hasty_admiral):
    for number in (2, 6):
        *_, (game, _, _) = bot_game(number, BotLevel.ADMIRAL, players=2, blunders=number / 20)
        assert game.over


def test_the_stored_network_knows_the_inputs_of_todays_code():
    stored = json.decode(Path(network.__file__).with_name("network.json").read_bytes())
    used = {
        name
        for _, view, _ in duel_decisions(6, players=2)
        if view.turn
        for fact in Duel(view, view.phase, ()).facts()
        for _, name in inputs(fact)
    }
    assert len(used) > 200 and used <= set(stored["inputs"]), "run scripts/fit_network.py"


def test_turning_the_table_changes_no_estimate():
    turned = dict(zip(ZONES, (*ZONES[1:], ZONES[0]), strict=True))
    estimates = set()
    for _, view, _ in duel_decisions(2, players=2):
        fleets = tuple(
            replace(each, ships=tuple(replace(s, zone=turned[s.zone]) for s in each.ships))
            for each in view.fleets
        )
        estimates.add(estimate := network.fitted().judge(view, ()))
        assert network.fitted().judge(replace(view, fleets=fleets), ()) == estimate
    assert len(estimates) > 20


def test_the_larger_fleet_is_the_favourite():
    large = fleet(red="cruiser cruiser", blue="destroyer", green="carrier", yellow="cruiser")
    game = position(DISCARD, ann=large, bob=fleet(red="scout")).game
    assert network.fitted().judge(game.view(0), ()) > 1
    assert network.fitted().judge(game.view(1), ()) < -1


def test_the_packed_integers_give_what_the_fitting_script_computes_in_floats():
    script = runpy.run_path(Path(__file__).parents[2] / "scripts/fit_network.py")
    positions, learner = script["Positions"](), script["Learner"]()
    for number in range(5):
        script["play"](f"test {number}", None, positions)
    learner.read(positions)
    rows = np.arange(len(positions.results))
    packed, facts = network.Network(learner.export()), list(positions.numbers)
    chances = learner.run(rows)
    for row, chance in enumerate(chances):
        numbers = positions.facts[positions.ends[row] : positions.ends[row + 1]]
        vector = packed.vector(facts[number] for number in numbers)
        odds = packed.log_odds(script["MOMENTS"][positions.moments[row]], vector)
        assert 1 / (1 + np.exp(-odds)) == pytest.approx(chance, abs=0.02)
    assert chances.std() > 0.04
