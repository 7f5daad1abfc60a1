"""A sentence for each event, in the third person.

A sentence's placeholders are filled from the event's fields, as `_BLANKS` says.
"""

from collections.abc import Callable, Sequence
from typing import Any

from api.i18n import N_, translations
from api.tables.model import events as table
from api.tables.model.events import Absence, LogEvent
from api.tables.model.options import Options
from api.tables.narration.names import term
from api.tables.narration.options import settings_of
from api.tables.narration.voice import Voice
from engine import events as game
from engine.cards import CARDS, SQUADRONS
from engine.outcome import Outcome
from engine.terms import Arrival, CardKind, Deck

_BLANKS: dict[str, Callable[[Voice, Any], object]] = {
    "player": lambda voice, event: voice.player(event.seat),
    "other": lambda voice, event: voice.player(event.target_seat),
    "by": lambda voice, event: voice.player(event.by_seat),
    "winner": lambda voice, event: voice.player(event.winner),
    "winners": lambda voice, event: voice.series(map(voice.player, event.outcome.placings[0])),
    "tied": lambda voice, event: voice.series(map(voice.player, event.tied)),
    "card": lambda voice, event: voice.card(event.card),
    "cards": lambda voice, event: voice.cards(event.cards),
    "their_card": lambda voice, event: voice.card_of(event.seat, event.card),
    "against": lambda voice, event: voice.card_of(event.target_seat, event.against),
    "ship": lambda voice, event: voice.ship(event.ship),
    "ships": lambda voice, event: voice.ships(event.ships),
    "discarded": lambda voice, event: voice.ships(event.discarded),
    "owned_ship": lambda voice, event: voice.ship_of(event.owner, event.ship),
    "target": lambda voice, event: voice.ship_of(event.target_seat, event.target),
    "fleet": lambda voice, event: (
        voice.gettext("their own fleet")
        if event.target_seat == event.seat
        else voice.fleet_of(event.target_seat)
    ),
    "place": lambda voice, event: event.seat + 1,
    "zone": lambda voice, event: voice.zone(event.zone),
    "phase": lambda voice, event: term(event.phase, voice.language),
    "ability": lambda voice, event: term(event.ability, voice.language),
    "bot": lambda voice, event: term(event.bot, voice.language),
}
_SHUFFLES = {
    Deck.COMMAND: N_("The command ships are shuffled."),
    Deck.SHIP: N_("The fleet ships are shuffled into a new draw pile."),
    Deck.ACTION: N_("The action cards are shuffled into a new draw pile."),
}
_ARRIVALS = {
    Arrival.BUILT: N_("%(player)s builds %(ship)s and puts it in %(zone)s."),
    Arrival.SALVAGED: N_("%(player)s salvages %(ship)s and puts it in %(zone)s."),
    Arrival.BOARDED: N_("%(player)s captures %(ship)s and puts it in %(zone)s."),
    Arrival.SCATTERED: N_("%(player)s knocks %(owned_ship)s into %(zone)s."),
    Arrival.REDEPLOYED: N_("%(player)s deploys %(ship)s in %(zone)s."),
}
_ABSENCES = {
    Absence.LEFT: N_("%(player)s has left. A bot holds the seat."),
    Absence.IDLE: N_("%(player)s seems to be away. A bot holds the seat."),
    Absence.AWAY: N_("The others do not wait for %(player)s. A bot holds the seat."),
    Absence.REMOVED: N_("%(player)s has been removed from the game. A bot takes the seat."),
    Absence.PUZZLE: N_("A bot plays for %(player)s until the puzzle begins."),
}
_PLAIN: dict[type[LogEvent], str] = {
    game.TurnStarted: N_("Round %(round)s: it is %(player)s’s turn."),
    game.PreparationStarted: N_("Round %(round)s: everyone prepares in secret."),
    game.PreparationsRevealed: N_("The fleets are revealed!"),
    game.FleetPrepared: N_("This is what %(player)s has prepared."),
    game.SparesOffered: N_("Everyone is offered a spare command ship."),
    game.CommandersChosen: N_("Everyone keeps their command ship."),
    game.PhaseStarted: N_("%(player)s begins the %(phase)s phase."),
    game.FleetRevealed: N_("%(player)s reveals %(ships)s."),
    game.CardDiscarded: N_("%(player)s discards %(card)s."),
    game.ResourcesPaid: N_("%(player)s pays with %(cards)s."),
    game.ShipMoved: N_("%(player)s moves %(ship)s to %(zone)s."),
    game.BlastMissed: N_("%(player)s makes no noise, so %(ship)s misses %(target)s."),
    game.SquadronLaunched: N_("%(player)s launches a %(card)s at %(target)s."),
    game.FollowUpPassed: N_("%(player)s lets the Direct Hit go unused."),
    game.HazardLaid: N_("%(player)s’s %(card)s card now lies on %(fleet)s."),
    game.HazardSwept: N_("%(player)s clears the %(card)s from %(fleet)s with %(ship)s."),
    game.HazardEnded: N_("%(other)s is clear of the %(card)s again."),
    game.CardTaken: N_("%(player)s takes a %(card)s from the discard pile."),
    game.SquadronsReturned: N_("%(player)s takes %(cards)s back into the hand."),
    game.DealEvened: N_("The ships are dealt evenly, by their hulls."),
    game.FleetWrecked: N_("%(by)s destroys %(player)s’s command ship. It will be back!"),
    game.FleetReturned: N_("%(player)s comes back with a new fleet."),
    game.TieBroken: N_("%(tied)s are level on points and hull, so the lot decides."),
    table.SeatMoved: N_("%(name)s moves to place %(place)s in the order of play."),
    table.LetBack: N_("The host lets %(name)s come back."),
    table.PlayerLeft: N_("%(player)s leaves the table."),
    table.SeatHandedOver: N_("%(allowed_by)s lets someone take over the seat of %(name)s."),
    table.SeatReturned: N_("The seat of %(name)s goes back to its earlier holder."),
    table.FleetTakenOver: N_("%(name)s takes over the fleet of %(old_name)s."),
    table.TablePaused: N_("%(player)s pauses the game."),
    table.TableResumed: N_("%(player)s ends the pause."),
    table.PauseRanOut: N_("%(player)s has no time for pauses left. The game goes on."),
    table.TimeCalled: N_("The tournament’s round is over, so the game ends as it stands."),
    table.LobbyOpened: N_("%(name)s opens the lobby for the next game."),
    table.HostChanged: N_("%(name)s is now the host."),
    table.OptionsChanged: N_("%(name)s changes the table’s options."),
    table.TimeRanOut: N_("%(player)s has run out of time. A bot steps in for now."),
    table.RemovalAsked: N_("%(player)s asks to remove %(other)s. Votes still needed: %(count)s."),
    table.SeatReclaimed: N_("%(player)s is back."),
    table.MoveUndone: N_("%(player)s takes back a move."),
    table.NoiseRecorded: N_("%(player)s shouts into the microphone."),
    table.ChatSaid: N_("%(name)s says: %(message)s"),
    table.RematchStarted: N_("%(name)s starts a rematch."),
}
# What other events already tell, or what nobody at the table needs to read.
_MINOR = (
    game.DeckShuffled,
    game.DealEvened,
    game.SparesOffered,
    game.FleetPrepared,
    game.ShipsDrawn,
    game.ShipDeployed,
    game.PhaseStarted,
    game.CardResolved,
    game.HazardLaid,
    game.SquadronsReturned,
    table.NoiseRecorded,
)


