"""A table's options in words, for the lobby's form, the log and the rules."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from babel.units import format_unit

from api.i18n import locale_of
from api.tables.model.options import DAY, HOUR, MINUTE, OPTIONS, Duration, Options, Tempo
from api.tables.narration.voice import Voice
from engine.options import Option


class Offer(NamedTuple):
    value: str
    label: str
    explanation: str
    chosen: bool
    # These two are for a format.
    length: str = ""
    suggested: bool = False


class Setting(NamedTuple):
    """`name` is the field of `Options`, and of the form."""

    name: str
    label: str
    choices: list[Offer]

    @property
    def current(self) -> Offer:
        return next(choice for choice in self.choices if choice.chosen)


def settings_of(options: Options, language: str) -> list[Setting]:
    """Every option, in the order of the form, which begins with the variants."""
    voice = Voice(language)
    answers = replace(OPTIONS["response_seconds"], usual=options.usual_response)  # type: ignore[call-arg]
    declared = OPTIONS | {"response_seconds": answers}
    return [
        Setting(name, voice.gettext(option.label), _offers(option, getattr(options, name), voice))
        for name, option in sorted(declared.items(), key=lambda item: not item[1].variant)
    ]


def tempo_of(options: Options, language: str) -> Setting:
    """The three tempos, and the table's own clocks if they are none of these."""
    _, chosen = Voice(language).gettext, options.tempo
    offers = [Offer(each, _(each.label), _(each.explanation), each is chosen) for each in Tempo]
    if chosen is None:
        phase, answer = (
            duration(seconds, language) if seconds else _("No limit")
            for seconds in (options.phase_limit(), options.response_limit())
        )
        clocks = _("A phase: %(phase)s. An answer: %(answer)s.", phase=phase, answer=answer)
        offers.append(Offer("", _("Custom"), clocks, True))
    return Setting("tempo", _("Tempo"), offers)


def _offers(option: Option, current: Any, voice: Voice) -> list[Offer]:
    words = _times(option, current, voice) if isinstance(option, Duration) else {}
    for value, (label, explanation) in option.choices.items():
        words[value] = voice.gettext(label), voice.gettext(explanation)
    return [Offer(_in_form(value), *words[value], value == current) for value in words]


def _times(option: Duration, current: float | None, voice: Voice) -> dict[Any, tuple[str, str]]:
    _ = voice.gettext
    words: dict[Any, tuple[str, str]] = {}
    explanation = _(option.explanation)
    if option.usual:
        usual = _("Default (%(time)s)", time=duration(option.usual, voice.language))
        alone = _("It is off while only one person is at the table.")
        words[None] = usual, f"{explanation} {alone}"
    # A client of the API may have set a time that is not on offer.
    for seconds in sorted({*option.times, current} if current else option.times):
        words[seconds] = duration(seconds, voice.language), explanation
    return words


def _in_form(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


@lru_cache(maxsize=1024, typed=True)
def duration(seconds: float, language: str) -> str:
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if seconds and seconds % size == 0:
            return format_unit(seconds // size, f"duration-{unit}", locale=locale_of(language))
    return format_unit(seconds, "duration-second", locale=locale_of(language))
