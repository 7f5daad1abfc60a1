"""Direct Hit and its four Effects."""

import pytest

from engine.events import FollowUpPassed
from engine.moves import DecisionKind, MoveKind
from engine.terms import ZONES
from tests.engine.position import BLUE, GREEN, RED, YELLOW, fleet, full_fleet, position

EFFECTS = "catastrophic_damage boarding_party concussive_blast bridge_hit"


def after_a_hit(hand, bob, ships="destroyer"):
    """Ann's laser has just hit Bob's first ship in the red zone, or his command ship."""
    game = position(ann=fleet(red=ships, hand=f"laser {hand}"), bob=bob, cat=fleet(red="scout"))
    game.ann.fires("laser")
    return game


def after_a_direct_hit(hand, bob, **more):
    game = after_a_hit(f"direct_hit {hand}", bob, **more)
    game.ann.plays("direct_hit")
    return game


def test_a_direct_hit_needs_a_blast_that_has_hit():
    game = position(
        ann=fleet(red="scout", hand="laser laser direct_hit"), bob=fleet(hand="evasive_action")
    )
    assert not game.ann.can(MoveKind.PLAY_CARD)
    game.ann.fires("laser")
    game.bob.answers("evasive_action")
    assert not game.ann.can(MoveKind.PLAY_CARD)


def test_it_must_be_the_very_next_move():
    game = after_a_hit("direct_hit beam strategic_allocation", fleet())
    assert game.ann.can(MoveKind.PLAY_CARD, "direct_hit")
    game.ann.plays("strategic_allocation")
    assert not game.ann.can(MoveKind.PLAY_CARD, "direct_hit")


def test_it_does_not_carry_over_to_the_next_player():
    game = after_a_hit("", fleet(red="carrier", hand="direct_hit catastrophic_damage"))
    game.skip_to(game.bob)
    assert not game.bob.can(MoveKind.PLAY_CARD)


def test_it_may_follow_a_blast_whose_cancel_was_cancelled():
    game = after_a_hit("direct_hit beam temporal_flux", fleet(hand="evasive_action"))
    game.bob.answers("evasive_action")
    game.ann.answers("temporal_flux")
    assert game.ann.can(MoveKind.PLAY_CARD, "direct_hit")


def test_the_target_must_have_survived():
    game = after_a_hit(f"direct_hit beam {EFFECTS}", fleet(red="scout:1 carrier", hand="mag"))
    assert game.bob.ship("scout:1").destroyed
    assert not game.ann.can(MoveKind.PLAY_CARD)


@pytest.mark.parametrize("rest", ["", "mag", "ramming_speed", "fighter", "direct_hit"])
def test_it_is_withheld_with_no_follow_up_in_hand(rest):
    game = after_a_hit(f"direct_hit {rest}", fleet(), ships="destroyer carrier")
    assert not game.ann.can(MoveKind.PLAY_CARD)


def test_the_same_ship_fires_once_more_at_the_same_target():
    game = after_a_direct_hit("beam laser", fleet(red="carrier cruiser"), ships="destroyer gunship")
    assert game.ann.decision.kind is DecisionKind.FOLLOW_UP
    assert {(move.ship, move.target) for move in game.ann.offers(MoveKind.FIRE)} == {
        (game.ann.destroyer.id, game.bob.carrier.id)
    }
    game.ann.fires("beam")
    assert (game.bob.carrier.damage, game.discards) == (4, ["direct_hit"])
    assert not game.ann.can(MoveKind.FIRE, ship="destroyer")


def test_the_second_blast_needs_a_matching_turret_and_a_noise():
    game = after_a_direct_hit("beam mag", fleet())
    assert not game.ann.can(MoveKind.FIRE, "mag")
    game.ann.fires("beam", noise="")
    assert (game.bob.command_ship.damage, game.ann.decision.kind) == (1, DecisionKind.TURN)


