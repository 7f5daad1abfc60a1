"""Saving a run's games as records, which the replay page can open."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from api.commands.exits import fail
from api.commands.simulate.seats import SimulationError
from api.records.format import make_record, write_record
from api.records.text import with_displayable_text
from api.text import distinct, whole_number
from engine.events import Event
from engine.state import State
from engine.terms import BotLevel

_LEVELS = {level.lower(): level for level in BotLevel}


class Saving(Struct, frozen=True):
    folder: Path
    # "all", "won" or "lost" (by the first of the plan's bots), or game numbers from 1.
    which: str | frozenset[int]

    def wants(self, number: int, won: bool) -> bool:
        if isinstance(self.which, str):
            return self.which in ("all", "won" if won else "lost")
        return number in self.which

    def save(self, name: str, bots: Sequence[str], state: State, log: Sequence[Event]) -> None:
        names: list[str] = []
        for bot in bots:
            names.append(distinct(bot.rpartition(":")[2], names))
        seats = [(shown, _LEVELS.get(bot)) for shown, bot in zip(names, bots, strict=True)]
        record = make_record(name, state.rules, seats, log, state.outcome, practice=True)
        path = self.folder / f"{name}.json"
        try:
            path.write_bytes(write_record(with_displayable_text(record)))
        except OSError as error:
            raise SimulationError(f"Cannot write {path}: {error.strerror}.") from error


def prepare_saving(folder: Path, which: str, games: int) -> Saving:
    saving = Saving(folder, _parse(which.strip().lower(), games))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        fail(f"Cannot make the folder {folder}: {error.strerror}.")
    return saving


def _parse(which: str, games: int) -> str | frozenset[int]:
    if which in ("all", "won", "lost"):
        return which
    numbers = frozenset(whole_number(part.strip()) or 0 for part in which.split(","))
    if not all(1 <= number <= games for number in numbers):
        fail(f"--save takes all, won, lost, or game numbers from 1 to {games}, as in 3,17.")
    return numbers
