"""Stores games of Friendly after their setup, and scripts the rest. `Checkout.call` runs it.

Friendly differs between commits, so each lets its own Captains play by its own rules.
"""

import json
import sys
from importlib.util import find_spec

from engine.bots.tactics import best_option
from engine.game import Game
from engine.moves import DRAW, END_PHASE, PASS, MoveKind
from engine.presets import Preset, rules_of
from engine.terms import Phase
from tests.harness import staging


def captains_move(game, seat):
    return best_option(game.view(seat), game.decision(seat)).move


def pass_unasked(game):
    """As the server does for those whom it does not ask by default."""
    if find_spec("engine.questions"):
        from engine.questions import touches_side

        while spared := [s for s in game.state.asked or () if not touches_side(game.state, s)]:
            game.apply(spared[0], PASS)


def post(game, seat):
    """One tap: discards with their draw, or any other move. The server then ends idle phases."""
    key, moves, turn = game.decision(seat).key, [], game.state.turn
    while not moves or (
        moves[-1].kind in (MoveKind.DISCARD, MoveKind.END_PHASE)
        and game.state.turn == turn
        and game.decision(seat)
        and game.view(seat).phase in (Phase.DISCARD, Phase.DRAW)
    ):
        moves.append(captains_move(game, seat))
        game.apply(seat, moves[-1], "pew")
    while (decision := game.decision(seat)) and decision.moves in ((END_PHASE,), (DRAW,)):
        view = game.view(seat)
        fleet = view.fleets[seat]
        if view.phase is Phase.ATTACK and not (
            fleet.squadrons_out or any(ship.fired for ship in fleet.ships)
        ):
            break
        game.apply(seat, decision.moves[0])
    pass_unasked(game)
    return key, " ".join(move.key for move in moves)


def script(game):
    """A list of stretches. In each, these seats make these posts at the same time."""
    while not game.over:
        if getattr(game.state, "is_preparing", False):
            stretch = {seat: [] for seat in game.waiting_for()}
            for seat, posts in stretch.items():
                while seat in game.preparing():
                    posts.append(post(game, seat))
        else:
            seat = game.waiting_for()[0]
            stretch = {seat: [post(game, seat)]}
        yield list(stretch.items())


async def stage(services, seed, seats, options):
    game, events = Game.start(seats, rules_of(Preset.FRIENDLY), seed)
    while not game.state.round:
        seat = game.waiting_for()[0]
        events += game.apply(seat, captains_move(game, seat))
    names = [f"Player {seat}" for seat in range(seats)]
    table_id, tokens = await staging.stage_in(services, game, names, events, **options)
    return table_id, tokens, list(script(game)), game.state.round


async def stage_all(services, tables):
    return [await stage(services, **table) for table in tables]


if __name__ == "__main__":
    redis_url, tables = json.load(sys.stdin)
    staged = staging.with_services(redis_url, lambda services: stage_all(services, tables))
    json.dump(staged, sys.stdout)
