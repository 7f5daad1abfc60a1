"""The solver on drawn positions. Ann's ship in red faces a command ship with little hull left."""

import pytest

from engine.moves import MoveKind
from engine.puzzles.finding import is_puzzle
from engine.puzzles.puzzle import RULES
from engine.puzzles.solver import NEVER, Solver, TooLarge, involves_luck
from engine.terms import Ability
from tests.engine.position import ATTACK, MANEUVER, fleet, position


def duel(ann, phase=ATTACK, hits="mag laser", **bob):
    """Without `hits`, Bob's command ship has 8 hull. A Mag Blast does 5, a Beam 3, a Laser 1."""
    return position(phase, rules=RULES, ann=ann, bob=fleet(command_hits=hits, **bob)).game


@pytest.mark.parametrize(
    ("hand", "held", "moves"),
    [
        ("beam", "", 1),
        ("laser", "", NEVER),
        ("beam", "evasive_action", NEVER),
        ("beam temporal_flux", "evasive_action", 2),
        ("beam temporal_flux", "evasive_action temporal_flux", NEVER),
    ],
)
def test_a_win_must_hold_against_every_answer(hand, held, moves):
    assert Solver().moves_to_win(duel(fleet(red="cruiser", hand=hand), hand=held)) == moves


def test_it_moves_a_ship_to_the_gap():
    game = duel(fleet(red="cruiser", hand="beam"), MANEUVER, red="cruiser")
    assert Solver().moves_to_win(game) == 2
    assert [move.kind for move in Solver().best_line(game)] == [
        MoveKind.MANEUVER,
        MoveKind.END_PHASE,
        MoveKind.FIRE,
    ]
    assert not is_puzzle(game, Solver())


def test_the_defence_keeps_its_answer_for_the_shot_that_matters():
    ann = fleet(red="cruiser", blue="cruiser", hand="beam beam")
    game = duel(ann, hand="evasive_action", blue="cruiser")
    game.apply(0, next(m for m in game.decision(0).moves if m.zone == "BLUE"))
    assert Solver().best_move(game).kind is MoveKind.PASS


def test_a_draw_or_a_blind_theft_is_luck():
    plain = fleet(red="cruiser", hand="beam")
    assert not involves_luck(duel(plain).state)
    assert involves_luck(duel(fleet(hand="strategic_allocation")).state)
    assert involves_luck(duel(plain, ability=Ability.RECYCLONS).state)
    freep = fleet(hand="beam", ability=Ability.FREEP)
    assert involves_luck(duel(freep, MANEUVER, hand="laser " * 4).state)
    assert not involves_luck(duel(freep, MANEUVER, hand="laser").state)


def test_a_search_beyond_its_bound_gives_no_answer():
    ann = fleet(red="cruiser cruiser", blue="cruiser", hand="beam beam beam")
    with pytest.raises(TooLarge):
        Solver(most_positions=1).moves_to_win(duel(ann, MANEUVER, "laser"))
