"""The standings as CSV."""

import csv
import io
import re

from api.tournaments.view import TournamentView

_COLUMNS = "place", "name", "points", "wins", "opponent_points", "games", "status"
# A cell that begins with a letter is no formula. But with a digit it may be a date or an amount in
# some language, such as "May 5" or "kr 5", and these words are truth values.
_NOT_TEXT = re.compile(
    r"^[\W_]|\d|^(true|false|wahr|falsch|vrai|faux|verdadero|falso)$", re.IGNORECASE
)


def as_text(name: str) -> str:
    """With the apostrophe that spreadsheets take to mean text. Some end a cell at a semicolon."""
    return ";".join(
        f"'{cell}" if _NOT_TEXT.search(cell.strip()) else cell for cell in name.split(";")
    )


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
