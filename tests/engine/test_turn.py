"""The five phases, discarding and drawing."""

import pytest

from engine.events import DeckShuffled
from engine.moves import MoveKind
from tests.engine.position import ATTACK, BUILD, DISCARD, DRAW, MANEUVER, fleet, position


def test_a_turn_has_five_phases_and_play_passes_to_the_next_seat():
    game = position(DISCARD, ann=fleet(), bob=fleet(), cat=fleet())
    for player in (game.ann, game.bob, game.cat, game.ann):
        for phase in (DISCARD, DRAW, BUILD, MANEUVER, ATTACK):
            assert (game.waiting_for, game.phase) == ([player], phase)
            player.ends_phase()


def test_any_number_of_cards_may_be_discarded_one_a_move():
    game = position(DISCARD, ann=fleet(hand="laser beam mag"), bob=fleet())
    game.ann.discards("beam")
    assert game.ann.hand == ["laser", "mag"]
    game.ann.discards("laser")
    game.ann.discards("mag")
    assert (game.phase, game.discards) == (DISCARD, ["beam", "laser", "mag"])


@pytest.mark.parametrize("phase", [DISCARD, DRAW, BUILD, MANEUVER, ATTACK])
def test_each_phase_offers_only_its_own_moves(phase):
    game = position(phase, ann=fleet(red="scout", hand="laser fighter:SD bomber:C"), bob=fleet())
    own = {DISCARD: "DISCARD", DRAW: "DRAW", BUILD: "BUILD", MANEUVER: "MANEUVER", ATTACK: "FIRE"}
    assert {move.kind for move in game.ann.decision.moves} == {own[phase], "END_PHASE"}


def test_drawing_fills_the_hand_to_five_from_the_top_and_ends_the_phase():
    game = position(DRAW, deck="beam mag spacedock", ann=fleet(hand="laser " * 3), bob=fleet())
    game.ann.draws()
    assert game.ann.hand == ["beam", "laser", "laser", "laser", "mag"]
    assert game.phase is BUILD


def test_drawing_is_optional():
    game = position(DRAW, ann=fleet(), bob=fleet())
    game.ann.ends_phase()
    assert (game.phase, game.ann.hand) == (BUILD, [])


@pytest.mark.parametrize(("held", "may_draw"), [(4, True), (5, False), (6, False)])
def test_drawing_is_not_allowed_with_five_or_more_cards(held, may_draw):
    game = position(DRAW, ann=fleet(hand="laser " * held), bob=fleet())
    assert game.ann.can(MoveKind.DRAW) == may_draw


def test_there_is_no_hand_limit():
    game = position(ann=fleet(hand="laser " * 9), bob=fleet())
    game.skip_to(game.ann)
    assert len(game.ann.hand) == 9


def test_when_the_draw_pile_runs_out_the_discards_are_shuffled_into_a_new_one():
    game = position(
        DRAW, deck="mag", discards="beam " * 6, nothing_else=True, ann=fleet(), bob=fleet()
    )
    game.ann.draws()
    assert game.ann.hand == ["beam"] * 4 + ["mag"]
    assert (game.discards, game.game.view().action_deck_size) == ([], 2)
    assert len(game.happened(DeckShuffled)) == 1


def test_if_both_piles_run_out_you_draw_what_there_is():
    game = position(DRAW, deck="mag", discards="beam", nothing_else=True, ann=fleet(), bob=fleet())
    game.ann.draws()
    assert game.ann.hand == ["beam", "mag"]


def test_a_draw_from_two_empty_piles_is_withheld():
    game = position(DRAW, nothing_else=True, ann=fleet(), bob=fleet())
    assert not game.ann.can(MoveKind.DRAW)


def test_discard_piles_and_hand_sizes_are_public_but_hands_are_not():
    game = position(discards="mag", ship_discards="scout", ann=fleet(hand="laser"), bob=fleet())
    spectator, bob = game.game.view(), game.game.view(game.bob.seat)
    for view in (spectator, bob):
        assert len(view.action_discards) == len(view.ship_discards) == view.fleets[0].hand_size == 1
    assert (spectator.hand, bob.hand) == (None, ())
