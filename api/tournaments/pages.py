"""A tournament's page, which is also its invitation, and its organiser's."""

import asyncio
import contextlib
import zlib
from collections import defaultdict
from functools import partial
from typing import Any

from starlette.responses import Response

from api.i18n import N_
from api.players.groups import GroupId
from api.refusals import RefusalCode, Refused, ignoring
from api.tables.lists.pages import time_element
from api.tables.model.table import Status
from api.text import clean_name, whole_number
from api.tournaments import forms as plan_form
from api.tournaments.director import CLUB
from api.tournaments.model import TOURNAMENT, TournamentStatus
from api.tournaments.plan import Plan
from api.tournaments.repository import no_such_tournament
from api.tournaments.service import Tournaments
from api.tournaments.spreadsheet import standings_csv
from api.tournaments.view import TournamentView, time_until
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post
from api.web.sharing import link_to
from engine.pieces import MAX_PLAYERS

PAGE = "/tournaments/{tournament_id}"
_MANAGE, _ROUND = f"{PAGE}/manage", f"{PAGE}/rounds/{{round}}"
# Well within the time-out that the page gives its poll.
_HOLD_SECONDS = 10
# A table warns its players this long before the round ends.
_WARNING_MS = 180_000
# Within this time after a game, its players are taken back. Before it, they see the podium.
_RETURN_MS = range(20_000, 50_000)


def tournament_id(request: PageRequest) -> str:
    return str(request.raw.path_params["tournament_id"])


async def view_of(request: PageRequest) -> TournamentView:
    return await request.services[Tournaments].view(request.caller, tournament_id(request))


def context_of(request: PageRequest, view: TournamentView) -> dict[str, Any]:
    return {
        "tournament": view,
        "path": f"/tournaments/{view.id}",
        "time": partial(time_element, request.language),
        "time_until": time_until,
    }


async def new_page(request: PageRequest) -> Response:
    club_id, groups = request.raw.path_params.get("club_id"), request.services.groups
    club = club_id and await groups.shown_to(request.caller.id, GroupId(CLUB, club_id))
    return request.page(
        "tournaments/new.html",
        200,
        action=f"/clubs/{club_id}/tournaments" if club else "/tournaments",
        club=club and club.name,
        settings=plan_form.settings_of(Plan(), request.language),
        **await own_tournaments(request),
    )


async def create(request: PageRequest) -> Response:
    name, changes = clean_name(await request.field("title")), await plan_form.changes_in(request)
    # No guest is made for settings that would be refused.
    Plan().changed(changes)
    await forms.introduce(request)
    tournaments, club_id = request.services[Tournaments], request.raw.path_params.get("club_id")
    view = await tournaments.create(request.caller, name, changes, club_id)
    return request.redirect(f"/tournaments/{view.id}")


async def tournament_page(request: PageRequest) -> Response:
    view = await view_of(request)
    return request.page(
        "tournaments/tournament.html",
        link=link_to(request, f"/tournaments/{view.id}"),
        club=await request.services[Tournaments].club_of(request.caller, view),
        settings=plan_form.settings_of(view.plan, request.language),
        **_own_context(request, view),
        **await request.context_for("group", GroupId(TOURNAMENT, view.id)),
    )


def _own_context(request: PageRequest, view: TournamentView) -> dict[str, Any]:
    name = forms.suggested_name(request.caller.player)
    return context_of(request, view) | {"name": name, "version": _own_version(view)}


def _own_version(view: TournamentView) -> str:
    """Of the page's own part. It stays the same when others join or finish, so few polls wake."""
    latest = view.rounds[-1] if view.rounds else None
    is_at_rest = view.status in (TournamentStatus.BETWEEN_ROUNDS, TournamentStatus.FINISHED)
    shown = (
        (view.name, view.plan, view.status, view.next_round_at, view.takes_newcomers, view.me),
        (latest and (latest.number, latest.ends_at), view.my_table and view.my_table.table_id),
        view.my_standing if is_at_rest else None,
        view.player_count if view.can_manage else None,
    )
    return f"{zlib.crc32(repr(shown).encode()):x}"


