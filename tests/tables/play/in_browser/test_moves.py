"""Every kind of move, and every ability, made from the page."""

import pytest
from playwright.sync_api import expect

from engine.options import NoiseRule, Rules
from engine.terms import Ability, BotLevel
from tests.engine.position import BUILD, DISCARD, DRAW, MANEUVER, dealt, fleet, position
from tests.harness.game_driver import Table, button, card, expect_log, ship


@pytest.fixture
def sit(open_page, site):
    return lambda game, seat=0, **options: Table(open_page, site, game, **options).open(seat)


def zone(page, colour, seat=0):
    return page.locator(f"#f{seat}-{colour}")


def test_deploying_by_hand(sit):
    page = sit(dealt("ann bob"))
    for placed, colour in enumerate(("red", "blue", "yellow", "green"), 1):
        page.locator(".hand .ship").first.click()
        zone(page, colour).click()
        expect(page.locator("#near .ship")).to_have_count(placed)
    expect(page.locator("#question")).to_have_text("The fleets are being deployed…")


def test_several_cards_are_discarded_and_replaced_in_one_go(sit):
    ann = fleet(red="scout", hand="laser beam mag spacedock bomber")
    page = sit(position(DISCARD, ann=ann, bob=fleet(), deck="direct_hit temporal_flux"))
    for kind in ("mag_blast", "laser_blast", "bomber", "laser_blast"):
        card(page, kind).click()
    button(page, "Discard and draw").click()
    expect(page.locator(".hand .action-card > b")).to_have_text(
        ["Laser Blast", "Beam Blast", "Direct Hit", "Spacedock", "Temporal Flux"]
    )
    expect(page.locator("#question")).to_have_text("Move your ships into position.")


def test_drawing_building_and_manoeuvring(sit):
    ann = fleet(red="scout", hand="laser:S laser:D laser:C mag:C")
    game = position(DRAW, ann=ann, bob=fleet(), deck="reinforcements", ship_deck="anvil roost")
    page = sit(game)
    button(page, "Draw up to a full hand").click()
    expect(page.get_by_role("button", name="Build a ship")).to_have_count(1)
    card(page, "mag_blast").click()
    expect(page.locator(".hand .suggested")).to_have_count(3)
    button(page, "Build a ship").click()
    page.click(".hand .ship")
    zone(page, "green").click()
    expect_log(page, "Ann pays with Laser Blast, Laser Blast, and Mag Blast.")
    button(page, "Play Reinforcements").click()
    zone(page, "blue").click()
    expect_log(page, "Ann builds Carrier Roost and puts it in the blue zone.")
    ship(page, game.ann.scout).click()
    zone(page, "yellow").click()
    expect_log(page, f"Ann moves Scout {game.ann.scout} to the yellow zone.")


def test_the_cards_of_the_attack_phase(sit):
    hand = "strategic_allocation spacedock minefield fighter ramming_speed"
    ann = fleet("carrier+laser+beam", "minesweeper", "scout", hand=hand, under="asteroids:bob")
    game = position(ann=ann, bob=fleet(red="dreadnought"), deck="laser laser laser")
    page = sit(game)
    button(page, "Play Strategic Allocation").click()
    expect_log(page, "Ann draws Laser Blast")
    card(page, "spacedock").click()
    ship(page, game.ann.carrier).click()
    expect(page.locator("#question")).to_have_text("Choose the damage to remove.")
    button(page, "3 damage").click()
    expect_log(page, "Ann repairs 3 damage")
    card(page, "minefield").click()
    page.click("#fleet0")
    expect(page.locator("#question")).to_have_text("This traps your own side. Are you sure?")
    button(page, "Back").click()
    card(page, "minefield").click()
    page.click("#fleet1")
    expect(page.locator("#f1 .hazard")).to_have_text("Minefield")
    button(page, "Use a minesweeper").click()
    page.click("#fleet0")
    expect(page.locator("#f0 .hazard")).to_have_count(0)
    card(page, "fighter").click()
    ship(page, game.bob.dreadnought).click()
    expect_log(page, "The Fighter does 2 damage")
    card(page, "ramming_speed").click()
    expect(page.locator("#question")).to_have_text("Pick the ship that rams. You will lose it.")
    ship(page, game.ann.scout).click()
    page.get_by_label("Your own noise").fill("skrrrt")
    ship(page, game.bob.dreadnought).click()
    expect_log(page, f"with Scout {game.ann.scout}: “skrrrt”")


def test_the_player_may_name_the_ship_and_a_table_may_drop_the_noise(sit):
    ann = fleet(red="gunship cruiser", hand="beam beam")
    game = position(ann=ann, bob=fleet(), rules=Rules(noise=NoiseRule.OFF))
    page = sit(game)
    ship(page, game.ann.gunship).click()
    card(page, "beam_blast").click()
    ship(page, game.bob.command_ship).click()
    expect_log(page, f"from Gunship {game.ann.gunship} at Bob’s command ship.")


def after_a_hit(hand, **more):
    game = position(
        ann=fleet(red="destroyer", hand=f"laser {hand}", **more),
        bob=fleet(red="dreadnought scout", hand="mag"),
    )
    game.ann.fires("laser", at=game.bob.dreadnought)
    return game


