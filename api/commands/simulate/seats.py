"""The bots that `--seats` names."""

import importlib
import os
import sys
from collections.abc import Callable
from functools import cache

from engine.bots import Bot
from engine.bots.built_in import BUILT_IN
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS


class SimulationError(Exception):
    """Ends the run. Its text tells the user what to put right."""


def parse_seats(text: str) -> tuple[str, ...]:
    names = [name.strip() for name in text.split(",")]
    seats = tuple(name.lower() if name.lower() in BUILT_IN else name for name in names)
    for seat in seats:
        bot_maker(seat)
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise SimulationError(
            f"A game takes {MIN_PLAYERS} to {MAX_PLAYERS} seats, not {len(seats)}. "
            "Put commas between them, as in captain,random."
        )
    return seats


@cache
def bot_maker(seat: str) -> Callable[[int], Bot]:
    """What makes the seat's bot from a seed."""
    if seat in BUILT_IN:
        return BUILT_IN[seat]
    module_name, _, class_name = seat.partition(":")
    if not (module_name and class_name):
        raise SimulationError(f"{seat!r} is no seat. Use {', '.join(BUILT_IN)} or module:Class.")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise SimulationError(
            f"Cannot import {module_name} from {os.getcwd()}: {type(error).__name__}: {error}"
        ) from error
    found = getattr(module, class_name, None)
    if found is None:
        raise SimulationError(f"{module_name} has no class {class_name}.")
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise SimulationError(f"{seat} is not a subclass of engine.bots.Bot.")
    return found
