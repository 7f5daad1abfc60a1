"""A club's page, which is also its invitation, and the ways to found one."""

from collections.abc import Sequence
from functools import partial

from starlette.responses import Response

from api import bounds
from api.clubs.founding import Founding
from api.clubs.model import CLUB, Sample
from api.clubs.results import FIRST_RATING
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.clubs.view import ClubLink, ClubView
from api.players.groups import GroupId
from api.refusals import RefusalCode, Refused, ignoring
from api.tables.lists.pages import time_element
from api.tables.model.table import Status
from api.text import clean_name, whole_number
from api.web import forms
from api.web.chart import Chart, scaled
from api.web.page_request import PageRequest
from api.web.routing import get, post
from api.web.sharing import link_to
from engine.pieces import MAX_PLAYERS

_GAMES_PER_PAGE = 10
# As many as there are colours and markers.
_LINES_PLOTTED = 8
_PAGE = "/clubs/{club_id}"


def _club_id(request: PageRequest) -> str:
    return str(request.raw.path_params["club_id"])


async def club_page(request: PageRequest) -> Response:
    services = request.services
    club = await services[Clubs].find(request.caller, _club_id(request))
    if request.from_htmx:
        context: dict[str, object] = await _live(request, club) if club else {"club": None}
        return request.fragment("clubs/update.html", **context)
    if club is None:
        return await _invitation(request)
    return request.page(
        "clubs/club.html",
        200,
        link=link_to(request, f"/clubs/{club.id}"),
        **await _live(request, club),
    )


async def _live(request: PageRequest, club: ClubView) -> dict[str, object]:
    """The part that the page asks for again every few seconds."""
    tables, kept = request.services[ClubTables], min(club.games, bounds.CLUB_GAMES_KEPT)
    skip = whole_number(request.raw.query_params.get("skip", "")) or 0
    skip = skip if skip < kept else 0
    played = [standing.member for standing in club.standings if standing.games]
    plotted = played[:_LINES_PLOTTED]
    if club.me in played[_LINES_PLOTTED:]:
        plotted[-1] = club.me
    return {
        **await request.context_for("group", GroupId(CLUB, club.id)),
        "club": club,
        "removed": await request.services[Clubs].removed(club),
        "gathering": await tables.gathering(request.caller, club),
        "games": await tables.past_games(club, _GAMES_PER_PAGE, skip),
        "skip": skip,
        "older": skip + _GAMES_PER_PAGE if skip + _GAMES_PER_PAGE < kept else None,
        "played": played,
        "plotted": plotted,
        "chart": rating_chart(club.samples, [m.number for m in plotted]) if plotted else None,
        "most": MAX_PLAYERS,
        "time": partial(time_element, request.language),
    }


async def _invitation(request: PageRequest) -> Response:
    try:
        link = await request.services[Clubs].invitation(request.caller, _club_id(request))
    except Refused as refused:
        if refused.code not in (RefusalCode.REMOVED, RefusalCode.CLUB_CLOSED):
            raise
        return request.error_response(403, refused.text(request.language))
    name = forms.suggested_name(request.caller.player)
    return request.page("clubs/invitation.html", club=link, name=name)


async def new_club_page(request: PageRequest) -> Response:
    name = forms.suggested_name(request.caller.player)
    return request.page("clubs/new.html", name=name, evening=None, action="/clubs")


async def create(request: PageRequest) -> Response:
    name = clean_name(await request.field("club"))
    await forms.introduce(request)
    club = await request.services[Clubs].create(request.caller, name)
    return request.redirect(f"/clubs/{club.id}")


async def table_club_page(request: PageRequest) -> Response:
    """The table's club, for its members, or else the form that makes a club of its evening."""
    services = request.services
    table_view = await services.view(request.caller, request.table_id)
    club = await services[ClubTables].owner_of(table_view.id)
    if club and (club.member_of(request.caller.id) or club.invites(request.caller.id)):
        return request.redirect(f"/clubs/{club.id}")
    obstacle = None
    try:
        await services[Founding].check(request.caller, table_view.id)
    except Refused as refused:
        if refused.code not in (RefusalCode.NOT_SEATED, RefusalCode.NOT_FINISHED):
            raise
        obstacle = refused.code
    return request.page(
        "clubs/new.html",
        evening=table_view.evening,
        obstacle=obstacle,
        taken=club is not None,
        table_id=table_view.id,
        action=f"/tables/{table_view.id}/club",
    )


