"""The three formats that a host chooses from. Each only sets rules that can be set one by one."""

from msgspec.structs import replace

from engine.options import (
    RULE_OPTIONS,
    CardSet,
    Choice,
    Commanders,
    Deal,
    Ending,
    OpeningRule,
    Preparation,
    Rules,
)
from engine.variant import USUAL_ROUNDS


class Preset(Choice):
    CLASSIC = "CLASSIC", "Classic", "As printed: lose your command ship and you are out."
    FRIENDLY = (
        "FRIENDLY",
        "Friendly",
        "Nobody sits out: all prepare at once, and most points wins.",
    )
    TEAMS = "TEAMS", "Teams", "Like Friendly, for two teams that add up their points."


_FRIENDLY = Rules(
    card_set=CardSet.BALANCED,
    deal=Deal.EVEN,
    opening=OpeningRule.TRUCE,
    ending=Ending.POINTS,
    preparation=Preparation.TOGETHER,
    commanders=Commanders.CHOSEN,
)
_RULES = {
    Preset.CLASSIC: Rules(),
    Preset.FRIENDLY: _FRIENDLY,
    Preset.TEAMS: replace(_FRIENDLY, teams=True),
}
# By the number of players: the simulator's `pace` between Captains, as in docs/variants.md.
_USUAL_MINUTES = {
    Preset.CLASSIC: {2: 7.2, 3: 11.2, 4: 14.2, 5: 17.1, 6: 19.4, 7: 21.5, 8: 23.0},
    Preset.FRIENDLY: {2: 6.6, 3: 5.9, 4: 5.9, 5: 5.6, 6: 6.4, 7: 7.0, 8: 7.8},
    Preset.TEAMS: {4: 6.5, 6: 6.9, 8: 8.4},
}
# The time that a person is taken to need for a decision, and to watch a shot.
DECISION_SECONDS, SHOT_SECONDS = 4.0, 2.0
# A preset sets the options in which the presets differ. It leaves the others, such as the noise.
PRESET_FIELDS = [
    name for name in RULE_OPTIONS if len({getattr(rules, name) for rules in _RULES.values()}) > 1
]


def rules_of(preset: Preset) -> Rules:
    return _RULES[preset]


def fields_of(preset: Preset) -> dict[str, object]:
    return {name: getattr(_RULES[preset], name) for name in PRESET_FIELDS}


def preset_of(rules: Rules) -> Preset | None:
    """None for a mixture of the host's own."""
    own = {name: getattr(rules, name) for name in PRESET_FIELDS}
    return next((preset for preset in Preset if fields_of(preset) == own), None)


def usual_minutes(preset: Preset, players: int, rounds: int | None = None) -> int:
    """`rounds` are those of a game for points, if the table has chosen them."""
    minutes = _USUAL_MINUTES[preset][players]
    if rounds and _RULES[preset].ending is Ending.POINTS:
        minutes *= rounds / USUAL_ROUNDS[players]
    return round(minutes)


def suggested_for(players: int) -> Preset | None:
    """At a large table the printed game puts people out early, and leaves them watching."""
    return Preset.FRIENDLY if players >= 5 else None
