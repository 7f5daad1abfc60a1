"""The host's own texts, and the page about what is stored."""

import html
import re

import pytest

from api.services import Services
from api.settings import BadSetting, Settings
from tests.harness.client import lobby
from tests.harness.processes import Site

IMPRINT = "# Impressum\n\nÄnne Beispiel\nWeg 1\n\n<script>alert(1)</script> [x](javascript:x)\n"


@pytest.fixture(scope="module")
def hosted(redis_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("legal")
    (folder / "Imprint.md").write_bytes(IMPRINT.replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / "privacy.md").write_text("We sell nothing.")
    (folder / "privacy.de.md").write_bytes("Wir verkaufen nichts.".encode("utf-16"))
    settings = {"MAGBLAST_LEGAL_DIR": str(folder), "MAGBLAST_TABLE_DAYS": "12"}
    with Site(folder, redis_server.url, "--no-worker", **settings) as site:
        yield site


def test_the_hosts_files_are_shown_as_they_were_saved(hosted, person):
    english, german = person(hosted), person(hosted, **{"accept-language": "de"})
    imprint = english.get("/imprint").text
    assert re.findall("<h1>(.*?)</h1>", imprint) == ["Impressum"]
    assert "Änne Beispiel<br>" in imprint
    assert "<script>alert" not in imprint and 'href="javascript' not in imprint
    assert "We sell nothing." in english.get("/privacy").text
    assert "Wir verkaufen nichts." in german.get("/privacy").text
    assert english.get("/house-rules").status_code == 404


def test_every_page_links_to_those_that_exist(hosted, person):
    waiting, _ = lobby(hosted, "Ann")
    playing, ann, _ = lobby(hosted, "Ann", "Bob")
    ann.do("startGame", tableId=playing)
    tables = f"/tables/{waiting}", f"/tables/{playing}/menu", f"/tables/{playing}/screen"
    for path in ("/", "/rules", "/me", "/nowhere", *tables):
        links = set(re.findall(r'href="(/[\w-]+)"', person(hosted).get(path).text))
        assert links >= {"/imprint", "/privacy", "/stored"} and "/house-rules" not in links, path
    assert "/imprint" not in person().get("/").text


def test_the_page_has_every_kind_of_data_with_this_servers_lifetimes(hosted, person):
    page = html.unescape(person(hosted).get("/stored").text)
    for kind in Services(hosted.redis_url, Settings()).stored_data.kinds:
        assert kind.description in page
    assert "12 days after the last move" in page
    german = person(hosted, **{"accept-language": "de"}).get("/stored").text
    assert "12 Tage ab dem letzten Zug" in german


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("impressum.md", b"x", "has no imprint.md"),
        ("imprint.md", "Ann\r\nStraße".encode("cp1252"), "line 2, and must be saved as UTF-8"),
        ("imprint.md", "Ann".encode("utf-16-le"), "saved as UTF-8"),
        ("imprint.md", "Ann".encode("utf-32"), "saved as UTF-8"),
        ("imprint.md", b"x" * 300_000, "over 256 KB"),
    ],
    ids=["name", "cp1252", "utf-16 with no mark", "utf-32", "size"],
)
def test_a_file_that_cannot_be_shown_stops_the_start(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadSetting, match=said):
        Settings.from_environment({"MAGBLAST_LEGAL_DIR": str(tmp_path)})
    with pytest.raises(BadSetting, match="cannot read"):
        Settings.from_environment({"MAGBLAST_LEGAL_DIR": str(tmp_path / "missing")})