async def create_from_evening(request: PageRequest) -> Response:
    name, founding = await request.field("club"), request.services[Founding]
    club = await founding.found(request.caller, name, request.table_id)
    return request.redirect(f"/clubs/{club.id}")


async def open_table(request: PageRequest) -> Response:
    """If another member has opened one since the page was drawn, both want the same."""
    services, caller = request.services, request.caller
    club = await services[Clubs].view(caller, _club_id(request))
    known = (await request.field("known")).split()
    for table_view in (await services[ClubTables].gathering(caller, club)).tables:
        has_room = table_view.status is Status.OPEN and len(table_view.seats) < MAX_PLAYERS
        if has_room and table_view.id not in known and not table_view.removed_at:
            await services.lobby.join(caller, table_view.id)
            return request.redirect(f"/tables/{table_view.id}")
    table_view = await services[ClubTables].open(caller, club.id, {})
    return request.redirect(f"/tables/{table_view.id}")


async def leave(request: PageRequest) -> Response:
    await request.services[Clubs].leave(request.caller, _club_id(request))
    return request.redirect("/me/tables")


async def _join(request: PageRequest) -> None:
    # No guest is made for a club that would not have them.
    link = await request.services[Clubs].invitation(request.caller, _club_id(request))
    if not link.is_invitation:
        await forms.introduce(request)
    await request.services[Clubs].join(request.caller, _club_id(request))


async def _rename(request: PageRequest) -> None:
    if await request.edited("club"):
        name = await request.field("club")
        await request.services[Clubs].rename(request.caller, _club_id(request), name)


async def _close(request: PageRequest) -> None:
    closed = bool(await request.field("closed"))
    await request.services[Clubs].set_closed(request.caller, _club_id(request), closed)


async def _remove(request: PageRequest) -> None:
    number = whole_number(await request.field("member"))
    await request.services[Clubs].remove(request.caller, _club_id(request), number)


async def _hand_on(request: PageRequest) -> None:
    number = whole_number(await request.field("member"))
    await request.services[Clubs].hand_on(request.caller, _club_id(request), number)


async def _let_back(request: PageRequest) -> None:
    number = whole_number(await request.field("member"))
    await request.services[Clubs].let_back(request.caller, _club_id(request), number)


def rating_chart(samples: Sequence[Sample], members: Sequence[int]) -> Chart:
    """A line begins at the first rating, just before its member's first sample."""
    lines = []
    for member in members:
        line = [(each.games, each.ratings[member]) for each in samples if member in each.ratings]
        before = max((each.games for each in samples if each.games < line[0][0]), default=0)
        lines.append([(before, FIRST_RATING), *line])
    return scaled(lines, samples[-1].games, lowest=min(y for line in lines for _, y in line))


async def own_clubs(request: PageRequest) -> dict[str, list[ClubLink]]:
    """For pages about something else, which a cluster's silent node must not take down."""
    with ignoring(RefusalCode.UNAVAILABLE):
        if request.caller.player:
            return {"clubs": await request.services[Clubs].links(request.caller)}
    return {"clubs": []}


ROUTES = [
    get("/clubs", new_club_page),
    post("/clubs", create, page="/clubs", slot="club"),
    get(_PAGE, club_page),
    post(f"{_PAGE}/tables", open_table, page=_PAGE),
    post(f"{_PAGE}/leave", leave, page=_PAGE),
    post(f"{_PAGE}/join", _join, page=_PAGE, slot="join"),
    post(f"{_PAGE}/name", _rename, page=_PAGE, slot="name"),
    post(f"{_PAGE}/closed", _close, page=_PAGE),
    post(f"{_PAGE}/remove", _remove, page=_PAGE),
    post(f"{_PAGE}/founder", _hand_on, page=_PAGE),
    post(f"{_PAGE}/let-back", _let_back, page=_PAGE),
    get("/tables/{table_id}/club", table_club_page),
    post("/tables/{table_id}/club", create_from_evening, "/tables/{table_id}/club", "club"),
]
