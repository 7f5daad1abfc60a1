"""How soon a tap shows on a phone whose link has a round trip of 300 ms."""

import asyncio
import statistics

from playwright.async_api import async_playwright

from tests.bench.rig import rig
from tests.harness import chromium
from tests.harness.client import Client
from tests.harness.game_driver import NEXT_TAP

ROUND_TRIP_MS = 300
# From a finger's lifting until the end of the first frame in which what was tapped looks different,
# or is shown in a close-up.
RECORD = """() => {
  window.tapTimes = [];
  addEventListener("pointerup", ({ target, timeStamp }) => {
    const tapped = target.closest("button");
    const look = () => {
      const { borderColor, boxShadow, filter } = getComputedStyle(tapped);
      const enlarged = document.getElementById("closeup").childElementCount;
      return [tapped.checkVisibility(), borderColor, boxShadow, filter, enlarged].join();
    };
    const before = look();
    requestAnimationFrame(function check() {
      if (look() === before) requestAnimationFrame(check);
      else setTimeout(() => tapTimes.push(performance.now() - timeStamp));
    });
  }, true);
}"""
OVER_OR_ASKED = """() => document.getElementById("verdict") || document.querySelector(
  "body:not(.sending) #question[data-decision]:not([data-idle])")"""


async def taps(report):
    """A whole game of Friendly against seven bots."""
    with rig() as bench:
        player = Client.guest(bench.site, "Ann")
        table_id = player.start_against(*["CADET"] * 7, preset="FRIENDLY", botPauseSeconds=0)
        async with async_playwright() as playwright:
            browser = await chromium.launch(playwright, full=False)
            context = await browser.new_context(viewport=chromium.PHONE, has_touch=True)
            cookie = {"name": "magblast_token", "value": player.token, "url": bench.site.url}
            await context.add_cookies([cookie])
            page = await context.new_page()
            await page.goto(f"{bench.site.url}/tables/{table_id}")
            session = await context.new_cdp_session(page)
            link = {"latency": ROUND_TRIP_MS, "downloadThroughput": -1, "uploadThroughput": -1}
            await session.send("Network.enable")
            await session.send("Network.emulateNetworkConditions", {"offline": False, **link})
            await page.evaluate(RECORD)
            made = 0
            while await page.wait_for_function(OVER_OR_ASKED):
                if await page.locator("#verdict").count():
                    break
                await asyncio.sleep(bench.run.pace / 2)
                wish = await page.query_selector("#closeup .lit")
                await (wish or (await page.evaluate_handle(NEXT_TAP)).as_element()).tap()
                made += 1
                await page.wait_for_function(f"() => tapTimes.length === {made}")
            times = await page.evaluate("tapTimes")
            await browser.close()
    report(f"until a tap shows, {ROUND_TRIP_MS} ms away: median", statistics.median(times), "ms")
    report("  p95", statistics.quantiles(times, n=20)[-1], "ms")
    report("  the longest", max(times), "ms")
    report("  taps", len(times), "taps")
