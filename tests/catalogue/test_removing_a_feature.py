"""A feature that is taken off the list, with its folders, leaves a working product."""

import re
import shutil

import pytest

from api.features import FEATURES
from tests.catalogue.copies import copy_project, edit
from tests.harness import compiled_templates
from tests.harness.client import Client, lobby
from tests.harness.forms import Visitor
from tests.harness.processes import RedisServer, Site

OPTIONAL = FEATURES[5:]
# A page and a field of the schema that each feature adds.
ADDS = {
    "admin": (None, "siteNotice"),
    "clubs": ("/clubs", "myClubs"),
    "legal": ("/stored", None),
    "latecomers": (None, "joinNextGame"),
    "lessons": ("/learn", "lessonStep"),
    "notifications": ("/service-worker.js", "pushKey"),
    "player_records": (None, "myRecord"),
    "practice": ("/practice", "createPracticeTable"),
    "puzzles": ("/puzzle", "startPuzzle"),
    "tournaments": ("/tournaments", "createTournament"),
    "dates": (None, "setDate"),
    "quick_match": ("/match", "quickMatch"),
    "reviews": (None, "requestReview"),
}


def copy_without(folder, names):
    copy_project(folder)
    for name in names:
        edit(folder / "api/features.py", f'    "{name}",\n', "")
        shutil.rmtree(folder / "api" / name)
        shutil.rmtree(folder / "templates" / name)


@pytest.mark.parametrize("gone", [("clubs",), ("puzzles",), OPTIONAL], ids="+".join)
def test_the_rest_works_without_it(tmp_path, shared_folder, gone):
    copy_without(tmp_path, gone)
    patch = compiled_templates.as_patch(shared_folder)
    settings = {"PYTHONPATH": str(tmp_path), "MAGBLAST_RATE_LIMITS": "off"}
    # Its worker would finish other tests' games without the missing features.
    with (
        RedisServer(tmp_path) as redis,
        Site(tmp_path, redis.url, patch=patch, **settings) as site,
        Visitor(site) as page,
    ):
        table_id, ann, bob = lobby(site, "Ann", "Bob")
        page.cookies.set("magblast_token", ann.token)
        table = f"/tables/{table_id}"
        seen = [page.get(table)]
        ann.do("startGame", tableId=table_id)
        ann.play(table_id)
        seen += [page.get(table), page.get(f"{table}/menu")]
        bob.do("concede", tableId=table_id)
        following = ann.do("returnToLobby", tableId=table_id)["id"]
        paths = "/", "/me", "/me/tables", "/api", table, f"{table}/replay", f"/tables/{following}"
        seen += map(page.get, paths)
        seen.append(page.press("/", "Play against bots"))
        assert {reply.status_code for reply in seen} == {200}

        links = re.findall(r'(?:href|action|src)="(/[^"#]*)', "".join(each.text for each in seen))
        assert [link for link in set(links) if page.get(link).status_code == 404] == []
        fields = str(Client(site).query("{ __schema { types { fields { name } } } }"))
        for name in OPTIONAL:
            path, field = ADDS[name]
            assert not field or (f"'{field}'" in fields) == (name not in gone)
            assert not path or page.get(path).status_code == (404 if name in gone else 200)
        assert ann.refusal("forgetMe") is None
    assert site.exceptions == []
