"""The regions that ask the player something, or tell them whom the table waits for."""

import msgspec
from markupsafe import Markup

from api.pages.game.buttons import buttons_of
from api.pages.game.follow_on import is_idle
from api.pages.game.notices import notices_region
from api.pages.game.offers import offers_of
from api.pages.game.regions import Region, cached_region, macros, region
from api.pages.game.steps import sentences
from api.pages.game.tools import tools_region
from api.tables.suggestions import suggest
from api.tables.view import TableView
from api.words.names import term
from api.words.narrator import Narrator
from api.words.voice import Voice
from engine.cards import BLASTS, CARDS
from engine.moves import DRAW, END_PHASE, PASS, Decision, DecisionKind, MoveKind
from engine.pieces import HAND_SIZE
from engine.terms import ZONES, Ability, Phase
from engine.traits import in_minefield
from engine.view import FleetView, View


def prompt_regions(table_view: TableView, view: View, language: str) -> list[Region]:
    decision = table_view.decision
    me = None if view.seat is None else table_view.seats[view.seat]
    if decision and not (me and (me.absence or me.out_of_time)):
        prompt = region("prompt", _question(table_view, view, decision, language))
    else:
        out = view.seat is not None and view.fleets[view.seat].eliminated
        active = None if view.active_seat is None else table_view.names[view.active_seat]
        waiting = (active, view.phase is Phase.OVER, bool(view.stack), me is None, out)
        prompt = cached_region("prompt", language, "waiting", *waiting, view.round <= 1)
    return [
        prompt,
        notices_region(table_view, view, language),
        tools_region(table_view, view, language),
        _ending(table_view, view, language),
    ]


def _question(table_view: TableView, view: View, decision: Decision, language: str) -> str:
    narrator = Narrator(language, table_view.names, table_view.command_ships)
    offers = offers_of(view, decision)
    fleet = view.fleets[decision.seat]
    asks = {offer.asks for offer in offers.values() if offer.asks}
    kinds = {move.kind for move in decision.moves}
    guarded = {ship.zone for ship in fleet.ships}
    salvage = sorted(set(view.ship_discards) & {move.ship for move in decision.moves}, reverse=True)
    advice = suggest(view, decision) if decision.kind is DecisionKind.DEPLOY else None
    html: str = macros("prompt", language).question(
        decision=decision,
        step=view.phase if decision.kind is DecisionKind.TURN else decision.kind,
        question=narrator.prompt(view, decision),
        # Ids and numbers only: nothing in it was typed by a player.
        offers=Markup(msgspec.json.encode(list(offers.values())).decode()),
        sentences=Markup().join(sentences(name, language) for name in sorted(asks)),
        buttons=buttons_of(view, decision.seat, offers, Voice(language, table_view.names)),
        plain={
            move.key: narrator.move(view, decision, move)
            for move in (END_PHASE, DRAW, PASS)
            if move in decision.moves
        },
        fleet=fleet,
        # A player who is trapped ends the turn by hand, and so has time to read why.
        idle=is_idle(decision) and not in_minefield(fleet.hazards),
        # Round one has no Discard phase, so the tips last for two.
        early=view.round <= 2,
        suggestion=advice.move.key if advice else "",
        salvage=salvage,
        shots_left=MoveKind.FIRE in kinds or MoveKind.LAUNCH in kinds,
        exposed=", ".join(term(zone, language) for zone in ZONES if zone not in guarded),
        surplus=fleet.hand_size - HAND_SIZE,
        takes_blasts=_takes_blasts(view, fleet),
    )
    return html


def _takes_blasts(view: View, fleet: FleetView) -> bool:
    overseers = fleet.commander.ability is Ability.OVERSEERS and bool(fleet.uses_left)
    return overseers and any(CARDS[card].kind in BLASTS for card in view.action_discards)


def _ending(table_view: TableView, view: View, language: str) -> Region:
    if view.winner is None:
        return cached_region("ending", language, "ending")
    html = macros("ending", language).victory(table_view, view, view.fleets[view.winner])
    return region("ending", html)
