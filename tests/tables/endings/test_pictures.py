"""Making pictures is bounded, and a failure is a clear refusal."""

import asyncio
import sys
import threading

import pytest

from api.refusals import RefusalCode, Refused
from api.storage.rate_limits import RateLimiter
from api.tables.endings import picture

NO_LIMITS = RateLimiter(None, enabled=False)


async def test_one_is_made_at_a_time_off_the_loop_and_a_long_queue_is_refused(monkeypatch):
    go, begun = threading.Event(), []

    def rasterise(drawing):
        begun.append(drawing)
        assert go.wait(30)
        return drawing.encode()

    monkeypatch.setattr(picture, "_rasterise", rasterise)
    png_of = picture._Pictures().png
    drawings = [str(number // 2) for number in range(picture._MOST_WAITING)]
    waiting = asyncio.gather(*(png_of(each, NO_LIMITS, "") for each in drawings))
    await asyncio.sleep(0.2)
    with pytest.raises(Refused) as refused:
        await png_of("one too many", NO_LIMITS, "")
    assert refused.value.code is RefusalCode.RATE_LIMITED and len(begun) <= 1
    go.set()
    assert await waiting == [each.encode() for each in drawings]
    assert begun == drawings[::2]


async def test_a_renderer_that_fails_is_tried_again_next_time(monkeypatch):
    png_of, drawing = picture._Pictures().png, '<svg xmlns="http://www.w3.org/2000/svg"/>'
    with monkeypatch.context() as patch, pytest.raises(Refused) as refused:
        patch.setattr(sys, "executable", "false")
        await png_of(drawing, NO_LIMITS, "")
    assert refused.value.code is RefusalCode.UNAVAILABLE
    assert (await png_of(drawing, NO_LIMITS, ""))[1:4] == b"PNG"
