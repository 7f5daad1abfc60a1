"""A game's awards, best moments and defeats."""

from strawberry import ID, Parent

from api.tables.endings import service
from api.tables.endings.picture import has_picture
from api.tables.endings.service import Moment
from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card
from api.tables.graphql.enums import declare_enum
from api.tables.graphql.table import Table
from api.tables.narration import highlights as words
from api.tables.narration.voice import Voice
from api.tables.views.table import TableView
from api.web.addresses import share_url
from api.web.graphql.context import Info
from api.web.graphql.declare import Node, field, given, node, resolver
from engine.highlights import awards, blows
from engine.highlights.awards import AwardKind
from engine.highlights.blows import Fate
from engine.terms import Zone

declare_enum(
    AwardKind,
    "What an award is for. Each but the last three goes to one seat, which no other has beaten.",
    {
        "GIANT_SLAYER": "Command ships destroyed.",
        "BEST_DODGE": "The damage of one attack on itself that the seat stopped.",
        "BROADSIDE": "Damage dealt in one turn.",
        "WRECKER": "Ships destroyed, command ships included.",
        "BIGGEST_HIT": "Damage dealt with one card.",
        "PIRATE": "Cards stolen.",
        "SPOILSPORT": "Others' cards cancelled.",
        "PHOENIX": "Returns with a new fleet.",
        "MAGNET": "Damage taken.",
        "SHIPWRIGHT": "Ships built or salvaged.",
        "MECHANIC": "Damage repaired.",
        "TRIGGER_HAPPY": "Attacks made.",
        "SWORN_ENEMY": "Damage dealt to the seat that this one has hurt most.",
        "UNLUCKY": "Attacks made by a seat that dealt no damage.",
        "PACIFIST": "The seat made no attack.",
    },
)
declare_enum(
    Fate,
    "What came of a blow.",
    {
        "HIT": "The target survived it.",
        "DESTROYED": "It destroyed the target.",
        "CAPTURED": "A Boarding Party took the target.",
        "STOPPED": "A card or an ability cancelled it.",
        "MISSED": "It was fired with no noise.",
    },
)


@node
class Award(Node[awards.Award]):
    """Something that a seat did well, or at least did."""

    seat: int = field("Whose it is.")
    kind: AwardKind = field("What it is for.")
    count: int = field("The figure that its kind describes.")
    enemy: int | None = field("The sworn enemy's seat.")
    title: str = given("Its name, in the caller's language.")
    text: str = given("What earned it, in the caller's language.")

    def __init__(self, award: awards.Award, voice: Voice) -> None:
        self.source = award
        self.title = words.award_title(voice, award.kind)
        self.text = words.award_reason(voice, award)


@node
class Blow(Node[blows.Blow]):
    """A Blast, a ram, a squadron or an Effect that takes a ship, and what came of it."""

    round: int = field("When it was struck.")
    seat: int = field("Who struck.")
    target_seat: int = field("Whose ship it was aimed at.")
    zone: Zone | None = field("The zone from which a ship fired it.")
    noise: str | None = field("Null if it had none, or if the caller has muted its player.")
    fate: Fate = field("What came of it.")
    damage: int = field("What it dealt, or would have dealt if it was stopped or missed.")
    stopped_by: int | None = field("The seat that cancelled it.")
    card: ActionCard = given("What it was struck with.")
    ship_id: ID | None = given("The ship that fired.")
    target_id: ID = given("The ship that it was aimed at.")
    cursor: str = given("That of the event with which it began, for `Replay.at`.")
    text: str = given("One sentence, in the caller's language.")

    def __init__(self, moment: Moment, voice: Voice, table_id: str) -> None:
        self.source = blow = moment.blow
        self.card = action_card(blow.card, voice.language)
        self.ship_id = None if blow.ship is None else ids.ship(table_id, blow.ship)
        self.target_id = ids.ship(table_id, blow.target)
        self.cursor = str(moment.cursor)
        self.text = words.blow_sentence(voice, blow)


@node
class Highlights:
    """What is worth telling of a game."""

    awards: list[Award] = given("One for each seat, in seat order. Empty until the game is over.")
    best_moments: list[Blow] = given("Up to three, in order. Empty until the game is over.")
    defeats: list[Blow] = given(
        "For each seat that has lost its command ship, the blow that last destroyed it."
    )

    def __init__(self, found: service.Highlights, table_view: TableView) -> None:
        voice, table_id = Voice(table_view.language, table_view.names), table_view.id
        self.awards = [Award(award, voice) for award in found.awards]
        self.best_moments = [Blow(moment, voice, table_id) for moment in found.best]
        self.defeats = [Blow(found.defeats[s], voice, table_id) for s in sorted(found.defeats)]
        self._table_view = table_view

    @resolver
    def picture_url(self, info: Info) -> str | None:
        """A PNG of the result, 1200 by 630 pixels. Null before the end, and for a scenario."""
        path = f"/tables/{self._table_view.id}/result.png"
        return share_url(info.context.connection, path) if has_picture(self._table_view) else None


@resolver
async def highlights(table: Parent[Table], info: Info) -> Highlights:
    """Defeats as they happen, and once the game is over its awards and best moments."""
    info.spend(table.source.cursor // 3)
    return Highlights(await service.highlights_of(table.source), table.source)