def test_the_second_blast_can_be_cancelled():
    game = after_a_hit("direct_hit beam", fleet(hand="evasive_action"))
    game.bob.passes()
    game.ann.plays("direct_hit")
    game.bob.passes()
    game.ann.fires("beam")
    game.bob.answers("evasive_action")
    assert (game.bob.command_ship.damage, game.ann.decision.kind) == (1, DecisionKind.TURN)


def test_a_second_blast_that_hits_may_be_followed_by_another_direct_hit():
    game = after_a_direct_hit("beam direct_hit beam", fleet())
    game.ann.fires("beam")
    game.ann.plays("direct_hit")
    game.ann.fires("beam")
    assert game.bob.command_ship.damage == 7


def test_the_follow_up_may_be_passed_up_which_everybody_sees():
    game = after_a_direct_hit("beam direct_hit", fleet())
    game.ann.passes()
    assert game.events[-1] == FollowUpPassed(game.ann.seat)
    assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


@pytest.mark.parametrize("answer", ["evasive_action", "temporal_flux"])
def test_a_cancelled_direct_hit_ends_the_chance(answer):
    game = after_a_hit("direct_hit direct_hit beam", fleet(hand=answer))
    game.bob.passes()
    game.ann.plays("direct_hit")
    game.bob.answers(answer)
    assert game.bob.command_ship.damage == 1
    assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


def test_a_cancelled_effect_ends_the_chance():
    game = after_a_hit(f"direct_hit direct_hit {EFFECTS}", fleet(hand="temporal_flux"))
    game.bob.passes()
    game.ann.plays("direct_hit")
    game.bob.passes()
    game.ann.plays("catastrophic_damage")
    game.bob.answers("temporal_flux")
    assert not game.bob.out
    assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


def test_an_effect_needs_a_direct_hit():
    assert not after_a_hit(EFFECTS, fleet(red="carrier", hand="mag")).ann.can(MoveKind.PLAY_CARD)


def test_a_direct_hit_buys_one_effect_only():
    game = after_a_direct_hit(f"direct_hit {EFFECTS}", fleet(red="carrier", hand="mag"))
    game.ann.plays("bridge_hit")
    assert not game.ann.can(MoveKind.PLAY_CARD)


def test_catastrophic_damage_destroys_the_target():
    game = after_a_direct_hit("catastrophic_damage", fleet(red="dreadnought"))
    game.ann.plays("catastrophic_damage")
    assert game.ship_discards == {game.bob.dreadnought}
    assert game.discards == ["catastrophic_damage", "direct_hit", "laser"]


def test_catastrophic_damage_destroys_a_command_ship_too():
    game = after_a_direct_hit("catastrophic_damage", fleet())
    game.ann.plays("catastrophic_damage")
    assert game.bob.out


@pytest.mark.parametrize("effect", ["boarding_party", "concussive_blast"])
def test_boarding_party_and_concussive_blast_are_for_fleet_ships_only(effect):
    assert not after_a_hit(f"direct_hit {effect}", fleet()).ann.can(MoveKind.PLAY_CARD)
    assert not after_a_direct_hit(f"beam {effect}", fleet()).ann.can(MoveKind.PLAY_CARD)


def test_a_boarded_ship_joins_in_a_zone_with_room_keeps_its_damage_and_may_fire():
    game = after_a_direct_hit("boarding_party mag", fleet(red="dreadnought"), ships="scout " * 3)
    game.ann.plays("boarding_party")
    assert [move.zone for move in game.ann.decision.moves] == [YELLOW, GREEN, BLUE]
    game.ann.places(zone=BLUE)
    prize = game.bob.dreadnought
    assert (prize.owner, prize.zone, prize.damage, game.bob.ships) == (game.ann, BLUE, 1, [])
    assert game.ann.can(MoveKind.FIRE, "mag", ship=prize)


