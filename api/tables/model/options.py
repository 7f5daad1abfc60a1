"""A table's options: those of the rules, and the table's own, which are declared here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from msgspec import ValidationError, convert
from msgspec.structs import asdict, replace

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from engine.options import Choice, Limits, Option, Rules, options_in
from engine.presets import Preset, fields_of

PHASE_SECONDS = 90
RESPONSE_SECONDS = 15
MINUTE, HOUR, DAY = 60, 3600, 86_400


class Tempo(Choice):
    LIVE = "LIVE", N_("Live"), N_("All at the table now: 90 seconds a phase, 15 for an answer.")
    RELAXED = "RELAXED", N_("Relaxed"), N_("Time to talk: 10 minutes a phase, one for an answer.")
    DAILY = (
        "DAILY",
        N_("A move a day"),
        N_("Play when it suits you: a day for a phase or an answer."),
    )


_CLOCKS: dict[Tempo, dict[str, object]] = {
    Tempo.LIVE: {"phase_seconds": None, "response_seconds": None},
    Tempo.RELAXED: {"phase_seconds": 10 * MINUTE, "response_seconds": MINUTE},
    Tempo.DAILY: {"phase_seconds": DAY, "response_seconds": None},
}


@dataclass(kw_only=True)
class Duration(Option):
    """An option in seconds. Its times share one explanation, and need no labels."""

    times: tuple[float, ...]
    explanation: str
    # What None stands for, if this is a clock.
    usual: int | None = None


_OFF = {0: ("No limit", "Take as long as you like, even days.")}
_CLOCK = Limits(2, 7 * DAY, "A clock takes %(least)s to %(most)s seconds, or 0 to turn it off.")
_PHASE = Duration(
    "Time for a phase",
    times=(30, MINUTE, 90, 3 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY),
    explanation="When it runs out, a bot plays the rest of the turn.",
    usual=PHASE_SECONDS,
    choices=_OFF,
    limits=_CLOCK,
    as_output="Time for setup and each phase; 0 is off. "
    "The default does not run for a lone person.",
    as_input="Time for setup and for each phase of your own turn, from 2 up; 0 turns the clock "
    "off. By default 90, and off while there is one person at the table.",
)
_RESPONSE = Duration(
    "Time for an answer",
    times=(5, 15, 30, MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY),
    explanation="Whoever does not answer a card in time passes.",
    usual=RESPONSE_SECONDS,
    choices=_OFF,
    limits=_CLOCK,
    as_output="Time to answer a card; 0 is off. The default does not run for a lone person.",
    as_input="Time to answer another player's card, from 2 up; 0 turns the clock off. "
    "By default 15, or `phaseSeconds` if that is an hour or more, and off while there is one "
    "person at the table.",
)
_BOT_PAUSE = Duration(
    "Pause between bot moves",
    times=(0.0, 0.5, 1.0, 2.0, 4.0),
    explanation="Bots wait this long before a move, so that you can follow them.",
    limits=Limits(0, 30, "The bots' pause takes 0 to %(most)s seconds."),
    as_output="How long bots wait after something worth seeing.",
    as_input="How long bots wait so that people can follow them; 0 for none, 1 by default.",
)
_PUBLIC = Option(
    "Visibility",
    choices={
        False: ("Unlisted", "Only people with the link or the code find this table."),
        True: ("Public", "Anyone can find this table in the list, to join or to watch."),
    },
    as_output="Whether the table is in the public list.",
    as_input="Whether to be in the public list; false by default.",
)


class Options(Rules, frozen=True, forbid_unknown_fields=True):
    # None is the default clock, which does not run for a person who plays alone. 0 is off.
    phase_seconds: Annotated[int | None, _PHASE] = None
    response_seconds: Annotated[int | None, _RESPONSE] = None
    bot_pause_seconds: Annotated[float, _BOT_PAUSE] = 1.0
    public: Annotated[bool, _PUBLIC] = False

    @property
    def rules(self) -> Rules:
        return convert(self, Rules, from_attributes=True)

    def phase_limit(self, alone: bool = False) -> int:
        return _limit(self.phase_seconds, PHASE_SECONDS, alone)

    def response_limit(self, alone: bool = False) -> int:
        return _limit(self.response_seconds, self.usual_response, alone)

    @property
    def usual_response(self) -> int:
        """With a long clock nobody sits at the table, so a short answer would always be missed."""
        return self.phase_limit() if self.phase_limit() >= HOUR else RESPONSE_SECONDS

    @property
    def tempo(self) -> Tempo | None:
        """None for clocks of the host's own."""
        for tempo, clocks in _CLOCKS.items():
            like = replace(self, **clocks)
            if like._limits == self._limits:
                return tempo
        return None

    @property
    def _limits(self) -> tuple[int, int]:
        return self.phase_limit(), self.response_limit()

    def differences(self, other: "Options") -> tuple[str, ...]:
        return tuple(name for name, value in asdict(self).items() if value != getattr(other, name))

    def changed(self, changes: Mapping[str, object]) -> "Options":
        """Takes field names with values, or with the strings that a form sends for them.

        "preset" and "tempo" stand for several fields, which the other changes then override.
        """
        options, changes = self, dict(changes)
        if preset := changes.pop("preset", None):
            if preset not in list(Preset):
                raise _invalid("preset")
            changes = fields_of(Preset(str(preset))) | changes
        if tempo := changes.pop("tempo", None):
            if tempo not in list(Tempo):
                raise _invalid("tempo")
            changes = _CLOCKS[Tempo(str(tempo))] | changes
        for name, value in changes.items():
            try:
                options = convert(asdict(options) | {name: value}, Options, strict=False)
            except (ValidationError, UnicodeError):
                raise _invalid(name) from None
        slowed = self.phase_limit() < HOUR <= options.phase_limit()
        if slowed and "response_seconds" not in changes and 0 < options.response_limit() < HOUR:
            options = replace(options, response_seconds=None)
        for name, value in asdict(options).items():
            if (limits := OPTIONS[name].limits) and value not in (None, *OPTIONS[name].choices):
                least, most, refusal = limits
                if not least <= value <= most:
                    raise Refused(RefusalCode.INVALID_INPUT, refusal, least=least, most=most)
        return options


OPTIONS = options_in(Options)


def _invalid(name: str) -> Refused:
    message = N_("That is no valid value for the option %(name)s.")
    return Refused(RefusalCode.INVALID_INPUT, message, name=name)


def _limit(chosen: int | None, default: int, alone: bool) -> int:
    if chosen is not None:
        return chosen
    return 0 if alone else default
