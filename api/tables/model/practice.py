"""A practice table's deal is chosen, so it is for one person, and its result counts nowhere."""

import hashlib

from api.i18n import N_
from api.refusals import RefusalCode, Refused

SEED_LENGTH = 100


def seed_from(text: str) -> str:
    """Any text as a seed that is short and safe to show. Such a seed gives itself."""
    if len(text) <= SEED_LENGTH and text.isascii() and text.isprintable():
        return text
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def not_for_others() -> Refused:
    return Refused(RefusalCode.INVALID_INPUT, N_("A practice table is for one player and bots."))
