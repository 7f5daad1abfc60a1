"""The words for an award, a blow and an announcement."""

from api.i18n import N_
from api.tables.narration.voice import Voice
from engine.highlights.awards import Award, AwardKind
from engine.highlights.blows import Blow, Fate
from engine.highlights.race import LastRound, NewLeader

_TITLES = {
    AwardKind.GIANT_SLAYER: N_("Giant slayer"),
    AwardKind.BEST_DODGE: N_("Best dodge"),
    AwardKind.BROADSIDE: N_("Full broadside"),
    AwardKind.WRECKER: N_("Scrap dealer"),
    AwardKind.BIGGEST_HIT: N_("Biggest hit"),
    AwardKind.PIRATE: N_("Space pirate"),
    AwardKind.SPOILSPORT: N_("Spoilsport"),
    AwardKind.PHOENIX: N_("Back for more"),
    AwardKind.MAGNET: N_("Blast magnet"),
    AwardKind.SHIPWRIGHT: N_("Shipwright"),
    AwardKind.MECHANIC: N_("Chief mechanic"),
    AwardKind.TRIGGER_HAPPY: N_("Trigger-happy"),
    AwardKind.SWORN_ENEMY: N_("Sworn enemy"),
    AwardKind.UNLUCKY: N_("Out of luck"),
    AwardKind.PACIFIST: N_("Dove of peace"),
}
_FATES = {
    Fate.HIT: N_("%(player)s’s %(card)s hits %(target)s for %(damage)s."),
    Fate.DESTROYED: N_("%(player)s’s %(card)s destroys %(target)s."),
    Fate.CAPTURED: N_("%(player)s’s %(card)s captures %(target)s."),
    Fate.STOPPED: N_("%(by)s stops %(player)s’s %(card)s."),
    Fate.MISSED: N_("%(player)s’s %(card)s has no noise, and misses %(target)s."),
}


def award_title(voice: Voice, kind: AwardKind) -> str:
    return voice.gettext(_TITLES[kind])


def award_reason(voice: Voice, award: Award) -> str:
    _, ngettext, count = voice.gettext, voice.ngettext, award.count
    match award.kind:
        case AwardKind.GIANT_SLAYER:
            return ngettext(
                "Destroyed %(count)s command ship.", "Destroyed %(count)s command ships.", count
            )
        case AwardKind.BEST_DODGE:
            return _("Got away from a hit of %(count)s.", count=count)
        case AwardKind.BROADSIDE:
            return voice.counted("Dealt %(count)s damage in one turn.", count)
        case AwardKind.WRECKER:
            return ngettext("Destroyed %(count)s ship.", "Destroyed %(count)s ships.", count)
        case AwardKind.BIGGEST_HIT:
            return voice.counted("Dealt %(count)s damage with one card.", count)
        case AwardKind.PIRATE:
            return ngettext("Stole %(count)s card.", "Stole %(count)s cards.", count)
        case AwardKind.SPOILSPORT:
            return ngettext("Stopped %(count)s card.", "Stopped %(count)s cards.", count)
        case AwardKind.PHOENIX:
            return ngettext(
                "Came back with %(count)s new fleet.", "Came back with %(count)s new fleets.", count
            )
        case AwardKind.MAGNET:
            return voice.counted("Took %(count)s damage.", count)
        case AwardKind.SHIPWRIGHT:
            return ngettext("Built %(count)s ship.", "Built %(count)s ships.", count)
        case AwardKind.MECHANIC:
            return voice.counted("Repaired %(count)s damage.", count)
        case AwardKind.TRIGGER_HAPPY:
            return ngettext("Made %(count)s attack.", "Made %(count)s attacks.", count)
        case AwardKind.SWORN_ENEMY:
            enemy = voice.player(award.enemy)
            return voice.counted("Dealt %(count)s damage to %(player)s.", count, player=enemy)
        case AwardKind.UNLUCKY:
            return ngettext(
                "Made %(count)s attack, and dealt no damage.",
                "Made %(count)s attacks, and dealt no damage.",
                count,
            )
        case AwardKind.PACIFIST:
            return _("Never fired a shot.")


def blow_sentence(voice: Voice, blow: Blow, you: int | None = None) -> str:
    """`you` is the seat whose ship is called "your"."""
    return voice.gettext(
        _FATES[blow.fate],
        player=voice.player(blow.seat),
        card=voice.card(blow.card),
        target=voice.ship_of(blow.target_seat, blow.target, you),
        damage=blow.damage,
        by="" if blow.stopped_by is None else voice.player(blow.stopped_by),
    )


def announcement(voice: Voice, news: NewLeader | LastRound) -> str:
    if isinstance(news, LastRound):
        return voice.gettext("The last round!")
    first, *teammates = news.side
    team = voice.gettext("Team %(letter)s", letter="AB"[first % 2])
    return voice.gettext(
        "%(player)s takes the lead!", player=team if teammates else voice.player(first)
    )
