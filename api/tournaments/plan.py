"""What the organiser chooses, and what they cannot."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.options import HOUR, MINUTE, Options
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.presets import Preset

LEAST_PLAYERS, MOST_PLAYERS = 4, 200
MOST_ROUNDS = 10
_LIMITS = {
    "table_size": (MIN_PLAYERS, MAX_PLAYERS, N_("A table seats %(least)s to %(most)s players.")),
    "rounds": (1, MOST_ROUNDS, N_("A tournament has %(least)s to %(most)s rounds.")),
    "round_seconds": (10, 4 * HOUR, N_("A round lasts %(least)s to %(most)s seconds.")),
    "break_seconds": (0, HOUR, N_("A break lasts %(least)s to %(most)s seconds.")),
}


class Plan(Struct, frozen=True):
    options: Options = Options().changed({"preset": Preset.FRIENDLY})
    table_size: int = 4
    # Without the final.
    rounds: int = 3
    final: bool = False
    round_seconds: int = 30 * MINUTE
    # None leaves the start of each round to the organiser.
    break_seconds: int | None = MINUTE

    def changed(self, changes: Mapping[str, Any]) -> "Plan":
        """The value of "options" is a mapping of changes too."""
        options = self.options.changed(changes.get("options", {}))
        plan = replace(self, **{**changes, "options": options})
        for name, (least, most, message) in _LIMITS.items():
            if (value := getattr(plan, name)) is not None and not least <= value <= most:
                raise Refused(RefusalCode.INVALID_INPUT, message, least=least, most=most)
        if options.teams:
            message = N_("A tournament cannot be played in teams, which need even tables.")
            raise Refused(RefusalCode.INVALID_INPUT, message)
        if options.public:
            message = N_("A tournament’s tables cannot be public. Its page lists them.")
            raise Refused(RefusalCode.INVALID_INPUT, message)
        return plan