async def own_part(request: PageRequest) -> Response:
    """A long poll. When a round seats the player, it takes them to their table."""
    asked, tournaments = request.raw.query_params, request.services[Tournaments]
    hold = min(_HOLD_SECONDS, request.services.settings.poll_seconds)
    with ignoring(RefusalCode.NOT_FOUND):
        with contextlib.suppress(TimeoutError):
            following = tournaments.follow(request.caller, tournament_id(request))
            async with asyncio.timeout(hold), contextlib.aclosing(following) as views:
                async for view in views:
                    if view.my_table and view.my_table.table_id != asked.get("table"):
                        return request.redirect(f"/tables/{view.my_table.table_id}")
                    # While a round is seated, the poll stays, to bring the table at once.
                    if not view.is_being_seated and _own_version(view) != asked.get("version"):
                        return request.fragment(
                            "tournaments/own.html", **_own_context(request, view)
                        )
        return Response(status_code=204)
    # It has been deleted, which its page explains.
    return Response(status_code=204, headers={"hx-refresh": "true"})


async def board(request: PageRequest) -> Response:
    view = await view_of(request)
    if request.raw.query_params.get("version") == view.board.version:
        return Response(status_code=204)
    return request.fragment("tournaments/board.html", **context_of(request, view))


async def added_parts(request: PageRequest) -> Response:
    """What other features show with the tournament."""
    group_id = GroupId(TOURNAMENT, (await view_of(request)).id)
    return request.fragment(
        "tournaments/added.html", **await request.context_for("group", group_id)
    )


async def round_page(request: PageRequest) -> Response:
    view, number = await view_of(request), whole_number(request.raw.path_params["round"])
    if not (number and number <= len(view.rounds)):
        raise Refused(RefusalCode.NOT_FOUND, N_("This tournament has no such round or table."))
    return request.page(
        "tournaments/round.html",
        round=view.rounds[number - 1],
        correcting=whole_number(request.raw.query_params.get("correct", "")),
        **context_of(request, view),
    )


async def manage_page(request: PageRequest) -> Response:
    view = await view_of(request)
    if not view.can_manage:
        return request.redirect(f"/tournaments/{view.id}")
    settings = plan_form.settings_of(view.plan, request.language)
    return request.page("tournaments/manage.html", settings=settings, **context_of(request, view))


async def download(request: PageRequest) -> Response:
    view = await view_of(request)
    # Excel needs the byte order mark to read UTF-8.
    content = standings_csv(view).encode("utf-8-sig")
    return request.download(f"standings-{view.id}.csv", "text/csv", content)


async def from_table(request: PageRequest) -> Response:
    """The way back from a table. Its page also asks here for the round's time and what follows."""
    services, caller = request.services, request.caller
    view = await services[Tournaments].at_table(caller, request.table_id)
    if view is None:
        if not request.from_htmx:
            raise no_such_tournament()
        return request.fragment("tournaments/at_table.html", 600, left=None, returning=False)
    waiting = view.my_table and view.my_table.table_id
    if waiting and waiting != request.table_id:
        following = await services.access.find(caller, waiting)
        if following and following.yet_to_act:
            return request.redirect(f"/tables/{waiting}")
    if not request.from_htmx:
        return request.redirect(f"/tournaments/{view.id}")
    here = await services.access.find(caller, request.table_id)
    if here and here.status is Status.FINISHED:
        since = -time_until(here.moved_at) if here.my_seat is not None else _RETURN_MS.stop
        if since in _RETURN_MS:
            return request.redirect(f"/tournaments/{view.id}")
        returning = since < _RETURN_MS.start
        return request.fragment("tournaments/at_table.html", left=None, returning=returning)
    left = time_until(view.rounds[-1].ends_at) if view.rounds else _WARNING_MS
    warning = left if left < _WARNING_MS else None
    return request.fragment("tournaments/at_table.html", 10, left=warning, returning=False)


async def _join(request: PageRequest) -> None:
    tournaments = request.services[Tournaments]
    # No guest is made for a tournament that would not have them.
    await tournaments.check_admission(request.caller, tournament_id(request))
    await forms.introduce(request)
    await tournaments.join(request.caller, tournament_id(request))


async def _leave(request: PageRequest) -> None:
    await request.services[Tournaments].leave(request.caller, tournament_id(request))


