"""The daily puzzle."""

from functools import partial

from api.features import Feature
from api.i18n import N_
from api.players.documents import PlayerDocuments
from api.players.stored_data import WITH_PLAYER, DataKind
from api.puzzles import graphql, pages
from api.puzzles.guide import puzzle_ending, puzzle_guide
from api.puzzles.model import PuzzleResults
from api.puzzles.rules import PuzzleRules
from api.puzzles.service import DailyPuzzle
from api.services import Services
from api.storage.keys import player_document
from api.tables.model.scenario import ScenarioKind
from api.tables.scenarios.rules import ScenarioParts

KEY = partial(player_document, "puzzles")


def start(services: Services) -> None:
    documents = PlayerDocuments(services.connection, KEY, PuzzleResults)
    puzzle = DailyPuzzle(documents, services)
    services.reports.append(services.add(puzzle).report)
    services.stored_data.add(
        DataKind(
            name="puzzles",
            description=N_("Your tries, hints and streak in the daily puzzle."),
            lifetime=WITH_PLAYER,
            player_keys=[KEY],
            export=lambda caller: documents.read(caller.signed_in().id),
        )
    )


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
