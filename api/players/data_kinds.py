"""What is stored about every player and visitor, whatever they do."""

from collections.abc import Iterator

from api.i18n import N_
from api.players.guests import Caller
from api.players.stored_data import DataKind, Lifetime
from api.settings import Settings
from api.storage import idempotency, keys
from api.storage.rate_limits import Rate


async def _profile(caller: Caller) -> dict[str, str]:
    player = caller.signed_in()
    return {"id": player.id, "name": player.name}


def data_kinds(settings: Settings) -> Iterator[DataKind]:
    yield DataKind(
        name="profile",
        description=N_(
            "Your profile: your name, a random id and the list of your tables. Of your devices’ "
            "tokens and your private links, only hashes are stored."
        ),
        lifetime=Lifetime(N_("%(time)s after your last visit."), time=settings.guest_seconds),
        key_names="player token transfer player-tokens player-transfer player-scenarios "
        "player-forgetting seat-requests",
        player_keys=[keys.player_tables, keys.player_words],
        export=_profile,
    )
    yield DataKind(
        name="limits",
        description=N_(
            "Counts of recent requests, under your network address or your id, for the limits "
            "that keep the site usable. Nothing links the two."
        ),
        lifetime=Lifetime(N_("%(time)s at most."), time=max(rate.value[1] for rate in Rate)),
        key_names="rate",
        backed_up=False,
    )
    yield DataKind(
        name="replies",
        description=N_(
            "The encrypted reply to each form or request with a key, so that it counts once if "
            "it is sent twice."
        ),
        lifetime=Lifetime(N_("%(time)s at most."), time=idempotency.KEPT_SECONDS),
        key_names="idempotency probe",
        backed_up=False,
    )
