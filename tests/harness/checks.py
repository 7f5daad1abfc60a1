"""What every page must pass."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text().rstrip().removesuffix(";")
_SMALL_TEXT = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), small = [];
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (data.trim() && parentElement.checkVisibility()
        && parseFloat(getComputedStyle(parentElement).fontSize) < 12) small.push(data.trim());
  }
  return small;
}"""
_BROKEN_WORDS = """(elements) => elements.flatMap((element) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\S+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  let box = element;
  while (!box.clientWidth) box = box.parentElement;
  return box.scrollWidth > box.clientWidth + 1 ? [element.textContent] : broken;
})"""
_DROP_REPEATS = """(selector) => {
  const seen = new Set();
  for (const entry of document.querySelectorAll(selector)) {
    const parts = [...entry.querySelectorAll("*")].map((each) => each.tagName + each.className);
    const markup = `${entry.closest("details")?.open} ${[...new Set(parts)]}`;
    if (seen.has(markup)) entry.remove();
    seen.add(markup);
  }
}"""
API_ENTRIES = ".definition dl > div", ".definition"
_AXE = Axe().axe_script
_AXE_OPTIONS = {
    "rules": {"label-content-name-mismatch": {"enabled": True}},
    # Describing each element that passes would take longer than the checks.
    "reporter": "no-passes",
    # No rule that is on reads the style sheets, which would all be fetched again.
    "preload": {"assets": ["media"]},
}


def drop_repeats(page, *selectors):
    """Keeps one of each kind of entry, since a check of hundreds takes seconds."""
    for selector in selectors:
        page.evaluate(_DROP_REPEATS, selector)


def assert_accessible(page):
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        # Unlike `page.evaluate`, this reuses what the profile's earlier pages have compiled.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Runtime.evaluate", {"expression": _AXE})
        devtools.detach()
    results = Axe("null").run(page, options=_AXE_OPTIONS)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    """Nothing scrolls sideways, and no text is under 12 px."""
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(_SMALL_TEXT) == []


def assert_whole(texts):
    """None of a locator's elements is cut off, or breaks in mid-word."""
    assert texts.count() > 0
    assert texts.evaluate_all(_BROKEN_WORDS) == []
