"""Whole games with four Chromium pages attached, which get every change as its own update."""

import asyncio

from playwright.async_api import async_playwright

from api.services import Services
from api.settings import Settings
from engine.game import Game
from engine.moves import MoveKind
from tests.bench.rig import NAMES, cpu_seconds, rig, step
from tests.harness import chromium
from tests.harness.staging import stage_in

GAMES = 5
# The same request as the page's own form makes.
POST = """async ([url, fields]) => (await fetch(url, {
  method: "POST", body: new URLSearchParams(fields),
  headers: {
    "HX-Request": "true", "HX-Request-Type": "partial",
    "HX-Source": "form#move", "HX-Current-URL": location.href,
  },
})).status"""
CATCH_UP = """async (cursor) => {
  while (parseInt(document.getElementById("now").dataset.at) < cursor)
    await new Promise((resolve) => setTimeout(resolve, 2));
}"""


def posts(game):
    """The Captains' moves, grouped as the page sends them: discards with their draw, and
    phases that offer nothing with the move before."""
    post = [step(game)]
    while not game.over:
        discarding = (
            game.state.phase in ("DISCARD", "DRAW")
            and game.state.turn
            and post[-1].move.kind in (MoveKind.DISCARD, MoveKind.END_PHASE)
        )
        then = step(game)
        if then.seat == post[0].seat and (
            discarding or (then.forced and then.move.kind is MoveKind.END_PHASE)
        ):
            post.append(then)
        else:
            yield post
            post = [then]
    yield post


class Meter:
    """A relay that counts the bytes in both directions."""

    def __init__(self, port):
        self.port, self.bytes = port, 0

    async def relay(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        pumps = self._pump(reader, far_writer), self._pump(far_reader, writer)
        await asyncio.gather(*pumps, return_exceptions=True)

    async def _pump(self, reader, writer):
        try:
            while data := await reader.read(65536):
                self.bytes += len(data)
                writer.write(data)
        finally:
            writer.close()


async def play(bench, browser, url, seed):
    game, events = Game.start(4, seed=f"bench {seed}")
    services = Services(bench.redis.url, Settings(rate_limits=False))
    async with services.running(worker=False):
        clocks = {"phase_seconds": 90, "response_seconds": 15}
        table_id, tokens = await stage_in(services, game, NAMES, events, **clocks)
    pages = []
    for token in tokens:
        context = await browser.new_context(viewport=chromium.LAPTOP, reduced_motion="reduce")
        await context.add_cookies([{"name": "magblast_token", "value": token, "url": url}])
        pages.append(await context.new_page())
        await pages[-1].goto(f"{url}/tables/{table_id}")

    cursor = len(NAMES) + len(events)
    for number, post in enumerate(posts(game)):
        # A request that follows the browsers' work finds the processor's caches cold.
        await bench.sample_floor(1, "lone floor")
        if number % 10 == 0:
            await bench.sample_floor()
        fields = {"decision": post[0].decision, "moves": " ".join(s.move.key for s in post)}
        cursor += sum(each.events for each in post)
        redis = cpu_seconds(bench.redis)
        async with bench.charging("turn", 0):
            sent = [f"/tables/{table_id}/move", fields | {"then": "", "noise": "pew"}]
            assert await pages[post[0].seat].evaluate(POST, sent) == 204
            for page in pages:
                await page.evaluate(CATCH_UP, cursor)
        bench.seconds["turn"] += cpu_seconds(bench.redis) - redis
    bench.counts["turn"] += game.state.turn
    bench.counts["posts"] += number + 1
    for page in pages:
        await page.context.close()
    return game.state.turn


async def whole_games(report):
    with rig() as bench:
        meter, games = Meter(bench.site.port), []
        server = await asyncio.start_server(meter.relay, "127.0.0.1", 0)
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with async_playwright() as playwright:
            browser = await chromium.launch(playwright)
            for seed in range(GAMES):
                before = meter.bytes
                turns = await play(bench, browser, url, seed)
                games.append((meter.bytes - before, turns))
            await browser.close()
        server.close()
        turn, size = bench.each("turn"), meter.bytes / GAMES / 1e6
        report("a turn with four browsers, Redis included", bench.floors("turn"), "floors", 90)
        report("  which is", turn * 1000, "ms")
        report("  its posts", bench.counts["posts"] / bench.counts["turn"], "requests")
        report("  against a lone floor request in between", turn / bench.each("lone floor"), "x")
        report("a whole game on the wire, four browsers together", size, "MB", 2)
        report("  its length", bench.counts["turn"] / GAMES, "turns")
        most, turns = max(games)
        report(f"  the largest, of {turns} turns", most / 1e6, "MB", 2)
        redis = bench.redis.client()
        stored = sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter("mb:*"))
        report("a finished table and its four guests in Redis", stored / GAMES / 1000, "KB")
