"""Measures the server: python -m tests.bench [--against COMMIT] [PART ...]

`--against` compares the working tree, or `--commit`, with another commit. Each serves and stores
its tables with its own code and locked dependencies. The same clients play the same games on
both, at the same time or in turns, so that noise hits both alike.

Linux only. It needs the bench group (scripts/install dev bench) and Chromium, stays on
loopback, and gives each part twenty minutes at most.
"""

import argparse
import asyncio
import contextlib
import resource

import uvloop

from tests.bench import browsers, costs, fairness, frames, friendly, hall, load, rules, taps, turns
from tests.bench.checkouts import checked_out
from tests.bench.rig import RUN, Run

# Two commits run these at once and take turns, so that the machine's noise hits both alike.
SIDE_BY_SIDE = (
    costs.graphql,
    costs.pages,
    costs.long_logs,
    turns.posted,
    turns.sent,
    turns.lockstep,
    friendly.rounds,
    browsers.posted_in_chromium,
    browsers.sent_in_chromium,
    rules.engine,
    load.more_spectators,
)
# These fill the machine.
ONE_AT_A_TIME = (
    friendly.at_once,
    load.latency,
    load.memory,
    load.more_tables,
    fairness.fairness,
    frames.frames,
    taps.taps,
    hall.hall,
)
PARTS = {part.__name__: part for part in SIDE_BY_SIDE + ONE_AT_A_TIME}


async def measure(part, run):
    figures = []
    RUN.set(run)
    async with asyncio.timeout(1200):
        await part(lambda what, value, unit: figures.append((what, value, unit)))
    return figures


def row(what, values, unit=""):
    print(f"{what:62}{''.join(f'{value:>12}' for value in values)}  {unit}".rstrip(), flush=True)


async def main(checkouts, options):
    names = [checkout.name for checkout in checkouts]
    row("", names + ["ratio"] * (len(names) > 1))
    for part in map(PARTS.get, options.parts or PARTS):
        together = part in SIDE_BY_SIDE
        lock, barrier = asyncio.Lock(), asyncio.Barrier(len(checkouts) if together else 1)
        chosen = options.pace, options.games, options.cases
        runs = [Run(checkout, *chosen, lock, barrier) for checkout in checkouts]
        if together:
            columns = await asyncio.gather(*(measure(part, run) for run in runs))
        else:
            columns = [await measure(part, run) for run in runs]
        for figures in zip(*columns, strict=True):
            (what, _, unit), values = figures[0], [value for _, value, _ in figures]
            if len(values) > 1 and values[0]:
                values.append(values[1] / values[0])
            row(what, [f"{value:,.2f}" for value in values], unit)


def parse_options():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"all, or some of: {' '.join(PARTS)}")
    add("--against", metavar="COMMIT", help="a commit to compare with, or a checkout's folder")
    add("--commit", help="the commit or folder to measure (default: the working tree)")
    add("--pace", type=float, default=1.0, help="mean seconds between a table's moves (default: 1)")
    add(
        "--games",
        type=lambda text: [int(number) for number in text.split(",")],
        help="the numbers of the games to play at once (default: 0,1,2,3,4, or 2 in Chromium)",
    )
    cases = [case.__name__ for case in fairness.CASES]
    add(
        "--cases",
        type=lambda text: text.split(","),
        help=f"the cases of fairness to run (default: all of {', '.join(cases)})",
    )
    options = parser.parse_args()
    if unknown := set(options.cases or ()) - set(cases):
        parser.error(f"there is no case {min(unknown)}")
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    return options


if __name__ == "__main__":
    options = parse_options()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with contextlib.ExitStack() as stack:
        commits = [*([options.against] if options.against else []), options.commit]
        uvloop.run(main([stack.enter_context(checked_out(name)) for name in commits], options))
