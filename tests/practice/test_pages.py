"""The practice page: a chosen deal, and a record file in the replay."""

import html
import json
import re
import zlib
from pathlib import Path

import pytest
import redis

from api import bounds
from api.records import keys as record_keys
from api.records.format import make_record, write_record
from api.records.store import UploadStore
from api.refusals import RefusalCode, Refused
from api.storage import keys
from api.storage.rate_limits import Rate
from tests.engine.random_games import RandomGame
from tests.harness.forms import form_of
from tests.harness.in_process import rate_limited

RELEASED = (Path(__file__).parents[1] / "records" / "format-1.json").read_bytes()


def changed(change):
    record = json.loads(RELEASED)
    change(record)
    return json.dumps(record).encode()


def send(visitor, data, form=None):
    form = form or form_of(visitor.get("/practice"), "Open the replay")
    fields = {"form_key": form.fields["form_key"]}
    return visitor.post(form.action, data=fields, files={"record": ("game.json", data)})


def refusal(page):
    return html.unescape(re.search(r'id="refusal-record"[^>]*>([^<]*)', page.text)[1])


def test_a_deal_is_started_marked_on_every_page_and_played_again(person):
    ann = person()
    assert 'href="/practice"' in ann.get("/me/tables").text
    assert "/practice" not in ann.get("/").text
    refused = ann.press("/practice", "Play this deal", seed="<i>7", preset="TEAMS")
    assert "Teams need" in refused.text and 'value="&lt;i&gt;7"' in refused.text

    game = ann.press("/practice", "Play this deal", seed="<i>7", bots="1")
    path = game.url.path
    assert ann.table(path, "practice seed") == {"practice": True, "seed": "<i>7"}
    assert "Practice game" in game.text and "Practice game" in person().get(path).text
    assert "Practice game" in ann.get("/me/tables").text
    menu = ann.get(f"{path}/menu").text
    assert "not shuffled fairly" in menu and "&lt;i&gt;7" in menu and "Fair dealing" not in menu

    ann.post(f"{path}/concede")
    ending = ann.get(path).text
    assert "Play the same deal again" in ending and "Back to the lobby" not in ending
    replay = ann.get(f"{path}/replay").text
    assert "not shuffled fairly" in replay and "pass" not in replay.partition('id="fairness"')[2]
    again = ann.post(f"{path}/next-game", data={"ready": "yes"}).url.path
    assert again != path and ann.table(again, "practice seed") == ann.table(path, "practice seed")


def test_a_released_record_opens_and_the_server_does_not_vouch_for_it(person, site):
    ann = person()
    page = send(ann, RELEASED)
    assert "opened from a file" in page.text and "passed the check" not in page.text
    assert send(ann, RELEASED.decode().encode("utf-16")).url == page.url
    last = re.search(r'id="scrubber"[^>]*max="(\d+)"', page.text)[1]
    step = person().get(page.url.path, params={"step": last}, headers={"hx-request": "true"})
    assert f"Step {last} of {last}" in step.text

    key = record_keys.upload(page.url.path.split("/")[-1])
    with redis.Redis.from_url(site.redis_url) as store:
        assert 0 < store.ttl(key) <= bounds.UPLOAD_KEPT_HOURS * 3600
        assert store.strlen(key) < len(RELEASED) / 4
        store.delete(key)
    gone = ann.get(page.url.path)
    assert gone.status_code == 404 and "open its file again" in gone.text


def test_an_upload_is_stored_as_a_compressed_record_of_any_format(site, person):
    with redis.Redis.from_url(site.redis_url) as store:
        folder, _, upload_id = send(person(), RELEASED).url.path.rpartition("/")
        store.set(record_keys.upload(upload_id[::-1]), zlib.compress(RELEASED), ex=60)
    assert "opened from a file" in person().get(f"{folder}/{upload_id[::-1]}").text


