"""The form for a tournament's settings."""

from typing import Any

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.options import HOUR, MINUTE
from api.tables.narration.options import Offer, Setting, duration
from api.tables.narration.voice import Voice
from api.text import whole_number
from api.tournaments.plan import MOST_ROUNDS, Plan
from api.web.page_request import PageRequest
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.presets import Preset, preset_of

_ROUND_TIMES = (10 * MINUTE, 15 * MINUTE, 20 * MINUTE, 30 * MINUTE, 45 * MINUTE, HOUR, 2 * HOUR)
_BREAKS = (MINUTE, 5 * MINUTE, 15 * MINUTE)
_NUMBERS = "table_size", "rounds", "round_seconds", "break_seconds"


def settings_of(plan: Plan, language: str) -> list[Setting]:
    """A program may have chosen what the form does not offer, which then joins the choices."""
    _ = Voice(language).gettext

    def setting(name: str, label: str, labels: dict[Any, str], current: object) -> Setting:
        offers = [
            Offer("" if value is None else str(value), words, "", value == current)
            for value, words in labels.items()
        ]
        return Setting(name, label, offers)

    def times(offered: tuple[int, ...], own: int | None) -> dict[Any, str]:
        every = sorted(offered if own is None else {*offered, own})
        return {seconds: duration(seconds, language) for seconds in every}

    preset = preset_of(plan.options)
    formats: dict[Any, str] = {each: _(each.label) for each in (Preset.FRIENDLY, Preset.CLASSIC)}
    formats |= {} if preset else {None: _("The organiser’s own rules")}
    sizes = {size: str(size) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    rounds = {count: str(count) for count in range(1, MOST_ROUNDS + 1)}
    finals = {None: _("No final"), "yes": _("One table of the best")}
    limits = times(_ROUND_TIMES, plan.round_seconds)
    breaks = times(_BREAKS, plan.break_seconds) | {None: _("Until the organiser goes on")}
    return [
        setting("preset", _("Format"), formats, preset),
        setting("table_size", _("Players at a table"), sizes, plan.table_size),
        setting("rounds", _("Rounds"), rounds, plan.rounds),
        setting("final", _("Final"), finals, "yes" if plan.final else None),
        setting("round_seconds", _("Time for a round"), limits, plan.round_seconds),
        setting("break_seconds", _("Break between rounds"), breaks, plan.break_seconds),
    ]


async def changes_in(request: PageRequest) -> dict[str, object]:
    changes: dict[str, object] = {}
    if await request.edited("preset"):
        changes["options"] = {"preset": await request.field("preset")}
    if await request.edited("final"):
        changes["final"] = bool(await request.field("final"))
    for name in _NUMBERS:
        if await request.edited(name):
            typed = await request.field(name)
            changes[name] = number = whole_number(typed)
            if number is None and (typed or name != "break_seconds"):
                raise Refused(RefusalCode.INVALID_INPUT, N_("That is not one of the choices."))
    return changes
