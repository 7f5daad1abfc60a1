"""What the site's forms share: showing a refusal in place, and naming the visitor."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from api import metrics
from api.i18n import N_
from api.pages.visit import Visit, status_of
from api.refusals import RefusalCode, Refused
from api.tables.guests import Player
from api.tables.text import clean_name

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


async def rejection(visit: Visit, form: str, refused: Refused) -> Rejection:
    if refused.code is RefusalCode.UNAVAILABLE:
        raise refused  # Drawing the form again would wait for Redis a second time.
    metrics.REFUSALS.labels(refused.code).inc()
    posted = visit.request.method == "POST"
    fields = await visit.form() if posted else visit.request.query_params
    # A form can name a character set that yields lone surrogates, which no page can carry.
    typed = {
        name: value.encode(errors="replace").decode()
        for name, value in fields.items()
        if isinstance(value, str)
    }
    return Rejection(form, refused.text(visit.language), status_of(refused), typed)


def chosen(typed: str, choices: Mapping[str, T]) -> T:
    if typed not in choices:
        raise Refused(RefusalCode.INVALID_INPUT, N_("That is not one of the choices."))
    return choices[typed]


async def known_player(visit: Visit) -> Player | None:
    """The visitor under their latest name, which another device may just have changed."""
    try:
        return await visit.hall.guests.current(visit.caller)
    except Refused as refused:
        if refused.code is RefusalCode.UNAUTHENTICATED:
            return None
        raise


def suggested_name(player: Player | None) -> str:
    return player.name if player else secrets.choice(_CALL_SIGNS.split())


async def introduce(visit: Visit, typed: str) -> None:
    """Make the visitor a guest if need be, under the name they typed if they typed one."""
    player = await known_player(visit)
    name = clean_name(typed.strip() or suggested_name(player))
    if player is None:
        visit.sign_in(*await visit.hall.guests.create(name, visit.caller.address))
    elif name != player.name:
        await visit.hall.guests.rename(visit.caller, name)
