"""The reader's language. English is the source, and each file in api/locale adds another."""

import logging
from collections.abc import Iterable
from functools import cache, lru_cache
from gettext import NullTranslations
from pathlib import Path

from babel import Locale
from babel.lists import format_list

from api.i18n.po_file import Language, UnreadableFile, compiled, language_of

FOLDER = Path(__file__).parents[1] / "locale"
DEFAULT_LANGUAGE = "en"
_log = logging.getLogger(__name__)


def languages_in(folder: Path) -> dict[str, Language]:
    """By their tags, such as `pt-BR`. Only the headers are read."""
    found = {DEFAULT_LANGUAGE: Language(DEFAULT_LANGUAGE, "English", "", None)}
    for path in sorted(folder.glob("*.po")):
        try:
            language = language_of(path)
        except UnreadableFile as error:
            _log.warning("%s is not offered: %s", path.name, error)
        else:
            found.setdefault(language.tag, language)
    return found


LANGUAGES = languages_in(FOLDER)


def N_(message: str) -> str:
    """Marks a message that is translated later, once its reader is known."""
    return message


@cache
def translations(language: str) -> NullTranslations:
    """Compiled at first use, so there is no build step. What is missing or broken is English."""
    # A device's stored language may be one whose file has since been taken away.
    path = LANGUAGES[language].path if language in LANGUAGES else None
    if path is not None:
        try:
            return compiled(path)
        except UnreadableFile as error:
            _log.warning("%s shows in English: %s", path.name, error)
    return NullTranslations()


@cache
def locale_of(language: str) -> Locale:
    """For Babel's numbers, dates and lists."""
    return Locale.parse(language, sep="-")


def series(items: Iterable[str], language: str) -> str:
    """As in "Ann, Bob, and Cleo"."""
    return format_list(list(items), locale=locale_of(language))


def best_match(wanted: str, tags: Iterable[str]) -> str | None:
    """`fr-CA` finds `fr-CA`, or else `fr`, or else another French."""
    wanted = wanted.lower().replace("_", "-")
    base = wanted.partition("-")[0]
    kin = sorted((tag for tag in tags if tag.partition("-")[0] == base), key=len)
    within = [tag for tag in kin if f"{wanted}-".startswith(f"{tag.lower()}-")]
    return within[-1] if within else next(iter(kin), None)


@lru_cache(maxsize=512)
def negotiate(accept_language: str | None, chosen: str | None = None) -> str:
    """The reader's own choice if we have it, else the best match for Accept-Language."""
    if chosen in LANGUAGES:
        return chosen
    best, best_weight = DEFAULT_LANGUAGE, 0.0
    for item in (accept_language or "").lower().split(","):
        tag, _, quality = item.replace(" ", "").partition(";q=")
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        if weight > best_weight and (language := best_match(tag, LANGUAGES)):
            best, best_weight = language, weight
    return best
