"""Mag Blast as a PettingZoo environment. `env` is the only offered name: see docs/learning.md."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        "engine.gym needs PettingZoo. In the project's folder, run: pip install '.[gym]'",
        name="pettingzoo",
    )

from engine.gym.environment import env

__all__ = ["env"]
