"""The end of the game. The variant says when it has come, and with which placings."""

from engine.events import GameEnded, TieBroken
from engine.outcome import Outcome
from engine.rules import piles, preparation
from engine.state import State
from engine.terms import Phase, Termination


def end_if_won(state: State) -> None:
    if state.exits and (outcome := state.variant.outcome(state.fleets, state.exits, False)):
        end(state, outcome)


def end_on_points(state: State) -> None:
    lot: list[int] = []
    if tied := state.variant.tied(state.fleets):
        roll, lot = piles.roll(state, tied)
        state.emit(TieBroken(tuple(tied), roll))
    end(state, state.variant.outcome_on_points(state.fleets, state.exits, lot))


def end(state: State, outcome: Outcome) -> None:
    state.outcome = outcome
    state.winner = state.variant.winner(state.fleets, outcome, state.active_seat)
    state.phase = Phase.OVER
    state.opening = None
    preparation.close(state)
    state.end_choice()
    follows_from_exits = not state.rules.teams and outcome.termination is not Termination.POINTS
    state.emit(GameEnded(state.winner, state.seed, None if follows_from_exits else outcome))
