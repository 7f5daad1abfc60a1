"""Works through the queue of reviews, one at a time, in a process of the lowest priority.

It shares no queue and no pool with live games, so their bots and clocks never wait for it.
"""

import asyncio
import contextlib
import logging
import sys
from asyncio.subprocess import PIPE

from api.refusals import RefusalCode, Refused
from api.reviews import analysis
from api.reviews.assignments import assignment_of
from api.reviews.keys import REVIEWS_CHANNEL
from api.reviews.store import ReviewJob, ReviewStore
from api.services import Services
from api.storage.formats import encode
from api.storage.pubsub import wait_at_most

log = logging.getLogger(__name__)

# After it, another worker takes the review.
LEASE_MS = 10_000
RENEW_SECONDS = 0.4
# New reviews are announced. This finds those whose worker has died.
SWEEP_SECONDS = 5
MOST_TRIES = 3
GIVE_UP_SECONDS = 300


class Reviewer:
    def __init__(self, store: ReviewStore, services: Services) -> None:
        self._store = store
        self._services = services
        self._per_cent = 0

    async def run(self) -> None:
        announced = asyncio.Event()
        with self._services.pubsub.listening(REVIEWS_CHANNEL, lambda message: announced.set()):
            while True:
                announced.clear()
                if not await self._take_one():
                    await wait_at_most(SWEEP_SECONDS, announced)

    async def _take_one(self) -> bool:
        """Whether to go on at once. After a failure the review stays queued, and is tried again."""
        try:
            if leased := await self._store.lease(LEASE_MS):
                await self._review(*leased)
                return True
        except Exception as error:
            if not (isinstance(error, Refused) and error.code is RefusalCode.UNAVAILABLE):
                log.exception("a review failed")
        return False

    async def _review(self, job: ReviewJob, tries: int) -> None:
        if tries > MOST_TRIES:
            await self._store.keep(job, b"")
        else:
            self._per_cent = 0
            renewing = asyncio.create_task(self._renew(job))
            try:
                if assignment := await assignment_of(job, self._services):
                    await self._store.keep(job, await self._analyse(assignment))
            finally:
                renewing.cancel()
        await self._store.dequeue(job)

    async def _renew(self, job: ReviewJob) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            with contextlib.suppress(Refused):
                await self._store.renew(job, LEASE_MS, self._per_cent)

    async def _analyse(self, assignment: analysis.Assignment) -> bytes:
        # -P keeps the working folder off the path.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", analysis.__name__, stdin=PIPE, stdout=PIPE
        )
        assert process.stdin and process.stdout
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                process.stdin.write(encode(assignment))
                process.stdin.close()
                while (line := (await process.stdout.readline()).strip()).isdigit():
                    self._per_cent = int(line)
                if await process.wait():
                    raise ChildProcessError(f"the analysis ended with {process.returncode}")
                return line
        finally:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
