"""What a seat can line up before its attack."""

from random import Random

import pytest

from engine.game import Game
from engine.moves import END_PHASE, DecisionKind, MoveKind
from engine.options import Ending, OpeningRule, Rules
from engine.orders import opens_a_choice, plan, round_of_next_attack
from engine.presets import Preset, rules_of
from engine.terms import Phase
from tests.engine.position import card_name, dealt, fleet, position


def ahead(player, *orders):
    return plan(player.position.game.view(player.seat), orders)


def order(player, card, at=None, after=()):
    return next(
        move
        for move in ahead(player, *after).moves
        if move.card is not None
        and card_name(move.card) == card
        and (at is None or move.target == at.id)
    )


def test_a_card_and_a_ship_serve_one_order_each():
    game = position(ann=fleet(red="dreadnought"), bob=fleet(red="cruiser", hand="beam beam"))
    first = order(game.bob, "beam")
    assert ahead(game.bob, first).moves == (END_PHASE,)
    assert ahead(game.bob, first, first).possible == (True, False)


def test_a_later_order_counts_on_the_earlier_ones_hitting():
    game = position(
        ann=fleet(red="scout:3", hand="evasive_action temporal_flux"),
        bob=fleet(red="cruiser cruiser", hand="beam beam"),
    )
    kill = order(game.bob, "beam", at=game.ann.scout)
    through = order(game.bob, "beam", at=game.ann.command_ship, after=[kill])
    assert ahead(game.bob, through).possible == (False,)


def test_cards_that_an_order_would_draw_or_open_are_not_offered():
    bob = fleet(red="cruiser", hand="strategic_allocation beam beam direct_hit")
    game = position(ann=fleet(red="dreadnought"), bob=bob)
    orders = order(game.bob, "strategic_allocation"), order(game.bob, "beam")
    assert ahead(game.bob, *orders).moves == (END_PHASE,)
    game.skip_to(game.bob)
    game.bob.fires("beam")
    assert opens_a_choice(game.game.view(1), game.bob.decision.moves)


def test_a_plan_knows_which_hazards_and_whether_the_truce_will_have_ended():
    game = position(
        rules=Rules(opening=OpeningRule.TRUCE),
        round=1,
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(under="asteroids:ann"),
        cy=fleet(red="scout", hand="asteroids"),
    )
    game.skip_to(game.cy)
    game.cy.plays("asteroids", on=game.cy)
    assert {move.target for move in ahead(game.ann).moves} == {game.bob.command_ship.id, None}


def test_there_is_nothing_to_plan_in_setup_or_after_the_last_attack():
    assert ahead(dealt("ann bob").ann) is None
    rules = Rules(ending=Ending.POINTS, rounds=2)
    game = position(rules=rules, round=2, ann=fleet(), bob=fleet())
    game.ann.ends_phase()
    assert [round_of_next_attack(game.game.view(seat)) for seat in (0, 1, None)] == [None, 2, None]


@pytest.mark.parametrize("preset", Preset)
def test_in_random_games_a_plan_needs_no_secret_and_agrees_with_the_attack(preset):
    chance, compared = Random(1), 0
    game, _ = Game.start(4, rules_of(preset), "orders")
    while not game.over and compared < 40:
        decision = game.next_decision()
        view = game.view(seat := chance.randrange(4))
        if first := plan(view):
            orders = [chance.choice(first.moves)] if len(first.moves) > 1 else []
            orders = [move for move in orders if move != END_PHASE]
            planned = plan(view, orders)
            assert all(planned.possible)
            assert {move.card for move in planned.moves} <= {
                None,
                *view.hand,
                *view.fleets[seat].squadrons_out,
            }
        own = game.view(decision.seat)
        if own.phase is Phase.ATTACK and decision.kind is DecisionKind.TURN and not own.opening:
            assert plan(own).moves == decision.moves
            compared += 1
        moves = [m for m in decision.moves if m.kind is not MoveKind.MANEUVER] or decision.moves
        game.apply(decision.seat, chance.choice(moves), "pew")
    assert compared > 10
