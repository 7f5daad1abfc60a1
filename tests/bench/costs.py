"""The CPU time of single requests. Kinds take turns, so that noise hits all alike."""

from tests.bench.rig import rig
from tests.bench.wire import VIEW, Page, Subscriber, attached

TABLES = 20
MOVES = 45
WARMING = 5


def report_cost(report, bench, name, what):
    report(name, bench.each(what) * 1000, "ms")
    report("  against the floor", bench.each(what) / bench.each("floor"), "x")


async def rounds(bench):
    for number in range(MOVES):
        if number == WARMING:
            bench.forget()
        await bench.sample_floor()
        yield


async def move_all(bench, tables, what="move"):
    async with bench.charging(what, len(tables)):
        for table in tables:
            await bench.connection.play(table)


async def graphql(report):
    with rig() as bench:
        tables, watched = await bench.tables(TABLES, MOVES), await bench.tables(TABLES, MOVES)
        async with attached(Subscriber, bench.site.port, watched) as followers:
            everyone = [each for table in followers.values() for each in table]
            async for _ in rounds(bench):
                # By the seat that is to move, whose view is the largest.
                async with bench.charging("view", TABLES):
                    for table in tables:
                        token = table.tokens[table.steps[0].seat]
                        await bench.connection.graphql(token, VIEW, id=table.id)
                await move_all(bench, tables)
                before = sum(each.updates for each in everyone)
                async with bench.charging("move and pushes", TABLES):
                    for table in watched:
                        cursor = await bench.connection.play(table)
                        for each in followers[table.id]:
                            await each.caught_up(table, cursor)
                bench.counts["push"] += sum(each.updates for each in everyone) - before
        bench.seconds["push"] = bench.seconds["move and pushes"] - bench.seconds["move"]
        report("the floor: a bare route that does one Redis GET", bench.each("floor") * 1000, "ms")
        report_cost(report, bench, "a GraphQL move that returns a few fields", "move")
        report_cost(report, bench, "a full GraphQL view, queried", "view")
        report_cost(report, bench, "a full GraphQL view, pushed", "push")


async def open_pages(bench, tables):
    seats = [(table.id, token) for table in tables for token in table.tokens]
    pages = [Page(bench.site.port, *seat, named=False) for seat in seats]
    for page in pages * 2:
        await page.poll()
    return pages


async def update_all(bench, pages, what):
    async with bench.charging(what, 0):
        # After a private pass, most polls find nothing; their cost is charged, but not counted.
        bench.counts[what] += [await page.poll() for page in pages].count(200)


async def pages(report):
    # Polls are held for a millisecond, so that those which find nothing end as they would.
    with rig(MAGBLAST_POLL_SECONDS="0.001") as bench:
        tables = await bench.tables(TABLES, MOVES)
        pages = await open_pages(bench, tables)
        async for _ in rounds(bench):
            await move_all(bench, tables)
            await update_all(bench, pages, "update")
            await empty_polls(bench, pages)
        report_cost(report, bench, "a poll that finds nothing new", "empty")
        report_cost(report, bench, "a table update rendered for a page", "update")


async def empty_polls(bench, pages):
    async with bench.charging("empty", len(pages)):
        assert {await page.poll() for page in pages} == {204}


async def long_logs(report):
    """The same positions and moves, after 50 events and after 5,000."""
    with rig(MAGBLAST_POLL_SECONDS="0.001") as bench:
        tables = {n: await bench.tables(TABLES, MOVES, log_length=n) for n in (50, 5000)}
        pages = {length: await open_pages(bench, tables[length]) for length in tables}
        order = list(tables)
        async for _ in rounds(bench):
            # The second to render finds the first one's fragments cached, so they take turns.
            order.reverse()
            for length in order:
                await move_all(bench, tables[length], f"move {length}")
                await update_all(bench, pages[length], f"update {length}")
        for what, name in (("move", "a move"), ("update", "an update")):
            ratio = bench.each(f"{what} 5000") / bench.each(f"{what} 50")
            report(f"{name} at event 5,000", ratio, "x event 50")
