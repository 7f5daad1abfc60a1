"""A table. The features add fields of their own to it: see `Feature.table_fields`."""

from datetime import datetime
from functools import cached_property
from typing import Annotated

import segno
from strawberry import ID, UNSET

from api import bounds
from api.i18n import N_, translations
from api.refusals import RefusalCode, Refused
from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card
from api.tables.graphql.decisions import Hint, Move
from api.tables.graphql.events import Event, events_of
from api.tables.graphql.game import Game
from api.tables.graphql.game_context import GameContext
from api.tables.graphql.options import TableOptions
from api.tables.graphql.people import Evening, Pause, RemovedPlayer, SeatRequest
from api.tables.graphql.seat import Seat
from api.tables.lists.service import check_page_size
from api.tables.model.scenario import ScenarioKind
from api.tables.model.standing_answers import StandingAnswer
from api.tables.model.table import BotPace, Status
from api.tables.play import service as play
from api.tables.views.table import TableView
from api.web.addresses import share_url
from api.web.graphql.context import Info
from api.web.graphql.declare import Localised, about, field, node, resolver

# What these fields cost, counted in the values that could be sent in that time.
_QR_COST = 2_000
_HINT_COST = 200


@node
class Table(Localised[TableView]):
    """A table as the caller may see it."""

    id: ID = field("Anyone who knows it can watch, and can join until the game starts.")
    code: str = field("A short code that works wherever the id does, in any case and spacing.")
    status: Status = field("How far the table has got.")
    my_seat: int | None = field("The caller's seat; null for a spectator.")
    can_pass_until_my_turn: bool = field(
        "Whether NOT_UNTIL_MY_TURN can be chosen: not in the caller's turn or after their last.",
        "can_pass_until_turn",
    )
    standing_answer: StandingAnswer | None = field(
        "When the caller is asked about others' cards; null for a spectator. It is private."
    )
    practice: bool = field(
        "Whether the deal was chosen, not shuffled fairly. Then one person plays against bots, "
        "nobody else can take a seat, and the result counts in no standings."
    )
    seed_hash: str | None = field(
        "SHA-256 of the seed that all chance comes from, published as the game starts. At a "
        "`practice` table it proves nothing."
    )
    seed: str | None = field(
        "The seed itself, published when the game is over, or at once at a practice table."
    )
    next_table_id: ID | None = field(
        "Where the group has gone after this game: the next one's lobby, and then its game.",
        "next_table",
    )
    bot_pace: BotPace | None = field(
        "Null unless the caller plays alone against bots, with a pause of a second at most."
    )
    can_skip_to_end: bool = field(
        "Whether the caller and all other people are out, and the bots still take their time.",
        "can_skip",
    )
    can_pause: bool = field("Whether `pauseTable` would pause the game for the caller now.")
    among_strangers: bool = field(
        "True at a public, a matched or a tournament's table. Play its recordings only for a "
        "listener who has turned them on."
    )
    can_take_over: bool = field(
        "Whether the caller's time has run out, and `reclaimSeat` would stop the bot."
    )
    seat_code: str | None = field(
        "The caller's secret for `recoverSeat`. Null for a spectator, and at a practice table."
    )
    lost_seat: int | None = field(
        "The caller's seat, if it has been handed to someone else. `reclaimSeat` gets it back."
    )
    created_at: datetime = field("When it was made.", wrap=ids.moment)
    options: TableOptions = field("Fixed once the game starts.", wrap=TableOptions)
    deadline: datetime | None = field(
        "When the running clock runs out, whoever it runs for.", wrap=ids.moment
    )
    evening: Evening = field("The games that led to this table, and their score.", wrap=Evening)
    removed: list[RemovedPlayer] = field(
        "Those who have been removed. Empty for anyone but the host.", each=RemovedPlayer
    )
    seat_requests: list[SeatRequest] = field(
        "For a seated player, those that they can answer. For anyone else, their own.",
        each=SeatRequest,
    )
    undo_id: ID | None = field(
        "Names the move that `undo` would take back; null if the caller has none."
    )
    cursor: str = field("The cursor of the newest event.", "end", wrap=str)
    missed_answer: ActionCard | None = field(
        "The card that the caller did not answer in time (only they see it), until they act.",
        localise=action_card,
    )

    def __init__(self, table_view: TableView) -> None:
        self.source, self.language = table_view, table_view.language

    @property
    def seats(self) -> list[Seat]:
        """In the order of play."""
        return [Seat(seat, seat.author in self.source.muted, self.id) for seat in self.source.seats]

    @cached_property
    def game(self) -> Game | None:
        """Null until the game starts."""
        return Game(self._game_context, self.source) if self._game_context else None

    @property
    def scenario(self) -> ScenarioKind | None:
        """Set at a practice table whose opponent follows a script. `myTables` leaves it out."""
        return self.source.scenario.kind if self.source.scenario else None

    @property
    def pause(self) -> Pause | None:
        """Null unless the game is paused. Its status stays PLAYING, and moves are refused."""
        pause = self.source.pause
        return Pause(pause, self.source.names[pause.seat]) if pause else None

    @property
    def removed_me(self) -> bool:
        """Whether the caller has been removed, and the host has not let them back."""
        return self.source.removed_at is not None

    @resolver
    async def events(
        self,
        info: Info,
        after: Annotated[str | None, about("Leave it out to start at the beginning.")] = UNSET,
        first: Annotated[int, about(f"At most {bounds.MAX_EVENTS_PER_PAGE}.")] = 100,
    ) -> list[Event]:
        """The table's log, oldest first. A cursor that a restore has undone is `INVALID_INPUT`."""
        check_page_size(first, bounds.MAX_EVENTS_PER_PAGE)
        info.spend(min(first, self.source.cursor))
        cursor = ids.cursor(after or "0")
        if not await self.source.continues(cursor):
            raise Refused(
                RefusalCode.INVALID_INPUT,
                N_("That cursor is not in this table's log. Read the log again from its start."),
            )
        entries = await self.source.events(cursor.position, first)
        return events_of(self.source, entries)

    @resolver
    def url(self, info: Info) -> str:
        """The invitation: the table's page, at an address that other people can reach."""
        return self._url(info)

    @resolver
    def screen_url(self, info: Info) -> str:
        """A page for a TV or a video call. It shows what a spectator sees, game after game."""
        return f"{self._url(info)}/screen"

    @resolver
    def qr_code(self, info: Info) -> str:
        """The invitation as a QR code: an SVG image in a data: URL."""
        info.spend(_QR_COST)
        return segno.make_qr(self._url(info)).svg_data_uri(scale=6, light="#fff")

    @resolver
    def hint(self, info: Info) -> Hint | None:
        """A suggested move, for a person with a decision at a table where all others are bots."""
        info.spend(_HINT_COST)
        advice, decision = play.hint(self.source), self.source.decision
        if not (advice and decision and self._game_context):
            return None
        reason = translations(self.language).gettext(advice.reason)
        return Hint(move=Move(advice.move, decision, self._game_context), reason=reason)

    @cached_property
    def _game_context(self) -> GameContext | None:
        view = self.source.view
        return GameContext(self.source, view) if view else None

    def _url(self, info: Info) -> str:
        return share_url(info.context.connection, f"/tables/{self.source.id}")
