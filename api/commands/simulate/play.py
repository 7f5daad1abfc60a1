"""One game of a run. It hangs on the run's plan and its own number, and on nothing else."""

import traceback
from collections.abc import Callable
from random import Random
from typing import TypeVar

from msgspec import Struct

from api.commands.simulate.seats import BUILT_IN, SimulationError, bot_maker
from engine.bots import Decision, Event, Move, MoveKind
from engine.cards import SHIPS
from engine.events import FleetRevealed, PlayerEliminated, TurnStarted
from engine.game import Game
from engine.pieces import Rules
from engine.state import State
from engine.terms import Ability

# Far beyond the longest game that random players have been seen to need.
MOST_MOVES = 100_000

T = TypeVar("T")


class Plan(Struct, frozen=True):
    seats: tuple[str, ...]
    games: int
    seed: int
    rules: Rules

    @property
    def rotations(self) -> int:
        """How often each deal is played: until the bots are back where their like sat."""
        seats = self.seats
        return next(n for n in range(1, len(seats) + 1) if seats[n:] + seats[:n] == seats)


class Result(Struct, frozen=True):
    """Everything is in the order of the plan's seats, wherever each bot sat."""

    # One bot, or a whole team.
    winners: tuple[int, ...]
    command_ships: tuple[Ability, ...]
    # 0 for the bot that began.
    turn_order: tuple[int, ...]
    starting_hulls: tuple[int, ...]
    rounds: int
    turns: int
    # Whether someone was out before their first turn.
    early_exit: bool
    # The turns that began after the first player had gone out.
    turns_watched: int


class Player:
    """A seat's bot, with its faults turned into errors that name it and the game."""

    def __init__(self, name: str, seat: int, seed: int, game: int) -> None:
        self.seat = seat
        self.label = f"In game {game + 1}, {name}"
        self.bot = self._call(lambda: bot_maker(name)(seed))
        # The built-in bots read no events, and are faster without them.
        self.reads_events = name not in BUILT_IN
        self.seen: list[Event] = []

    def play(self, game: Game, decision: Decision, log: list[Event]) -> tuple[Move, str | None]:
        view = game.view(self.seat)
        if self.reads_events:
            self.seen += [event.seen_by(self.seat) for event in log[len(self.seen) :]]
        move = self._call(lambda: self.bot.choose(view, decision, tuple(self.seen)))
        if move not in decision.moves:
            raise SimulationError(f"{self.label} chose {move!r}, which is not in decision.moves.")
        # The offered move itself, as an equal one may hold plain strings for the enums.
        move = decision.moves[decision.moves.index(move)]
        if move.kind is not MoveKind.FIRE:
            return move, None
        noise: object = self._call(lambda: self.bot.noise(view, move))
        if not isinstance(noise, str):
            raise SimulationError(f"{self.label} made the noise {noise!r}, which is not a str.")
        return move, noise

    def _call(self, action: Callable[[], T]) -> T:
        try:
            return action()
        except (Exception, SystemExit) as error:
            frames = [
                f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__
            ]
            lines = traceback.format_list(frames) + traceback.format_exception_only(error)
            raise SimulationError(f"{self.label} failed:\n{''.join(lines).rstrip()}") from error


def play(plan: Plan, number: int) -> Result:
    count = len(plan.seats)
    deal, shift = divmod(number, plan.rotations)
    game, log = Game.start(count, plan.rules, f"{plan.seed}:{deal}")
    random = Random(f"{plan.seed}:{number}")
    places = [(entry + shift) % count for entry in range(count)]
    players = {
        seat: Player(name, seat, random.getrandbits(64), number)
        for name, seat in zip(plan.seats, places, strict=True)
    }
    state = game.state
    for _ in range(MOST_MOVES):
        if game.over:
            return _result(state, log, places)
        seat = game.waiting_for()[0]
        decision = game.decision(seat)
        assert decision is not None
        if len(decision.moves) == 1:
            log += game.apply(seat, decision.moves[0])
        else:
            log += game.apply(seat, *players[seat].play(game, decision, log))
    raise SimulationError(
        f"Game {number + 1} had not ended after {MOST_MOVES:,} moves. It was in round "
        f"{state.round:,}, in the {state.phase} phase of {plan.seats[places.index(seat)]}. "
        "A bot must end its phases, and someone must attack."
    )


def _result(state: State, log: list[Event], places: list[int]) -> Result:
    assert state.outcome is not None
    hulls: dict[int, int] = {}
    have_played: set[int] = set()
    anyone_out, early_exit, turns_watched = False, False, 0
    for event in log:
        if isinstance(event, FleetRevealed):
            hulls[event.seat] = sum(SHIPS[ship].hull for ship in event.ships)
        elif isinstance(event, TurnStarted):
            have_played.add(event.seat)
            turns_watched += anyone_out
        elif isinstance(event, PlayerEliminated):
            anyone_out = True
            early_exit |= event.seat not in have_played
    return Result(
        tuple(places.index(seat) for seat in state.outcome.placings[0]),
        tuple(state.fleets[seat].commander.ability for seat in places),
        tuple((seat - state.first_seat) % len(places) for seat in places),
        tuple(hulls[seat] for seat in places),
        state.round,
        state.turn,
        early_exit,
        turns_watched,
    )
