"""The daily puzzle."""

from api.features import Feature
from api.i18n import N_
from api.players.documents import add_player_documents
from api.puzzles import graphql, pages
from api.puzzles.guide import puzzle_ending, puzzle_guide
from api.puzzles.model import PuzzleResults
from api.puzzles.rules import PuzzleRules
from api.puzzles.service import DailyPuzzle
from api.services import Services
from api.tables.model.scenario import ScenarioKind
from api.tables.scenarios.rules import ScenarioParts


def start(services: Services) -> None:
    description = N_("Your tries, hints and streak in the daily puzzle.")
    documents = add_player_documents(services, "puzzles", PuzzleResults, description)
    puzzle = services.add(DailyPuzzle(documents, services))
    services.reports.append(puzzle.report)


FEATURE = Feature(
    start=start,
    scenario=ScenarioParts(
        ScenarioKind.PUZZLE, PuzzleRules(), "puzzles/scenario.html", puzzle_guide, puzzle_ending
    ),
    routes=pages.ROUTES,
    queries=[graphql.PuzzlesQueries],
    mutations=[graphql.PuzzlesMutations],
    table_fields=[graphql.puzzle],
    payload_objects={"puzzle": ("day", graphql.find_again)},
)
