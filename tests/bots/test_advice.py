"""Captain's judgement, and the reasons that it gives."""

from collections import Counter

import pytest

from api.i18n import translations
from engine.bots.reasons import Reason
from engine.bots.tactics import best_option
from engine.moves import MoveKind
from engine.terms import Ability, BotLevel
from tests.bots.games import bot_game
from tests.engine.position import (
    BLUE,
    BUILD,
    DISCARD,
    MANEUVER,
    card_name,
    fleet,
    position,
)


def guarded(**more):
    return fleet(**{"yellow": "cruiser", "green": "cruiser", "blue": "cruiser"} | more)


def advice(player):
    return best_option(player.position.game.view(player.seat), player.decision)


def follow_advice(player):
    """To the end of the phase. Returns the reasons given."""
    game, reasons = player.position, []
    phase = game.phase
    while game.phase is phase and player.decision:
        given = advice(player)
        reasons.append(given.reason)
        game.game.apply(player.seat, given.move, "pew")
    return reasons


def test_an_empty_zone_is_covered():
    game = position(
        MANEUVER,
        ann=fleet(yellow="cruiser destroyer", green="cruiser", red="cruiser"),
        bob=guarded(red="cruiser"),
    )
    assert follow_advice(game.ann) == [Reason.COVER, Reason.HOLD_POSITION]
    assert BLUE in {ship.zone for ship in game.ann.ships}


def test_a_ship_is_paid_for_with_the_least_useful_cards():
    hand = "laser:S laser:D laser:C mag:C"
    game = position(BUILD, ann=guarded(red="dreadnought", hand=hand), bob=fleet())
    follow_advice(game.ann)
    assert (len(game.ann.ships), game.ann.hand) == (5, ["mag"])


def test_a_combination_is_saved_and_useless_cards_go():
    hand = "direct_hit catastrophic_damage beam mag spacedock"
    game = position(DISCARD, ann=guarded(hand=hand), bob=fleet())
    follow_advice(game.ann)
    assert game.ann.hand == ["beam", "catastrophic_damage", "direct_hit"]


def test_a_combination_is_played_on_an_exposed_command_ship():
    hand = "laser direct_hit catastrophic_damage"
    game = position(ann=fleet(red="scout", blue="scout", hand=hand), bob=guarded())
    assert follow_advice(game.ann) == [Reason.SET_UP, Reason.DIRECT_HIT, Reason.ELIMINATE]
    assert game.winner is game.ann


def test_a_ship_is_finished_with_a_squadron():
    game = position(
        ann=fleet(red="cruiser carrier", hand="beam bomber"), bob=guarded(red="carrier:7")
    )
    target = game.bob.ships[2]
    follow_advice(game.ann)
    assert target.destroyed


def test_a_squadron_that_would_destroy_nothing_stays_at_home():
    game = position(ann=fleet(red="carrier", hand="fighter"), bob=guarded(red="dreadnought"))
    assert follow_advice(game.ann) == [Reason.HOLD_FIRE]


@pytest.mark.parametrize(
    ("target", "reason"), [("dreadnought", Reason.SAVE_ANSWER), ("destroyer+laser", Reason.CANCEL)]
)
def test_a_cancel_is_kept_for_a_blast_that_matters(target, reason):
    game = position(
        ann=fleet(red="cruiser", hand="beam"), bob=fleet(red=target, hand="evasive_action")
    )
    game.ann.fires("beam")
    assert advice(game.bob).reason is reason


def test_no_cancel_is_spent_on_another_fleet():
    game = position(
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(red="scout:3"),
        cy=fleet(red="cruiser", hand="temporal_flux"),
    )
    game.ann.fires("beam", at=game.bob.scout)
    assert advice(game.cy).move.kind is MoveKind.PASS


def test_the_overseers_take_a_blast_that_they_can_fire():
    game = position(
        DISCARD,
        discards="mag beam laser",
        ann=guarded(ability=Ability.OVERSEERS),
        bob=fleet(),
    )
    game.ann.ends_phase()
    game.ann.uses_ability()
    assert card_name(advice(game.ann).move.card) == "beam"


def test_of_two_like_targets_the_stronger_fleet_is_attacked():
    game = position(
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(red="destroyer"),
        cy=guarded(red="destroyer"),
    )
    assert advice(game.ann).move.seat == game.cy.seat


@pytest.mark.slow
def test_no_seat_is_piled_on():
    shots = Counter()
    for number in range(120):
        for game, _, move in bot_game(number, BotLevel.CAPTAIN, players=4):
            if game.state.round > 2:
                break
            if move.kind is MoveKind.FIRE:
                shots[move.seat] += 1
    assert all(0.2 < shots[seat] / shots.total() < 0.3 for seat in range(4))


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_its_german(reason):
    assert translations("de").gettext(reason.value) != reason.value