def test_a_ship_that_fired_in_its_owners_turn_may_still_fire_once_boarded():
    game = position(
        bob=fleet(red="carrier", hand="laser"),
        ann=fleet(red="scout", hand="laser laser direct_hit boarding_party"),
    )
    game.bob.fires("laser")
    game.skip_to(game.ann)
    game.ann.fires("laser")
    game.ann.plays("direct_hit")
    game.ann.plays("boarding_party")
    game.ann.places()
    assert game.ann.can(MoveKind.FIRE, ship="carrier")


def test_a_fleet_of_twelve_is_not_offered_a_boarding_party():
    game = position(ann=full_fleet(hand="beam direct_hit boarding_party"), bob=fleet(red="carrier"))
    game.ann.fires("beam", at=game.bob.carrier)
    assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


def test_a_boarding_party_goes_ahead_when_the_holder_of_temporal_flux_passes():
    game = after_a_hit("direct_hit boarding_party", fleet(red="carrier", hand="temporal_flux"))
    for card in ("direct_hit", "boarding_party"):
        game.bob.passes()
        game.ann.plays(card)
    game.bob.passes()
    game.ann.places(zone=GREEN)
    assert game.bob.carrier.owner is game.ann
    assert (game.bob.hand, game.discards) == (["temporal_flux"], ["boarding_party", "direct_hit"])


def test_a_concussive_blast_lets_the_attacker_place_each_ship_of_the_zone_whatever_its_speed():
    bob = fleet(red="dreadnought cruiser", yellow="scout scout", blue="carrier " * 3)
    game = after_a_direct_hit("concussive_blast", bob)
    game.ann.plays("concussive_blast")
    assert {(move.ship, move.zone) for move in game.ann.decision.moves} == {
        (ship.id, zone)
        for ship in (game.bob.dreadnought, game.bob.cruiser)
        for zone in (YELLOW, GREEN, RED)
    }
    game.ann.places("dreadnought", YELLOW)
    assert {move.zone for move in game.ann.decision.moves} == {GREEN, RED}
    game.ann.places("cruiser", GREEN)
    assert (game.bob.dreadnought.zone, game.bob.cruiser.zone) == (YELLOW, GREEN)
    assert (game.bob.dreadnought.owner, game.bob.dreadnought.damage) == (game.bob, 1)
    assert game.ann.decision.kind is DecisionKind.TURN


def test_after_a_concussive_blast_on_a_full_fleet_the_ships_stay_where_they_are():
    game = after_a_direct_hit("concussive_blast", full_fleet())
    game.ann.plays("concussive_blast")
    for _ in range(3):
        assert {move.zone for move in game.ann.decision.moves} == {RED}
        game.ann.places()
    assert [ship.zone for ship in game.bob.ships] == [zone for zone in ZONES for _ in range(3)]
    assert game.ann.decision.kind is DecisionKind.TURN


@pytest.mark.parametrize("ships", ["carrier", ""])
@pytest.mark.parametrize(("held", "taken"), [(1, 1), (3, 3), (5, 3)])
def test_a_bridge_hit_takes_up_to_three_cards_from_the_targets_owner(ships, held, taken):
    game = after_a_direct_hit("bridge_hit", fleet(red=ships, hand="mag " * held))
    game.ann.plays("bridge_hit")
    assert (game.ann.hand, game.bob.hand) == (["mag"] * taken, ["mag"] * (held - taken))


def test_a_bridge_hit_on_an_empty_hand_is_withheld():
    assert not after_a_direct_hit("beam bridge_hit", fleet()).ann.can(MoveKind.PLAY_CARD)


def test_a_bridge_hit_takes_nothing_if_the_last_card_was_spent_against_it():
    game = after_a_hit("direct_hit bridge_hit temporal_flux", fleet(hand="temporal_flux"))
    for card in ("direct_hit", "bridge_hit"):
        game.bob.passes()
        game.ann.plays(card)
    game.bob.answers("temporal_flux")
    game.ann.answers("temporal_flux")
    assert (game.ann.hand, game.ann.decision.kind) == ([], DecisionKind.TURN)
