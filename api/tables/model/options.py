"""A table's options."""

from collections.abc import Mapping

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from engine.pieces import MAX_ROUNDS, MIN_ROUNDS, Rules
from engine.presets import Preset, fields_of
from engine.terms import CardSet, Deal, Ending, NoiseRule, OpeningRule, ResponseMode, Targeting

PHASE_SECONDS = 90
RESPONSE_SECONDS = 15
SHORTEST_CLOCK = 2


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    targeting: Targeting = Targeting.ANYONE
    responses: ResponseMode = ResponseMode.QUICK
    noise: NoiseRule = NoiseRule.REQUIRED
    card_set: CardSet = CardSet.CLASSIC
    # None is the default clock, which does not run for a person who plays alone. 0 is off.
    phase_seconds: int | None = None
    response_seconds: int | None = None
    bot_pause_seconds: float = 1.0
    public: bool = False
    deal: Deal = Deal.RANDOM
    opening: OpeningRule = OpeningRule.OPEN_FIRE
    ending: Ending = Ending.LAST_STANDING
    # None is the usual number for the table's size. It counts only in a game for points.
    rounds: int | None = None
    teams: bool = False

    @property
    def rules(self) -> Rules:
        return convert(self, Rules, from_attributes=True)

    def phase_limit(self, alone: bool = False) -> int:
        return _limit(self.phase_seconds, PHASE_SECONDS, alone)

    def response_limit(self, alone: bool = False) -> int:
        return _limit(self.response_seconds, RESPONSE_SECONDS, alone)

    def differences(self, other: "Options") -> tuple[str, ...]:
        return tuple(name for name, value in asdict(self).items() if value != getattr(other, name))

    def changed(self, changes: Mapping[str, object]) -> "Options":
        """Takes field names with values, or with the strings that a form sends for them.

        "preset" stands for several fields, which the other changes then override.
        """
        options, changes = self, dict(changes)
        if preset := changes.pop("preset", None):
            if preset not in list(Preset):
                raise _invalid("preset")
            changes = fields_of(Preset(str(preset))) | changes
        for name, value in changes.items():
            try:
                options = convert(asdict(options) | {name: value}, Options, strict=False)
            except (ValidationError, UnicodeError):
                raise _invalid(name) from None
        for seconds in (options.phase_seconds, options.response_seconds):
            if seconds and not SHORTEST_CLOCK <= seconds <= bounds.CLOCK_SECONDS:
                raise Refused(
                    RefusalCode.INVALID_INPUT,
                    N_("A clock takes %(least)s to %(most)s seconds, or 0 to turn it off."),
                    least=SHORTEST_CLOCK,
                    most=bounds.CLOCK_SECONDS,
                )
        if options.rounds is not None and not MIN_ROUNDS <= options.rounds <= MAX_ROUNDS:
            raise Refused(
                RefusalCode.INVALID_INPUT,
                N_("A game for points takes %(least)s to %(most)s rounds."),
                least=MIN_ROUNDS,
                most=MAX_ROUNDS,
            )
        if not 0 <= options.bot_pause_seconds <= bounds.BOT_PAUSE_SECONDS:
            raise Refused(
                RefusalCode.INVALID_INPUT,
                N_("The bots' pause takes 0 to %(most)s seconds."),
                most=bounds.BOT_PAUSE_SECONDS,
            )
        return options


def _invalid(name: str) -> Refused:
    message = N_("That is no valid value for the option %(name)s.")
    return Refused(RefusalCode.INVALID_INPUT, message, name=name)


def _limit(chosen: int | None, default: int, alone: bool) -> int:
    if chosen is not None:
        return chosen
    return 0 if alone else default