class _Blanks(dict[str, object]):
    """Words only those fields of an event that its sentence asks for."""

    def __init__(self, voice: Voice, event: LogEvent) -> None:
        self.voice, self.event = voice, event

    def __missing__(self, name: str) -> object:
        fill = _BLANKS.get(name)
        return fill(self.voice, self.event) if fill else getattr(self.event, name)


def is_minor(event: LogEvent) -> bool:
    """Bookkeeping, which a page's log leaves out."""
    return isinstance(event, _MINOR)


def sentence(voice: Voice, event: LogEvent, command_ships: Sequence[int]) -> str:
    blanks = _Blanks(voice, event)
    catalogue = translations(voice.language)
    ngettext = catalogue.ngettext
    match event:
        case game.GameStarted():
            commands = voice.series(
                # Translators: One item of the list in “The game begins: …”.
                voice.gettext("%(player)s commands %(ship)s", player=name, ship=voice.ship(ship))
                for name, ship in zip(voice.names, event.command_ships, strict=False)
            )
            return _one_stop(voice.gettext("The game begins: %(commands)s.", commands=commands))
        case game.CommandersChosen() if event.wanting:
            return " ".join(_choice(voice, event, seat) for seat in event.wanting)
        case game.PlayerEliminated(by_seat=int()) if command_ships:
            blanks["ship"] = voice.ship(command_ships[event.seat])
            text = catalogue.gettext(
                "%(by)s destroys the command ship %(ship)s. %(player)s is out!"
            )
            if str(blanks["ship"]).endswith("!"):
                text = text.replace("%(ship)s.", "%(ship)s")
        case table.OptionsChanged(options=Options() as options):
            settings = settings_of(options, voice.language)
            blanks["changes"] = "; ".join(
                f"{setting.label}: {setting.current.label}"
                for setting in settings
                if setting.name in event.changed
            )
            text = catalogue.gettext("%(name)s changes the options. %(changes)s.")
        case game.ShipsDrawn() if not event.ships:
            text = ngettext(
                "%(player)s draws %(count)s ship.", "%(player)s draws %(count)s ships.", event.count
            )
        case game.CardsDrawn() if not event.cards:
            text = ngettext(
                "%(player)s draws %(count)s card.", "%(player)s draws %(count)s cards.", event.count
            )
        case game.CardsStolen() if not event.cards:
            text = ngettext(
                "%(player)s steals %(count)s card from %(other)s.",
                "%(player)s steals %(count)s cards from %(other)s.",
                event.count,
            )
        case game.PointsScored():
            text = ngettext(
                "%(player)s scores %(points)s point, and has %(score)s.",
                "%(player)s scores %(points)s points, and has %(score)s.",
                event.points,
            )
        case game.AbilityUsed(uses_left=int(left)):
            text = ngettext(
                "%(player)s uses the ability of %(ability)s (%(uses_left)s use left).",
                "%(player)s uses the ability of %(ability)s (%(uses_left)s uses left).",
                left,
            )
        case game.BlastRemoved() | game.BlastMoved() | game.ShipHit():
            text = _damage(event, voice.language)
        case _:
            message = _PLAIN.get(type(event)) or _variant(event) or _combat(event)
            card = getattr(event, "card", None)
            text = voice.wording("" if card is None else CARDS[card].name, message)
    return _one_stop(text % blanks)


