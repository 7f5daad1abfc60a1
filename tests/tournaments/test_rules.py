"""Pairings, points and tie-breaks, with no server."""

import csv
import io
from collections import Counter
from fractions import Fraction
from itertools import chain, combinations
from pathlib import Path
from random import Random

import pytest

from api.storage.formats import Decoder
from api.tournaments.model import Entrant, Pairing, Round, Tournament
from api.tournaments.pairing import pair, table_sizes
from api.tournaments.plan import Plan
from api.tournaments.spreadsheet import as_text, standings_csv
from api.tournaments.standings import points_at, ranked
from api.tournaments.view import Board, TournamentView


def repeats(tables):
    met = Counter(two for table in tables for two in combinations(sorted(table), 2))
    return met.total() - len(met)


def test_any_number_of_players_sits_at_tables_that_differ_by_one_at_most():
    for players in range(2, 201):
        for size in range(2, 9):
            sizes = table_sizes(players, size)
            assert sum(sizes) == players and 2 <= min(sizes) >= max(sizes) - 1
            assert max(sizes) <= max(size, 2 + players % 2)
            assert len(sizes) <= -(-players // size)


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(4, 2, 3), (9, 3, 4), (16, 4, 3), (20, 4, 3), (23, 4, 4), (200, 4, 5), (200, 8, 3)],
)
def test_nobody_meets_an_opponent_twice_where_that_can_be_avoided(players, size, rounds):
    for seed in range(3 if players < 100 else 1):
        chance, earlier, ranking = Random(seed), [], list(range(players))
        for _ in range(rounds):
            tables = pair(ranking, size, earlier, chance)
            assert sorted(chain(*tables)) == list(range(players))
            earlier += tables
            # As after real games, those who have just met are now far apart, or close together.
            ranking = list(chain(*tables)) if seed % 2 else chance.sample(ranking, players)
        assert repeats(earlier) == 0


def test_where_opponents_must_be_repeated_as_few_are_as_any_seating_allows():
    for seed in range(5):
        chance = Random(seed)
        orders = [chance.sample(range(8), 8) for _ in range(3)]
        earlier = [order[first : first + 4] for order in orders for first in (0, 4)]

        def met_before(tables, earlier=earlier):
            pairs = [set(two) for table in tables for two in combinations(table, 2)]
            return sum(two <= set(table) for two in pairs for table in earlier)

        every = ([one, set(range(8)) - set(one)] for one in combinations(range(8), 4))
        assert met_before(pair(range(8), 4, earlier, chance)) == min(map(met_before, every))


def test_tables_follow_the_standings_and_a_repeat_moves_only_neighbours():
    def tables(*earlier):
        return [sorted(each) for each in pair(range(12), 4, earlier, Random(1))]

    assert tables() == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]
    first, _, last = tables([0, 3])
    assert len({0, 1, 2, 3} & set(first)) == 3 and last == [8, 9, 10, 11]


@pytest.mark.parametrize("size", range(2, 9))
def test_a_table_of_any_size_is_worth_the_same(size):
    seats = tuple(range(size))
    points = points_at(Pairing("t", seats, tuple((seat,) for seat in seats)))
    assert (points[0], points[size - 1], sum(points.values()) / size) == (10, 0, 5)
    assert set(points_at(Pairing("t", seats, (seats,))).values()) == {5}


def test_whoever_came_has_beaten_whoever_did_not():
    assert points_at(Pairing("t", (0, 1, 2, 3), ((2,), (0,)))) == {2: 10, 0: Fraction(20, 3)}


def played(*rounds, names="ABCDEF", final=None):
    """Each table is a string of names, from first to last."""
    tournament = Tournament("id", "Cup", None, Plan(), 0, "seed")
    tournament.entrants = [Entrant(number, None, name) for number, name in enumerate(names)]
    for tables in (*rounds, *([[final]] if final else [])):
        seats = [tuple(map(names.index, table)) for table in tables]
        pairings = [Pairing("t", each, tuple((n,) for n in each)) for each in seats]
        tournament.rounds.append(Round(pairings, 0, 0, is_final=tables == [final], ended_at=0))
    return tournament


def order(tournament):
    return "".join(each.entrant.name for each in ranked(tournament))


def test_ties_go_to_wins_and_then_to_the_stronger_opponents():
    # A has 20 points. B, C, D and E have 10: B and E without a win.
    tournament = played(["ABC", "DEF"], ["AEF", "CBD"])
    tallies = {each.entrant.name: each for each in ranked(tournament)}
    assert [tallies[name].points for name in "ABCDEF"] == [20, 10, 10, 10, 10, 0]
    assert [tallies[name].opponents for name in "CDBE"] == [7.5, 2.5, 7.5, 2.5]
    assert order(tournament) == "ACDBEF"


def test_no_tie_break_favours_a_tables_size():
    first, second, *_ = ranked(played(["ABCD", "EF"]))
    assert first[1:] == second[1:]


def test_the_final_decides_the_top_places_and_earns_no_points():
    tournament = played(["ABC", "DEF"], ["AEF", "CBD"], final="DAC")
    assert order(tournament) == "DACBEF" and ranked(tournament)[0].points == 10


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+A1", "-2", "@SUM(1)", "007", "1/2", "True")),
        *((name, f"'{name}") for name in ("May 5", "Mai-5", "SEPT2", "kr 5", "Wahr")),
        ("a; May 5;b", "a;' May 5;b"),
        ("＝1+1", "'＝1+1"),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ("Zoë", 'Ann "A", Lee', "李小龍", "May", "Truely")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    tournament = played([[name, "B"]], names=[name, "B"])
    rows = csv.DictReader(io.StringIO(standings_csv(TournamentView(Board(tournament), None))))
    first = next(rows)
    assert (first["name"], first["points"], first["round_1"]) == (cell, "10.0", "1")
    assert as_text(name) == cell


def test_a_tournament_of_format_1_opens():
    stored = Decoder(Tournament)(Path(__file__).with_name("format1.json").read_bytes())
    view = TournamentView(Board(stored), "bob")
    assert [(each.player.name, each.points) for each in view.standings[:2]] == [
        ("Bob", 10),
        ("Ann", 6.67),
    ]
    assert (view.status, view.my_table.table_id) == ("PLAYING", "bbbb2222")
