"""Bots play each format to win it."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.bots.reasons import Reason
from engine.bots.tactics import best_option
from engine.cards import CARDS
from engine.determinise import determinise
from engine.moves import END_PHASE, PASS, MoveKind
from engine.options import Ending, Rules
from engine.terms import BotLevel, CardKind
from tests.bots.games import bot_game, choice
from tests.engine.position import fleet, position
from tests.engine.random_games import VARIANTS, check_every_card_is_in_one_place

POINTS, TEAMS = Rules(ending=Ending.POINTS, rounds=2), Rules(teams=True)


@pytest.mark.parametrize("level", [BotLevel.CADET, BotLevel.CAPTAIN])
@pytest.mark.slow
def test_bots_finish_every_variant_and_do_a_teammate_no_harm(level):
    for number in range(len(VARIANTS)):
        for game, decision, move in bot_game(number, level, variants=True):
            if game.state.variant.on_one_side(decision.seat, move.seat):
                card = move.cards[0] if move.kind is MoveKind.SWEEP else move.card
                assert (move.kind, CARDS[card].kind) in {
                    (MoveKind.PLAY_CARD, CardKind.ASTEROIDS),
                    (MoveKind.SWEEP, CardKind.MINEFIELD),
                }


def test_a_variants_game_can_be_determinised_and_searched():
    for number in (1, 2, 7):
        for count, (game, decision, _) in enumerate(
            bot_game(number, BotLevel.CAPTAIN, variants=True)
        ):
            view = game.view(decision.seat)
            determinised = determinise(view, Random(0))
            check_every_card_is_in_one_place(determinised.state)
            seen = determinised.view(decision.seat)
            if view.preparing:
                assert seen.order[:1] in ((), (decision.seat,))
                seen = replace(seen, preparing=view.preparing, order=view.order)
            assert seen == view
            if count % 60 == 0:
                assert choice(BotLevel.ADMIRAL, game, decision.seat) in decision.moves


@pytest.mark.parametrize("level", [BotLevel.CAPTAIN, BotLevel.ADMIRAL])
def test_for_points_a_bot_takes_the_bigger_hull_over_a_command_ship(level):
    fleets = {
        "ann": fleet(red="dreadnought:9", hand="beam"),
        "bob": fleet(command_hits="mag"),
        "cy": fleet(red="dreadnought:12+mag+mag"),
    }
    printed, for_points = position(**fleets), position(rules=POINTS, **fleets)
    assert choice(BotLevel.CAPTAIN, printed.game, 0).target == printed.bob.command_ship.id
    assert choice(level, for_points.game, 0).target == for_points.cy.dreadnought.id


def test_for_points_a_bot_does_not_soften_a_ship_for_its_rivals():
    ann, bob = fleet(red="cruiser", hand="beam"), fleet(red="dreadnought:12")
    melee = position(rules=POINTS, round=1, ann=ann, bob=bob, cy=fleet(red="dreadnought"))
    assert choice(BotLevel.CAPTAIN, melee.game, 0) == END_PHASE
    duel = position(rules=POINTS, round=1, ann=ann, bob=bob)
    assert choice(BotLevel.CAPTAIN, duel.game, 0).kind is MoveKind.FIRE


def test_a_bot_cancels_a_shot_that_would_finish_its_teammate_and_nobody_else():
    fleets = {
        "ann": fleet(red="dreadnought", hand="mag"),
        "bob": fleet(command_hits="mag"),
        "cy": fleet(),
        "di": fleet(hand="temporal_flux"),
    }
    for rules, reason in ((TEAMS, Reason.PROTECT), (Rules(), Reason.SAVE_ANSWER)):
        game = position(rules=rules, **fleets)
        game.ann.fires("mag", at=game.bob.command_ship)
        advice = best_option(game.game.view(3), game.di.decision)
        assert (advice.reason, advice.move == PASS) == (reason, not rules.teams)


@pytest.mark.parametrize(
    ("ann", "cy"),
    [
        (fleet("carrier", "carrier", "carrier", "carrier", hand="asteroids"), fleet()),
        (fleet("minesweeper"), fleet("scout", under="minefield:bob")),
    ],
)
def test_a_bot_shelters_or_frees_its_teammate(ann, cy):
    game = position(rules=TEAMS, ann=ann, bob=fleet("cruiser"), cy=cy, di=fleet())
    advice = best_option(game.game.view(0), game.ann.decision)
    assert (advice.move.seat, advice.reason) == (2, Reason.PROTECT)
