"""Gathering what a review is worked out from."""

import asyncio
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from api import bounds
from api.records.export import record_of
from api.records.store import UploadStore
from api.records.uploads import unpack_upload
from api.refusals import RefusalCode, ignoring
from api.reviews.analysis import Assignment
from api.reviews.service import subject_of
from api.reviews.store import ReviewJob
from api.services import Services
from api.tables.model.events import LogEvent, TimeRanOut
from api.tables.model.stand_ins import StandIn
from api.tables.storage.repository import TableRepository
from api.tables.views.table import table_view_of
from engine.events import Event
from engine.moves import PASS


async def assignment_of(job: ReviewJob, services: Services) -> Assignment | None:
    """None if its game has gone."""
    if job.subject.ended_at is not None:
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.NOT_FINISHED):
            return await _of_table(job, services.repository)
    elif packed := await services[UploadStore].read(job.subject.id):
        return Assignment(await asyncio.to_thread(unpack_upload, packed), job.seat)
    return None


async def _of_table(job: ReviewJob, repository: TableRepository) -> Assignment | None:
    table_view = table_view_of(repository, await repository.load(job.subject.id), None)
    if subject_of(table_view) != job.subject:
        return None
    log = await table_view.full_log()
    record = await asyncio.to_thread(record_of, table_view, log)
    if job.seat is None:
        return Assignment(record)
    unlisted = await asyncio.to_thread(_unlisted_stand_ins, log, job.seat)
    record = replace(record, stand_ins=(*(record.stand_ins or ()), *unlisted))
    receipts = await repository.log.receipts(table_view.id)
    return Assignment(record, job.seat, _passes(receipts, job.seat))


def _unlisted_stand_ins(log: Sequence[LogEvent], seat: int) -> list[StandIn]:
    """A record lacks the bot that only ends a turn, and the one that finishes an overlong game."""
    found, count = [], 0
    for index, event in enumerate(log):
        if index == bounds.MAX_EVENTS_PER_TABLE:
            found.append(StandIn(seat, count, len(log)))
        if isinstance(event, TimeRanOut) and event.seat == seat:
            found.append(StandIn(seat, count, count))
        count += isinstance(event, Event)
    return found


def _passes(receipts: Mapping[str, str], seat: int) -> frozenset[int]:
    """Only a player's own request has a receipt, under the key of the decision that it answers."""
    return frozenset(
        int(key.rpartition("-")[2])
        for key, answer in receipts.items()
        if answer == PASS.key and key.startswith(f"{seat}-")
    )
