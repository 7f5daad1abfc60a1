"""The standings as CSV."""

import csv
import io
import re

from api.tournaments.view import TournamentView

_COLUMNS = "place", "name", "points", "wins", "opponent_points", "games", "status"
# A spreadsheet reads a cell as a formula, a number or a date unless it begins with a letter.
# Where the semicolon is the separator, a cell can also begin after one.
_NOT_TEXT = re.compile(r"^(?![^\W\d_])|^(?=(?:true|false)$)|(?<=;)(?=\s*[^\w\s])", re.IGNORECASE)


def as_text(name: str) -> str:
    """With the apostrophe that spreadsheets take to mean text."""
    return _NOT_TEXT.sub("'", name)


def standings_csv(view: TournamentView) -> str:
    """One row for each player, with their place at their table in each round."""
    places = [
        {seat.player.number: seat.place for table in round_.tables for seat in table.seats}
        for round_ in view.rounds
    ]
    rounds = ["final" if each.is_final else f"round_{each.number}" for each in view.rounds]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([*_COLUMNS, *rounds])
    for each in view.standings:
        player = each.player
        figures = each.points, each.wins, each.opponent_points, each.games
        own = [round_.get(player.number) for round_ in places]
        status = player.participation.lower()
        writer.writerow([each.place, as_text(player.name), *figures, status, *own])
    return file.getvalue()
