"""A pool of processes for bots that search, so that other tables never wait for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from api.tables.worker import capacity
from api.tables.worker.autoplay import BotChoice, BotInput, ask, ask_or_fall_back, fall_back

# Leaves a tenth of the promised second for getting to the pool and back.
THINK_SECONDS = 0.9
GIVE_UP_SECONDS = 3.0
MOST_PROCESSES = 8
PROCESS_BYTES = 70 * 2**20
# For this process with its cached tables, and for a review's.
RESERVED_BYTES = 350 * 2**20


def pool_size() -> int:
    """Leaves a core for this process."""
    fit = (capacity.memory_bytes() - RESERVED_BYTES) // PROCESS_BYTES
    return max(1, min(MOST_PROCESSES, capacity.cores() - 1, fit))


class BotPool:
    def __init__(self) -> None:
        self._size = pool_size()
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def think(
        self, question: BotInput, table_id: str, backlog: int = 0, most: float = THINK_SECONDS
    ) -> BotChoice:
        """`backlog` counts the tables that the caller has yet to ask about."""
        self._pool = self._pool or ProcessPoolExecutor(
            self._size, multiprocessing.get_context("spawn"), _init_process
        )
        # Each further round of queued questions halves it, so a queue adds up to little.
        seconds = most / 2 ** min(30, (self._waiting + backlog) // self._size)
        self._waiting += 1
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                return await asyncio.wrap_future(self._pool.submit(ask, question, seconds))
        except (BrokenProcessPool, TimeoutError) as error:
            if isinstance(error, BrokenProcessPool):
                self.close()
        except Exception:
            return fall_back(question, table_id)
        finally:
            self._waiting -= 1
        # The pool failed and not the bot, which can still answer without thinking.
        return ask_or_fall_back(question, table_id)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _init_process() -> None:
    os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
