"""From the front page to a game, with a browser for each person."""

import re

from playwright.sync_api import expect

from api.site.examples import EXAMPLES
from engine.cards import CARDS, SHIPS
from engine.events import BlastFired
from engine.replay import Replay, steps
from tests.engine.random_games import RandomGame
from tests.harness.checks import assert_fits
from tests.harness.staging import stage
from tests.harness.timing import linger


def press(page, name):
    page.get_by_role("button", name=name).click()


def host(open_page, **options):
    page = open_page("/", **options)
    page.get_by_label("Your name").fill("Ann")
    press(page, "Create a table")
    expect(page.locator(".seat.mine")).to_contain_text("Ann")
    return page


def join(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Take a seat")
    expect(page.locator(".seat.mine")).to_contain_text(name)


def expect_game(page):
    expect(page.locator(".fleet").first).to_be_visible()


def test_one_click_starts_a_game_and_the_front_page_leads_back_to_it(open_page):
    page = open_page("/")
    press(page, "Play against bots")
    expect_game(page)
    table = page.url
    page.goto("/")
    page.get_by_role("region", name="1 table is waiting for you").get_by_role("link").click()
    expect(page).to_have_url(table)


def test_two_people_meet_in_the_lobby_and_start(open_page):
    ann, bob = host(open_page), open_page("/")
    bob.get_by_label("Invited?").fill(ann.locator(".ticket .code").inner_text().lower())
    press(bob, "Join")
    expect(bob.get_by_role("heading", level=1)).to_have_text("Ann invites you to battle")

    bob.get_by_label("Your name").fill("Bo")
    ann.get_by_text("Single options").click()
    ann.get_by_label("Time for a phase").select_option(label="3 days")
    expect(bob.locator("#options")).to_contain_text("3 days")
    expect(bob.get_by_label("Your name")).to_have_value("Bo")
    ann.get_by_label("Card set").select_option("Balanced")
    expect(bob.locator("#format")).to_contain_text("Custom")
    bob.get_by_text("Single options").click()
    bob.get_by_text("What the balanced card set changes").click()
    expect(bob.locator(".retunings")).to_be_visible()
    join(bob, "Bob")
    expect(ann.locator(".seat", has_text="Bob")).to_contain_text("Online")

    message = bob.get_by_label("Chat message")
    message.fill("<b>Ready")
    press(ann, "Add a bot: Admiral")
    expect(bob.locator("#seats")).to_contain_text("Sprocket")
    expect(message).to_be_focused()
    bob.keyboard.type("?\n")
    expect(ann.get_by_role("log")).to_contain_text("Bob <b>Ready?")
    expect(message).to_have_value("")
    press(ann, "Mute Bob")
    expect(ann.get_by_role("log")).not_to_contain_text("Ready")

    press(ann, "Remove Sprocket")
    expect(bob.locator("#seats")).not_to_contain_text("Sprocket")
    press(ann, "Start the game")
    expect_game(ann)
    expect_game(bob)


def test_the_lobby_refuses_in_place_heals_and_passes_on_the_host(open_page):
    ann = host(open_page, permissions=["clipboard-read", "clipboard-write"])
    linger(ann)
    press(ann, "Copy")
    expect(ann.get_by_role("button", name="Copied")).to_be_visible()
    bob = open_page(ann.evaluate("navigator.clipboard.readText()"))
    join(bob, "Bob")
    message = bob.get_by_label("Chat message")
    message.fill("x" * 400)
    press(bob, "Send")
    expect(bob.locator("#say-status")).to_contain_text("too long")

    bob.route("**/lobby?*", lambda route: route.fulfill(status=502, body="<h1>Proxy</h1>"))
    press(ann, "Add a bot: Cadet")
    expect(bob.get_by_text("The connection is lost")).to_be_visible()
    bob.context.set_offline(True)
    bob.unroute("**/lobby?*")
    press(bob, "Send")
    expect(bob.locator("#say-status")).to_contain_text("Sending:")
    press(ann, "Leave the table")
    bob.context.set_offline(False)
    expect(bob.get_by_role("button", name="Start the game")).to_be_visible()
    expect(bob.get_by_text("The connection is lost")).to_be_hidden()
    expect(message).to_have_value("x" * 400)


def test_the_lobby_works_without_javascript(open_page):
    ann = host(open_page, java_script_enabled=False)
    press(ann, "Start the game")
    expect(ann.locator("#refusal-next")).to_contain_text("needs two players")
    ann.get_by_text("Single options").click()
    ann.get_by_label("Visibility").select_option("Public")
    press(ann, "Save")
    expect(ann.locator("#about-public")).to_contain_text("Anyone can find")
    press(ann, "Add a bot: Cadet")
    expect(ann.locator("#seats")).to_contain_text("Sprocket")
    press(ann, "Language")
    press(ann, "Deutsch")
    press(ann, "Spiel starten")
    expect(ann.locator("#lobby")).to_have_count(0)


def test_a_private_link_moves_an_identity_once_and_only_when_confirmed(open_page):
    laptop = host(open_page)
    code = laptop.locator(".ticket .code").inner_text()
    laptop.get_by_role("link", name="Your profile").click()
    laptop.get_by_label("Your name").fill("Annie")
    press(laptop, "Save")
    press(laptop, "Make a private link")
    link = laptop.get_by_label("Your private link").input_value()

    phone = host(open_page)
    cookies = phone.context.cookies()
    phone.goto(link)
    expect(phone.get_by_text("You are Ann here")).to_be_visible()
    assert phone.context.cookies() == cookies
    press(phone, "Continue on this device")
    expect(phone.locator(".me bdi")).to_have_text("Annie")
    expect(phone.locator(".table-card")).to_contain_text(code)

    phone.goto(link)
    expect(phone.get_by_role("main")).to_contain_text("has been used")


def test_a_replay_steps_scrubs_and_plays_with_all_hands_shown(site, open_page):
    played = RandomGame(0).finish()
    table_id = stage(site.redis_url, played.game, ["Ann", "Bob"], played.events).table_id
    stops = steps(played.events)
    page = open_page(f"/tables/{table_id}/replay")

    def expect_step(step):
        expect(page.locator("#caption")).to_contain_text(f"Step {step} of {len(stops)}")
        replay = Replay(played.rules)
        for event in played.events[: stops[step - 1]]:
            replay.apply(event)
        names = [re.compile(CARDS[card].name) for hand in replay.hands for card in hand]
        expect(page.locator(".held li")).to_have_text(names)

    expect_step(1)
    press(page, "Step forward")
    expect_step(2)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_step(5)
    page.get_by_role("slider").press("ArrowLeft")
    expect_step(4)
    page.get_by_role("slider").fill(str(len(stops) - 2))
    page.get_by_label("Playing speed").select_option("4")
    press(page, "Play the replay")
    expect_step(len(stops))
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    expect(page).to_have_url(re.compile(f"step={len(stops)}$"))
    press(page, "First step")
    expect_step(1)

    # On a phone, the ships that a caption names are marked, in view, and open on a tap.
    step, shot = next(
        (step, event)
        for step, stop in enumerate(stops, 1)
        if isinstance(event := played.events[stop - 1], BlastFired)
    )
    page.set_viewport_size({"width": 360, "height": 560})
    page.get_by_role("slider").fill(str(step))
    expect_step(step)
    expect(page.locator(".acting")).to_have_id(f"s{shot.ship}")
    expect(page.locator(".aimed-at")).to_have_id(f"s{shot.target}")
    expect(page.locator(".aimed-at")).to_be_in_viewport(ratio=1)
    page.click(".acting")
    expect(page.locator("#sheet .tapped")).to_contain_text(SHIPS[shot.ship].name)
    press(page, "Close")
    press(page, "Language")
    press(page, "Deutsch")
    expect(page.locator("#caption")).to_contain_text(f"Schritt {step} von")
    page.click("#figures summary")
    assert_fits(page)


def test_every_api_example_runs_in_place(open_page):
    page = host(open_page)
    page.goto("/api")
    expected = {
        "guest": '"name": "Ada"',
        "table": '"code": "',
        "bot": '"bot": "CADET"',
        "start": '"label": "Put ',
        "follow": '"phase": "SETUP"',
        "move": '"label": "Put ',
        "look": '"zone": "',
    }
    for example in EXAMPLES:
        form = page.locator(f"#example-{example.name}")
        press(form, "Run")
        expect(form.get_by_label("Result")).to_contain_text(expected[example.name])
        expect(form.get_by_label("Result")).not_to_contain_text(re.compile('"errors"|"message"'))
    expect(page.locator("#example-bot output")).to_contain_text('"name": "Ada"')
    follow = page.locator("#example-follow")
    expect(follow.get_by_label("Result")).to_contain_text('"text": "Ada ')
    press(follow, "Stop")
    expect(follow.get_by_label("Result")).to_contain_text("has ended")

    form.get_by_label("GraphQL").fill("{ me { name } }")
    page.get_by_role("textbox", name="Token").fill("")
    press(form, "Run")
    expect(form.get_by_label("Result")).to_contain_text('"me": null')
    form.get_by_label("Variables").fill("[")
    press(form, "Run")
    expect(form.get_by_label("Result")).to_contain_text("must be a JSON object")

    page.locator("#type-Query").get_by_role("link", name="Player", exact=True).click()
    expect(page.locator("#type-Player dl")).to_be_visible()
