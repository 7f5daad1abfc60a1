"""How long Admiral thinks, in processor time: python scripts/time_admiral.py"""

from math import inf
from statistics import median
from time import process_time

from engine.bots.levels import make_bot, needs_thought
from engine.game import Game
from engine.terms import BotLevel

GAMES = {2: 6, 4: 3, 8: 2}


def thoughts(players: int, number: int) -> list[float]:
    """The seconds of each decision that Admiral thinks about, in one game against Captains."""
    game, log = Game.start(players, seed=f"timing:{number}")
    seconds = []
    while not game.over:
        seat = game.waiting_for()[0]
        view, decision = game.view(seat), game.decision(seat)
        assert decision is not None
        level = BotLevel.CAPTAIN if seat else BotLevel.ADMIRAL
        events = [] if seat else [event.seen_by(seat) for event in log]
        start = process_time()
        move = make_bot(level, number, inf).choose(view, decision, events)
        spent = process_time() - start
        if needs_thought(level, view, decision):
            seconds.append(spent)
        log += game.apply(seat, move, "Pew!")
    return seconds


if __name__ == "__main__":
    for players, games in GAMES.items():
        seconds = [spent for number in range(games) for spent in thoughts(players, number)]
        print(
            f"{players} players: {len(seconds)} decisions, "
            f"median {1000 * median(seconds):.0f} ms, longest {1000 * max(seconds):.0f} ms"
        )
