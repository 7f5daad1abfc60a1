"""The date on a club's or a tournament's page, the form that sets it, and its calendar file."""

from functools import partial
from urllib.parse import quote

from starlette.responses import Response

from api import throttle
from api.dates.calendar import calendar_of
from api.dates.model import time_zones
from api.dates.service import Dates
from api.i18n import N_
from api.players.groups import GroupId
from api.refusals import RefusalCode, Refused, ignoring
from api.tables.lists.pages import time_element
from api.text import whole_number
from api.web.addresses import share_url
from api.web.page_request import PageRequest
from api.web.routing import get, post

# As `GroupId.path` has it.
_GROUP = "/{kind}s/{group_id}"
_DATE = f"{_GROUP}/date"


def _group_id(request: PageRequest) -> GroupId:
    return GroupId(request.raw.path_params["kind"], request.raw.path_params["group_id"])


async def group_context(request: PageRequest, group_id: GroupId) -> dict[str, object]:
    """The group's page opens even if its date cannot be read."""
    with ignoring(RefusalCode.UNAVAILABLE, RefusalCode.UNREADABLE):
        date, group = await request.services[Dates].with_group(request.caller, group_id)
        is_manager = group.manager is not None and group.manager == request.caller.id
        return {
            "date": date,
            "date_path": f"{group_id.path}/date",
            "date_time": date and time_element(request.language, date.starts_at),
            "can_set_date": is_manager and not group.is_over,
        }
    return {"date": None, "can_set_date": False}


async def date_page(request: PageRequest) -> Response:
    group_id = _group_id(request)
    date, group = await request.services[Dates].with_group(request.caller, group_id)
    if group.manager is None or group.manager != request.caller.id:
        return request.redirect(group_id.path)
    return request.page(
        "dates/date.html", date=date, group=group, path=group_id.path, zones=time_zones()
    )


async def set_date(request: PageRequest) -> Response:
    names = "start", "zone", "weekly"
    if any([await request.edited(name) for name in names]):
        start, zone, weekly = [await request.field(name) for name in names]
        await request.services[Dates].set(
            request.caller, _group_id(request), start, zone, bool(weekly)
        )
    # If nothing was edited, nothing has checked the address.
    return request.redirect(quote(_group_id(request).path))


async def _cancel(request: PageRequest) -> None:
    await request.services[Dates].cancel(request.caller, _group_id(request))


async def _answer(request: PageRequest) -> None:
    coming, starts_at = bool(await request.field("coming")), await request.field("starts_at")
    answer = request.services[Dates].answer
    await answer(request.caller, _group_id(request), coming, whole_number(starts_at) or 0)


async def calendar(request: PageRequest) -> Response:
    group_id = _group_id(request)
    if (date := await request.services[Dates].find(request.caller, group_id)) is None:
        message = N_("That date has passed, or has been changed or called off.")
        raise Refused(RefusalCode.NOT_FOUND, message)
    file = await throttle.in_thread(
        partial(calendar_of, date, share_url(request.raw, group_id.path))
    )
    return request.download("mag-blast.ics", "text/calendar", file)


ROUTES = [
    get(_DATE, date_page),
    post(_DATE, set_date, page=_DATE, slot="date"),
    post(f"{_DATE}/cancel", _cancel, page=_GROUP),
    post(f"{_DATE}/answer", _answer, page=_GROUP),
    get(f"{_DATE}.ics", calendar),
]
