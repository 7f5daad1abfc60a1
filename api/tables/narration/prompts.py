"""What a decision asks of its player."""

from api.i18n import N_
from api.tables.narration.voice import Voice
from engine.cards import BLASTS, CARDS, SQUADRONS, is_command_ship
from engine.forecast import forecast
from engine.moves import END_PHASE, PASS, Decision, DecisionKind, MoveKind
from engine.pieces import ZONE_LIMIT, Opening, Placing, Played, Taking
from engine.terms import ZONES, Arrival, CardKind, Phase, Target
from engine.traits import in_minefield
from engine.view import View

# For each phase: the prompt when there is something to do, and when there is not.
_PHASES = {
    Phase.DISCARD: (N_("Discard any cards you do not want."), N_("You have nothing to discard.")),
    Phase.DRAW: (N_("Draw new cards, if you like."), N_("You cannot draw now.")),
    Phase.BUILD: (N_("Build new ships, if you like."), N_("You cannot build a ship now.")),
    Phase.MANEUVER: (N_("Move your ships into position."), N_("None of your ships can move.")),
    Phase.ATTACK: (N_("Attack, or end your turn."), N_("You have nothing to attack with.")),
}
# What a card that does no damage would do.
_STAKES = {
    CardKind.DIRECT_HIT: N_("A second Blast or a Direct Hit Effect could follow."),
    CardKind.BOARDING_PARTY: N_("The ship would join %(player)s’s fleet."),
    CardKind.CONCUSSIVE_BLAST: N_("%(player)s could move every ship of that zone."),
    CardKind.BRIDGE_HIT: N_("%(player)s would steal up to 3 cards."),
    CardKind.REINFORCEMENTS: N_("%(player)s would get a new ship."),
    CardKind.STRATEGIC_ALLOCATION: N_("%(player)s would draw 3 cards."),
    CardKind.SPACEDOCK: N_("%(player)s would repair a ship."),
    CardKind.MINEFIELD: N_("Until %(player)s’s next turn, that fleet could not move or attack."),
    CardKind.ASTEROIDS: N_("Until %(player)s’s next turn, that fleet could not be attacked."),
}


def prompt(voice: Voice, view: View, decision: Decision) -> str:
    if spare := view.fleets[decision.seat].spare:
        if [fleet.spare for fleet in view.fleets].count(spare) == 1:
            return voice.gettext("Choose your command ship.")
        return voice.gettext(
            "Choose your command ship. If others want the spare too, the lot decides."
        )
    if decision.kind is DecisionKind.DEPLOY:
        if view.turn and not view.fleets[decision.seat].ships:
            return voice.gettext("You are back! Choose a ship for each empty zone.")
        return voice.ngettext(
            "Deploy your fleet: choose a ship for the last empty zone.",
            "Deploy your fleet: choose a ship for each empty zone.",
            len(ZONES) - view.fleets[decision.seat].ship_count,
        )
    if decision.kind is DecisionKind.TURN:
        return _turn(voice, view, decision)
    match frame := view.frames[-1]:
        case Played():
            return " ".join(filter(None, _respond(voice, view, decision)))
        case Placing():
            return _place(voice, view, frame)
        case Opening():
            return _follow_up(voice, decision, frame)
        case Taking():
            return voice.ngettext(
                "You may take %(count)s Blast from the discard pile.",
                "You may take up to %(count)s Blasts from the discard pile.",
                frame.left,
            )


def _turn(voice: Voice, view: View, decision: Decision) -> str:
    _ = voice.gettext
    if END_PHASE not in decision.moves:
        return _("A zone holds more than %(limit)s ships. Move one out to go on.", limit=ZONE_LIMIT)
    busy, idle = _PHASES[view.phase]
    kinds = {move.kind for move in decision.moves} - {MoveKind.END_PHASE}
    if kinds == {MoveKind.USE_ABILITY}:
        busy = N_("Use your ability, or go on.")
    elif view.phase is Phase.ATTACK and kinds.isdisjoint((MoveKind.FIRE, MoveKind.LAUNCH)):
        busy = N_("Play a card, or end your turn.")
        if kinds == {MoveKind.SWEEP}:
            busy = N_("Use a minesweeper, or end your turn.")
    held_back = view.phase in (Phase.MANEUVER, Phase.ATTACK)
    if held_back and in_minefield(view.fleets[decision.seat].hazards):
        stuck = _("Your fleet is stuck in a Minefield.")
        return f"{stuck} {_(busy)}" if kinds else stuck
    if view.phase is Phase.ATTACK and view.in_truce:
        if not kinds.isdisjoint((MoveKind.FIRE, MoveKind.LAUNCH)):
            return _("Truce: attack fleet ships only.")
        truce = _("The truce protects command ships.")
        return f"{_(busy if kinds else idle)} {truce}"
    return _(busy if kinds else idle)


