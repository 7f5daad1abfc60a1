"""What players type: names, noises, chat and numbers."""

import re
import unicodedata

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused

# Format characters that real words and emoji need: joiners, the Mongolian vowel separator, tags.
_NEEDED = re.compile("[\u200c\u200d\u180e\U000e0020-\U000e007f]")
# Letters and symbols that draw nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


def whole_number(typed: str) -> int | None:
    """Stricter than `int`, which takes signs and other scripts, and fails on long input."""
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 16 else None


def clean_name(typed: str) -> str:
    name = _clean(typed, bounds.NAME_LENGTH)
    if not _visible(name):
        raise Refused(RefusalCode.INVALID_INPUT, N_("Please enter a name."))
    return name


def clean_noise(typed: str | None) -> str | None:
    """None if it is blank, which the rules count as no noise."""
    return _clean(typed or "", bounds.NOISE_LENGTH) or None


def clean_message(typed: str) -> str:
    message = _clean(typed, bounds.CHAT_LENGTH)
    if not _visible(message):
        raise Refused(RefusalCode.INVALID_INPUT, N_("Please enter a message."))
    return message


def distinct(name: str, taken: list[str]) -> str:
    """The name, numbered if someone at the table has one that looks the same."""
    looks = {_looks(other) for other in taken}
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2))
    return next(option for option in (name, *numbered) if _looks(option) not in looks)


def _clean(typed: str, longest: int) -> str:
    text = unicodedata.normalize("NFC", typed.strip()[: 8 * longest])
    for character in text:
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Zl", "Zp") and not _NEEDED.match(character):
            raise Refused(
                RefusalCode.INVALID_INPUT,
                N_("The invisible character %(character)s is not allowed."),
                character=f"U+{ord(character):04X}",
            )
    text = " ".join(text.split())
    if len(text) > longest or len(typed.strip()) > 8 * longest:
        raise Refused(
            RefusalCode.INVALID_INPUT,
            N_("That is too long: the limit is %(longest)s characters."),
            longest=longest,
        )
    return text


def _visible(text: str) -> str:
    return "".join(c for c in text if unicodedata.category(c)[0] in "LNPS" and c not in _FILLERS)


def _looks(name: str) -> str:
    return _visible(unicodedata.normalize("NFKC", name).casefold())
