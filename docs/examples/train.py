"""Learns Mag Blast against the random bot, with REINFORCE on a linear policy."""

import sys

import numpy as np

from engine import gym

GAMES, BATCH, TEST_GAMES = int(sys.argv[1]) if sys.argv[1:] else 3000, 10, 500
env = gym.env(players=2, opponents="random")
parts, rng = env.observation_parts, np.random.default_rng(0)
# The policy sees only the phase and the kind of decision. Give it more, and it can learn more.
seen = np.r_[parts["phase"], parts["decision"]]
weights = np.zeros((env.action_space("player_0").n, len(seen)))


def play(seed):
    """One game: its reward, and the gradient of its actions' log probability."""
    env.reset(seed=seed)
    gradient = np.zeros_like(weights)
    while True:
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            return reward, gradient
        features, legal = observation["observation"][seen], observation["action_mask"].nonzero()[0]
        odds = np.exp(weights[legal] @ features)
        chances = odds / odds.sum()
        action = legal[np.searchsorted(chances.cumsum()[:-1], rng.random())]
        gradient[legal] -= np.outer(chances, features)
        gradient[action] += features
        env.step(action)


def report(label):
    wins = sum(play(10**9 + game)[0] > 0 for game in range(min(GAMES, TEST_GAMES)))
    print(f"{label}: won {wins} of {min(GAMES, TEST_GAMES)} games")


report("Before training")
for first in range(0, GAMES, BATCH):
    rewards, gradients = zip(*map(play, range(first, first + BATCH)), strict=True)
    weights += 0.05 * np.tensordot(np.array(rewards) - np.mean(rewards), gradients, 1) / BATCH
report("After training")
