"""A label for each move: an order that tells it from the other moves of its decision."""

from api.i18n import N_
from api.tables.narration.voice import Voice
from engine.cards import CARDS, SQUADRONS
from engine.moves import Decision, DecisionKind, Move, MoveKind
from engine.pieces import Placing
from engine.terms import Ability, Arrival, CardKind, Phase
from engine.view import View

_PASSES = {
    DecisionKind.RESPOND: N_("Let it happen"),
    DecisionKind.FOLLOW_UP: N_("Do not follow up"),
    DecisionKind.TAKE: N_("Take no more cards"),
}
_ENDINGS = {
    Phase.DISCARD: N_("Finish discarding"),
    Phase.DRAW: N_("Go on without drawing"),
    Phase.BUILD: N_("Finish building"),
    Phase.MANEUVER: N_("Finish manoeuvring"),
    Phase.ATTACK: N_("End your turn"),
}


def label(voice: Voice, view: View, decision: Decision, move: Move) -> str:
    _ = voice.gettext
    fleet = view.fleets[decision.seat]
    match move.kind:
        case MoveKind.TAKE_CARD if fleet.spare:
            return _("Take %(ship)s as your command ship", ship=voice.ship(move.target))
        case MoveKind.PASS if fleet.spare:
            return _("Keep %(ship)s as your command ship", ship=voice.ship(fleet.command_ship.id))
        case MoveKind.END_PHASE if view.order and view.phase is Phase.MANEUVER:
            return _("Finish preparing")
        case MoveKind.FIRE | MoveKind.LAUNCH:
            return attack_label(voice, move)
        case MoveKind.MANEUVER:
            ship, zone = voice.ship(move.ship), voice.zone(move.zone)
            return _("Move %(ship)s to %(zone)s", ship=ship, zone=zone)
        case MoveKind.PLACE_SHIP:
            return _placement(voice, view, move)
        case MoveKind.DISCARD:
            return _("Discard %(card)s", card=voice.exact_card(move.card))
        case MoveKind.DRAW:
            return _("Draw up to a full hand")
        case MoveKind.BUILD:
            return _("Build a ship, paying with %(cards)s", cards=_payment(voice, move))
        case MoveKind.PLAY_CARD if move.cards:
            card, ship = voice.exact_card(move.card), voice.ship(move.ship)
            hit = _hit(voice, view, move)
            return _("Play %(card)s to remove %(hit)s from %(ship)s", card=card, hit=hit, ship=ship)
        case MoveKind.PLAY_CARD:
            return card_label(voice, decision.seat, move)
        case MoveKind.SWEEP:
            return _sweep(voice, view, move)
        case MoveKind.USE_ABILITY:
            return _ability(voice, view, decision.seat, move)
        case MoveKind.TAKE_CARD:
            return _("Take %(card)s from the discard pile", card=voice.exact_card(move.card))
        case MoveKind.RESPOND:
            return _answer(voice, move)
        case MoveKind.PASS:
            return _(_PASSES[decision.kind])
        case MoveKind.END_PHASE:
            return _(_ENDINGS[view.phase])


def attack_label(voice: Voice, move: Move) -> str:
    assert move.card is not None
    _ = voice.gettext
    card, target = voice.exact_card(move.card), voice.ship_of(move.seat, move.target)
    if move.kind is MoveKind.LAUNCH:
        return _("Launch %(card)s at %(target)s", card=card, target=target)
    ship = voice.ship(move.ship)
    if CARDS[move.card].kind is CardKind.RAMMING_SPEED:
        return _("Ram %(target)s with %(ship)s", target=target, ship=ship)
    return _("Fire %(card)s from %(ship)s at %(target)s", card=card, ship=ship, target=target)


def _placement(voice: Voice, view: View, move: Move) -> str:
    _ = voice.gettext
    zone = voice.zone(move.zone)
    placing = view.frames[-1] if view.frames else None
    if isinstance(placing, Placing) and placing.arrival is Arrival.SCATTERED:
        ship = voice.ship_of(placing.owner, move.ship)
        return _("Knock %(ship)s into %(zone)s", ship=ship, zone=zone)
    return _("Put %(ship)s in %(zone)s", ship=voice.ship(move.ship), zone=zone)


def card_label(voice: Voice, seat: int, move: Move) -> str:
    """For a card that `seat` plays on another's ship, on its own, on a fleet or on nothing."""
    _, card = voice.gettext, voice.exact_card(move.card)
    if move.target is not None:
        target = voice.ship_of(move.seat, move.target)
    elif move.ship is not None:
        target = voice.ship_of(seat, move.ship, seat)
    elif move.seat is not None:
        return _("Play %(card)s on %(fleet)s", card=card, fleet=voice.fleet_of(move.seat, seat))
    else:
        return _("Play %(card)s", card=card)
    return _("Play %(card)s on %(target)s", card=card, target=target)


def _sweep(voice: Voice, view: View, move: Move) -> str:
    assert move.seat is not None
    hazard = next(each for each in view.fleets[move.seat].hazards if each.card in move.cards)
    return voice.gettext(
        "Clear %(card)s, laid by %(player)s, from %(fleet)s with %(ship)s",
        card=voice.exact_card(hazard.card),
        player=voice.player(hazard.played_by),
        fleet=voice.fleet_of(move.seat, view.seat),
        ship=voice.ship(move.ship),
    )


def _answer(voice: Voice, move: Move) -> str:
    assert move.card is not None
    if CARDS[move.card].kind in SQUADRONS:
        return voice.gettext("Intercept with %(card)s", card=voice.exact_card(move.card))
    return voice.gettext("Cancel it with %(card)s", card=voice.exact_card(move.card))


def _ability(voice: Voice, view: View, seat: int, move: Move) -> str:
    _ = voice.gettext
    commander = view.fleets[seat].commander
    match commander.ability:
        case Ability.ALPHA_MAZONS:
            return _(
                "Use your ability to play %(card)s on %(target)s",
                card=voice.exact_card(move.card),
                target=voice.ship_of(move.seat, move.target),
            )
        case Ability.BROTHERHOOD:
            return _(
                "Shift %(hit)s from %(ship)s to %(target)s",
                hit=_hit(voice, view, move),
                ship=voice.ship(move.ship),
                target=voice.ship_of(move.seat, move.target),
            )
        case Ability.CRANIUM_CONSORTIUM:
            return _("Cancel the Blast, paying with %(cards)s", cards=_payment(voice, move))
        case Ability.FREEP:
            assert move.seat is not None
            return voice.ngettext(
                "Steal %(count)s card from %(player)s",
                "Steal %(count)s cards from %(player)s",
                min(commander.cards, view.fleets[move.seat].hand_size),
                player=voice.player(move.seat),
            )
        case Ability.OVERSEERS:
            return _("Take Blasts from the discard pile instead of drawing")
        case Ability.TRI_BOT:
            return _("Salvage a discarded ship, paying with %(cards)s", cards=_payment(voice, move))
    raise ValueError(f"{commander.ability} is always on, and has no move")


def _payment(voice: Voice, move: Move) -> str:
    return voice.series(map(voice.exact_card, move.cards))


def _hit(voice: Voice, view: View, move: Move) -> str:
    """The Blast that the move takes from under a ship."""
    found = view.find(move.ship)
    assert found is not None
    hit = found[1].hit_by(move.cards[0])
    card = voice.exact_card(hit.card)
    return voice.counted(
        "the %(damage)s damage of %(card)s", hit.damage, damage=hit.damage, card=card
    )
