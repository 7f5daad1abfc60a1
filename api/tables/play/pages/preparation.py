"""The prompt while everyone chooses a command ship or prepares, all at once."""

from collections.abc import Sequence

from api.i18n import N_
from api.tables.narration.narrator import Narrator
from api.tables.narration.voice import Voice
from api.tables.play.pages.regions import Region, cached_region, macros, region
from api.tables.views.table import TableView
from engine.moves import Decision
from engine.view import View

# More names than this would push the hand off a phone's screen. Each fleet has a mark too.
_MOST_NAMED = 3


def choice_region(table_view: TableView, view: View, decision: Decision, language: str) -> Region:
    question = Narrator(language, table_view.names).prompt(view, decision)
    choice = macros("tables/play/preparation", language).choice
    return region("prompt", choice(decision, question, view.fleets[decision.seat]))


def waiting_region(table_view: TableView, view: View, language: str) -> Region:
    attackers = [seat for seat in view.order if not view.fleets[seat].eliminated]
    place = attackers.index(view.seat) + 1 if view.seat in attackers else 0
    sentence = who_is_awaited(view, table_view.names, language)
    return cached_region("prompt", language, "preparation.waiting", sentence, place, len(attackers))


def who_is_awaited(view: View, names: Sequence[str], language: str) -> str:
    voice = Voice(language, names)
    if len(view.preparing) <= _MOST_NAMED:
        text = (
            N_("Still preparing: %(players)s.")
            if view.round
            else N_("Still choosing: %(players)s.")
        )
        return voice.gettext(text, players=voice.series(map(voice.player, view.preparing)))
    if view.round:
        return voice.counted("%(count)s players are still preparing.", len(view.preparing))
    return voice.counted("%(count)s players are still choosing.", len(view.preparing))
