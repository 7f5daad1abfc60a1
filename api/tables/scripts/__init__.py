"""The script of each kind of scenario."""

from api.tables.model.scenario import ScenarioKind
from api.tables.model.table import Table
from api.tables.scripts.base import Script
from api.tables.scripts.lesson import LessonScript
from api.tables.scripts.puzzle import PuzzleScript

SCRIPTS: dict[ScenarioKind, Script] = {
    ScenarioKind.LESSON: LessonScript(),
    ScenarioKind.PUZZLE: PuzzleScript(),
}


def script_of(table: Table) -> Script | None:
    return SCRIPTS[table.scenario.kind] if table.scenario else None
