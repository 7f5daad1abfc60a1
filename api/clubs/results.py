"""What a finished game does to a club's figures. No I/O."""

from itertools import permutations, takewhile

from openskill.models import PlackettLuce, PlackettLuceRating

from api import bounds
from api.clubs import membership
from api.clubs.model import Club, Finisher, Member, PastGame, Sample
from api.tables.model.score import Evening
from api.tables.model.table import Seat, Table

FIRST_RATING = 1000
_POINTS_PER_SKILL = 20
_MODEL = PlackettLuce()
# A rating is provisional until this many games have been rated.
SETTLED_AFTER = 5


def rating_of(member: Member) -> int:
    """openskill's estimate of their skill, on a scale like chess's."""
    return round(FIRST_RATING + _POINTS_PER_SKILL * (_skill_of(member).mu - _MODEL.mu))


def count(club: Club, table: Table) -> PastGame | None:
    """Adds the game to the figures of the members who sat down to it.

    None if there are none, or if it is practice, whose deal was known.
    """
    game = table.game
    if table.practice or not (game and game.outcome):
        return None
    members = _members_at(club, table)
    if not any(members):
        return None
    places = [game.outcome.place_of(seat) for seat in range(len(members))]
    placed = [(member, place) for member, place in zip(members, places, strict=True) if member]
    for member, place in placed:
        member.games += 1
        member.wins += place == 1
        member.seen_at = max(member.seen_at, table.started_at)
    for (member, place), (other, other_place) in permutations(placed, 2):
        if place < other_place:
            member.ahead_of[other.number] = member.ahead_of.get(other.number, 0) + 1
    sides = game.variant.sides(len(members))
    _rate([([members[seat] for seat in side], places[side[0]]) for side in sides])

    club.games += 1
    club.last_game_at = max(club.last_game_at, table.moved_at)
    _take_sample(club, table.moved_at)
    finishers = [
        Finisher(place, member.number if member else None, seat.bot)
        for seat, member, place in zip(table.seats, members, places, strict=True)
    ]
    finishers.sort(key=lambda finisher: finisher.place)
    return PastGame(club.games, table.id, table.moved_at, tuple(finishers))


def count_score(club: Club, evening: Evening) -> None:
    """Adds games whose tables are gone. The score has no places, so they are not rated."""
    club.games += evening.games
    for standing in evening.score:
        if member := club.entry_of(standing.key):
            member.games += standing.games
            member.wins += standing.wins


def sample_of(club: Club, at: int) -> Sample:
    playing = [member for member in club.members if member.games and not member.has_left]
    return Sample(club.games, at, {member.number: rating_of(member) for member in playing})


def _members_at(club: Club, table: Table) -> list[Member | None]:
    """For each seat, whose figures its result goes to."""
    found: list[Member | None] = []
    entrants = {seat.entrant for seat in table.seats}
    for seat in table.seats:
        member = _entry_for(club, seat)
        # Two browsers that sit down side by side are two people after all.
        is_taken = member in found or (member and member.player in entrants - {seat.entrant})
        if member and not is_taken and member.counts_at(table.started_at):
            others = entrants - {seat.entrant}
            membership.link(club, member, (each for each in seat.browsers if each not in others))
            found.append(member)
        else:
            found.append(None)
    return found


def _entry_for(club: Club, seat: Seat) -> Member | None:
    """That of the seat's entrant, or of the browser from which they recovered it in the lobby."""
    if seat.entrant is None:
        return None
    own = club.entry_of(seat.entrant)
    before = takewhile(lambda player: player != seat.entrant, seat.former_players)
    return own if own and own.games else next(filter(None, map(club.entry_of, before)), own)


def _rate(sides: list[tuple[list[Member | None], int]]) -> None:
    """Members are rated against each other, so beating bots earns nothing.

    A partner who is not a member counts as a newcomer.
    """
    sides = [(side, place) for side, place in sides if any(side)]
    if len(sides) < 2:
        return
    before = [[_skill_of(member) for member in side] for side, _ in sides]
    places = [place for _, place in sides]
    after = _MODEL.rate(before, ranks=list(places))
    for number, (side, _) in enumerate(sides):
        surprise = _surprise(before, places, number)
        for member, old, new in zip(side, before[number], after[number], strict=True):
            if member:
                # With many sides, the model alone can reward a place just below the expected one.
                mean = new.mu if (new.mu - old.mu) * surprise > 0 else old.mu
                member.skill = mean, new.sigma
                member.rated_games += 1


def _surprise(sides: list[list[PlackettLuceRating]], places: list[int], own: int) -> float:
    """How many more of the other sides this one beat than the ratings predicted."""
    return sum(
        (1 + (places[own] < place) - (places[own] > place)) / 2
        - _MODEL.predict_win([sides[own], side])[0]
        for number, (side, place) in enumerate(zip(sides, places, strict=True))
        if number != own
    )


def _skill_of(member: Member | None) -> PlackettLuceRating:
    return _MODEL.rating(*member.skill) if member and member.skill else _MODEL.rating()


def _take_sample(club: Club, at: int) -> None:
    if club.games % club.sample_step == 0:
        club.samples.append(sample_of(club, at))
    if len(club.samples) > bounds.CLUB_RATING_SAMPLES:
        club.sample_step *= 2
        club.samples = [sample for sample in club.samples if sample.games % club.sample_step == 0]
