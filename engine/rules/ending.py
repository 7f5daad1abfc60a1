"""The end of the game. The variant says when it has come, and with which placings."""

from engine.events import GameEnded
from engine.outcome import Outcome
from engine.state import State
from engine.terms import Phase


def end_if_won(state: State) -> None:
    if state.exits and (outcome := state.variant.outcome(state.fleets, state.exits, False)):
        end(state, outcome)


def end(state: State, outcome: Outcome) -> None:
    state.outcome, state.winner = outcome, outcome.winner
    state.phase = Phase.OVER
    state.opening = None
    state.emit(GameEnded(outcome.winner, state.seed))
