"""Strategic Allocation and Spacedock."""

import pytest

from engine.moves import MoveKind
from tests.engine.position import fleet, position

ALLOCATION = "strategic_allocation"


def test_strategic_allocation_draws_three_cards_whatever_the_hand_holds():
    game = position(deck="mag " * 4, ann=fleet(hand="laser " * 5 + ALLOCATION), bob=fleet())
    game.ann.plays(ALLOCATION)
    assert (game.ann.hand, game.discards) == (["laser"] * 5 + ["mag"] * 3, [ALLOCATION])


def test_strategic_allocation_draws_before_it_is_discarded():
    game = position(discards="mag", nothing_else=True, ann=fleet(hand=ALLOCATION), bob=fleet())
    game.ann.plays(ALLOCATION)
    assert (game.ann.hand, game.discards) == (["mag"], [ALLOCATION])


def test_strategic_allocation_from_two_empty_piles_is_withheld():
    game = position(nothing_else=True, ann=fleet(hand=ALLOCATION), bob=fleet())
    assert not game.ann.can(MoveKind.PLAY_CARD)


@pytest.mark.parametrize(("blast", "left"), [("laser", 7), ("mag", 3), ("ramming_speed", 6)])
def test_spacedock_discards_one_blast_of_your_choice(blast, left):
    game = position(
        ann=fleet(red="dreadnought+laser+mag+ramming_speed", hand="spacedock"), bob=fleet()
    )
    game.ann.plays("spacedock", cards=blast)
    assert (game.ann.dreadnought.damage, game.discards) == (left, [blast, "spacedock"])


def test_spacedock_needs_a_blast_under_one_of_your_own_fleet_ships():
    game = position(
        ann=fleet(red="scout", command_hits="beam", hand="spacedock"), bob=fleet(red="scout+laser")
    )
    assert not game.ann.can(MoveKind.PLAY_CARD)
