"""Fighters and Bombers."""

import pytest

from engine.moves import MoveKind
from tests.engine.position import DISCARD, fleet, position


def test_squadrons_need_a_carrier():
    game = position(ann=fleet(red="dreadnought scout", hand="fighter bomber"), bob=fleet())
    assert not game.ann.can(MoveKind.LAUNCH)


def test_a_bomber_attacks_a_zone_in_which_you_have_a_carrier_and_a_fighter_any_zone():
    game = position(
        ann=fleet(red="carrier", blue="carrier", green="scout", hand="fighter bomber"),
        bob=fleet(yellow="gunship", green="destroyer", red="cruiser", blue="scout"),
    )
    assert game.ann.targets("bomber") == {game.bob.cruiser, game.bob.scout}
    assert game.ann.targets("fighter") == set(game.bob.ships)


def test_an_empty_zone_exposes_the_command_ship_to_a_squadron_that_can_reach_it():
    game = position(
        ann=fleet(red="carrier", hand="fighter bomber"), bob=fleet(red="scout"), cat=fleet()
    )
    assert game.ann.targets("bomber") == {game.bob.scout, game.cat.command_ship}
    assert game.ann.targets("fighter") == game.ann.targets("bomber") | {game.bob.command_ship}


def test_any_number_may_be_launched_and_the_carrier_can_still_fire():
    game = position(
        ann=fleet(red="carrier", hand="fighter fighter bomber laser"), bob=fleet(red="dreadnought")
    )
    game.ann.launches("fighter", at=game.bob.dreadnought)
    assert game.bob.dreadnought.damage == 2
    game.ann.launches("bomber")
    assert game.bob.dreadnought.damage == 6
    game.ann.fires("laser")
    game.ann.launches("fighter", at=game.bob.dreadnought)
    assert game.bob.dreadnought.damage == 9


@pytest.mark.parametrize("ships", ["cruiser", ""])
def test_a_squadron_flies_once_a_turn_then_returns_and_its_damage_goes(ships):
    game = position(ann=fleet(red="carrier", hand="bomber laser"), bob=fleet(red=ships))
    [target] = game.ann.targets("bomber")
    game.ann.launches("bomber")
    game.ann.fires("laser")
    assert (target.damage, game.ann.hand) == (5, [])
    game.ann.ends_phase()
    assert (target.damage, game.ann.hand) == (1, ["bomber"])


def test_its_damage_adds_to_all_other_damage_and_it_returns_from_a_kill():
    game = position(ann=fleet(red="carrier", hand="bomber laser"), bob=fleet(red="cruiser:6+laser"))
    game.ann.launches("bomber")
    game.ann.fires("laser")
    assert game.bob.cruiser.destroyed
    game.ann.ends_phase()
    assert (game.ann.hand, game.discards) == (["bomber"], ["laser", "laser"])


def test_squadrons_can_destroy_a_command_ship():
    game = position(ann=fleet(red="carrier", hand="bomber bomber"), bob=fleet())
    game.ann.launches("bomber")
    game.ann.launches("bomber")
    assert game.winner is game.ann


def test_no_direct_hit_follows_a_squadron():
    game = position(ann=fleet(red="carrier", hand="bomber direct_hit laser"), bob=fleet())
    game.ann.launches("bomber")
    assert not game.ann.can(MoveKind.PLAY_CARD)


def test_an_intercepted_bomber_is_discarded_and_the_fighter_returns_at_the_end_of_the_turn():
    game = position(
        ann=fleet(red="carrier", hand="bomber bomber"), bob=fleet(blue="carrier", hand="fighter")
    )
    game.ann.launches("bomber")
    game.bob.answers("fighter")
    assert (game.bob.command_ship.damage, game.discards, game.bob.hand) == (0, ["bomber"], [])
    game.ann.launches("bomber")
    assert game.bob.command_ship.damage == 4
    game.skip_to(game.bob, DISCARD)
    assert (game.ann.hand, game.bob.hand) == (["bomber"], ["fighter"])


def test_when_a_fighter_intercepts_a_fighter_both_are_discarded():
    game = position(
        ann=fleet(red="carrier", hand="fighter fighter"), bob=fleet(red="carrier", hand="fighter")
    )
    game.ann.launches("fighter", at=game.bob.carrier)
    game.bob.answers("fighter")
    # The interceptor cannot be intercepted in its turn.
    assert (game.bob.carrier.damage, game.discards) == (0, ["fighter", "fighter"])


@pytest.mark.parametrize(
    "defenders",
    [
        {"bob": fleet(blue="cruiser", hand="fighter")},
        {"bob": fleet(blue="carrier", hand="bomber")},
        {"bob": fleet(), "cat": fleet(blue="carrier", hand="fighter")},
    ],
    ids=["no carrier", "no fighter", "not the defender"],
)
def test_only_the_defender_intercepts_with_a_carrier_and_a_fighter(defenders):
    game = position(ann=fleet(red="carrier", hand="bomber"), **defenders)
    game.ann.launches("bomber", at=game.bob.command_ship)
    assert game.bob.command_ship.damage == 4


def test_a_fighter_does_not_intercept_a_blast():
    game = position(ann=fleet(red="scout", hand="laser"), bob=fleet(red="carrier", hand="fighter"))
    game.ann.fires("laser")
    assert game.bob.carrier.damage == 1
