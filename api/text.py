"""What players type: names, noises, chat and numbers."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain, count

from confusable_homoglyphs.confusables import confusables_data

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused

# What word processors and chat apps leave in copied text: soft hyphens, zero-width spaces, byte
# order marks, and direction controls, which could also reorder the words around the text.
_LITTER = re.compile("[\u00ad\u200b\u202a-\u202d\u2060-\u206f\ufeff\ufff9-\ufffb]")
# These decide where punctuation and numbers stand, but only beside right-to-left letters.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f]")
# Dropping this override would turn its text around.
_RIGHT_TO_LEFT_OVERRIDE = "\u202e"
# Letters, symbols and variation selectors that draw nothing.
_FILLERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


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
    noise = _clean(typed or "", bounds.NOISE_LENGTH)
    return noise if _visible(noise) else None


def clean_message(typed: str) -> str:
    message = _clean(typed, bounds.CHAT_LENGTH)
    if not _visible(message):
        raise Refused(RefusalCode.INVALID_INPUT, N_("Please enter a message."))
    return message


def displayable(text: str, longest: int) -> str:
    """For text from a file or a bot, whose writer cannot be asked to mend it."""
    cut = text if len(text) <= longest else f"{text[: longest - 1]}…"
    kept = "".join("\ufffd" if _is_forbidden(c) else c for c in " ".join(cut.split()))
    # Normalising can make text up to three times as long.
    cleaned = _clean(kept, 3 * longest)[:longest]
    return cleaned if _visible(cleaned) else "\ufffd"


def distinct(name: str, taken: list[str]) -> str:
    """The name, numbered if someone at the table has one that looks the same."""
    looks = {look for other in taken for look in _looks(other)}
    numbered = (f"{name} ({number})" for number in count(2))
    return next(option for option in chain([name], numbered) if looks.isdisjoint(_looks(option)))


def _clean(typed: str, longest: int) -> str:
    text = " ".join(_LITTER.sub("", typed[: 8 * longest]).split())
    if not any(unicodedata.bidirectional(c) in ("R", "AL") for c in text if c.isalpha()):
        text = " ".join(_DIRECTION_MARKS.sub("", text).split())
    for character in text:
        if _is_forbidden(character):
            raise Refused(
                RefusalCode.INVALID_INPUT,
                N_("The invisible character %(character)s is not allowed."),
                character=f"U+{ord(character):04X}",
            )
    text = unicodedata.normalize("NFC", text)
    if len(text) > longest or typed[8 * longest :].strip():
        raise Refused(
            RefusalCode.INVALID_INPUT,
            N_("That is too long: the limit is %(longest)s characters."),
            longest=longest,
        )
    return text


def _is_forbidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cs") or character == _RIGHT_TO_LEFT_OVERRIDE


def _drawn(text: str) -> str:
    return "".join(c for c in _FILLERS.sub("", text) if unicodedata.category(c) not in ("Cf", "Zs"))


def _visible(text: str) -> bool:
    """A character that is newer than Python's Unicode tables counts as visible."""
    return any(not unicodedata.category(c).startswith("M") for c in _drawn(text))


@lru_cache(maxsize=1024)
def _looks(name: str) -> tuple[tuple[str, str], ...]:
    """Two skeletons, since I looks like l and reads as i, but "Ian" is not "Lan"."""
    plain = _drawn(unicodedata.normalize("NFKC", name))
    return ("as typed", _skeleton(plain)), ("in any case", _skeleton(plain.casefold()))


def _skeleton(text: str) -> str:
    """As Unicode's UTS #39 defines it: texts that look alike have the same."""
    prototypes = map(_prototype, unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", "".join(prototypes))


def _prototype(character: str) -> str:
    """The data links each prototype with all its look-alikes, and each of those with it alone."""
    linked = [character, *(other["c"] for other in confusables_data.get(character, ()))]
    return _drawn(max(linked, key=lambda each: (len(confusables_data.get(each, ())), each)))
