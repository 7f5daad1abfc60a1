"""The presets in words, for a table of a given size."""

from api.tables.narration.names import explain, term
from api.tables.narration.options import Offer, Setting
from api.tables.narration.voice import Voice
from engine.options import RULE_OPTIONS, Rules
from engine.pieces import MIN_PLAYERS
from engine.presets import Preset, preset_of, rules_of, suggested_for, usual_minutes
from engine.variant import variant_of

# A mixture of the host's own is summed up by its variants, beginning with how it is won.
_SUMMED_UP = sorted(
    (name for name, option in RULE_OPTIONS.items() if option.variant and option.is_choice),
    key=lambda name: name != "ending",
)


def formats_for(rules: Rules, seats: int, language: str) -> Setting:
    """The three presets, and the table's own mixture if it has one."""
    voice, players, chosen = Voice(language), max(seats, MIN_PLAYERS), preset_of(rules)
    formats = [
        Offer(
            preset,
            term(preset, language),
            explain(preset, language),
            preset is chosen,
            _length(voice, preset, players, rules.rounds),
            preset is suggested_for(players),
        )
        for preset in Preset
    ]
    if chosen is None:
        rule_texts = [explain(getattr(rules, name), language) for name in _SUMMED_UP]
        name, length = voice.gettext("Custom"), _custom_length(voice, rules, players)
        formats.append(Offer("", name, " ".join(rule_texts), True, length))
    return Setting("preset", voice.gettext("Format"), formats)


def _length(voice: Voice, preset: Preset, players: int, rounds: int | None) -> str:
    if not variant_of(rules_of(preset)).can_seat(players):
        return voice.gettext("For 4, 6 or 8 players.")
    minutes = usual_minutes(preset, players, rounds)
    return voice.counted(
        "About %(minutes)s minutes for %(players)s players.",
        minutes,
        minutes=minutes,
        players=players,
    )


def _custom_length(voice: Voice, rules: Rules, players: int) -> str:
    """Nobody has timed such a mixture."""
    variant = variant_of(rules)
    if not variant.can_seat(players):
        return voice.gettext("For 4, 6 or 8 players.")
    rounds = variant.rules_for(players).rounds
    return voice.counted("%(rounds)s rounds.", rounds, rounds=rounds) if rounds else ""
