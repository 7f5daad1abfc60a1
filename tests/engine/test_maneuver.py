"""The Manoeuvre phase."""

import pytest

from engine.moves import MoveKind
from tests.engine.position import BLUE, GREEN, MANEUVER, RED, YELLOW, fleet, position


def reach(player):
    return {move.zone for move in player.offers(MoveKind.MANEUVER)}


@pytest.mark.parametrize(
    ("drawn", "zones"),
    [
        (fleet(yellow="dreadnought"), set()),
        (fleet(yellow="cruiser"), {GREEN, BLUE}),
        (fleet(green="cruiser"), {YELLOW, RED}),
        (fleet(red="cruiser"), {GREEN, BLUE}),
        (fleet(blue="cruiser"), {RED, YELLOW}),
        (fleet(yellow="scout"), {GREEN, RED, BLUE}),
    ],
)
def test_a_ship_moves_as_many_steps_as_its_speed(drawn, zones):
    assert reach(position(MANEUVER, ann=drawn, bob=fleet(red="scout")).ann) == zones


def test_steps_count_from_where_the_ship_began_and_its_owner_may_change_their_mind():
    game = position(MANEUVER, ann=fleet(yellow="cruiser"), bob=fleet())
    game.ann.moves("cruiser", to=GREEN)
    assert reach(game.ann) == {YELLOW, BLUE}
    game.ann.moves("cruiser", to=BLUE)
    assert reach(game.ann) == {YELLOW, GREEN}
    game.ann.moves("cruiser", to=YELLOW)
    assert reach(game.ann) == {GREEN, BLUE}


def test_the_next_turn_counts_from_the_new_zone():
    game = position(MANEUVER, ann=fleet(yellow="cruiser"), bob=fleet())
    game.ann.moves("cruiser", to=GREEN)
    game.skip_to(game.ann, MANEUVER)
    assert reach(game.ann) == {YELLOW, RED}


def test_a_zone_may_hold_more_than_three_meanwhile_but_the_phase_cannot_end_so():
    game = position(MANEUVER, ann=fleet(yellow="cruiser", green="scout " * 3), bob=fleet())
    game.ann.moves("cruiser", to=GREEN)
    assert not game.ann.can(MoveKind.END_PHASE)
    game.ann.moves("scout", to=YELLOW)
    assert game.ann.can(MoveKind.END_PHASE)


def test_damage_travels_with_the_ship():
    game = position(MANEUVER, ann=fleet(yellow="cruiser+beam"), bob=fleet())
    game.ann.moves("cruiser", to=BLUE)
    assert (game.ann.cruiser.zone, game.ann.cruiser.damage) == (BLUE, 3)
