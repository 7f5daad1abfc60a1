"""The buttons of a decision. Their words are short, since the board shows the rest."""

from markupsafe import Markup

from api.tables.narration.voice import Voice
from api.tables.play.pages.offers import ABILITY, SWEEP, TAKE, Offer, is_payment
from api.tables.play.pages.regions import macros
from api.web.rendering import once
from engine.cards import CARDS, SQUADRONS
from engine.moves import Move, MoveKind
from engine.terms import Phase
from engine.view import View


def buttons_of(view: View, seat: int, offers: dict[Move, Offer], voice: Voice) -> Markup:
    """Those that begin a move, then those that make one. The script shows the ones that fit."""
    prompt, openers, buttons = macros("tables/play/prompt", voice.language), {}, []
    for move, offer in offers.items():
        first = offer.steps[0] if offer.steps else ""
        if first not in openers:
            if first == ABILITY:
                openers[first] = once(prompt.ability, view.fleets[seat].commander)
            elif first == SWEEP:
                words = voice.gettext("Use a minesweeper")
                openers[first] = once(prompt.opener, first, words, "icon-sweeper")
            elif first.startswith(TAKE) and move.card is not None:
                words = voice.gettext("Take %(card)s…", card=voice.card(move.card))
                openers[first] = once(prompt.opener, first, words, CARDS[move.card].icon)
        if offer.button:
            drawn = move.cards if is_payment(move) else ()
            if move.kind is MoveKind.TAKE_CARD and offer.steps and move.card is not None:
                drawn = (move.card,)
            buttons.append(once(prompt.offer, offer.move, _words(voice, view, move), drawn))
    return Markup("".join([*openers.values(), *buttons]))


def _words(voice: Voice, view: View, move: Move) -> str:
    _ = voice.gettext
    if is_payment(move):
        if move.kind is MoveKind.BUILD:
            return _("Build a ship")
        salvages = view.phase is Phase.BUILD and not view.stack
        return _("Salvage a ship") if salvages else _("Cancel the Blast")
    if move.kind is MoveKind.SWEEP and move.seat is not None:
        [hazard] = (each for each in view.fleets[move.seat].hazards if each.card in move.cards)
        card, player = voice.card(hazard.card), voice.player(hazard.played_by)
        return _("%(card)s, laid by %(player)s", card=card, player=player)
    if move.cards and (found := view.find(move.ship)):
        damage = found[1].hit_by(move.cards[0]).damage
        return voice.counted("%(damage)s damage", damage, damage=damage)
    if move.card is None:
        return _("Take Blasts instead of drawing")
    card = voice.card(move.card)
    match move.kind:
        case MoveKind.RESPOND if CARDS[move.card].kind in SQUADRONS:
            return _("Intercept with %(card)s", card=card)
        case MoveKind.RESPOND:
            return _("Cancel it with %(card)s", card=card)
        case MoveKind.TAKE_CARD:
            return _("Take %(card)s", card=card)
        case MoveKind.USE_ABILITY:
            return _("Use your ability to play %(card)s", card=card)
    if move.seat is not None and move.target is None:
        return _("Yes, play %(card)s there", card=card)
    return _("Play %(card)s", card=card)
