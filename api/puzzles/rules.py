"""The daily puzzle's table: one turn, against the best defence."""

from datetime import date
from functools import lru_cache

from api import bounds
from api.i18n import N_
from api.players.guests import Player
from api.refusals import RefusalCode, Refused
from api.tables.model.events import Absence, SeatReclaimed, StandInSeated
from api.tables.model.options import Options
from api.tables.model.scenario import Attempt, LastPosition, Scenario, ScenarioKind
from api.tables.model.spec import Person, TableSpec
from api.tables.model.table import Table
from api.tables.model.transaction import TableTransaction
from api.tables.scenarios.rules import ScenarioRules
from engine.events import Event
from engine.game import Game
from engine.moves import END_PHASE, PASS, Move
from engine.puzzles.puzzle import RULES
from engine.puzzles.solver import NEVER, Solver, after, sides
from engine.puzzles.year import puzzle_of
from engine.terms import BotLevel, Phase

_OPTIONS = Options(noise=RULES.noise, phase_seconds=0, response_seconds=0)


def puzzle_spec(player: Player, day: date) -> TableSpec:
    puzzle = puzzle_of(day)
    seats: list[Person | BotLevel] = [BotLevel.CAPTAIN]
    seats.insert(puzzle.seat, Person(player.id, player.name))
    scenario = Scenario(ScenarioKind.PUZZLE, day.isoformat())
    return TableSpec(_OPTIONS, seats, start=True, seed=puzzle.seed, scenario=scenario)


def day_of(scenario: Scenario | None) -> date | None:
    """None unless it is a puzzle."""
    is_puzzle = scenario and scenario.kind is ScenarioKind.PUZZLE
    return date.fromisoformat(scenario.name) if scenario and is_puzzle else None


class PuzzleRules(ScenarioRules):
    def prepare(self, tx: TableTransaction) -> None:
        """The log gets the whole game so far, with a bot in the player's seat, as it was."""
        table, day = tx.table, day_of(tx.table.scenario)
        assert table.scenario and day
        puzzle = puzzle_of(day)
        # The table has dealt from today's decks, which may have grown.
        tx.events[:] = [event for event in tx.events if not isinstance(event, Event)]
        tx.game = puzzle.position()
        table.game, table.scenario.attempt = tx.game.state, Attempt()
        tx.events.append(StandInSeated(puzzle.seat, Absence.PUZZLE))
        tx.add_game_events(list(puzzle.log()))
        tx.events.append(SeatReclaimed(puzzle.seat))

    def check(self, tx: TableTransaction, seat: int, move: Move) -> None:
        """Notes the move that throws the win away. The player is told only at the end."""
        if tx.table.clock.moves_this_turn + 1 >= bounds.MAX_MOVES_PER_TURN:
            # With one more, a bot would finish the turn.
            message = N_("This try has had too many moves. Please start again.")
            raise Refused(RefusalCode.RATE_LIMITED, message)
        assert tx.table.scenario and tx.table.scenario.attempt
        attempt, game = tx.table.scenario.attempt, tx.running_game()
        solver, target = _solver(game.state.seed), sides(game.state)[1].command_ship
        attempt.begun, attempt.hull_left = True, target.hull - target.damage
        if move == END_PHASE and game.state.phase is Phase.ATTACK:
            view = game.view(seat)
            attempt.last_position = LastPosition(
                view.fleets, view.hand or (), view.action_discards, view.ship_discards
            )
        if game.state.phase is Phase.MANEUVER:
            attempt.slip = None
            attempt.bad_formation = (
                move == END_PHASE and solver.moves_to_win(after(game, move)) == NEVER
            )
        elif not (attempt.bad_formation or attempt.slip):
            if solver.moves_to_win(game) == NEVER:
                # A standing answer has passed for the player.
                attempt.slip = PASS
            elif solver.moves_to_win(after(game, move)) == NEVER:
                attempt.slip = move

    def after_move(self, tx: TableTransaction) -> None:
        """Ending the turn loses the game. To the rules, that is a concession."""
        game = tx.game
        assert game and tx.table.scenario and tx.table.scenario.attempt
        if not game.over and tx.table.seats[game.state.active_seat].bot:
            tx.table.scenario.attempt.turn_ended = True
            tx.concede(sides(game.state)[1].seat)

    def reply(self, table: Table, game: Game, seat: int) -> Move:
        return _solver(game.state.seed).best_move(game)


@lru_cache(maxsize=4)
def _solver(seed: str) -> Solver:
    """Everyone plays the same puzzle, so a process solves each of its positions once."""
    return Solver()
