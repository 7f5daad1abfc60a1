"""What makes a position a puzzle, and the search for one in a game between bots."""

from contextlib import suppress
from random import Random

from engine.bots.levels import make_bot
from engine.cards import is_command_ship
from engine.forecast import forecast
from engine.game import Game
from engine.moves import END_PHASE, Move, MoveKind
from engine.puzzles.puzzle import Puzzle, deal
from engine.puzzles.solver import NEVER, Solver, TooLarge, after, falls_short, involves_luck
from engine.terms import BotLevel, Phase

FEWEST_MOVES = 3
# These keep a puzzle readable on a phone, its table small, and its defence quick.
MOST_SHIPS = 6
MOST_CARDS = 7
LONGEST_HISTORY = 220
MOST_POSITIONS = 1500


def obvious_moves(game: Game) -> list[Move]:
    """From where the ships stand: the attacks of most damage, and of most to the command ship."""
    game = _at_attack(game)
    view = game.view()
    damage = {
        move: attack.damage
        for move in game.next_decision().moves
        if move.kind in (MoveKind.FIRE, MoveKind.LAUNCH) and (attack := forecast(view, move))
    }
    direct = {move: dealt for move, dealt in damage.items() if is_command_ship(move.target or 0)}
    return [
        move
        for move, dealt in damage.items()
        if dealt == max(damage.values()) or (move in direct and dealt == max(direct.values()))
    ]


def is_puzzle(game: Game, solver: Solver) -> bool:
    """A forced win of three moves or more, with no luck, which each obvious move throws away."""
    if involves_luck(game.state) or falls_short(game.state):
        return False
    obvious, at_attack = obvious_moves(game), _at_attack(game)
    return (
        bool(obvious)
        and all(solver.moves_to_win(after(at_attack, move)) == NEVER for move in obvious)
        and FEWEST_MOVES <= solver.moves_to_win(game) < NEVER
    )


def find_puzzle(seed: str) -> Puzzle | None:
    """The first puzzle in the game of this seed that Captain gets wrong too."""
    random = Random(seed)
    levels = random.choices([BotLevel.CADET, BotLevel.CAPTAIN], k=2)
    bots = [make_bot(level, random.getrandbits(32)) for level in levels]
    game, history = deal(seed)[0], list[Move]()
    while not game.over and len(history) <= LONGEST_HISTORY:
        if history and _is_candidate(game, history[-1]):
            solver = Solver(MOST_POSITIONS)
            with suppress(TooLarge):
                if _captain_errs(game, solver) and is_puzzle(game, solver):
                    return Puzzle.of(seed, history, solver.best_line(game))
        decision = game.next_decision()
        seat = decision.seat
        history.append(bots[seat].choose(game.view(seat), decision, ()))
        game.apply(seat, history[-1])
    return None


def _at_attack(game: Game) -> Game:
    return after(game, END_PHASE) if game.state.phase is Phase.MANEUVER else game


def _is_candidate(game: Game, last_move: Move) -> bool:
    state = game.state
    return (
        last_move == END_PHASE
        and not involves_luck(state)
        and not falls_short(state)
        and all(len(f.ships) <= MOST_SHIPS and len(f.hand) <= MOST_CARDS for f in state.fleets)
    )


def _captain_errs(game: Game, solver: Solver) -> bool:
    """Whether no win is left after Captain's manoeuvre and its first move of the attack."""
    captain, seat = make_bot(BotLevel.CAPTAIN, 0), game.state.active_seat
    while True:
        attacking = game.state.phase is Phase.ATTACK
        move = captain.choose(game.view(seat), game.next_decision(), ())
        game = after(game, move)
        if attacking:
            return move == END_PHASE or solver.moves_to_win(game) == NEVER
