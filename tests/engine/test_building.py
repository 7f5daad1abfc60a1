"""Resource payments and Reinforcements."""

import pytest

from engine.moves import DecisionKind, MoveKind
from tests.engine.position import BLUE, BUILD, GREEN, RED, YELLOW, fleet, full_fleet, position

PAYMENT = "fighter:SD bomber:C"


def test_reinforcements_bring_one_new_ship():
    game = position(BUILD, ship_deck="cruiser", ann=fleet(hand="reinforcements"), bob=fleet())
    game.ann.plays("reinforcements")
    game.ann.places("cruiser", GREEN)
    assert [ship.zone for ship in game.ann.ships] == [GREEN]
    assert (game.phase, game.discards) == (BUILD, ["reinforcements"])


def test_reinforcements_are_for_the_build_phase_only():
    game = position(ann=fleet(hand="reinforcements"), bob=fleet())
    assert not game.ann.can(MoveKind.PLAY_CARD)


@pytest.mark.parametrize(
    "payment",
    [
        "laser:S beam:S mag:S",
        "laser:S laser:D laser:C",
        "fighter:SD laser:C",
        "fighter:SD fighter:DC",
        "bomber:DD mag:D",
        "bomber:DD fighter:SD",
        "bridge_hit:SS laser:D laser:C",
        "bridge_hit:SS bridge_hit:CC bomber:DD",
        "fighter:SD laser:S beam:S",
    ],
)
def test_three_equal_or_three_different_symbols_buy_a_ship_and_any_surplus_is_lost(payment):
    game = position(BUILD, ann=fleet(hand=payment), bob=fleet())
    game.ann.builds(paying=payment)
    game.ann.places()
    assert (len(game.ann.ships), game.ann.hand) == (1, [])
    assert len(game.discards) == len(payment.split())
    assert not game.ann.can(MoveKind.BUILD)


@pytest.mark.parametrize(
    "hand",
    ["laser beam mag", "bomber:DD", "laser:S laser:S laser:D", "bridge_hit:SS bridge_hit:CC"],
)
def test_other_symbols_buy_nothing(hand):
    assert not position(BUILD, ann=fleet(hand=hand), bob=fleet()).ann.can(MoveKind.BUILD)


def test_a_payment_holds_no_card_that_it_could_do_without():
    game = position(BUILD, ann=fleet(hand="bomber:DD laser:D mag:D beam"), bob=fleet())
    assert len(game.ann.offers(MoveKind.BUILD)) == 2
    assert game.ann.can(MoveKind.BUILD, cards="bomber laser")
    assert game.ann.can(MoveKind.BUILD, cards="bomber mag")


def test_you_may_build_as_often_as_you_can_pay():
    game = position(BUILD, ann=fleet(hand=f"{PAYMENT} reinforcements reinforcements"), bob=fleet())
    game.ann.builds()
    game.ann.places()
    for _ in range(2):
        game.ann.plays("reinforcements")
        game.ann.places()
    assert len(game.ann.ships) == 3


def test_only_the_builder_sees_the_ship_and_must_place_it_in_a_zone_with_fewer_than_three():
    game = position(
        BUILD, ann=fleet(red="scout " * 3, blue="scout scout", hand=PAYMENT), bob=fleet()
    )
    game.ann.builds()
    assert [len(game.game.view(seat).drawn) for seat in (0, 1, None)] == [1, 0, 0]
    assert game.ann.decision.kind is DecisionKind.PLACE
    assert [move.zone for move in game.ann.decision.moves] == [YELLOW, GREEN, BLUE]


def test_a_new_ship_may_manoeuvre_and_fire_in_the_same_turn():
    game = position(BUILD, ship_deck="scout", ann=fleet(hand=f"laser {PAYMENT}"), bob=fleet())
    game.ann.builds()
    game.ann.places(zone=RED)
    game.ann.ends_phase()
    game.ann.moves("scout", to=BLUE)
    game.ann.ends_phase()
    assert game.ann.can(MoveKind.FIRE, zone=BLUE)


def test_a_fleet_of_twelve_cannot_build_and_the_game_goes_on():
    game = position(BUILD, ann=full_fleet(hand=f"reinforcements {PAYMENT}"), bob=fleet())
    assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


def test_with_no_ship_in_either_pile_building_is_not_offered():
    game = position(
        BUILD, nothing_else=True, ann=fleet(hand=f"reinforcements {PAYMENT}"), bob=fleet()
    )
    assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


def test_an_empty_ship_deck_is_refilled_from_its_discards():
    game = position(
        BUILD, ship_discards="tongs", nothing_else=True, ann=fleet(hand=PAYMENT), bob=fleet()
    )
    game.ann.builds()
    game.ann.places("tongs")
    assert game.ship_discards == set()


def test_a_payment_cannot_be_answered_but_reinforcements_can():
    game = position(
        BUILD, ann=fleet(hand=f"reinforcements {PAYMENT}"), bob=fleet(hand="temporal_flux")
    )
    game.ann.builds()
    game.ann.places()
    game.ann.plays("reinforcements")
    game.bob.answers("temporal_flux")
    assert (len(game.ann.ships), game.ann.decision.kind) == (1, DecisionKind.TURN)
