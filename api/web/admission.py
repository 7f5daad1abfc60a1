"""Middleware that makes each request and socket a job of its client."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api import bounds, fairness
from api.fairness.addresses import client_network
from api.fairness.job import Job, Resources
from api.fairness.scheduler import Client

# What an idle request or socket operation takes, as the benchmark's `memory` part measures it.
JOB_BYTES = 40_000
# Parsed JSON takes up to this many times the bytes of its text.
JSON_GROWTH = 25


class Admission:
    def __init__(self, app: ASGIApp, limited: bool) -> None:
        self._app = app
        self._resources = Resources(limited)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = dict(scope["headers"])
        address = client_network(scope["client"][0] if scope.get("client") else "")
        token = headers.get(b"authorization") or headers.get(b"cookie") or b""
        job = scope["job"] = Job(self._resources, Client(address, token[:500].decode("latin-1")))
        job.hold(JOB_BYTES + len(scope["query_string"]) * JSON_GROWTH + _body_bytes(headers))

        async def send_with_back_pressure(message: Message) -> None:
            if job.long and message["type"] == "http.response.body":
                job.end_computing()
                # The server accepts the empty last part only once the client has read the rest.
                await send({**message, "more_body": True})
                message = {**message, "body": b""}
            await send(message)

        reset = fairness.CURRENT.set(job)
        try:
            await job.yield_if_busy()
            await self._app(scope, receive, send_with_back_pressure)
        finally:
            fairness.CURRENT.reset(reset)
            await job.close()


def _body_bytes(headers: dict[bytes, bytes]) -> int:
    # The HTTP parser has checked the length's form.
    stated = int(headers.get(b"content-length", 0))
    length = bounds.BODY_BYTES if b"transfer-encoding" in headers else stated
    return min(length, bounds.BODY_BYTES)
