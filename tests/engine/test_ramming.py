"""Ramming Speed."""

import pytest

from engine.moves import MoveKind
from tests.engine.position import fleet, position

RAM = "ramming_speed"


@pytest.mark.parametrize(("ship", "speed"), [("cruiser", 1), ("scout", 2)])
def test_the_ship_becomes_a_blast_as_strong_as_its_speed_and_is_destroyed(ship, speed):
    game = position(ann=fleet(red=f"{ship}+laser", hand=RAM), bob=fleet(red="carrier"))
    game.ann.rams()
    game.skip_to(game.ann)
    assert game.bob.carrier.damage == speed
    assert game.ship_discards == {game.ann.ship(ship)}
    # The card lies under the target.
    assert game.discards == ["laser"]


def test_it_strikes_from_its_own_zone():
    game = position(
        ann=fleet(red="scout", hand=RAM), bob=fleet(red="carrier", blue="scout"), cat=fleet()
    )
    assert game.ann.targets(RAM) == {game.bob.carrier, game.cat.command_ship}


def test_a_ram_at_speed_0_is_withheld():
    assert not position(ann=fleet(red="dreadnought", hand=RAM), bob=fleet()).ann.can(MoveKind.FIRE)


def test_the_ship_may_have_fired_already():
    game = position(ann=fleet(red="scout", hand=f"laser {RAM}"), bob=fleet(red="scout:3"))
    game.ann.fires("laser")
    game.ann.rams()
    assert game.ship_discards == {game.ann.scout, game.bob.scout}
    assert game.discards == ["laser", RAM]


def test_without_a_noise_it_misses_and_the_ship_stays_but_has_had_its_shot():
    game = position(ann=fleet(red="scout", hand=f"laser {RAM}"), bob=fleet())
    game.ann.rams(noise="")
    assert (game.ann.scout.destroyed, game.bob.command_ship.damage) == (False, 0)
    assert game.discards == [RAM]
    assert not game.ann.can(MoveKind.FIRE)


@pytest.mark.parametrize("answer", ["evasive_action", "temporal_flux"])
def test_if_it_is_cancelled_the_ship_stays_but_has_had_its_shot(answer):
    game = position(ann=fleet(red="scout", hand=f"laser {RAM}"), bob=fleet(hand=answer))
    game.ann.rams()
    game.bob.answers(answer)
    assert (game.ann.scout.destroyed, game.bob.command_ship.damage) == (False, 0)
    assert not game.ann.can(MoveKind.FIRE)


def test_no_direct_hit_follows():
    game = position(
        ann=fleet(red="scout", hand=f"{RAM} direct_hit catastrophic_damage"), bob=fleet()
    )
    game.ann.rams()
    assert not game.ann.can(MoveKind.PLAY_CARD)


def test_a_ram_can_win_the_game():
    game = position(ann=fleet(red="scout", hand=RAM), bob=fleet(command_hits="beam beam"))
    game.ann.rams()
    assert game.winner is game.ann
    assert game.ann.scout.destroyed
