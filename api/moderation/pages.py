"""The other people at a table, as a sheet over the game or as a page, and one's own blocks."""

from functools import partial

from starlette.responses import Response

from api.moderation.blocks import Blocks
from api.moderation.service import Moderation
from api.players.groups import GroupId, no_such_group
from api.refusals import RefusalCode, ignoring
from api.tables.lists.pages import time_element
from api.tables.model.cursors import Cursor
from api.tables.model.seating import no_such_seat
from api.text import whole_number
from api.web import forms, requests
from api.web.page_request import PageRequest
from api.web.routing import get, post

_PEOPLE = "/tables/{table_id}/people"
# As `GroupId.path` has it.
_GROUP = "/{kind}s/{group_id}"
_NAMES = f"{_GROUP}/names"


async def people(request: PageRequest, hears: bool | None = None) -> Response:
    table_view = await request.services.view(request.caller, request.table_id)
    context = {
        "table_view": table_view,
        "people": await request.services[Moderation].others(request.caller, table_view.id),
        "hears": requests.RECORDINGS_COOKIE in request.raw.cookies if hears is None else hears,
        "in_sheet": request.from_htmx,
    }
    if request.from_htmx:
        return request.fragment("moderation/people.html", **context)
    return request.page("moderation/page.html", 200, **context)


async def act(request: PageRequest) -> Response:
    """Each button's value is a verb and a number."""
    verb, _, typed = (await request.field("do")).partition(" ")
    if (number := whole_number(typed)) is None:
        raise no_such_seat()
    if verb == "hear":
        response = await _reply(request, hears=bool(number))
        request.set_cookie(response, requests.RECORDINGS_COOKIE, "on" if number else "")
        return response
    moderation = request.services[Moderation]
    action = forms.chosen(
        verb,
        {
            "report-player": partial(moderation.report_player, author=number),
            "report-name": partial(moderation.report_player, author=number, only_name=True),
            "report-event": partial(moderation.report_event, cursor=Cursor.from_number(number)),
            "block": partial(moderation.block, author=number),
            "remove": partial(moderation.remove, author=number),
        },
    )
    if not request.caller.player:
        # A spectator's report needs a guest to belong to. None is made for a missing table.
        await request.services.view(request.caller, request.table_id)
        await forms.introduce(request)
    await action(request.caller, request.table_id)
    return await _reply(request)


async def _reply(request: PageRequest, hears: bool | None = None) -> Response:
    if request.from_htmx:
        return await people(request, hears)
    return request.redirect(request.raw.url.path)


def _group_id(request: PageRequest) -> GroupId:
    return GroupId(request.raw.path_params["kind"], request.raw.path_params["group_id"])


async def report_group_name(request: PageRequest) -> Response:
    group_id = _group_id(request)
    if not request.caller.player:
        if await request.services.groups.find(group_id) is None:
            raise no_such_group()
        await forms.introduce(request)
    await request.services[Moderation].report_group_name(request.caller, group_id)
    return request.redirect(group_id.path, reported="name")


async def member_names(request: PageRequest) -> Response:
    group_id = _group_id(request)
    names = await request.services[Moderation].member_names(request.caller, group_id)
    return request.page("moderation/member_names.html", 200, path=group_id.path, names=names)


async def report_member_name(request: PageRequest) -> Response:
    group_id, number = _group_id(request), whole_number(await request.field("member"))
    if not request.caller.player:
        await request.services.groups.shown_to(None, group_id)
        await forms.introduce(request)
    await request.services[Moderation].report_member_name(request.caller, group_id, number)
    return request.redirect(f"{group_id.path}/names#member-{number}")


async def unblock(request: PageRequest) -> None:
    await request.services[Blocks].remove(request.caller, await request.field("block"))


async def own_blocks(request: PageRequest) -> dict[str, object]:
    blocks = []
    with ignoring(RefusalCode.UNREADABLE):
        blocks = await request.services[Blocks].mine(request.caller)
    return {"blocks": [(each, time_element(request.language, each.at)) for each in blocks]}


ROUTES = [
    get(_PEOPLE, people),
    post(_PEOPLE, act, page=_PEOPLE),
    post(f"{_GROUP}/report", report_group_name, page=_GROUP),
    get(_NAMES, member_names),
    post(_NAMES, report_member_name, page=_NAMES),
    post("/me/unblock", unblock, page="/me"),
]
