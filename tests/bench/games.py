"""The games that the benchmark plays: four Captains, from fixed seeds."""

from functools import cache
from typing import NamedTuple

from engine.bots.levels import make_bot
from engine.game import Game
from engine.moves import END_PHASE, MoveKind
from engine.terms import BotLevel, Phase

CAPTAIN = make_bot(BotLevel.CAPTAIN, seed=1)


class Step(NamedTuple):
    seat: int
    move: str
    # How many events it adds.
    events: int
    # Whether a page sends it in one post with the move before: discards with their draw, and
    # the end of a phase that offers nothing.
    follows_on: bool
    # Filled in by the commit that stores the table.
    decision: str = ""


class Script(NamedTuple):
    seed: str
    played: list
    coming: list
    turns: int


def steps(game):
    seat = move = None
    while not game.over:
        discarding = (
            game.state.phase in (Phase.DISCARD, Phase.DRAW)
            and game.state.turn
            and move.kind in (MoveKind.DISCARD, MoveKind.END_PHASE)
        )
        before, seat = seat, game.waiting_for()[0]
        decision = game.decision(seat)
        move = CAPTAIN.choose(game.view(seat), decision, ())
        follows_on = seat == before and bool(discarding or decision.moves == (END_PHASE,))
        yield Step(seat, move.key, len(game.apply(seat, move, "pew")), follows_on)


@cache
def whole_game(number):
    seed = f"bench {number}"
    game, _ = Game.start(4, seed=seed)
    coming = list(steps(game))
    return Script(seed, [], coming, game.state.turn)


@cache
def mid_game(number, moves):
    """The start of round 3, and the next moves, all before anyone is out."""
    for attempt in range(100):
        seed = f"bench {number} {attempt}"
        game, _ = Game.start(4, seed=seed)
        played, coming, remaining = [], [], steps(game)
        while game.state.round < 3 and not game.over:
            played.append(next(remaining))
        while len(coming) < moves and len(game.state.living()) == 4:
            coming.append(next(remaining))
        if len(coming) == moves:
            return Script(seed, played, coming, 0)
    raise AssertionError("no game lasts that long")
