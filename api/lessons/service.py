"""Starting and resuming the guided game, from a lobby too."""

from api.lessons.plan import DEAL
from api.players.guests import Caller
from api.services import Services
from api.tables.model.options import Options
from api.tables.model.scenario import Scenario, ScenarioKind
from api.tables.model.spec import Person, TableSpec
from api.tables.model.table import Status
from api.tables.model.transaction import TableTransaction
from api.tables.views.table import TableView
from engine.terms import BotLevel

_NAME = "first game"
# Time to read the sentence about the opponent's turn.
_OPTIONS = Options(bot_pause_seconds=1.5)


class Lessons:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def current(self, caller: Caller) -> TableView | None:
        return await self._services.scenarios.current(caller, ScenarioKind.LESSON)

    async def own_lobby(self, caller: Caller, table_id: str | None) -> TableView | None:
        """The lobby that the caller came from, while they have a seat there."""
        found = await self._services.access.find(caller, table_id) if table_id else None
        if found and found.my_seat is not None and found.status is Status.OPEN:
            return found
        return None

    async def open(self, caller: Caller, lobby_id: str | None, afresh: bool) -> TableView:
        """The caller's unfinished lesson, or else a new one. It leads back to `lobby_id`."""
        player, lesson = await self._services.guests.current(caller), await self.current(caller)
        lobby = await self.own_lobby(caller, lobby_id)
        back_to = lobby.id if lobby else None
        if afresh or lesson is None or lesson.status is Status.FINISHED:
            spec = TableSpec(
                _OPTIONS,
                [Person(player.id, player.name), BotLevel.CADET],
                start=True,
                seed=_NAME,
                stacked=DEAL,
                scenario=Scenario(ScenarioKind.LESSON, _NAME, lobby=back_to),
            )
            return await self._services.scenarios.start(caller, spec)

        def lead_back(tx: TableTransaction, number: int) -> None:
            assert tx.table.scenario is not None
            tx.table.scenario.lobby = back_to or tx.table.scenario.lobby

        return await self._services.access.change_seated(caller, lesson.id, lead_back)
