"""What `magblast doctor` finds out about notifications."""

import re
from collections.abc import AsyncIterator

from api.features import Finding, Verdict
from api.notifications import keys
from api.notifications.model import allowed_origin, read_subscription
from api.notifications.service import Notifier
from api.refusals import RefusalCode, Refused, ignoring
from api.services import Services
from api.storage.scanning import scan

_PLAYERS_SAMPLED = 200
_PLACEHOLDER = re.compile(r"[@/.](example\.(com|net|org)|example|invalid|local|localhost|test)$")


async def check(services: Services) -> AsyncIterator[Finding]:
    """It contacts only the push services that devices have subscribed to, and sends no message."""
    contact, notifier = services.settings.push_contact, services[Notifier]
    if contact is None:
        text = "Notifications are off. To turn them on, set MAGBLAST_PUSH_CONTACT."
        yield Finding(Verdict.NOTE, text)
        return
    from api.notifications.delivery import PushClient

    if _PLACEHOLDER.search(contact):
        text = "Set MAGBLAST_PUSH_CONTACT to an address that reaches you. Push services may refuse"
        yield Finding(Verdict.FIX, f"{text} {contact}.")
    try:
        await notifier.public_key()
    except Refused as refused:
        if refused.code is not RefusalCode.UNREADABLE:
            raise
        text = f"The key for notifications is damaged. Restore {keys.PUSH_KEY} or delete it."
        yield Finding(Verdict.FIX, text)
    origins, client = await _origins_in_use(services, notifier), PushClient()
    for origin in sorted(origins):
        if await client.reaches(origin):
            yield Finding(Verdict.OK, f"The push service {origin} answers.")
        else:
            text = f"The push service {origin} does not answer. Let this machine connect to it."
            yield Finding(Verdict.FIX, text)
    await client.close()
    if not origins:
        yield Finding(Verdict.NOTE, "No device has notifications on, so none has been tried.")


async def _origins_in_use(services: Services, notifier: Notifier) -> set[str]:
    origins, sampled = set(), 0
    async for player in scan(services.connection, keys.player_push("*")):
        for data in await notifier.store.stored(player):
            with ignoring(RefusalCode.UNREADABLE):
                endpoint = read_subscription(data).endpoint
                origins.add(allowed_origin(endpoint, services.settings.push_origins))
        if (sampled := sampled + 1) == _PLAYERS_SAMPLED:
            break
    return {origin for origin in origins if origin}
