"""One game of a run. It hangs on the run's plan and its own number, and on nothing else."""

from random import Random

from msgspec import Struct

from api.commands.simulate.pace import TIMED_GAMES, Stopwatch, Timing
from api.commands.simulate.player import Player
from api.commands.simulate.records import Saving
from api.commands.simulate.seats import SimulationError
from engine.bots import Event
from engine.cards import SHIPS
from engine.events import FleetRevealed, PlayerEliminated, TurnStarted
from engine.game import Game
from engine.options import Rules
from engine.presets import DECISION_SECONDS, SHOT_SECONDS
from engine.state import State
from engine.terms import Ability

# Far beyond the longest game that random players have been seen to need.
MOST_MOVES = 100_000


class Plan(Struct, frozen=True):
    seats: tuple[str, ...]
    games: int
    seed: int
    rules: Rules
    move_seconds: float = 0
    saving: Saving | None = None
    decision_seconds: float = DECISION_SECONDS
    shot_seconds: float = SHOT_SECONDS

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
    # Only the first games are timed.
    timing: Timing | None = None


def play(plan: Plan, number: int) -> Result:
    count = len(plan.seats)
    deal, shift = divmod(number, plan.rotations)
    game, log = Game.start(count, plan.rules, f"{plan.seed}:{deal}")
    random = Random(f"{plan.seed}:{number}")
    places = [(entry + shift) % count for entry in range(count)]
    players = {
        seat: Player(name, random.getrandbits(64), f"In game {number + 1}", plan.move_seconds)
        for name, seat in zip(plan.seats, places, strict=True)
    }
    state = game.state
    seen: dict[int, list[Event]] = {seat: [] for seat in players}
    timed = number < TIMED_GAMES
    stopwatch = Stopwatch(game, plan.decision_seconds, plan.shot_seconds) if timed else None
    for _ in range(MOST_MOVES):
        if game.over:
            result = _result(state, log, places, stopwatch.timing() if stopwatch else None)
            if plan.saving and plan.saving.wants(number + 1, won=0 in result.winners):
                bots = [plan.seats[places.index(seat)] for seat in range(count)]
                plan.saving.save(f"seed-{plan.seed}-game-{number + 1}", bots, state, log)
            return result
        decision = game.next_decision()
        seat = decision.seat
        move, noise = decision.moves[0], None
        if len(decision.moves) > 1:
            if players[seat].reads_events:
                seen[seat] += [event.seen_by(seat) for event in log[len(seen[seat]) :]]
            move, noise = players[seat].answer(game.view(seat), decision, seen[seat])
        log += (
            stopwatch.apply(decision, move, noise) if stopwatch else game.apply(seat, move, noise)
        )
    phase, bot = game.view(seat).phase, plan.seats[places.index(seat)]
    raise SimulationError(
        f"Game {number + 1} had not ended after {MOST_MOVES:,} moves. It was in round "
        f"{state.round:,}, in the {phase} phase of {bot}. "
        "A bot must end its phases, and someone must attack."
    )


def _result(
    state: State, log: list[Event], places: list[int], timing: Timing | None = None
) -> Result:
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
        sum(isinstance(event, TurnStarted) for event in log),
        early_exit,
        turns_watched,
        timing,
    )
