"""A finished game, step by step and in figures. It is rebuilt from its events, not its rules."""

from typing import NamedTuple

from cachetools import LRUCache
from starlette.responses import Response

from api.i18n import N_
from api.pages.rendering import render
from api.pages.site.chart import chart_of
from api.pages.visit import Visit, get
from api.records.export import export_record
from api.refusals import RefusalCode, Refused
from api.tables.lobby import not_finished
from api.tables.record import Status
from api.tables.sight import Sight
from api.tables.text import whole_number
from api.words.narrator import Narrator, is_minor
from engine.events import BlastFired, Event, ShipHit, SquadronLaunched
from engine.replay import Replay, steps
from engine.summary import summarise

# The first step is the whole setup, of which only the outcome is told.
_OPENING_LINES = 2
_ATTACKS = (BlastFired, SquadronLaunched, ShipHit)


class _Film(NamedTuple):
    events: list[Event]
    # How many events have happened at each step.
    stops: list[int]


# Scrubbing asks for the same game many times a second, and a finished game never changes.
_films: LRUCache[str, _Film] = LRUCache(32)


async def _finished(visit: Visit) -> tuple[Sight, _Film]:
    sight = await visit.hall.look(visit.caller, visit.table_id)
    if sight.status is not Status.FINISHED:
        raise not_finished()
    if (film := _films.get(sight.id)) is None:
        events = [event for event in await sight.full_log() or () if isinstance(event, Event)]
        film = _films[sight.id] = _Film(events, steps(events))
    return sight, film


def _moment(visit: Visit, sight: Sight, film: _Film) -> dict[str, object]:
    step, last = whole_number(visit.request.query_params.get("step", "1")), len(film.stops)
    if not step or step > last:
        raise Refused(RefusalCode.NOT_FOUND, N_("This replay has steps 1 to %(last)s."), last=last)
    start, stop = [0, *film.stops][step - 1 : step + 1]
    replay = Replay(sight.options.rules)
    for event in film.events[:stop]:
        replay.apply(event)
    narrator = Narrator(visit.language, sight.names, sight.command_ships)
    news = film.events[start:stop]
    told = [event for event in news if not is_minor(event)] or news[-1:]
    return {
        "sight": sight,
        "step": step,
        "last": last,
        "view": replay.view(),
        "hands": replay.hands,
        "aimed_at": {event.target_seat for event in news if isinstance(event, _ATTACKS)},
        "noises": {e.seat: e.noise for e in news if isinstance(e, BlastFired) and e.noise},
        "lines": [narrator.event(event) for event in (told if start else told[-_OPENING_LINES:])],
    }


async def replay_page(visit: Visit) -> Response:
    sight, film = await _finished(visit)
    moment = _moment(visit, sight, film)
    if visit.from_htmx:
        return visit.html(render("site/replay/moment.html", visit.language, **moment))
    summary = summarise(film.events)
    return visit.page("site/replay.html", 200, summary=summary, chart=chart_of(summary), **moment)


async def download_record(visit: Visit) -> Response:
    sight, film = await _finished(visit)
    headers = {
        "content-disposition": f'attachment; filename="magblast-{sight.id}.json"',
        "x-content-type-options": "nosniff",
    }
    return Response(
        export_record(sight, film.events), headers=headers, media_type="application/json"
    )


ROUTES = [
    get("/tables/{table_id}/replay", replay_page),
    get("/tables/{table_id}/record.json", download_record),
]
