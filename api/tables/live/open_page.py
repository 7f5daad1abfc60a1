"""A page that follows a table, and how soon it needs each change."""

from dataclasses import dataclass
from typing import get_args

from api.tables.live.page_version import PageVersion
from api.tables.views.table import TableView
from engine import events

# How long a page may be left without changes that ask it nothing new and touch no ship in play.
HOLD_BACK_SECONDS = 3.0
_CAN_WAIT = frozenset(
    (
        events.PhaseStarted,
        events.CardDiscarded,
        events.CardsDrawn,
        events.DeckShuffled,
        events.ShipsDrawn,
        events.ShipDeployed,
        events.ResourcesPaid,
    )
)
# A page takes longer than these to show any move, and a shot. Sooner updates that ask it nothing
# new wait, and it shows all that they hold in order.
GAP_SECONDS = 0.5
SHOT_GAP_SECONDS = 2.0
_OF_THE_GAME = frozenset(get_args(events.Event))


@dataclass(slots=True)
class OpenPage:
    """What a page says of itself in a request."""

    version: PageVersion
    # Of its regions, in the order of their ids.
    digests: str = ""
    # Made up by the page when it loads. Without one, it gets each change at once, by its poll.
    id: str = ""

    def delay_for(self, table_view: TableView | None, waited: float) -> float | None:
        """How much longer a poll that has `waited` may go without this view. None if it has it."""
        if table_view is None:
            return 0
        version = self.version
        can_wait = self.id and version.decision == (table_view.decision_key or "")
        if table_view.cursor > version.cursor:
            return self._delay_for_events(table_view, waited) if can_wait else 0
        if table_view.version == version.table:
            return None
        # A version's last part is who is still preparing.
        only_that = table_view.version.rpartition(".")[0] == version.table.rpartition(".")[0]
        return HOLD_BACK_SECONDS if can_wait and only_that else 0

    def _delay_for_events(self, table_view: TableView, waited: float) -> float:
        had = self.version
        if any(reaction.position >= had.cursor for _, reaction in table_view.reactions):
            return 0
        added, shows_a_shot = set(), False
        for cursor, kind in table_view.outline():
            if cursor.position > had.cursor:
                added.add(kind)
            elif cursor.mark == had.mark:
                shows_a_shot |= kind in events.SHOT_EVENTS
            else:
                break
        if added <= _CAN_WAIT:
            return HOLD_BACK_SECONDS
        if added <= _OF_THE_GAME:
            return max(0, (SHOT_GAP_SECONDS if shows_a_shot else GAP_SECONDS) - waited)
        return 0
