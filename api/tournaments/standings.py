"""From placings to points, and from points to places. No I/O."""

import hashlib
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from api.tournaments.model import Entrant, Pairing, Participation, Placings, Tournament

POINTS_FOR_A_WIN = 10


class Tally(NamedTuple):
    entrant: Entrant
    games: int
    points: Fraction
    wins: int
    # The mean of their opponents' points in other games. Counting the shared game would favour
    # the winner of a large table over the winner of a small one.
    opponents: Fraction


def places_of(placings: Placings | None) -> dict[int, int]:
    """By entrant, counted from 1. Two who share a place use up the next one too."""
    places: dict[int, int] = {}
    for sharing in placings or ():
        places |= dict.fromkeys(sharing, len(places) + 1)
    return places


def points_at(pairing: Pairing) -> dict[int, Fraction]:
    """By the share of the others that each has beaten, so the mean is the same at any table."""
    points: dict[int, Fraction] = {}
    behind = len(pairing.seats)
    for sharing in pairing.placings or ():
        behind -= len(sharing)
        halves = 2 * behind + len(sharing) - 1
        share = Fraction(halves, 2 * (len(pairing.seats) - 1))
        points |= dict.fromkeys(sharing, POINTS_FOR_A_WIN * share)
    return points


def ranked(tournament: Tournament) -> list[Tally]:
    """The best first, without those who were removed. The final decides among its players."""
    points: defaultdict[int, Fraction] = defaultdict(Fraction)
    places: defaultdict[int, list[int]] = defaultdict(list)
    # Each opponent, with the points that they earned at the same table.
    met: defaultdict[int, list[tuple[int, Fraction]]] = defaultdict(list)
    in_final: dict[int, int] = {}
    for round_ in tournament.rounds:
        for pairing in round_.pairings:
            placed = places_of(pairing.placings)
            if round_.is_final:
                in_final = {n: placed.get(n, len(pairing.seats) + 1) for n in pairing.seats}
                continue
            earned = points_at(pairing)
            for number in earned:
                points[number] += earned[number]
                places[number].append(placed[number])
                met[number] += [
                    (n, earned.get(n, Fraction())) for n in pairing.seats if n != number
                ]

    def tally(entrant: Entrant) -> Tally:
        own, others = places[entrant.number], met[entrant.number]
        elsewhere = sum((points[other] - shared for other, shared in others), Fraction())
        opponents = elsewhere / (len(others) or 1)
        return Tally(entrant, len(own), points[entrant.number], own.count(1), opponents)

    def rank(each: Tally) -> tuple[object, ...]:
        number = each.entrant.number
        lot = hashlib.sha256(f"{tournament.seed} {number}".encode()).digest()
        final = in_final.get(number, len(in_final) + 2)
        return final, -each.points, -each.wins, -each.opponents, lot

    entrants = [e for e in tournament.entrants if e.participation is not Participation.REMOVED]
    return sorted(map(tally, entrants), key=rank)