def _follow_up(voice: Voice, decision: Decision, opening: Opening) -> str:
    kinds = {move.kind for move in decision.moves}
    if MoveKind.FIRE not in kinds:
        message = N_("Direct Hit on %(target)s! Play a Direct Hit Effect.")
    elif MoveKind.PLAY_CARD not in kinds:
        message = N_("Direct Hit on %(target)s! Pick a Blast for %(ship)s to fire again.")
    else:
        message = N_(
            "Direct Hit on %(target)s! Fire again with %(ship)s, or play a Direct Hit Effect."
        )
    target = voice.ship_of(opening.target_seat, opening.target)
    return voice.gettext(message, target=target, ship=voice.ship(opening.ship))


def _place(voice: Voice, view: View, placing: Placing) -> str:
    _ = voice.gettext
    if placing.arrival is Arrival.SALVAGED:
        return _("Choose a ship from the discard pile, and a zone for it.")
    if placing.arrival is Arrival.SCATTERED:
        ships, player = voice.ships(placing.ships), voice.player(placing.owner)
        return _("Scatter %(player)s’s ships: place %(ships)s.", player=player, ships=ships)
    if placing.arrival is Arrival.BOARDED:
        ship = voice.ship(placing.ships[0])
        return _("You have captured %(ship)s. Choose a zone for it.", ship=ship)
    if len(view.drawn) > 1:
        ships = voice.ships(view.drawn)
        return _("You have drawn %(ships)s. Keep one, and choose its zone.", ships=ships)
    return _("Choose a zone for your new ship, %(ship)s.", ship=voice.ship(view.drawn[0]))


def _respond(voice: Voice, view: View, decision: Decision) -> list[str]:
    _ = voice.gettext
    you, stack = decision.seat, view.stack
    first, top = stack[0], stack[-1]
    question = _("You have no answer.") if decision.moves == (PASS,) else _("Do you answer?")
    if len(stack) == 1:
        return [_threat(voice, first, you), _stakes(voice, view, first, you), question]
    answer = _(
        "%(player)s answers %(against)s with %(card)s.",
        player=voice.player(top.seat),
        against=voice.card_of(stack[-2].seat, stack[-2].card, you),
        card=voice.card(top.card),
    )
    card, aim = voice.card_of(first.seat, first.card, you), _aim(voice, first, you)
    # Each answer cancels the card below it, so they cancel out in pairs.
    if len(stack) % 2 == 0:
        if aim is None:
            return [answer, _("If that stands, %(card)s is cancelled.", card=card), question]
        fate = _("If that stands, %(card)s does not reach %(target)s.", card=card, target=aim)
        return [answer, fate, question]
    if aim is None:
        fate = _("If that stands, %(card)s goes ahead.", card=card)
    else:
        fate = _("If that stands, %(card)s reaches %(target)s.", card=card, target=aim)
    return [answer, fate, _stakes(voice, view, first, you), question]


def _aim(voice: Voice, played: Played, you: int) -> str | None:
    if CARDS[played.card].target is Target.OWN_SHIP:
        return voice.ship_of(played.seat, played.ship, you)
    if played.target is not None:
        return voice.ship_of(played.target_seat, played.target, you)
    return None if played.target_seat is None else voice.fleet_of(played.target_seat, you)


def _threat(voice: Voice, played: Played, you: int) -> str:
    kind, target = CARDS[played.card].kind, _aim(voice, played, you)
    if kind in BLASTS:
        message = N_("%(player)s fires a %(card)s at %(target)s.")
    elif kind in SQUADRONS:
        message = N_("%(player)s launches a %(card)s at %(target)s.")
    elif target is None:
        message = N_("%(player)s plays %(card)s.")
    else:
        message = N_("%(player)s plays %(card)s on %(target)s.")
    player, card = voice.player(played.seat), voice.card(played.card)
    return voice.naming(CARDS[played.card].name, message, player=player, card=card, target=target)


def _stakes(voice: Voice, view: View, played: Played, you: int) -> str:
    _ = voice.gettext
    outcome, found = forecast(view, played), view.find(played.target)
    if outcome is None or found is None:
        message = _STAKES.get(CARDS[played.card].kind)
        return _(message, player=voice.player(played.seat)) if message else ""
    fleet, ship = found
    if not outcome.destroys:
        return voice.counted(
            "It would do %(damage)s damage, leaving %(left)s of %(hull)s hull.",
            outcome.damage,
            damage=outcome.damage,
            left=ship.hull - ship.damage - outcome.damage,
            hull=ship.hull,
        )
    if view.variant.for_points:
        if is_command_ship(ship.id):
            message = N_("It would wreck the fleet, and raise %(player)s’s score by %(points)s.")
        else:
            message = N_("It would destroy the ship, and raise %(player)s’s score by %(points)s.")
        return _(message, player=voice.player(played.seat), points=ship.hull)
    if not is_command_ship(ship.id):
        return _("It would destroy the ship.")
    if fleet.seat == you:
        return _("It would destroy the ship and put you out of the game.")
    player = voice.player(fleet.seat)
    return _("It would destroy the ship and put %(player)s out of the game.", player=player)
