"""What happened, as facts and outcomes: enough to replay a game without the rules.

Events are stored under their class names and field names. Add to them; never rename.
`seat` is who acts, unless a docstring says otherwise.
"""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import PRINTED_DECKS, Commander, Decks
from engine.outcome import Outcome
from engine.pieces import Spare
from engine.terms import Ability, Arrival, Deck, Phase, Zone


class Fact(Struct, frozen=True, tag=True, gc=False):
    def seen_by(self, seat: int | None) -> Self:
        """The event as a seat, or a spectator, may know it. Each type must decide."""
        raise NotImplementedError


class Public(Fact, frozen=True):
    def seen_by(self, seat: int | None) -> Self:
        return self


class GameStarted(Public, frozen=True):
    """The command ships are dealt, one for each seat in order."""

    seed_hash: str
    command_ships: tuple[int, ...]
    commanders: tuple[Commander, ...]
    decks: Decks = PRINTED_DECKS
    # Whether the top of a deck was arranged by hand, and so does not follow from the seed.
    stacked: bool = False


class SparesOffered(Public, frozen=True):
    """Each seat, in order, is offered a spare command ship. Several may be offered the same."""

    spares: tuple[Spare, ...]


class CommandersChosen(Public, frozen=True):
    """The seats in `wanting` chose their spare, and `takers` got it. The others keep their own.

    If several chose the same spare, `roll` drew the lot among all who chose one.
    """

    wanting: tuple[int, ...]
    takers: tuple[int, ...]
    command_ships: tuple[int, ...]
    roll: int | None


class DeckShuffled(Fact, frozen=True):
    """A new draw pile, from the whole deck or from its discard pile. Nobody sees the order.

    Before a preparation that everyone makes at once, only the oldest `size` discards are taken.
    """

    deck: Deck
    size: int
    roll: int
    order: tuple[int, ...] | None

    def seen_by(self, seat: int | None) -> Self:
        return replace(self, order=None)


class DealEvened(Public, frozen=True):
    """The ships are dealt by hull, to and fro, from the seat that `roll` has drawn."""

    seat: int
    roll: int


class ShipsDrawn(Fact, frozen=True):
    """Fleet ships are dealt or drawn. Only their player sees them."""

    seat: int
    count: int
    ships: tuple[int, ...] | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, ships=None)


class ShipDeployed(Fact, frozen=True):
    """A ship is put face down during setup. Only its player sees which, and where."""

    seat: int
    ship: int | None
    zone: Zone | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, ship=None, zone=None)


class FleetRevealed(Public, frozen=True):
    """A fleet's four ships, in zone order from yellow, and the two that it discarded."""

    seat: int
    ships: tuple[int, ...]
    discarded: tuple[int, ...]


class StarterChosen(Public, frozen=True):
    """The lowest total hull starts. On a tie, `roll` drew the lot among the seats in `tied`.

    After an even deal, `hull` counts for nothing: the lot is drawn among all seats.
    """

    seat: int
    hull: int
    tied: tuple[int, ...]
    roll: int | None
    even_deal: bool = False


class CardsDrawn(Fact, frozen=True):
    """Action cards are dealt or drawn. Only their player sees them."""

    seat: int
    count: int
    cards: tuple[int, ...] | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, cards=None)


class PreparationStarted(Public, frozen=True):
    """A round begins with everyone preparing at once. The attacks follow in `attack_order`."""

    round: int
    attack_order: tuple[int, ...]


class PreparationsRevealed(Public, frozen=True):
    """The last player is ready. What each has done follows, seat by seat."""

    round: int


class FleetPrepared(Public, frozen=True):
    """The events up to the next of these, or the next turn, are `seat`'s preparation."""

    seat: int


class TurnStarted(Public, frozen=True):
    """A turn begins. Squadron damage is gone, and every ship may fire again."""

    seat: int
    round: int


class PhaseStarted(Public, frozen=True):
    """A phase of the turn begins."""

    seat: int
    phase: Phase


class CardDiscarded(Public, frozen=True):
    """A card is discarded in the Discard phase."""

    seat: int
    card: int


class ResourcesPaid(Public, frozen=True):
    """Cards are discarded for their resource symbols."""

    seat: int
    cards: tuple[int, ...]


class ShipPlaced(Public, frozen=True):
    """A ship takes a zone in `owner`'s fleet. Ships drawn with it are discarded."""

    seat: int
    owner: int
    ship: int
    zone: Zone
    arrival: Arrival
    discarded: tuple[int, ...] = ()


class ShipMoved(Public, frozen=True):
    """A ship manoeuvres."""

    seat: int
    ship: int
    from_zone: Zone
    zone: Zone


class BlastFired(Public, frozen=True):
    """A ship fires a Blast, or rams. The card waits for answers, and the ship has fired."""

    seat: int
    card: int
    ship: int
    target: int
    target_seat: int
    noise: str | None


class BlastMissed(Public, frozen=True):
    """A Blast is fired with no noise. The card is discarded, and the ship has fired."""

    seat: int
    card: int
    ship: int
    target: int
    target_seat: int


class SquadronLaunched(Public, frozen=True):
    """A Fighter or a Bomber attacks. The card waits for answers."""

    seat: int
    card: int
    target: int
    target_seat: int


