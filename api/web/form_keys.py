"""The idempotency key that every form carries, and the reply that a repeat of it gets."""

import hashlib
import secrets
from collections.abc import Awaitable, Callable

import msgspec
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import Response

from api.attempts import Attempt
from api.i18n import N_
from api.players.guests import Caller, signed_out
from api.refusals import RefusalCode, Refused
from api.web import requests

FIELD = "form_key"


class _Reply(msgspec.Struct, array_like=True):
    status: int
    headers: list[tuple[str, str]]
    # The token cookie that the first request came with.
    token: str


@pass_context
def form_key(context: Context) -> Markup:
    """The hidden field: the player for whom the page was drawn, a dot, and a random part."""
    player = context.get("player")
    return Markup('<input type="hidden" name="{}" value="{}.{}" autocomplete="off">').format(
        FIELD, player.id if player else "", secrets.token_urlsafe(9)
    )


def check_player(key: str, caller: Caller) -> None:
    """An old tab must not act for whoever has signed in since it was drawn."""
    drawn_for, dot, _ = key.partition(".")
    if dot and drawn_for and drawn_for != caller.id:
        if caller.was_signed_out:
            raise signed_out()
        raise Refused(
            RefusalCode.UNAUTHENTICATED,
            N_("Nothing was done: this browser is no longer the player who opened that page."),
        )


async def respond_once(
    raw: Request, form: FormData, address: str, respond: Callable[[Attempt], Awaitable[Response]]
) -> Response:
    """A repeat, which has the same browser, path and fields, gets the first reply's headers."""
    token = raw.cookies.get(requests.TOKEN_COOKIE, "")
    fields = [(name, await _content_of(value)) for name, value in form.multi_items()]
    browser = raw.cookies.get(requests.BROWSER_COOKIE) or requests.token_of(raw, trust_cookie=True)
    first: Response | None = None

    async def action(attempt: Attempt) -> bytes:
        nonlocal first
        first = await respond(attempt)
        headers = [pair for pair in first.headers.items() if not pair[0].startswith("content-")]
        status = 204 if first.status_code == 200 else first.status_code
        return msgspec.msgpack.encode(_Reply(status, headers, token))

    key = ascii((browser, raw.url.path, "hx-request" in raw.headers, fields)).encode()
    kept = await requests.services_of(raw).idempotency.once(key, address, action)
    if first is not None:
        return first
    reply = msgspec.msgpack.decode(kept, type=_Reply)
    response = Response(status_code=reply.status)
    for name, value in reply.headers:
        # A browser that has changed player since must not be changed back.
        if reply.token == token or not value.startswith(f"{requests.TOKEN_COOKIE}="):
            response.headers.append(name, value)
    return response


async def _content_of(value: str | UploadFile) -> str:
    """Going back and choosing another file is no repeat."""
    if isinstance(value, str):
        return value
    digest = hashlib.sha256(await value.read()).hexdigest()
    await value.seek(0)
    return digest
