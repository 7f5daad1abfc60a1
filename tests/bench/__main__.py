"""Measures the game against its targets: python -m tests.bench [PART ...]

Linux only. It needs the bench group (scripts/install dev bench) and Chromium, stays on
loopback, and gives each part ten minutes at most.
"""

import asyncio
import resource
import sys

import uvloop

from tests.bench import browsers, costs, load, rules

PARTS = {
    part.__name__: part
    for part in (
        costs.graphql,
        costs.pages,
        costs.long_logs,
        browsers.whole_games,
        rules.engine,
        load.latency,
        load.memory,
        load.more_tables,
        load.more_spectators,
    )
}


def report(what, value, unit, at_most=None, at_least=None):
    verdict = ""
    if at_most or at_least:
        met = value <= at_most if at_most else value >= at_least
        verdict = f"target {at_most or at_least}: {'met' if met else 'MISSED'}"
    print(f"{what:58} {value:10,.2f} {unit:22} {verdict}", flush=True)


async def main(names):
    for name in names:
        async with asyncio.timeout(600):
            await PARTS[name](report)


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(f"{__doc__}\nThe parts: {' '.join(PARTS)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    uvloop.run(main(sys.argv[1:] or PARTS))