def _damage(event: game.BlastRemoved | game.BlastMoved | game.ShipHit, language: str) -> str:
    def counted(message: str) -> str:
        return translations(language).ngettext(message, message, event.damage)

    if isinstance(event, game.BlastRemoved):
        return counted("%(player)s repairs %(damage)s damage on %(ship)s.")
    if isinstance(event, game.BlastMoved):
        return counted("%(player)s shifts %(damage)s damage from %(ship)s to %(target)s.")
    if event.lasting:
        return counted("%(player)s hits %(target)s for %(damage)s damage.")
    return counted("The %(card)s does %(damage)s damage to %(target)s until the turn ends.")


def _choice(voice: Voice, event: game.CommandersChosen, seat: int) -> str:
    if seat in event.takers:
        text = N_("%(player)s takes command of %(ship)s.")
    else:
        text = N_("%(player)s loses the lot for the spare, and keeps %(ship)s.")
    ship = voice.ship(event.command_ships[seat])
    return _one_stop(voice.gettext(text, player=voice.player(seat), ship=ship))


def _one_stop(text: str) -> str:
    """One command ship's name ends a sentence by itself."""
    return text[:-1] if text.endswith("BZZGZZRT!.") else text


def _variant(event: LogEvent) -> str | None:
    match event:
        case game.DeckShuffled():
            return _SHUFFLES[event.deck]
        case game.ShipsDrawn():
            return N_("%(player)s draws %(ships)s.")
        case game.CardsDrawn():
            return N_("%(player)s draws %(cards)s.")
        case game.CardsStolen():
            return N_("%(player)s steals %(cards)s from %(other)s.")
        case game.ShipDeployed(ship=None):
            return N_("%(player)s puts a ship face down.")
        case game.ShipDeployed():
            return N_("%(player)s puts %(ship)s face down in %(zone)s.")
        case game.GameEnded(outcome=Outcome(placings=[[_, _, *_], *_])):
            return N_("%(winners)s win the game!")
        case game.GameEnded():
            return N_("%(winner)s wins the game!")
        case game.StarterChosen(even_deal=True):
            return N_("%(player)s starts, by lot.")
        case game.StarterChosen(roll=None):
            return N_("%(player)s starts, with the lowest total hull (%(hull)s).")
        case game.StarterChosen():
            return N_("%(player)s starts, by lot after a tie for the lowest total hull (%(hull)s).")
        case game.ShipPlaced(discarded=()) | game.ShipPlaced(arrival=Arrival.REDEPLOYED):
            return _ARRIVALS[event.arrival]
        case game.ShipPlaced():
            return N_("%(player)s builds %(ship)s, puts it in %(zone)s and discards %(discarded)s.")
        case game.AbilityUsed():
            return N_("%(player)s uses the ability of %(ability)s.")
        case table.SeatTaken(bot=None):
            return N_("%(name)s sits down.")
        case table.SeatTaken():
            return N_("%(name)s, a bot (%(bot)s), sits down.")
        case table.SeatRenamed() if event.name == event.old_name:
            return N_("%(name)s takes another name.")
        case table.SeatRenamed():
            return N_("%(old_name)s is now called %(name)s.")
        case table.SeatLeft(removed=True):
            return N_("The host removes %(name)s from the table.")
        case table.SeatLeft():
            return N_("%(name)s leaves the table.")
        case table.StandInSeated():
            return _ABSENCES[event.absence]
    return None


