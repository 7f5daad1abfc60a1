"""The guided game, played from nothing but what the page points at."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.harness.checks import LAYOUT_FAULTS, assert_accessible, assert_fits
from tests.harness.chromium import LAPTOP, PHONE
from tests.harness.client import lobby
from tests.harness.staging import with_services
from tests.harness.timing import wait_for_extras

POINTED = "[data-pointed]"
TOPICS = (
    "Aufstellen|Feuern|Die leere Farbzone|Manövrieren|Bauen|Reagieren|Direkter Treffer|Geschwader"
)
_IN_VIEW = "#sentence, #controls button, .fleet"
_READ = """() => {
  const pointed = document.querySelectorAll("[data-pointed]");
  if (document.getElementById("verdict")) return {};
  if (document.querySelector("#log .due, .ghost")) return false;
  const scrolled = ["html", "#far", "#controls"].map((name) => document.querySelector(name));
  return pointed.length === 1 && {
    topic: document.querySelector(".topic").textContent.split(" · ")[1],
    sentence: document.getElementById("sentence").textContent,
    scrolls: scrolled.some((box) => box.scrollHeight > box.clientHeight + 1),
  };
}"""


def hurry(site, page):
    """Take the pauses out of the opponent's turns."""
    page.wait_for_selector(POINTED)

    def edit(tx):
        tx.table.options = replace(tx.table.options, bot_pause_seconds=0)

    table_id = page.url.rpartition("/")[2]
    with_services(site.redis_url, lambda services: services.repository.change(table_id, edit))


def follow(page, taps):
    for _ in range(taps):
        page.locator(POINTED).click()


def begin(site, open_page, **screen):
    page = open_page("/learn", **screen)
    page.locator("main .primary").click()
    hurry(site, page)
    return page


def steps_of(site, page):
    """From the home page on, checks each step, and moves on once the caller has taken it."""
    page.locator("[href='/learn']").click()
    assert_fits(page)
    page.locator("main .primary").click()
    hurry(site, page)
    wait_for_extras(page)
    page.locator(POINTED).focus()
    while step := page.wait_for_function(_READ, polling=50).json_value():
        assert not step["scrolls"] and page.evaluate(LAYOUT_FAULTS, _IN_VIEW) == [], step
        assert re.fullmatch(r"[^.!?]+[.!]", step["sentence"]), step
        yield step
        expect(page.locator("#sentence", has_text=step["sentence"])).to_have_count(0)


def test_following_the_arrow_wins_within_40_taps_and_leads_to_a_cadet(site, open_page):
    page = open_page(viewport=PHONE, locale="de", has_touch=True)
    steps = []
    for step in steps_of(site, page):
        if len(steps) == 6:
            assert_accessible(page)
        page.tap(POINTED)
        steps.append(step)
        # Two taps led here from the home page.
        assert 2 + len(steps) <= 40

    wanted = TOPICS.split("|")
    assert [t for t in dict.fromkeys(step["topic"] for step in steps) if t in wanted] == wanted
    expect(page.locator("#verdict")).to_have_text("Du gewinnst!")
    page.locator(".victory .primary:visible").click()
    expect(page.locator("[data-then=deploy]")).to_be_visible()
    expect(page.locator("#far .tag.bot")).to_contain_text("Kadett")
    expect(page.locator("#guide")).to_have_count(0)


def test_the_enter_key_alone_follows_the_arrow_as_far_as_manoeuvring(site, open_page):
    page = open_page(viewport=LAPTOP)
    topics = []
    for step in steps_of(site, page):
        expect(page.locator(POINTED)).to_be_focused()
        if step["topic"] == "Manoeuvring":
            break
        topics.append(step["topic"])
        page.keyboard.press("Enter")
    assert step["topic"] == "Manoeuvring"
    assert {"Deploying", "Firing", "The empty zone"} <= set(topics)


def test_a_wrong_tap_is_explained_and_the_arrow_stays(site, open_page):
    page = begin(site, open_page, viewport=PHONE)

    def mistake(selector, explanation):
        sentence = page.locator("#sentence").text_content()
        page.locator(selector).first.click()
        expect(page.locator("#note")).to_contain_text(explanation)
        expect(page.locator("#sentence")).to_have_text(sentence)
        expect(page.locator(POINTED)).to_be_visible()

    mistake("#near .zone.red", "Pick the ship first")
    follow(page, 1)
    mistake("#f0-blue", "The rules allow that too")
    mistake("#near .zone.yellow", "cannot go there")
    follow(page, 5)
    page.wait_for_selector(f".hand {POINTED}")
    mistake(".hand .mag_blast", "None of your ships has a Mag turret")
    mistake("#far .red .ship", "begins with a card")
    mistake("[data-move=end_phase]", "too soon")
    follow(page, 1)
    mistake("#far .red .ship", "Pick a noise first")

    # Taking a pick back, or loading the page again, goes back to the card.
    for take_back in (lambda: page.keyboard.press("Escape"), page.reload):
        expect(page.locator(f"#noise {POINTED}")).to_be_visible()
        take_back()
        page.locator(f".laser_blast{POINTED}").click()
    page.locator("#own-noise").fill("Fwoosh")
    mistake("#far .yellow .ship", "must stand in that zone")
    mistake("#far .command", "through an empty zone")
    follow(page, 1)
    expect(page.locator(".topic")).to_contain_text("The empty zone")

    with page.expect_navigation():
        page.get_by_role("link", name="Skip").click()
    assert_accessible(page)
    page.get_by_role("button", name="Resume the guided game").click()
    expect(page.locator(".topic")).to_contain_text("The empty zone")


def test_a_learner_from_a_lobby_is_brought_back_when_their_game_starts(site, open_page):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    page = open_page(f"/tables/{table_id}", bob.token, viewport=PHONE)
    page.get_by_role("button", name="Learn while you wait").click()
    expect(page.locator(".coach").get_by_role("link")).to_have_text("Back to your table")
    lesson = page.url
    ann.do("say", tableId=table_id, message="Take your time")
    follow(page, 2)

    ann.do("startGame", tableId=table_id)
    expect(page).to_have_url(f"{site.url}/tables/{table_id}")
    page.locator("[data-then=deploy]").click()
    expect(page.locator("#near .zone .ship")).to_have_count(4)

    with page.expect_response("**/tables/*/keep-seat*"):
        page.goto(lesson)
    expect(page.locator("#keep-seat")).to_have_count(0)
    expect(page.locator(".coach").get_by_role("link")).to_have_text("Skip")
    expect(page.locator("#sentence")).to_contain_text("tap the Cruiser")
