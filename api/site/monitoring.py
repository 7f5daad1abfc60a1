"""Routes for whoever runs the site."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from api import __version__, bounds
from api.refusals import Refused
from api.web.page_request import PageRequest
from api.web.requests import services_of
from api.web.routing import get, post


class Arrived(msgspec.Struct):
    """What the game tells `magblast doctor` of its request."""

    release: str
    public_url: str | None
    forwarded_for: str
    # Who connected, if the request shows any sign of a proxy.
    peer: str
    peer_is_trusted: bool


async def alive(request: Request) -> Response:
    return PlainTextResponse("ok\n")


async def ready(request: Request) -> Response:
    services = services_of(request)
    if services.watchers.closing:
        return PlainTextResponse("stopping\n", 503)
    try:
        await services.check_ready()
    except Refused:
        return PlainTextResponse("Redis is unavailable\n", 503)
    return PlainTextResponse("ok\n")


async def probe(request: PageRequest) -> Response:
    if not await request.services.is_probe(request.raw.path_params["code"]):
        raise HTTPException(404)
    # A reply before the whole body has come could make the proxy report a failure.
    await request.raw.body()
    peer, is_trusted = request.raw.scope.get("proxy", ("", False))
    forwarded = ", ".join(request.raw.headers.getlist("x-forwarded-for"))
    public_url = request.services.settings.public_url
    arrived = Arrived(__version__, public_url, forwarded, peer, is_trusted)
    return Response(msgspec.json.encode(arrived), media_type="application/json")


ROUTES = [
    Route("/healthz", alive),
    Route("/readyz", ready),
    get("/doctor/{code}", probe),
    post("/doctor/{code}", probe, file_bytes=bounds.RECORD_BYTES),
]
