"""Starting the guided game, and what its table has."""

from typing import Annotated

from strawberry import Parent

from api.i18n import translations
from api.lessons.plan import Topic
from api.lessons.rules import is_like, step_for
from api.lessons.service import Lessons
from api.tables.graphql.decisions import Move
from api.tables.graphql.game_context import GameContext
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.graphql.table import Table
from api.tables.model.scenario import ScenarioKind
from api.web.graphql.context import Info
from api.web.graphql.declare import Node, about, field, given, node, resolver


@node
class LessonStep(Node[Topic]):
    """The move that the guided game asks for next. Another one is refused, and changes nothing."""

    number: int = field("The topic's place, from 1 to `total`.")
    move: Move = given("One of the decision's moves.")
    topic: str = given("What the move teaches, as a heading in the caller's language.")

    def __init__(self, topic: Topic, move: Move, language: str) -> None:
        self.source, self.move = topic, move
        self.topic = translations(language).gettext(topic.value)

    @property
    def total(self) -> int:
        """The number of topics."""
        return len(Topic)


@node
class LessonsMutations:
    @resolver
    async def start_lesson(
        self,
        info: Info,
        afresh: Annotated[bool, about("Give up the one that is running.")] = False,
    ) -> TablePayload:
        """The caller's running guided game, or else a new one. Follow `Table.lessonStep`."""
        return changed(await info.services[Lessons].open(info.caller, None, afresh))


@resolver
def lesson_step(table: Parent[Table]) -> LessonStep | None:
    """Set while the guided game asks the caller for a move. With none, any move will do,
    except that cards must be drawn."""
    view, decision = table.source.view, table.source.decision
    if not (table.scenario is ScenarioKind.LESSON and view and decision):
        return None
    if (step := step_for(view, decision)) is None:
        return None
    move = next(move for move in decision.moves if is_like(move, step.move))
    shown = Move(move, decision, GameContext(table.source, view))
    return LessonStep(step.topic, shown, table.language)
