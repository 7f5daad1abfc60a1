"""The game page's poll and posts, without a browser."""

import re
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest

from api.tables.live.open_page import GAP_SECONDS, HOLD_BACK_SECONDS, SHOT_GAP_SECONDS, OpenPage
from api.tables.live.page_version import PageVersion
from engine.terms import BotLevel
from tests.engine.position import ATTACK, BUILD, DISCARD, dealt, fleet, position
from tests.harness.forms import Visitor
from tests.harness.staging import stage, stage_in, with_services


class Page:
    """Keeps what the page's script keeps: a version, and a digest for each region."""

    def __init__(self, client, path):
        self.client, self.path, self.digests = client, path, {}
        self.source = self._take(client.get(path))

    def _take(self, reply):
        assert reply.status_code == 200
        self.at = re.search(r'data-at="(.*?)"', reply.text)[1]
        self.sent = dict(re.findall(r'id="(\w+)" data-has="(.*?)"', reply.text))
        self.digests |= self.sent
        if "prompt" in self.sent:
            self.decision = "".join(re.findall(r'data-decision="(.*?)"', reply.text))
        self.bytes = reply.num_bytes_downloaded
        return reply.text

    def shown(self, **more):
        has = "".join(digest for _, digest in sorted(self.digests.items()))
        return {"at": self.at, "has": has} | more

    def ask(self, **more):
        return self.client.get(f"{self.path}/updates", params=self.shown(**more))

    def poll(self):
        return self._take(self.ask())

    def post(self, name, **fields):
        return self.client.post(f"{self.path}/{name}", data=fields, headers={"hx-request": "true"})

    def move(self, moves, **fields):
        return self.post("move", decision=self.decision, moves=moves, **fields)


@pytest.fixture
def pages(site):
    """A page for each person's seat, and last a spectator's."""
    clients = []

    def pages(drawn, seats=None, at=site, **options):
        seats = seats or [player.name for player in drawn.players]
        table_id, tokens = stage(at.redis_url, drawn.game, seats, drawn.events, **options)
        for cookies in [*({"magblast_token": token} for token in tokens if token), None]:
            clients.append(client := Visitor(at))
            client.follow_redirects, client.cookies = False, cookies
            yield Page(client, f"/tables/{table_id}")

    yield pages
    for client in clients:
        client.close()


def duel(phase=BUILD):
    ann = fleet(red="cruiser cruiser", hand="beam beam reinforcements")
    return position(phase, ann=ann, bob=fleet(red="dreadnought", blue="scout", hand="bridge_hit"))


def test_an_update_holds_only_what_changed(pages, room):
    # On a real server, Ann goes offline three seconds after fetching her page.
    ann, bob, _ = pages(duel(ATTACK), at=room)
    shot = re.search(r'"move":"(fire.*?)"', ann.source)[1]
    assert ann.move(shot, noise="pew").status_code == 204
    update = bob.poll()
    assert set(bob.sent) == {"red0", "holdings0", "red1"}
    assert "for 3 damage" in update and "sits down" not in update
    assert bob.bytes < 1200
    assert bob.digests == Page(bob.client, bob.path).digests


def test_a_post_that_is_sent_again_ends_one_phase(pages):
    ann, *_ = pages(duel())
    assert [ann.move("end_phase").status_code for _ in range(3)] == [204] * 3
    assert "Move your ships" in ann.poll()


def test_a_spectator_and_an_opponent_are_sent_no_secret(pages):
    game = dealt("ann bob")
    game.ann.places()
    secret = [*game.ann.fleet.drawn, game.ann.ships[0].id]
    ann, bob, spectator = pages(game)
    for ship in secret:
        shown = [f'id="s{ship}"' in page.source for page in (ann, bob, spectator)]
        assert shown == [True, False, False]
    assert 'class="ship' not in spectator.source

    ann, bob, spectator = pages(duel())
    assert ["Bridge Hit" in page.source for page in (ann, bob, spectator)] == [False, True, False]
    assert "action-card" not in spectator.source
    held = re.search(r'id="c(\d+)"', bob.source)[1]
    asked = [page.client.get(f"{page.path}/cards/{held}") for page in (ann, bob, spectator)]
    assert [reply.status_code for reply in asked] == [404, 200, 404]


def test_hints_are_only_for_a_person_among_bots(pages):
    ann, *_ = pages(duel())
    assert ann.client.get(f"{ann.path}/hint").status_code == 204
    ann, _ = pages(duel(), ["ann", BotLevel.CAPTAIN])
    hint = ann.client.get(f"{ann.path}/hint").text
    [move] = re.findall(r'data-hinted="(.*?)"', hint)
    assert "Reinforcements bring a ship" in hint and f'data-offer="{move}"' in ann.source


def test_bad_input_is_refused_and_changes_nothing(pages):
    ann, bob, spectator = pages(duel())
    for reply, status in [
        (ann.move(""), 400),
        (ann.move("end_phase", then="win"), 400),
        (ann.move("end_phase draw"), 409),
        (bob.move("end_phase"), 409),
        (spectator.move("end_phase"), 401),
        (ann.post("mute", author="²"), 400),
        (ann.post("chat", message=" "), 400),
        (ann.post("next-game"), 409),
        (ann.client.get(f"{ann.path}/ships/999"), 404),
        (ann.client.get(f"{ann.path}/cards/{'9' * 5000}"), 404),
        (ann.client.get(f"{ann.path}/noises/none"), 404),
    ]:
        assert reply.status_code == status, reply.url
    assert Page(ann.client, ann.path).decision == ann.decision


