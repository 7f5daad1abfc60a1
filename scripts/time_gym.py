"""Steps a second of the learning environment, beside PettingZoo's Texas Hold'em.

Each is made with its defaults, and driven by the same loop of random legal actions. Resets are
timed too. The runs take turns, and the median counts.
"""

from random import Random
from statistics import median
from time import process_time

import pettingzoo

from engine import gym

RUNS, SECONDS = 5, 1.0


def run(env, chance):
    """Actions a second, and moves a second where a move can take several actions."""
    actions = moves = 0
    start = process_time()
    while process_time() - start < SECONDS:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(chance.choice(observation["action_mask"].nonzero()[0]))
                actions += 1
        moves += getattr(env.unwrapped, "moves_made", 0)
    seconds = process_time() - start
    return actions / seconds, (moves or actions) / seconds


def main():
    envs = {
        "Texas Hold'em, 2 players": pettingzoo.make("aec", "classic/texas_holdem-v4"),
        "Mag Blast, 3 players": gym.env(),
        "Mag Blast, 8 players": gym.env(players=8),
    }
    for env in envs.values():
        env.reset(seed=1)
    chance = Random(1)
    runs = [[run(env, chance) for env in envs.values()] for _ in range(RUNS)]
    for name, results in zip(envs, zip(*runs, strict=True), strict=True):
        actions, moves = map(median, zip(*results, strict=True))
        print(f"{name}: {actions:,.0f} steps and {moves:,.0f} moves a second")


if __name__ == "__main__":
    main()
