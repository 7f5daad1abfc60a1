"""What Admiral would win if it could cheat: python scripts/admiral_ceiling.py [GAMES [SEED]]

These are the duels of `magblast simulate --seats admiral,captain`, but Admiral tries its moves in
copies of the true game, not in games that it has guessed. It is a ceiling only for this search,
which looks no further than the other fleet's next turn. It takes some minutes on one core.
"""

import sys
from collections.abc import Callable
from random import Random
from unittest.mock import patch

from api.commands.simulate.play import Plan, play
from engine.bots.duel import attacks, thinking
from engine.events import Event
from engine.game import Game
from engine.options import Rules
from engine.view import View

Sight = Callable[[Game, Random], Game]


def hands(game: Game, random: Random) -> Game:
    world = game.copy()
    random.shuffle(world.state.action_deck)
    random.shuffle(world.state.ship_deck)
    # The seed decides later shuffles, and which card is taken from a hand.
    world.state.seed = f"{random.getrandbits(128):x}"
    return world


def everything(game: Game, random: Random) -> Game:
    return game.copy()


def wins(plan: Plan, number: int, sight: Sight) -> bool:
    start, games = Game.start, []

    def start_and_keep(players: int, rules: Rules, seed: str) -> tuple[Game, list[Event]]:
        game, log = start(players, rules, seed)
        games.append(game)
        return game, log

    def look(view: View, random: Random, *guesses: object) -> Game:
        return sight(games[0], random)

    with (
        patch.object(Game, "start", start_and_keep),
        patch.object(attacks, "determinise", look),
        patch.object(thinking, "determinise", look),
    ):
        return 0 in play(plan, number).winners


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1_000
    plan = Plan(("admiral", "captain"), count, int(sys.argv[2]) if sys.argv[2:] else 2026, Rules())
    for sight in (hands, everything):
        won = sum(wins(plan, number, sight) for number in range(count))
        print(f"Seeing {sight.__name__}: {won:,} of {count:,}, {won / count:.1%}", flush=True)