async def _number(request: PageRequest, name: str) -> int:
    """Anything else becomes a number that nothing has."""
    number = whole_number(await request.field(name))
    return -1 if number is None else number


async def _start_round(request: PageRequest) -> Response | None:
    start = request.services[Tournaments].start_round
    view = await start(request.caller, tournament_id(request), await _number(request, "round"))
    return request.redirect(f"/tables/{view.my_table.table_id}") if view.my_table else None


async def _end_round(request: PageRequest) -> None:
    end = request.services[Tournaments].end_round
    await end(request.caller, tournament_id(request), await _number(request, "round"))


async def _end(request: PageRequest) -> Response:
    view = await request.services[Tournaments].end(request.caller, tournament_id(request))
    return request.redirect(f"/tournaments/{view.id}" if view else "/tournaments")


async def _change(request: PageRequest) -> Response:
    name = await request.field("title") if await request.edited("title") else None
    change, changes = request.services[Tournaments].change_plan, await plan_form.changes_in(request)
    view = await change(request.caller, tournament_id(request), name, changes)
    return request.redirect(f"/tournaments/{view.id}")


async def _remove(request: PageRequest) -> None:
    remove = request.services[Tournaments].remove
    await remove(request.caller, tournament_id(request), await _number(request, "player"))


async def _let_back(request: PageRequest) -> None:
    let_back = request.services[Tournaments].let_back
    await let_back(request.caller, tournament_id(request), await _number(request, "player"))


async def _correct(request: PageRequest) -> None:
    """Each player's field is named `place-` and their number. An empty one says absent."""
    fields = {name: await request.field(name) for name in await request.form()}
    places: defaultdict[int, list[int | None]] = defaultdict(list)
    for name, typed in fields.items():
        if name.startswith("place-") and typed:
            place = forms.chosen(typed, {str(each): each for each in range(1, MAX_PLAYERS + 1)})
            places[place].append(whole_number(name.removeprefix("place-")))
    await request.services[Tournaments].correct(
        request.caller,
        tournament_id(request),
        whole_number(request.raw.path_params["round"]),
        await _number(request, "table"),
        [places[place] for place in sorted(places)],
    )


async def own_tournaments(request: PageRequest) -> dict[str, list[TournamentView]]:
    """For pages about something else, which a cluster's silent node must not take down."""
    with ignoring(RefusalCode.UNAVAILABLE, RefusalCode.UNREADABLE):
        if request.caller.player:
            return {"tournaments": await request.services[Tournaments].mine(request.caller)}
    return {"tournaments": []}


async def club_tournaments(request: PageRequest, group_id: GroupId) -> dict[str, object]:
    if group_id.kind == CLUB:
        with ignoring(RefusalCode.UNAVAILABLE):
            found = await request.services[Tournaments].of_club(request.caller, group_id.id)
            return {"tournaments": found, "new_tournament": f"{group_id.path}/tournaments"}
    return {"new_tournament": None}


_FOR_CLUB = "/clubs/{club_id}/tournaments"
ROUTES = [
    get("/tournaments", new_page),
    post("/tournaments", create, page="/tournaments", slot="settings"),
    get(_FOR_CLUB, new_page),
    post(_FOR_CLUB, create, page=_FOR_CLUB, slot="settings"),
    get(PAGE, tournament_page),
    get(f"{PAGE}/own", own_part),
    get(f"{PAGE}/board", board),
    get(f"{PAGE}/added", added_parts),
    get(f"{PAGE}/standings.csv", download),
    post(f"{PAGE}/join", _join, page=PAGE, slot="own"),
    post(f"{PAGE}/leave", _leave, page=PAGE, slot="own"),
    post(f"{PAGE}/start-round", _start_round, page=PAGE, slot="own"),
    post(f"{PAGE}/end-round", _end_round, page=PAGE, slot="own"),
    get(_ROUND, round_page),
    post(_ROUND, _correct, page=_ROUND),
    get(_MANAGE, manage_page),
    post(f"{PAGE}/settings", _change, page=_MANAGE, slot="settings"),
    post(f"{PAGE}/remove", _remove, page=_MANAGE),
    post(f"{PAGE}/let-back", _let_back, page=_MANAGE),
    post(f"{PAGE}/end", _end, page=_MANAGE),
    get("/tables/{table_id}/tournament", from_table),
]
