"""A decision's key tells a fresh move from a stale or repeated one, and gives nothing away."""

import pytest

from engine.moves import END_PHASE, IllegalMove, Move, MoveKind
from tests.engine.position import DISCARD, RED, dealt, fleet, position

FLUX, EVADE = "temporal_flux", "evasive_action"


def under_fire():
    game = position(
        ann=fleet(red="scout", hand=f"laser {FLUX}"),
        bob=fleet(hand=f"{EVADE} {EVADE}"),
        cat=fleet(hand=FLUX),
    )
    game.ann.fires("laser", at=game.bob.command_ship)
    return game


def test_the_key_changes_with_your_own_move_so_a_double_click_ends_one_phase():
    game = position(DISCARD, ann=fleet(), bob=fleet())
    key = game.ann.decision.key
    game.ann.ends_phase()
    assert game.ann.decision.key != key


def test_the_key_does_not_change_with_anothers_deployment_or_concession_in_setup():
    game = dealt("ann bob cat")
    before = game.ann.decision
    game.bob.places()
    game.cat.concedes()
    assert game.ann.decision == before


def test_the_key_does_not_change_with_anothers_pass():
    game = under_fire()
    before = game.bob.decision
    game.cat.passes()
    assert game.bob.decision == before


def test_the_key_changes_with_the_stack_even_if_the_same_card_is_on_top_again():
    game = under_fire()
    keys = [game.cat.decision.key]
    game.bob.answers(EVADE)
    keys.append(game.cat.decision.key)
    game.ann.answers(FLUX)
    keys.append(game.cat.decision.key)
    game.cat.passes()
    assert game.stack == ["laser"]
    assert len({*keys, game.cat.decision.key}) == 4


def test_the_key_does_not_tell_how_many_have_passed():
    def key_after_a_blast(cats_hand):
        game = position(
            ann=fleet(red="scout", hand="laser"), bob=fleet(hand=EVADE), cat=fleet(hand=cats_hand)
        )
        game.ann.fires("laser", at=game.bob.command_ship)
        for player in game.waiting_for:
            player.passes()
        return game.ann.decision.key

    assert key_after_a_blast(FLUX) == key_after_a_blast("mag")


def test_the_key_changes_when_a_concession_takes_moves_away():
    game = position(ann=fleet(red="scout", hand="laser"), bob=fleet(), cat=fleet())
    key = game.ann.decision.key
    game.bob.concedes()
    assert game.ann.decision.key != key


@pytest.mark.parametrize("seat", [1, 2, -2])
def test_a_seat_that_is_not_asked_has_no_key_and_no_move(seat):
    game = position(ann=fleet(), bob=fleet()).game
    assert game.decision_key(seat) is game.decision(seat) is None
    with pytest.raises(IllegalMove):
        game.apply(seat, END_PHASE)


@pytest.mark.parametrize("seat", [2, -1])
def test_there_is_no_view_for_a_seat_that_is_not_at_the_table(seat):
    with pytest.raises(LookupError, match=f"no seat {seat}"):
        position(ann=fleet(), bob=fleet(hand="mag")).game.view(seat)


def test_a_moves_key_is_made_of_its_content():
    assert END_PHASE.key == "end_phase"
    assert Move(MoveKind.FIRE, 3, 12, 54, 1, RED).key == "fire-c3-s12-t54-red"
    assert Move(MoveKind.SWEEP, ship=51, seat=2, cards=(91,)).key == "sweep-s51-f2-p91"
