"""A finished game, step by step and in figures. It is rebuilt from its events, not its rules."""

from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from api import throttle
from api.i18n import N_
from api.records.finished import Film, FinishedGame, finished_game, finished_table
from api.records.moments import moment_of
from api.records.service import Records
from api.records.verdicts import verdict_on
from api.refusals import RefusalCode, Refused
from api.tables.model.stand_ins import rounds_played, seats_held
from api.tables.play.pages.regions import macros
from api.tables.views.table import TableView
from api.text import whole_number
from api.web.chart import chart_of
from api.web.page_request import PageRequest
from api.web.routing import get
from engine.events import Event
from engine.summary import summarise
from engine.view import View


class Position(NamedTuple):
    """What another feature shows in place of a step. It may lie between two steps."""

    key: str
    step: int
    # How many events have happened.
    events: int
    heading: str
    caption: str
    # CSS classes, as `ships`, `cards` and `zones`.
    marks: object


def _heard(finished: FinishedGame, events: list[Event]) -> list[Event]:
    return finished.filter_text.all(events) if isinstance(finished, TableView) else events


def _moment(
    request: PageRequest, finished: FinishedGame, film: Film, instead: Position | None
) -> dict[str, Any]:
    step, last = whole_number(request.raw.query_params.get("step", "1")), len(film.stops)
    if not step or step > last:
        raise Refused(RefusalCode.NOT_FOUND, N_("This replay has steps 1 to %(last)s."), last=last)
    start, stop = [0, *film.stops][step - 1 : step + 1]
    if instead:
        step, start, stop = instead.step, instead.events, instead.events
    held = {seat for index in range(start, stop) for seat in seats_held(film.stand_ins, index)}
    earlier, news = film.events[:start], _heard(finished, film.events[start:stop])
    moment = moment_of(finished, earlier, news, held, request.language)
    context = {"finished": finished, "step": step, "last": last, "instead": instead}
    return context | moment._asdict()


def _fleet_sheet(request: PageRequest, finished: FinishedGame, view: View) -> Response:
    found = view.find(whole_number(request.raw.query_params["ship"]))
    if found is None:
        raise HTTPException(404)
    fleet, ship = found
    return request.html(
        macros("tables/play/sheets", request.language).fleet(fleet, finished.names, ship.id)
    )


async def replay_page(request: PageRequest) -> Response:
    finished, film = await finished_game(request)
    instead = (await request.context_for("moment", finished, film)).get("instead")
    moment = await throttle.in_thread(lambda: _moment(request, finished, film, instead))
    if request.from_htmx and "ship" in request.raw.query_params:
        return _fleet_sheet(request, finished, moment["view"])
    if request.from_htmx:
        return request.fragment("records/moment.html", **moment)
    await throttle.begin_long_work()
    summary = await throttle.in_thread(lambda: summarise(_heard(finished, film.events)))
    verdict = None
    if isinstance(finished, TableView):
        moment["table_view"] = finished
        verdict = None if finished.practice else await verdict_on(finished, film.log)
    moment["stand_in_rounds"] = await throttle.in_thread(
        lambda: [rounds_played(film.stand_ins, film.events, seat.seat) for seat in summary.seats]
    )
    moment |= await request.context_for("replay", finished, film)
    moment["record_key"] = await request.services[Records].public_key()
    return request.page(
        "records/replay.html",
        200,
        summary=summary,
        chart=chart_of(summary),
        verdict=verdict,
        **moment,
    )


async def download_record(request: PageRequest) -> Response:
    table_view, film = await finished_table(request)
    await throttle.begin_long_work()
    record = await request.services[Records].export(table_view, film.log)
    return request.download(f"magblast-{table_view.id}.json", "application/json", record)


ROUTES = [
    get("/tables/{table_id}/replay", replay_page),
    get("/records/{upload_id}", replay_page),
    get("/tables/{table_id}/record.json", download_record),
]
