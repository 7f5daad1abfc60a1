"""The operator's pages. For anyone else there is nothing at their addresses."""

from collections.abc import Awaitable, Callable
from functools import partial

from starlette.exceptions import HTTPException
from starlette.responses import Response

from api import bounds
from api.admin.access import SESSION_SECONDS, OperatorAccess
from api.admin.log import ActionLog, Cause
from api.admin.overview import Overview
from api.admin.service import Operator, table_id_of
from api.moderation.reports import ReportStore
from api.tables.lists.pages import time_element
from api.tables.play import recordings
from api.text import whole_number
from api.web import forms, requests
from api.web.page_request import PageRequest
from api.web.routing import Handler, despite_ban, get, post

COOKIE = "magblast_operator"
_HOME, _TABLE = "/admin", "/admin/tables/{table_id}"
_SHOWN = 30
_TEXTS_SHOWN = 300


def login_path(code: str) -> str:
    return f"/admin/login/{code}"


def _for_operators(handler: Callable[[PageRequest, str], Awaitable[Response]]) -> Handler:
    async def guarded(request: PageRequest) -> Response:
        secret = request.raw.cookies.get(COOKIE, "")
        if (operator := await request.services[OperatorAccess].operator_of(secret)) is None:
            raise HTTPException(404)
        return await handler(request, operator)

    return guarded


async def offer_login(request: PageRequest) -> Response:
    """Only asks, since chat programs open links for a preview."""
    if not await request.services[OperatorAccess].is_link(request.raw.path_params["code"]):
        raise HTTPException(404)
    return request.page("admin/login.html")


async def log_in(request: PageRequest) -> Response:
    secret = await request.services[OperatorAccess].redeem(request.raw.path_params["code"])
    if secret is None:
        raise HTTPException(404)
    return _with_cookie(request, request.redirect(_HOME), secret)


def _with_cookie(request: PageRequest, response: Response, secret: str) -> Response:
    seconds, secure = SESSION_SECONDS if secret else 0, requests.over_https(request.raw)
    response.set_cookie(COOKIE, secret, seconds, path=_HOME, secure=secure, httponly=True)
    return response


async def home(request: PageRequest, operator: str) -> Response:
    if typed := request.raw.query_params.get("table"):
        return request.redirect(_TABLE.format(table_id=table_id_of(typed)))
    overview = request.services[Overview]
    reports, count = await overview.reports(_SHOWN)
    return request.page(
        "admin/home.html",
        reports=reports,
        report_count=count,
        bans=await overview.bans(),
        log=await request.services[ActionLog].latest(_SHOWN),
        time=partial(time_element, request.language),
    )


async def table(request: PageRequest, operator: str) -> Response:
    summary = await request.services[Overview].table(request.table_id)
    return request.page(
        "admin/table.html",
        table=summary,
        texts=summary.texts[::-1][:_TEXTS_SHOWN],
        time=partial(time_element, request.language),
    )


async def recording(request: PageRequest, operator: str) -> Response:
    report = await request.services[ReportStore].find(request.raw.path_params["report_id"])
    if not (report and report.recording):
        raise HTTPException(404)
    headers = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
    return Response(report.recording, 200, headers, recordings.check(report.recording))


async def act(request: PageRequest, operator: str) -> Response:
    """Each button's value is a verb, and then its target unless that was typed."""
    verb, _, target = (await request.field("do")).partition(" ")
    if verb == "log-out":
        await request.services[OperatorAccess].end(request.raw.cookies[COOKIE])
        return _with_cookie(request, request.redirect("/"), "")
    target = target or await request.field("target")
    time = whole_number((await request.field("time")).strip()) or 0
    cause, do = Cause(operator, await request.field("reason")), request.services[Operator]
    table_id, _, cursor = target.partition(" ")
    actions: dict[str, Callable[[], Awaitable[None]]] = {
        "close": lambda: do.close_report(cause, target),
        "hide": lambda: do.hide(cause, table_id, cursor),
        "reset-name": lambda: do.reset_name(cause, target),
        "ban": lambda: do.ban(cause, target, time),
        "ban-widely": lambda: do.ban(cause, target, time, bounds.ADDRESS_BAN_HOURS),
        "ban-address": lambda: do.ban_address(cause, target, time),
        "unban": lambda: do.unban(cause, target),
        "delete": lambda: do.delete(cause, target),
        "notice": lambda: do.show_notice(cause, target, time),
        "notice-off": lambda: do.show_notice(cause, "", 1),
    }
    await forms.chosen(verb, actions)()
    return request.redirect(_HOME if verb == "delete" else request.raw.url.path, done=verb)


_LOGIN = login_path("{code}")
# The operator may share a network with someone whom they have banned.
ROUTES = despite_ban(
    get(_LOGIN, offer_login),
    post(_LOGIN, log_in, page=_LOGIN),
    get(_HOME, _for_operators(home)),
    post(_HOME, _for_operators(act), page=_HOME),
    get(_TABLE, _for_operators(table)),
    post(_TABLE, _for_operators(act), page=_TABLE),
    get("/admin/reports/{report_id}/recording", _for_operators(recording)),
)
