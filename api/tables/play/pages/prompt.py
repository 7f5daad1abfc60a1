"""The regions that ask the player something, or tell them whom the table waits for."""

from api.tables.model.scenario import ScenarioKind
from api.tables.narration.narrator import Narrator
from api.tables.play.pages.buttons import buttons_of
from api.tables.play.pages.follow_on import is_idle
from api.tables.play.pages.notices import notices_region
from api.tables.play.pages.offers import as_json, offers_of, sentences_of
from api.tables.play.pages.orders import orders_region
from api.tables.play.pages.preparation import choice_region, waiting_region
from api.tables.play.pages.regions import Region, cached_region, macros, region
from api.tables.play.pages.tools import tools_region
from api.tables.play.suggestions import suggest
from api.tables.scenarios.rules import parts_of
from api.tables.views.table import TableView
from api.web.rendering import once
from engine.cards import BLASTS, CARDS
from engine.moves import DRAW, END_PHASE, PASS, Decision, DecisionKind, MoveKind
from engine.pieces import HAND_SIZE
from engine.terms import ZONES, Ability, Phase
from engine.traits import in_minefield
from engine.view import FleetView, View

# In the order of their buttons.
_PLAIN = (DRAW, END_PHASE, PASS)


def prompt_regions(table_view: TableView, view: View, language: str) -> list[Region]:
    decision = table_view.decision
    me = None if view.seat is None else table_view.seats[view.seat]
    if table_view.pause:
        prompt = cached_region("prompt", language, "notices.paused")
    elif table_view.orders and table_view.orders.running:
        prompt = cached_region("prompt", language, "orders.running")
    elif decision and not (me and (me.absence or me.out_of_time)):
        if view.fleets[decision.seat].spare:
            prompt = choice_region(table_view, view, decision, language)
        else:
            prompt = region("prompt", _question(table_view, view, decision, language))
    elif view.preparing:
        prompt = waiting_region(table_view, view, language)
    else:
        out = view.seat is not None and view.fleets[view.seat].eliminated
        active = None if view.active_seat is None else table_view.names[view.active_seat]
        waiting = (active, view.phase is Phase.OVER, bool(view.stack), me is None, out)
        prompt = cached_region("prompt", language, "waiting", *waiting, view.round <= 1)
    return [
        prompt,
        orders_region(table_view, view, language),
        notices_region(table_view, view, language),
        tools_region(table_view, view, language),
        _ending(table_view, view, language),
    ]


def _question(table_view: TableView, view: View, decision: Decision, language: str) -> str:
    narrator = Narrator(language, table_view.names, table_view.command_ships)
    prompt, offers = macros("tables/play/prompt", language), offers_of(view, decision)
    fleet = view.fleets[decision.seat]
    kinds = {move.kind for move in decision.moves}
    step = view.phase if decision.kind is DecisionKind.TURN else decision.kind
    guarded = {ship.zone for ship in fleet.ships}
    exposed = tuple([zone for zone in ZONES if zone not in guarded])
    deploys = decision.kind is DecisionKind.DEPLOY
    suggestion = suggest(view, decision) if deploys else None
    plain = [(m.key, narrator.move(view, decision, m)) for m in _PLAIN if m.kind in kinds]
    buttons = buttons_of(view, decision.seat, offers, narrator)
    ways_on = once(
        prompt.ways_on,
        step,
        tuple(plain),
        deploys and fleet.commander,
        suggestion and suggestion.move.key,
        step is Phase.DISCARD and _takes_blasts(view, fleet),
        bool(view.preparing),
        MoveKind.FIRE in kinds or MoveKind.LAUNCH in kinds,
        exposed,
    )
    # A trap, a gap that an undo could still close and a lesson each wait until they are read.
    idle = is_idle(decision) and not (
        in_minefield(fleet.hazards)
        or (step is Phase.ATTACK and exposed and table_view.undo_id)
        or (table_view.scenario and table_view.scenario.kind is ScenarioKind.LESSON)
    )
    # Round one has no Discard phase, so the tips last for two. One is untrue in a truce.
    early = view.round <= 2 and not (idle or (view.in_truce and view.phase is Phase.ATTACK))
    html: str = prompt.question(
        key=decision.key,
        step=step,
        idle=idle,
        question=narrator.prompt(view, decision),
        surplus=fleet.hand_size - HAND_SIZE,
        offers=as_json(offers),
        sentences=sentences_of(offers, language),
        advice=once(prompt.advice, step, early, bool(view.preparing) and view.round == 1),
        salvage=sorted(set(view.ship_discards) & {m.ship for m in decision.moves}, reverse=True),
        choices=buttons + ways_on,
        passes_at=step is DecisionKind.RESPOND and table_view.can_pass_until_turn and table_view.id,
    )
    return html


def _takes_blasts(view: View, fleet: FleetView) -> bool:
    overseers = fleet.commander.ability is Ability.OVERSEERS and bool(fleet.uses_left)
    return overseers and any(CARDS[card].kind in BLASTS for card in view.action_discards)


def _ending(table_view: TableView, view: View, language: str) -> Region:
    if view.winner is None:
        fleet = None if view.seat is None or table_view.scenario else view.fleets[view.seat]
        if fleet and (fleet.eliminated or fleet.wrecked):
            story = table_view.id, table_view.filter_version, fleet.eliminated
            company = table_view.hints_allowed, table_view.is_arranged
            ways_on = table_view.can_skip, table_view.can_play_again
            return cached_region("ending", language, "ending.defeat", *story, *company, *ways_on)
        return cached_region("ending", language, "ending")
    if table_view.scenario and (own := parts_of(table_view.scenario).ending):
        return region("ending", own(table_view, language))
    html = macros("tables/play/ending", language).victory(
        table_view, view, view.fleets[view.winner]
    )
    return region("ending", html)
