"""What a finished game does to a club's figures. No I/O."""

from itertools import permutations

from openskill.models import PlackettLuce, PlackettLuceRating

from api import bounds
from api.clubs import membership
from api.clubs.model import Club, Finisher, Member, PastGame, Sample
from api.tables.model.table import Table

FIRST_RATING = 1000
_POINTS_PER_SKILL = 20
_MODEL = PlackettLuce()


def rating_of(member: Member) -> int:
    """openskill's cautious estimate, the mean less three deviations, on a scale like chess's."""
    return round(FIRST_RATING + _POINTS_PER_SKILL * _skill_of(member).ordinal())


def count(club: Club, table: Table) -> PastGame | None:
    """Adds the game to the figures of the members who sat in it.

    None if there are none, or if it is practice, whose deal was known.
    """
    game = table.game
    members = [club.member_of(seat.player) for seat in table.seats]
    if table.practice or not (game and game.outcome and any(members)):
        return None
    places = [game.outcome.place_of(seat) for seat in range(len(members))]
    placed = [(member, place) for member, place in zip(members, places, strict=True) if member]
    for member, place in placed:
        member.games += 1
        member.wins += place == 1
    for (member, place), (other, other_place) in permutations(placed, 2):
        if place < other_place:
            member.ahead_of[other.number] = member.ahead_of.get(other.number, 0) + 1
    sides = game.variant.sides(len(members))
    _rate([([members[seat] for seat in side], places[side[0]]) for side in sides])

    club.games += 1
    club.last_game_at = max(club.last_game_at, table.moved_at)
    _take_sample(club, table.moved_at)
    membership.note_table(club, table.evening.id if table.evening else table.id, table.id)
    finishers = [
        Finisher(place, member.number if member else None, seat.bot)
        for seat, member, place in zip(table.seats, members, places, strict=True)
    ]
    finishers.sort(key=lambda finisher: finisher.place)
    return PastGame(club.games, table.id, table.moved_at, tuple(finishers))


def sample_of(club: Club, at: int) -> Sample:
    return Sample(club.games, at, {m.number: rating_of(m) for m in club.active if m.games})


def _rate(sides: list[tuple[list[Member | None], int]]) -> None:
    """Members are rated against each other, so beating bots earns nothing.

    A partner who is not a member counts as a newcomer.
    """
    sides = [(side, place) for side, place in sides if any(side)]
    if len(sides) < 2:
        return
    before = [[_skill_of(member) for member in side] for side, _ in sides]
    after = _MODEL.rate(before, ranks=[place for _, place in sides])
    for (side, _), skills in zip(sides, after, strict=True):
        for member, skill in zip(side, skills, strict=True):
            if member:
                member.skill = skill.mu, skill.sigma


def _skill_of(member: Member | None) -> PlackettLuceRating:
    return _MODEL.rating(*member.skill) if member and member.skill else _MODEL.rating()


def _take_sample(club: Club, at: int) -> None:
    if club.games % club.sample_step == 0:
        club.samples.append(sample_of(club, at))
    if len(club.samples) > bounds.CLUB_RATING_SAMPLES:
        club.sample_step *= 2
        club.samples = [sample for sample in club.samples if sample.games % club.sample_step == 0]