def test_a_page_that_is_ahead_of_its_table_is_reloaded(pages):
    ann, *_ = pages(duel())
    ann.at = "9999" + ann.at
    assert ann.ask().headers["hx-refresh"] == "true"


def test_a_page_of_another_release_language_or_player_is_reloaded(pages):
    ann, bob, _ = pages(duel())
    assert "hx-refresh" not in ann.ask(hold=0).headers
    # Pages of 9f4be60 send the table's version alone, and after a failure a dash with it.
    released = ann.at.partition("_")[0]
    for at in (released, f"{released}-", bob.at):
        assert ann.ask(at=at).headers["hx-refresh"] == "true"
    ann.client.cookies.set("magblast_language", "de")
    assert ann.ask().headers["hx-refresh"] == "true"


def test_a_move_is_answered_with_its_update_and_the_pages_poll_is_held_on(pages):
    ann, _ = pages(duel(), ["ann", BotLevel.CAPTAIN])
    before = ann.at
    with ThreadPoolExecutor() as threads:
        # The second poll of a page ends the first, which shows that the second is being held.
        polls = [threads.submit(ann.ask, page="this") for _ in range(2)]
        [first], [held] = wait(polls, return_when=FIRST_COMPLETED)
        assert first.result().status_code == 204
        other_tab = threads.submit(
            ann.client.get, f"{ann.path}/updates", params=ann.shown(page="b")
        )
        fields = {"decision": ann.decision, "moves": "end_phase"}
        reply = ann.client.post(f"{ann.path}/move", params=ann.shown(page="this"), data=fields)
        assert f'data-from="{before}"' in ann._take(reply) and "Move your ships" in reply.text
        assert "Move your ships" in other_tab.result().text
        ann.post("chat", message="next")
        update = held.result().text
    assert f'data-from="{ann.at}"' in update and "next" in update and "data-has" not in update


@pytest.mark.slow
def test_a_move_gives_its_pages_short_poll_the_whole_time_again(pages):
    ann, _ = pages(duel(), ["ann", BotLevel.CAPTAIN])
    with ThreadPoolExecutor() as threads:
        polls = [threads.submit(ann.ask, page="this", hold=5) for _ in range(2)]
        _, [held] = wait(polls, return_when=FIRST_COMPLETED)
        time.sleep(0.5)
        fields, moved_at = {"decision": ann.decision, "moves": "end_phase"}, time.monotonic()
        ann.client.post(f"{ann.path}/move", params=ann.shown(page="this"), data=fields)
        assert held.result().status_code == 204
    assert time.monotonic() - moved_at > 4.9


def test_only_changes_that_ask_nothing_and_touch_no_ship_are_held_back(redis_server):
    ann = fleet(red="cruiser", hand="beam beam beam beam beam")
    drawn = position(DISCARD, ann=ann, bob=fleet(hand="evasive_action"), cy=fleet())

    async def play(services):
        table_id, tokens = await stage_in(services, drawn.game, ["Ann", "Bob", "Cy"], drawn.events)
        callers = [await services.authenticate(token, "127.0.0.1") for token in tokens]

        async def delays(mover, beginning, waited=1):
            before = [await services.view(caller, table_id) for caller in callers]
            decision = before[mover].decision
            key = next(move.key for move in decision.moves if move.key.startswith(beginning))
            await services.play.move(callers[mover], table_id, decision.key, [key], "pew")
            return [
                OpenPage(PageVersion.of(old, "en"), id="page").delay_for(
                    await services.view(caller, table_id), waited
                )
                for old, caller in zip(before, callers, strict=True)
            ]

        minor = [0, HOLD_BACK_SECONDS, HOLD_BACK_SECONDS]
        for _ in range(3):
            assert await delays(0, "end_phase") == minor
        assert await delays(0, "maneuver") == [0, 0, 0]
        assert await delays(0, "end_phase") == minor
        # Straight after an update, only the seat that is not asked waits for the shot.
        assert await delays(0, "fire", waited=0) == [0, 0, GAP_SECONDS]
        # Its result can wait for as long as the shot itself is being shown.
        assert (await delays(1, "pass", waited=0.5))[1:] == [0, SHOT_GAP_SECONDS - 0.5]

    with_services(redis_server.url, play)


@pytest.mark.parametrize(
    ("clocks", "marks"),
    [
        ({"response_seconds": 15}, {"live", "timed"}),
        ({}, {"live"}),
        ({"phase_seconds": 86_400, "response_seconds": 86_400}, set()),
    ],
)
def test_a_page_is_told_whether_its_game_is_live_and_timed(pages, clocks, marks):
    ann, _, spectator = pages(duel(), **clocks)
    assert set(re.findall(r" data-(live|timed)\b", ann.source)) == marks
    assert " data-timed" not in spectator.source
