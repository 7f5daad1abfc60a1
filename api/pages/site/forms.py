"""What the site's forms share: showing a refusal in place, and naming the visitor."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from api import metrics
from api.i18n import N_
from api.pages.request import PageRequest, status_of
from api.players.guests import Player
from api.refusals import RefusalCode, Refused
from api.text import clean_name

T = TypeVar("T")
_CALL_SIGNS = (
    "Altair Andromeda Antares Aurora Callisto Capella Cassini Electra Europa Halley "
    "Kepler Lyra Mira Nova Orion Pulsar Quasar Rigel Sirius Titan Vega Zenith"
)


@dataclass(frozen=True)
class Rejection:
    """A form that was refused, with what was typed into it. By default, none was."""

    form: str = ""
    reason: str = ""
    status: int = 200
    typed: Mapping[str, str] = field(default_factory=dict)

    def reason_for(self, form: str) -> str:
        return self.reason if form == self.form else ""


ACCEPTED = Rejection()


async def rejection(request: PageRequest, form: str, refused: Refused) -> Rejection:
    if refused.code is RefusalCode.UNAVAILABLE:
        raise refused  # Drawing the form again would wait for Redis a second time.
    metrics.REFUSALS.labels(refused.code).inc()
    posted = request.raw.method == "POST"
    fields = await request.form() if posted else request.raw.query_params
    # A form can name a character set that yields lone surrogates, which no page can carry.
    typed = {
        name: value.encode(errors="replace").decode()
        for name, value in fields.items()
        if isinstance(value, str)
    }
    return Rejection(form, refused.text(request.language), status_of(refused), typed)


def chosen(typed: str, choices: Mapping[str, T]) -> T:
    if typed not in choices:
        raise Refused(RefusalCode.INVALID_INPUT, N_("That is not one of the choices."))
    return choices[typed]


async def known_player(request: PageRequest) -> Player | None:
    """The visitor under their latest name, which another device may just have changed."""
    try:
        return await request.services.guests.current(request.caller)
    except Refused as refused:
        if refused.code is RefusalCode.UNAUTHENTICATED:
            return None
        raise


def suggested_name(player: Player | None) -> str:
    return player.name if player else secrets.choice(_CALL_SIGNS.split())


async def introduce(request: PageRequest, typed: str) -> None:
    """Make the visitor a guest if need be, under the name they typed if they typed one."""
    player = await known_player(request)
    name = clean_name(typed.strip() or suggested_name(player))
    if player is None:
        request.sign_in(*await request.services.guests.create(name, request.caller.address))
    elif name != player.name:
        await request.services.guests.rename(request.caller, name)
