"""The daily puzzle on a phone: failing, a hint, solving, and sharing."""

from playwright.sync_api import expect

from api.tables.play.pages.offers import offers_of
from engine.moves import END_PHASE
from engine.puzzles.year import puzzle_of
from engine.terms import Phase
from tests.harness.checks import assert_accessible, assert_fits
from tests.harness.chromium import PHONE
from tests.harness.game_driver import button
from tests.harness.processes import wait_until
from tests.harness.timing import linger
from tests.puzzles.days import game_at, go_to_puzzle, let_them_answer


def make(room, page, move):
    """Taps what stands for the move, and lets the opponent answer."""
    table_id = page.url.rpartition("/")[2]
    game = game_at(room, table_id)
    seat = game.state.active_seat
    decision = game.decision(seat)
    expect(page.locator("#question")).to_have_attribute("data-decision", decision.key)
    offer = offers_of(game.view(seat), decision).get(move)
    if offer is None:
        attacks = move == END_PHASE and game.state.phase is Phase.MANEUVER
        taps = ["[data-then=attack]" if attacks else f'[data-move="{move.key}"]']
    else:
        ids = dict.fromkeys([*offer.steps[:1], *offer.may, *offer.steps[1:]])
        taps = [
            *(f"#{each}" for each in ids),
            *[f'[data-offer="{offer.move}"]'] * bool(offer.button),
        ]
    for tap in taps:
        page.locator(tap).first.tap()
    wait_until(lambda: game_at(room, table_id).decision(seat) != decision)
    let_them_answer(room, table_id)


def solve(room, page, puzzle):
    for step in puzzle.best_line():
        if step.is_attackers:
            make(room, page, step.move)


def test_fail_take_a_hint_solve_and_share(room, open_page):
    puzzle = puzzle_of(go_to_puzzle(room, 0))
    clipboard = ["clipboard-read", "clipboard-write"]
    page = open_page(at=room, viewport=PHONE, has_touch=True, permissions=clipboard)
    page.get_by_role("link", name="Daily puzzle").tap()
    page.wait_for_url("**/puzzle")
    assert_fits(page)
    button(page, "Solve it").tap()
    expect(page.locator(".task")).to_contain_text(f"It takes {puzzle.length()} moves.")
    assert_fits(page)
    assert_accessible(page)

    while not game_at(room, page.url.rpartition("/")[2]).over:
        make(room, page, END_PHASE)
    expect(page.locator("#verdict")).to_have_text("Not this time")
    button(page, "Look at the board").tap()
    expect(page.locator(".victory")).to_have_css("box-shadow", "none")
    expect(page.locator(".hand .action-card").first).to_be_visible()
    expect(page.locator("#near .zone .ship").first).to_be_visible()
    assert_fits(page)
    with page.expect_navigation():
        button(page, "Try again").tap()
    page.locator("#hints").tap()
    idea, heading = button(page, "Show the idea"), page.locator("#sheet-title")
    expect(idea).to_have_css("margin-top", "12px")
    assert idea.bounding_box()["width"] >= heading.bounding_box()["width"]
    idea.tap()
    expect(page.get_by_role("heading", name="Hint 1 of 3")).to_be_focused()
    page.keyboard.press("Escape")

    solve(room, page, puzzle)
    expect(page.locator("#verdict")).to_have_text("Solved!")
    page.get_by_role("link", name="See your streak").tap()
    expect(page.locator("#streak")).to_have_text("1")
    assert_accessible(page)
    linger(page)
    button(page, "Copy").tap()
    expect(button(page, "Copied")).to_be_visible()
    assert "🛡️💥💡 2 tries, 1 hint" in page.evaluate("navigator.clipboard.readText()")
