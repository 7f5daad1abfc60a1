"""Taking the machine's speed out of what a page does."""

from playwright.sync_api import expect

# Each page runs this first.
STEADY = """{
  // Playwright waits while an element is disabled, and so never comes before the page's scripts.
  new MutationObserver((_, observer) => {
    document.documentElement.ariaDisabled = "true";
    observer.disconnect();
  }).observe(document, { childList: true });
  addEventListener("DOMContentLoaded", () => (document.documentElement.ariaDisabled = null));

  // The guards against double taps go by these times.
  let now = 0;
  window.msBetweenTaps = 1000;
  addEventListener("click", (event) => {
    Object.defineProperty(event, "timeStamp", { value: (now += msBetweenTaps) });
  }, { capture: true });
}"""
LINGER = """{
  const { setTimeout } = window;
  window.setTimeout = (act, ms) => (ms >= 2000 ? 0 : setTimeout(act, ms));
}"""
_STOP_POLLING = """() => {
  const { fetch } = window;
  window.fetch = (url, request) => /hold=/.test(url) ? new Promise(() => {}) : fetch(url, request);
  htmx.trigger("#poll", "poll", {}, false);
}"""
# Playwright's own waiting would compile its large script once more in each page.
_AWAIT_EXTRAS = """async () => {
  const find = (selector) => document.querySelector(selector);
  const has = (name) => find(`link[href$='/${name}.css']`)?.sheet;
  for (let tries = 0; tries < 1500; tries++) {
    if (has("reactions") && !find("#reactions[hidden]") && find("#effects.effects")
        && (has("ending") || find(".shared-screen"))) return;
    // A stopped clock does not hold this up.
    await scheduler.postTask(() => {}, { delay: 20 });
  }
  throw new Error("the table's effects, endings or reactions never came");
}"""


def tap_quickly(page):
    """From now on, two taps in one place are a double tap. Until now, none were."""
    page.evaluate("msBetweenTaps = 100")


def linger(page):
    """Until the page is left, what would show for a few seconds stays, and no request times out."""
    page.evaluate(f"() => {LINGER}")


def stop_polling(page):
    """Until it is left, the page hears only the replies to its other requests."""
    linger(page)
    page.evaluate(_STOP_POLLING)


def wait_for_extras(page):
    """A table loads its effects, endings and reactions once it can be played."""
    page.evaluate(_AWAIT_EXTRAS)


def wait_for_show(page):
    """Until the lines that have come are played, ships may be about to go or to shift."""
    expect(page.locator("#log .due, .ghost, .fleet.acting")).to_have_count(0)
