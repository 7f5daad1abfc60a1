"""A finished game's places, as a podium shows them."""

from typing import NamedTuple

from engine.view import View


class Place(NamedTuple):
    number: int
    # A team's best scorer comes first.
    seats: list[int]
    # None in a game that has no teams, or no points.
    team: int | None
    points: int | None


def places_of(view: View) -> list[Place]:
    assert view.outcome is not None
    variant, fleets = view.variant, view.fleets
    return [
        Place(
            number,
            sorted(seats, key=lambda seat: -fleets[seat].score),
            variant.team_of(seats[0]),
            variant.score_of(fleets, seats) if variant.for_points else None,
        )
        for number, seats in enumerate(view.outcome.placings, 1)
    ]
