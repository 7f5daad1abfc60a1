"""How smoothly a volley at eight seats plays, with Chromium's CPU slowed four times."""

import asyncio
import statistics
from itertools import pairwise

import httpx
from playwright.async_api import async_playwright

from tests.bench.rig import rig
from tests.harness import chromium

SLOWDOWN = 4
SMOOTH_MS = 20
# The last shot's effects take no longer than this.
TAIL_SECONDS = 2.5
RECORD = """() => {
  window.frameTimes = [];
  requestAnimationFrame(function note(time) {
    frameTimes.push(time);
    requestAnimationFrame(note);
  });
}"""
SCREENS = {
    "a target's phone": ("", chromium.PHONE),
    # The same page and layout as the next, with a quarter of the pixels to draw.
    "a screen of 960x540": ("/screen", {"width": 960, "height": 540}),
    "a screen of 1920x1080": ("/screen", chromium.TV),
}


async def frames(report):
    with rig() as bench:
        async with async_playwright() as playwright:
            browser = await chromium.launch(playwright, full=False)
            for name, (path, viewport) in SCREENS.items():
                lengths = await frame_lengths(bench, browser, path, viewport)
                smooth = 100 * sum(ms < SMOOTH_MS for ms in lengths) / len(lengths)
                report(f"frames under {SMOOTH_MS} ms in a volley, on {name}", smooth, "%")
                report("  p95", statistics.quantiles(lengths, n=20)[-1], "ms")
                report("  the longest", max(lengths), "ms")
            await browser.close()


async def frame_lengths(bench, browser, path, viewport):
    table_id, tokens, moves = await bench.run.checkout.call("volley.py", bench.redis.url)
    table = f"{bench.site.url}/tables/{table_id}"
    context = await browser.new_context(viewport=viewport)
    await context.add_cookies([{"name": "magblast_token", "value": tokens[2], "url": table}])
    page = await context.new_page()
    await page.goto(table + path)
    # A key lets the page make sound. It then has a second to load its effects.
    await page.keyboard.press("Shift")
    await asyncio.sleep(1)
    session = await context.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await page.evaluate(RECORD)
    headers = {"cookie": f"magblast_token={tokens[0]}", "hx-request": "true"}
    async with httpx.AsyncClient(headers=headers, verify=False, trust_env=False) as attacker:
        for decision, move in moves:
            fields = {"decision": decision, "moves": move, "noise": "KA-BLAM!"}
            (await attacker.post(f"{table}/move", data=fields)).raise_for_status()
            await asyncio.sleep(2 * bench.run.pace)
    await asyncio.sleep(TAIL_SECONDS)
    times = await page.evaluate("frameTimes")
    assert await page.locator("#log [data-effect^=hit]").count() == len(moves)
    await context.close()
    return [later - earlier for earlier, later in pairwise(times)]