class CardPlayed(Public, frozen=True):
    """A card that is no Blast, squadron or answer is played, and waits for answers."""

    seat: int
    card: int
    target: int | None
    target_seat: int | None
    # The ship that scored the Direct Hit, or the one in Spacedock and the Blast that it sheds.
    ship: int | None = None
    repairs: int | None = None


class FollowUpPassed(Public, frozen=True):
    """A player lets their Direct Hit go unused."""

    seat: int


class CardAnswered(Public, frozen=True):
    """A card is played against the top card of the stack, and waits for answers in its turn."""

    seat: int
    card: int
    against: int
    target_seat: int


class CardCancelled(Public, frozen=True):
    """`seat`'s card leaves the stack to no effect. It is discarded, unless it flies home."""

    seat: int
    card: int
    by_seat: int | None
    flies_home: bool


class CardResolved(Public, frozen=True):
    """A card has done its work and leaves the stack. It is discarded, unless it flies home."""

    seat: int
    card: int
    flies_home: bool = False


class ShipHit(Public, frozen=True):
    """A lasting hit lies under the target. A squadron's does not last, and its card flies home."""

    seat: int
    card: int
    target: int
    target_seat: int
    damage: int
    lasting: bool


class ShipDestroyed(Public, frozen=True):
    """`owner`'s fleet ship is destroyed by `seat`, and discarded with the Blasts under it."""

    seat: int
    owner: int
    ship: int


class BlastRemoved(Public, frozen=True):
    """A Spacedock discards a Blast from under a ship."""

    seat: int
    card: int
    ship: int
    damage: int


class BlastMoved(Public, frozen=True):
    """The Brotherhood of Peace moves a Blast from its ship to an opponent's."""

    seat: int
    card: int
    ship: int
    target: int
    target_seat: int
    damage: int


class HazardLaid(Public, frozen=True):
    """A Minefield or Asteroids leaves the stack and lies on a fleet."""

    seat: int
    card: int
    target_seat: int


class HazardSwept(Public, frozen=True):
    """A minesweeper discards a hazard instead of firing."""

    seat: int
    card: int
    ship: int
    target_seat: int


class HazardEnded(Public, frozen=True):
    """The hazard that `seat` laid has run its time, and is discarded."""

    seat: int
    card: int
    target_seat: int


class AbilityUsed(Public, frozen=True):
    """A player chooses to use their command ship's ability."""

    seat: int
    ability: Ability
    uses_left: int | None


class CardsStolen(Fact, frozen=True):
    """Random cards change hands. Only the two players see which."""

    seat: int
    target_seat: int
    count: int
    roll: int
    cards: tuple[int, ...] | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat in (self.seat, self.target_seat) else replace(self, cards=None)


class CardTaken(Public, frozen=True):
    """The Overseers take a Blast from the discard pile."""

    seat: int
    card: int


class SquadronsReturned(Public, frozen=True):
    """Squadrons return to their owner's hand as the turn ends."""

    seat: int
    cards: tuple[int, ...]


class PlayerEliminated(Public, frozen=True):
    """`seat` is out, and all its cards are discarded. With no `by_seat`, it conceded."""

    seat: int
    by_seat: int | None


class PointsScored(Public, frozen=True):
    """`seat` scores the hull of the ship that it has just destroyed."""

    seat: int
    points: int
    score: int


class FleetWrecked(Public, frozen=True):
    """`seat` loses its command ship in a game for points. It discards its fleet, not its hand."""

    seat: int
    by_seat: int


class FleetReturned(Public, frozen=True):
    """`seat`'s command ship is back and repaired. The turn begins with deploying a new fleet."""

    seat: int


class TieBroken(Public, frozen=True):
    """Seats that are level on points and hull draw lots. A team's first seat draws for it."""

    tied: tuple[int, ...]
    roll: int


class GameEnded(Public, frozen=True):
    """The game is over. The seed is published, so that every shuffle can be checked."""

    winner: int
    seed: str
    # None if one player is left: the order of the eliminations then gives the outcome.
    outcome: Outcome | None = None


# The attacks that count as a shot, for a table's pace.
SHOT_EVENTS = (BlastFired, SquadronLaunched)

Event = (
    GameStarted
    | SparesOffered
    | CommandersChosen
    | DeckShuffled
    | DealEvened
    | ShipsDrawn
    | ShipDeployed
    | FleetRevealed
    | StarterChosen
    | CardsDrawn
    | PreparationStarted
    | PreparationsRevealed
    | FleetPrepared
    | TurnStarted
    | PhaseStarted
    | CardDiscarded
    | ResourcesPaid
    | ShipPlaced
    | ShipMoved
    | BlastFired
    | BlastMissed
    | SquadronLaunched
    | CardPlayed
    | FollowUpPassed
    | CardAnswered
    | CardCancelled
    | CardResolved
    | ShipHit
    | ShipDestroyed
    | BlastRemoved
    | BlastMoved
    | HazardLaid
    | HazardSwept
    | HazardEnded
    | AbilityUsed
    | CardsStolen
    | CardTaken
    | SquadronsReturned
    | PlayerEliminated
    | PointsScored
    | FleetWrecked
    | FleetReturned
    | TieBroken
    | GameEnded
)