def test_direct_hits_and_their_effects(sit):
    game = after_a_hit("direct_hit direct_hit beam concussive_blast")
    page = sit(game)
    button(page, "Play Direct Hit").click()
    expect(page.locator("#question")).to_contain_text("Direct Hit on")
    ship(page, game.bob.dreadnought).click()
    expect(page.locator("#question")).to_have_text("Pick a lit card to use on this ship.")
    card(page, "beam_blast").click()
    button(page, "Play Direct Hit").click()
    button(page, "Play Concussive Blast").click()
    expect(page.locator("#question")).to_contain_text("Scatter")
    ship(page, game.bob.scout).click()
    zone(page, "blue", seat=1).click()
    expect_log(page, "into the blue zone")
    zone(page, "red", seat=1).click()
    expect_log(page, "into the red zone")


def test_the_alpha_mazons_board_a_ship(sit):
    page = sit(after_a_hit("boarding_party", ability=Ability.ALPHA_MAZONS))
    button(page, "Use your ability to play Boarding Party").click()
    zone(page, "green").click()
    expect_log(page, "Ann captures Dreadnought")


def test_the_brotherhood_shifts_a_blast(sit):
    ann = fleet(red="cruiser+beam", hand="laser", ability=Ability.BROTHERHOOD)
    game = position(DISCARD, ann=ann, bob=fleet(blue="scout:3"))
    page = sit(game)
    button(page, "Use your ability").click()
    ship(page, game.ann.cruiser).click()
    page.locator("#far .kills").click()
    expect_log(page, "Ann destroys Bob’s Scout")


def test_freep_steals(sit):
    game = position(MANEUVER, ann=fleet(ability=Ability.FREEP), bob=fleet(hand="mag"))
    page = sit(game)
    button(page, "Use your ability").click()
    page.click("#fleet1")
    expect_log(page, "Ann steals Mag Blast from Bob.")


def test_the_overseers_take_blasts(sit):
    ann = fleet(hand="spacedock", ability=Ability.OVERSEERS)
    page = sit(position(DISCARD, ann=ann, bob=fleet(), discards="mag mag:S beam beam"))
    button(page, "Take Blasts instead of drawing").click()
    expect(page.locator(".choices .opener")).to_have_text(["Take Mag Blast…"])
    button(page, "Take Mag Blast…").click()
    button(page, "Take Mag Blast Mag Blast Star").click()
    expect(card(page, "mag_blast")).to_be_visible()
    button(page, "Take no more cards").click()
    # Nothing is left to do in three phases, and none of them needs a click.
    expect_log(page, "it is Bob’s turn")


@pytest.mark.parametrize(
    ("ability", "action", "offered", "told"),
    [
        (Ability.TRI_BOT, "Salvage a ship", "Gunship Anvil", "salvages Gunship Anvil"),
        (Ability.MHEE_YOW_MEEX, "Build a ship", "Scout Pip", "and discards Scout Gnat"),
    ],
)
def test_choosing_a_new_ship(sit, ability, action, offered, told):
    ann = fleet(hand="laser:S laser:D laser:C", ability=ability)
    game = position(BUILD, ann=ann, bob=fleet(), ship_deck="gnat pip", ship_discards="roost anvil")
    page = sit(game)
    button(page, action).click()
    button(page, offered).click()
    zone(page, "red").click()
    expect_log(page, told)


@pytest.mark.parametrize(
    ("weapon", "answer", "told"),
    [
        ("beam", "Cancel it with Evasive Action", "Bob cancels Ann’s Beam Blast."),
        ("beam", "Cancel the Blast Fighter Star Diamond", "Bob pays with Fighter."),
        ("beam", "Let it happen", "for 3 damage"),
        ("bomber", "Intercept with Fighter", "Bob sends a Fighter to intercept"),
    ],
)
def test_answering(sit, weapon, answer, told):
    bob = fleet(red="carrier", hand="evasive_action fighter:SD", ability=Ability.CRANIUM_CONSORTIUM)
    game = position(ann=fleet(red="cruiser carrier", hand=weapon), bob=bob)
    (game.ann.fires if weapon == "beam" else game.ann.launches)(weapon)
    page = sit(game, seat=1)
    button(page, answer).click()
    expect_log(page, told)


def test_cards_ships_and_piles_explain_themselves_and_a_hint_points_at_a_move(sit):
    ann, bot = fleet(red="scout", hand="mag laser"), fleet(red="gnat", ability=Ability.GLORP)
    game = position(ann=ann, bot=bot, discards="bridge_hit")
    page = sit(game, bots={1: BotLevel.CAPTAIN})
    card(page, "mag_blast").click()
    expect(page.locator("#note")).to_contain_text("None of your ships has a Mag turret.")
    for opener, text in (
        (ship(page, game.bot.command_ship), "Squadrons do half damage"),
        (ship(page, game.bot.gnat), "Scout Gnat"),
        (button(page, "Discard piles"), "Bridge Hit"),
    ):
        opener.click()
        expect(page.get_by_role("dialog")).to_contain_text(text)
        button(page, "Close").click()
    button(page, "Hint").click()
    expect(page.locator("#note")).to_contain_text("Try what is marked.")
    expect(card(page, "laser_blast")).to_contain_class("hinted")
    expect(ship(page, game.bot.gnat)).to_contain_class("hinted")
