"""A summary as text for the terminal, and as a page of charts."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich import box
from rich.console import Console
from rich.table import Column, Table

from api.commands.simulate.summary import Lengths, Summary

_MOST_BARS = 30


def print_summary(summary: Summary) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(summary.title, style="bold")
    for heading, rates in summary.groups.items():
        figures = ("Games", "Wins", "Win rate", "95% interval")
        table = Table(
            Column(heading, min_width=20, overflow="fold"),
            *(Column(figure, justify="right") for figure in figures),
            box=box.SIMPLE_HEAD,
        )
        for row in rates:
            interval = f"{row.low:.1%} to {row.high:.1%}"
            table.add_row(row.name, f"{row.games:,}", f"{row.wins:,}", f"{row.rate:.1%}", interval)
        console.print(table)
    for line in _lengths(summary):
        console.print(line)


def report_page(summary: Summary) -> str:
    pages = Environment(
        loader=PackageLoader("templates", "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("report.html").render(
        summary=summary, lengths=_lengths(summary), bars=_bars(summary.rounds)
    )


def _lengths(summary: Summary) -> Iterator[str]:
    for name, length in (("Rounds", summary.rounds), ("Turns", summary.turns)):
        yield (
            f"{name} a game: mean {length.mean:.1f}, median {length.median:g}, "
            f"from {length.shortest} to {length.longest}."
        )
    for name, each in (
        ("Games with someone out before their first turn", summary.early_exits),
        ("Share of a game that the first one out watches", summary.watching),
    ):
        yield f"{name}: {each.share:.1%} ({each.low:.1%} to {each.high:.1%})."
    pace = summary.pace
    yield (
        f"At {pace.decision_seconds:g} s a decision and {pace.shot_seconds:g} s a shot: "
        f"{pace.game_minutes:g} minutes a game, {pace.round_seconds:g} s a round."
    )
    yield f"Shots a round: {pace.shots_a_round:g}."
    yield (
        f"A player's longest wait in a round: usually {pace.usual_wait_seconds:g} s, "
        f"and {pace.longest_wait_seconds:g} s at a game's worst."
    )


def _bars(rounds: Lengths) -> list[tuple[int, int, int]]:
    """The first round, the last round and the number of games of each bar of the histogram."""
    width = ceil(rounds.longest / _MOST_BARS)
    games: Counter[int] = Counter()
    for length, count in rounds.counts.items():
        games[(length - 1) // width] += count
    return [(bar * width + 1, (bar + 1) * width, games[bar]) for bar in range(max(games) + 1)]
