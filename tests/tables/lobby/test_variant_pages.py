"""What the lobby, the table and the replay say of formats, points, teams and placings."""

import re

from engine.bots.levels import make_bot
from engine.game import Game
from engine.presets import Preset, rules_of
from engine.terms import BotLevel
from tests.engine.position import deployed
from tests.engine.test_variants import wrecked
from tests.harness.client import lobby
from tests.harness.staging import stage


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def placings(html):
    places = re.search(r'<ol class="placings".*?</ol>', html, re.DOTALL)[0]
    return [words(place) for place in re.findall(r"<li.*?</li>", places, re.DOTALL)]


def visitor_with(person, token):
    visitor = person()
    visitor.cookies.set("magblast_token", token)
    return visitor


def test_the_host_picks_a_format_and_a_guest_reads_it(site, person):
    table_id, ann, *_ = lobby(site, "Ann", "Bob", "Cy", "Di")
    path, host = f"/tables/{table_id}", visitor_with(person, ann.token)
    four = words(host.get(path).text)
    assert "About 14 minutes for 4 players." in four and "About 6 minutes" in four
    assert "Suggested" not in four
    ann.do("addBot", tableId=table_id, level="CADET")
    assert "Friendly Suggested for this many" in words(host.get(path).text)
    host.press(path, "Save", preset="FRIENDLY")
    assert "Friendly Nobody sits out" in words(person().get(path).text)
    host.press(path, "Save", opening="OPEN_FIRE")
    assert "Custom Score the hull that you destroy" in words(person().get(path).text)
    assert host.table(path, "options { deal opening }")["options"] == {
        "deal": "EVEN",
        "opening": "OPEN_FIRE",
    }
    host.press(path, "Save", preset="TEAMS")
    assert "Teams need 4, 6 or 8 players" in host.get(path).text
    host.press(path, "Start the game")
    assert host.table(path, "status")["status"] == "OPEN"
    host.press(path, "Change sides with Bob")
    assert host.names_at(path)[:2] == ["Bob", "Ann"]


def test_the_table_shows_the_rounds_the_truce_and_the_sides(site, person):
    game = deployed("ann bob cy di", rules_of(Preset.TEAMS))
    game.ann.fleet.score, game.bob.fleet.score, game.cy.fleet.score = 2, 3, 5
    table_id, tokens = stage(site.redis_url, game.game, ["Ann", "Bob", "Cy", "Di"])
    ann = visitor_with(person, tokens[0])
    page = ann.get(f"/tables/{table_id}").text
    assert "Round 1 of 5 Build Truce" in words(page)
    tagged = re.findall(
        r'class="tag team[^>]*>(.*?)</span>\s*(?=<span class="tag|</div)', page, re.S
    )
    tags = [re.sub("<.*?>", "", tag).strip() for tag in tagged]
    assert tags == ["Team B", "Ally", "Team B", "Team A 7:3"]


def test_the_table_shows_the_score_and_who_is_coming_back(site, person):
    table_id, _ = stage(site.redis_url, wrecked().game, ["Ann", "Bob"])
    page = words(person().get(f"/tables/{table_id}").text)
    assert "Points 8" in page and "Coming back" in page and "Out of the game" not in page


def test_the_end_screen_and_the_summary_list_the_placings(site, person):
    game, log = Game.start(3, seed="placings")
    log += game.concede(0) + game.concede(2)
    table_id, _ = stage(site.redis_url, game, ["Ann", "Bob", "Cy"], log)
    for path in ("", "/replay"):
        assert placings(person().get(f"/tables/{table_id}{path}").text) == ["Bob", "Cy", "Ann"]


def test_a_teams_win_is_told_with_its_points(site, person):
    game, log = Game.start(4, rules_of(Preset.TEAMS), "teams")
    bot = make_bot(BotLevel.CAPTAIN, seed=1)
    while not game.over:
        seat = game.waiting_for()[0]
        log += game.apply(seat, bot.choose(game.view(seat), game.decision(seat), ()), "pew")
    table_id, tokens = stage(site.redis_url, game, ["Ann", "Bob", "Cy", "Di"], log)
    scores = [fleet.score for fleet in game.state.fleets]
    a, b = sum(scores[::2]), sum(scores[1::2])
    lines = [f"Team A: Ann , Cy {a} points", f"Team B: Bob , Di {b} points"][:: 1 if a > b else -1]
    teammate = visitor_with(person, tokens[(game.state.winner + 2) % 4])
    page, replay = (teammate.get(f"/tables/{table_id}{path}").text for path in ("", "/replay"))
    assert placings(page) == placings(replay) == lines
    assert "Your team wins!" in page and f"{lines[0][:6]} won" in replay
