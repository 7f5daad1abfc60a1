"""A table's options."""

from collections.abc import Mapping

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from engine.pieces import Rules
from engine.terms import CardSet, NoiseRule, ResponseMode, Targeting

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

    @property
    def rules(self) -> Rules:
        return Rules(self.targeting, self.responses, self.noise, self.card_set)

    def phase_limit(self, alone: bool = False) -> int:
        return _limit(self.phase_seconds, PHASE_SECONDS, alone)

    def response_limit(self, alone: bool = False) -> int:
        return _limit(self.response_seconds, RESPONSE_SECONDS, alone)

    def differences(self, other: "Options") -> tuple[str, ...]:
        return tuple(name for name, value in asdict(self).items() if value != getattr(other, name))

    def changed(self, changes: Mapping[str, object]) -> "Options":
        """Takes field names with values, or with the strings that a form sends for them."""
        options = self
        for name, value in changes.items():
            try:
                options = convert(asdict(options) | {name: value}, Options, strict=False)
            except (ValidationError, UnicodeError):
                raise Refused(
                    RefusalCode.INVALID_INPUT,
                    N_("That is no valid value for the option %(name)s."),
                    name=name,
                ) from None
        for seconds in (options.phase_seconds, options.response_seconds):
            if seconds and not SHORTEST_CLOCK <= seconds <= bounds.CLOCK_SECONDS:
                raise Refused(
                    RefusalCode.INVALID_INPUT,
                    N_("A clock takes %(least)s to %(most)s seconds, or 0 to turn it off."),
                    least=SHORTEST_CLOCK,
                    most=bounds.CLOCK_SECONDS,
                )
        if not 0 <= options.bot_pause_seconds <= bounds.BOT_PAUSE_SECONDS:
            raise Refused(
                RefusalCode.INVALID_INPUT,
                N_("The bots' pause takes 0 to %(most)s seconds."),
                most=bounds.BOT_PAUSE_SECONDS,
            )
        return options


def _limit(chosen: int | None, default: int, alone: bool) -> int:
    if chosen is not None:
        return chosen
    return 0 if alone else default
