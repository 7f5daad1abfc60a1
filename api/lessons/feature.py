"""The guided game."""

from api.features import Feature
from api.lessons import graphql, pages
from api.lessons.guide import lesson_guide
from api.lessons.rules import LessonRules
from api.lessons.service import Lessons
from api.services import Services
from api.tables.model.scenario import ScenarioKind
from api.tables.scenarios.rules import ScenarioParts


def start(services: Services) -> None:
    services.add(Lessons(services))


FEATURE = Feature(
    start=start,
    scenario=ScenarioParts(
        ScenarioKind.LESSON, LessonRules(), "lessons/scenario.html", lesson_guide
    ),
    routes=pages.ROUTES,
    mutations=[graphql.LessonsMutations],
    table_fields=[graphql.lesson_step],
)