def test_an_old_tab_opens_the_file_that_it_sends_and_a_large_one_fits(person):
    ann, played = person(), RandomGame(6).finish()
    record = make_record("t", played.rules, [("Zedekiah", None)] * played.players, played.events)
    form = form_of(ann.get("/practice"), "Open the replay")
    assert "Zedekiah" not in send(ann, RELEASED, form).text
    assert "Zedekiah" in send(ann, write_record(record).ljust(bounds.RECORD_BYTES), form).text


def test_the_text_of_a_file_stays_short_plain_text(person):
    def scribble(record):
        record["seats"][0]["name"] = "<script>\u202e\0\ud800" + "n" * 5000
        record["seats"][1]["name"] = "\u200b"
        record["stand_ins"] = [{"seat": 99, "start": -5, "stop": 10**15}]
        for event in record["events"]:
            if event["type"] == "BlastFired":
                event["noise"] = "<img src=x>\n%(name)s" + "z" * 500

    page = send(person(), changed(scribble))
    assert "&lt;script&gt;\ufffd\ufffd\ufffdnnn" in page.text and "n" * 40 not in page.text
    assert "&lt;img src=x&gt; %(name)szzz" in page.text and "z" * 60 not in page.text
    assert "<script>" not in page.text and "<img src=x" not in page.text


BAD_FILES = {
    "the file is empty": b"",
    "cut short": RELEASED[:3000],
    "not UTF-8 text": b"\x89PNG\r\n\x1a\n",
    "no Mag Blast record": b'{"games": 1000}',
    "nested too deeply": b"[" * 100_000,
    "stands twice": b'{"\\ud800%s": 1, "\\ud800%s": 2}' % (b"k" * 9000, b"k" * 9000),
    "upgrade magblast": changed(lambda record: record.update(format=99)),
    "not pass the check: `$.winner`": changed(lambda record: record.update(winner=7)),
    "has cards that this version lacks": changed(
        lambda record: record["events"][3].update(
            decks={"actions": [[0, 100]] * 1000, "ships": [], "command_ships": []}
        )
    ),
    "`$.seed` is not": changed(lambda record: record.update(seed="s" * 101)),
    "too large: the limit is 2 MB": RELEASED.ljust(bounds.RECORD_BYTES + 1),
}


def test_a_bad_file_gets_its_reason_beside_the_form(person):
    ann = person()
    for reason, data in BAD_FILES.items():
        page = send(ann, data)
        assert page.url.path == "/practice" and len(refusal(page)) < 400
        assert reason in refusal(page) or (reason == "stands twice" and "kkk…" in refusal(page))
    assert "choose a record file" in refusal(ann.press("/practice", "Open the replay"))
    assert ann.post("/records", files={"record": ("a", b"{}")}).status_code == 400
    unread = send(ann, RELEASED.ljust(2_500_000))
    assert (
        unread.status_code == 413 and "<p>That file is too large: the limit is 2 MB" in unread.text
    )
    assert ann.post("/practice", data={"seed": "s" * bounds.BODY_BYTES}).status_code == 413


async def test_what_one_address_and_all_together_can_store_is_bounded(redis_server):
    own, everyone = Rate.DAILY_UPLOAD_BYTES_BY_ADDRESS.value[0], Rate.DAILY_UPLOAD_BYTES.value[0]
    async with rate_limited(redis_server.url) as services:
        first = await services[UploadStore].keep(b"a" * own, "one")
        assert await services[UploadStore].keep(b"a" * own, "one") == first
        with pytest.raises(Refused) as refused:
            await services[UploadStore].keep(b"b", "one")
        assert refused.value.code is RefusalCode.RATE_LIMITED
        await services[UploadStore].keep(b"b", "two")
        with redis.Redis.from_url(redis_server.url) as store:
            store.incrby(counter := f"{keys.RATE_PREFIX}:DAILY_UPLOAD_BYTES:all", everyone)
            with pytest.raises(Refused):
                await services[UploadStore].keep(b"c" * 100, "three")
            # Other tests share this Redis.
            store.delete(counter)
