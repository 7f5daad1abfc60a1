"""The reader's language. English is the source; api/locale holds a catalogue for each area."""

from functools import cache, lru_cache
from gettext import NullTranslations
from importlib.resources import files
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

LANGUAGES = {"en": "English", "de": "Deutsch"}
DEFAULT_LANGUAGE = "en"


def N_(message: str) -> str:
    """Marks a message that is translated later, once its reader is known."""
    return message


@cache
def translations(language: str) -> NullTranslations:
    """Compiled from the .po files at first use, so there is no build step."""
    if language == DEFAULT_LANGUAGE:
        return NullTranslations()
    merged = Translations()
    for source in files("api").joinpath("locale", language).iterdir():
        if source.name.endswith(".po"):
            compiled = BytesIO()
            write_mo(compiled, read_po(BytesIO(source.read_bytes()), locale=language))
            compiled.seek(0)
            merged.merge(Translations(compiled))
    return merged


@lru_cache(maxsize=512)
def negotiate(accept_language: str | None, chosen: str | None = None) -> str:
    """The reader's own choice if we have it, else the best match for Accept-Language."""
    if chosen in LANGUAGES:
        return chosen
    best, best_weight = DEFAULT_LANGUAGE, 0.0
    for item in (accept_language or "").lower().split(","):
        tag, _, quality = item.replace(" ", "").partition(";q=")
        language = tag.partition("-")[0]
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        if language in LANGUAGES and weight > best_weight:
            best, best_weight = language, weight
    return best
