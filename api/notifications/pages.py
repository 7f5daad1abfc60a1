"""Turning notifications on and off, and the service worker that shows them."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from api.notifications.service import Notifier
from api.refusals import RefusalCode, ignoring
from api.web import assets
from api.web.page_request import PageRequest
from api.web.routing import get, post


async def service_worker(request: Request) -> Response:
    """Its address must never change, and must be at the root for it to reach every page."""
    script = assets.content("notifications/service-worker.js")
    return Response(script, headers={"cache-control": "no-cache"}, media_type="text/javascript")


async def profile_context(request: PageRequest) -> dict[str, object]:
    """With a damaged key the profile still opens, and offers no notifications."""
    notifier, key = request.services[Notifier], None
    with ignoring(RefusalCode.UNREADABLE):
        key = await notifier.public_key()
    return {"push_key": key, "subscribed": await notifier.is_subscribed(request.caller)}


async def subscribe(request: PageRequest) -> Response:
    fields = [await request.field(name) for name in ("endpoint", "p256dh", "auth")]
    await request.services[Notifier].subscribe(request.caller, *fields)
    return request.redirect("/me", done="notifications-on")


async def wanted(request: PageRequest) -> Response:
    """For the service worker, which renews a subscription that no longer works."""
    found = await request.services[Notifier].wanted(request.caller)
    return JSONResponse(found, headers={"cache-control": "no-store"})


async def renew(request: PageRequest) -> Response:
    if await request.services[Notifier].wanted(request.caller):
        await subscribe(request)
    return Response(status_code=204)


async def unsubscribe(request: PageRequest) -> Response:
    await request.services[Notifier].unsubscribe(request.caller)
    return request.redirect("/me", done="notifications-off")


ROUTES = [
    Route("/service-worker.js", service_worker),
    get("/me/notifications/subscription", wanted),
    post("/me/notifications/renew", renew),
    post("/me/notifications/on", subscribe, page="/me", slot="notifications"),
    post("/me/notifications/off", unsubscribe, page="/me", slot="notifications"),
]
