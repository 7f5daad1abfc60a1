"""Minefields, Asteroids and minesweepers."""

import pytest

from engine.moves import MoveKind
from tests.engine.position import BUILD, DISCARD, MANEUVER, fleet, position

WEAPONS = "laser ramming_speed fighter bomber"
both_hazards = pytest.mark.parametrize("hazard", ["minefield", "asteroids"])


@both_hazards
def test_a_hazard_lies_on_any_living_fleet(hazard):
    game = position(ann=fleet(hand=hazard), bob=fleet(), cat=fleet())
    game.bob.concedes()
    assert [move.seat for move in game.ann.offers(MoveKind.PLAY_CARD)] == [0, 2]


@both_hazards
def test_it_lies_there_until_its_players_next_turn_begins(hazard):
    game = position(ann=fleet(hand=hazard), bob=fleet(), cat=fleet())
    game.ann.plays(hazard, on=game.bob)
    game.skip_to(game.cat)
    assert (game.bob.hazards, game.discards) == ([hazard], [])
    game.cat.ends_phase()
    assert (game.bob.hazards, game.discards) == ([], [hazard])


@both_hazards
def test_if_its_player_is_out_it_goes_when_their_turn_would_have_begun(hazard):
    game = position(
        ann=fleet(red="gunship", hand="mag"),
        bob=fleet(),
        cat=fleet(command_hits="beam"),
        dan=fleet(under=f"{hazard}:cat"),
    )
    game.ann.fires("mag", at=game.cat.command_ship)
    game.skip_to(game.bob)
    assert game.dan.hazards == [hazard]
    game.bob.ends_phase()
    assert (game.active, game.dan.hazards) == (game.dan, [])


def test_a_fleet_can_lie_under_several_each_with_its_own_end():
    game = position(
        ann=fleet(under="minefield:bob minefield:cat asteroids:cat"), bob=fleet(), cat=fleet()
    )
    game.skip_to(game.bob, DISCARD)
    assert game.ann.hazards == ["asteroids", "minefield"]
    game.skip_to(game.cat, DISCARD)
    assert game.ann.hazards == []


def test_ships_in_a_minefield_cannot_manoeuvre_fire_ram_or_launch():
    game = position(
        MANEUVER, ann=fleet(red="carrier", hand=WEAPONS, under="minefield:bob"), bob=fleet()
    )
    for _ in range(2):
        assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]
        game.ann.ends_phase()


def test_ships_in_a_minefield_cannot_intercept_but_can_evade():
    game = position(
        ann=fleet(red="carrier", hand="bomber"),
        bob=fleet(red="carrier", hand="fighter evasive_action", under="minefield:ann"),
    )
    game.ann.launches("bomber")
    assert not game.bob.can(MoveKind.RESPOND, "fighter")
    assert game.bob.can(MoveKind.RESPOND, "evasive_action")


def test_a_minefield_does_not_stop_building_or_other_cards():
    hand = "reinforcements spacedock asteroids strategic_allocation"
    game = position(
        BUILD, ann=fleet(red="scout+laser", hand=hand, under="minefield:bob"), bob=fleet()
    )
    assert game.ann.can(MoveKind.PLAY_CARD, "reinforcements")
    game.skip_to(game.ann)
    assert all(game.ann.can(MoveKind.PLAY_CARD, card) for card in hand.split()[1:])


@pytest.mark.parametrize("card", WEAPONS.split())
def test_a_fleet_in_asteroids_cannot_be_attacked_not_even_its_command_ship(card):
    game = position(
        ann=fleet(red="carrier", blue="carrier", hand=card),
        bob=fleet(red="scout", under="asteroids:bob"),
        cat=fleet(),
    )
    assert game.ann.targets(card) == {game.cat.command_ship}


def test_a_fleet_in_asteroids_can_still_manoeuvre_attack_and_be_mined():
    ann = fleet(red="carrier", hand=f"{WEAPONS} minefield", under="asteroids:bob")
    game = position(MANEUVER, ann=ann, bob=fleet())
    assert game.ann.can(MoveKind.MANEUVER)
    game.ann.ends_phase()
    assert all(map(game.ann.targets, WEAPONS.split()))
    assert game.ann.can(MoveKind.PLAY_CARD, "minefield", on=game.ann)


@both_hazards
def test_a_minesweeper_discards_one_hazard_from_any_fleet_instead_of_firing(hazard):
    game = position(
        ann=fleet(red="minesweeper", hand="laser"),
        bob=fleet(under="minefield:cat asteroids:cat"),
        cat=fleet(hand="temporal_flux"),
    )
    game.ann.sweeps(hazard, on=game.bob)
    assert (len(game.bob.hazards), game.discards) == (1, [hazard])
    assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


def test_only_a_minesweeper_that_has_not_fired_can_sweep():
    game = position(
        ann=fleet(red="minesweeper scout", hand="laser"), bob=fleet(under="minefield:bob")
    )
    game.ann.fires("laser", ship="minesweeper")
    assert not game.ann.can(MoveKind.SWEEP)


def test_a_minesweeper_frees_its_fleet_from_inside_a_minefield():
    game = position(
        ann=fleet(red="minesweeper cruiser", hand="beam", under="minefield:bob"), bob=fleet()
    )
    game.ann.sweeps(on=game.ann)
    assert game.ann.can(MoveKind.FIRE, ship="cruiser")
