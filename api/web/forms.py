"""What the site's forms share: choices, and naming the visitor."""

import secrets
from collections.abc import Mapping
from typing import TypeVar

from api.attempts import Attempt
from api.i18n import N_
from api.players.guests import Caller, Player
from api.refusals import RefusalCode, Refused, ignoring
from api.text import clean_name
from api.web import requests
from api.web.page_request import PageRequest

T = TypeVar("T")
_CALL_SIGNS = (
    "Altair Andromeda Antares Aurora Callisto Capella Cassini Electra Europa Halley "
    "Kepler Lyra Mira Nova Orion Pulsar Quasar Rigel Sirius Titan Vega Zenith"
)


def chosen(typed: str, choices: Mapping[str, T]) -> T:
    if typed not in choices:
        raise Refused(RefusalCode.INVALID_INPUT, N_("That is not one of the choices."))
    return choices[typed]


async def known_player(request: PageRequest) -> Player | None:
    """The visitor under their latest name, which another device may just have changed."""
    with ignoring(RefusalCode.UNAUTHENTICATED):
        return await request.services.guests.current(request.caller)
    return None


def suggested_name(player: Player | None) -> str:
    return player.name if player else secrets.choice(_CALL_SIGNS.split())


async def introduce(request: PageRequest) -> None:
    """Make the visitor a guest if need be, under the name in the form if they typed one."""
    player, typed = await known_player(request), await request.field("name")
    if player is None:
        player = await new_guest(request, clean_name(typed.strip() or suggested_name(None)))
    if typed.strip() and await request.edited("name") and clean_name(typed) != player.name:
        await request.services.seats.rename(request.caller, typed)


async def new_guest(request: PageRequest, name: str) -> Player:
    """A browser that asks again before it has its token gets the same guest, and no second seat."""
    guests, caller = request.services.guests, request.caller

    async def create(attempt: Attempt) -> bytes:
        _, token = await guests.create(name, caller.address, attempt)
        return token.encode()

    if request.raw.cookies.get(requests.BROWSER_COOKIE):
        key = new_guest_key(request, caller.token)
        token = (await request.services.idempotency.once(key, caller.address, create)).decode()
    else:
        token = (await create(caller.attempt)).decode()
    player = Caller(await guests.identify(token), caller.address, token).signed_in()
    request.sign_in(player, token)
    return player


def new_guest_key(request: PageRequest, dead_token: str = "") -> bytes:
    return ascii(("guest", request.raw.cookies.get(requests.BROWSER_COOKIE), dead_token)).encode()
