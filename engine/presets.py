"""The three formats that a host chooses from. Each only sets rules that can be set one by one."""

from msgspec.structs import replace

from engine.options import (
    RULE_OPTIONS,
    CardSet,
    Choice,
    Deal,
    Ending,
    OpeningRule,
    Rules,
)


class Preset(Choice):
    CLASSIC = "CLASSIC", "Classic", "As printed: lose your command ship and you are out."
    FRIENDLY = (
        "FRIENDLY",
        "Friendly",
        "Nobody sits out: even fleets, a few rounds, most points wins.",
    )
    TEAMS = "TEAMS", "Teams", "Like Friendly, for two teams that add up their points."


_FRIENDLY = Rules(
    card_set=CardSet.BALANCED,
    deal=Deal.EVEN,
    opening=OpeningRule.TRUCE,
    ending=Ending.POINTS,
)
_RULES = {
    Preset.CLASSIC: Rules(),
    Preset.FRIENDLY: _FRIENDLY,
    Preset.TEAMS: replace(_FRIENDLY, teams=True),
}
# How long the printed game is: the median between Captains, as in docs/variants.md.
USUAL_TURNS = {2: 11, 3: 17, 4: 23, 5: 28, 6: 31, 7: 35, 8: 39}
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


def suggested_for(players: int) -> Preset | None:
    """At a large table the printed game puts people out early, and leaves them watching."""
    return Preset.FRIENDLY if players >= 5 else None