def _combat(event: LogEvent) -> str:
    match event:
        case game.BlastFired() if CARDS[event.card].kind is CardKind.RAMMING_SPEED:
            if event.noise:
                return N_("%(player)s rams %(target)s with %(ship)s: “%(noise)s”")
            return N_("%(player)s rams %(target)s with %(ship)s.")
        case game.BlastFired(noise=None):
            return N_("%(player)s fires a %(card)s from %(ship)s at %(target)s.")
        case game.BlastFired():
            return N_("%(player)s fires a %(card)s from %(ship)s at %(target)s: “%(noise)s”")
        case game.CardPlayed(ship=int(), target=None):
            return N_("%(player)s plays %(card)s on %(ship)s.")
        case game.CardPlayed(target_seat=None):
            return N_("%(player)s plays %(card)s.")
        case game.CardPlayed(target=None):
            return N_("%(player)s plays %(card)s on %(fleet)s.")
        case game.CardPlayed():
            return N_("%(player)s plays %(card)s on %(target)s.")
        case game.CardAnswered() if CARDS[event.card].kind in SQUADRONS:
            return N_("%(player)s sends a %(card)s to intercept %(against)s.")
        case game.CardAnswered():
            return N_("%(player)s answers %(against)s with %(card)s.")
        case game.CardCancelled(by_seat=None):
            return N_("Nothing comes of %(their_card)s.")
        case game.CardCancelled(flies_home=True):
            return N_("%(by)s dodges %(their_card)s, which flies home.")
        case game.CardCancelled():
            return N_("%(by)s cancels %(their_card)s.")
        case game.CardResolved():
            return N_("Nobody stops %(their_card)s.")
        case game.ShipDestroyed() if event.seat == event.owner:
            return N_("%(player)s loses %(ship)s in the collision.")
        case game.ShipDestroyed():
            return N_("%(player)s destroys %(owned_ship)s!")
        case game.PlayerEliminated(by_seat=None):
            return N_("%(player)s concedes.")
        case game.PlayerEliminated():
            return N_("%(by)s destroys %(player)s’s command ship. %(player)s is out!")
    raise ValueError(f"there is no sentence for {type(event).__name__}")
