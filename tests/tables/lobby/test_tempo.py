"""The lobby's second question: how long players may take."""

import pytest

from api.tables.model.options import DAY, HOUR
from tests.harness.client import Client
from tests.harness.forms import form_of

CLOCKS = "{ options { tempo phaseSeconds responseSeconds } }"


def clocks_after(site, *changes):
    host = Client.guest(site)
    table_id = host.do("createTable", options={})["id"]
    for options in changes:
        host.do("setOptions", tableId=table_id, options=options)
    return tuple(host.table(table_id, CLOCKS)["options"].values())


@pytest.mark.parametrize(
    ("changes", "clocks"),
    [
        ([], ("LIVE", 90, 15)),
        ([{"tempo": "RELAXED"}], ("RELAXED", 600, 60)),
        ([{"responseSeconds": 15}, {"tempo": "DAILY"}], ("DAILY", DAY, DAY)),
        ([{"tempo": "DAILY"}, {"tempo": "LIVE"}], ("LIVE", 90, 15)),
        ([{"phaseSeconds": DAY}], ("DAILY", DAY, DAY)),
        ([{"tempo": "RELAXED"}, {"phaseSeconds": 8 * HOUR}], (None, 8 * HOUR, 8 * HOUR)),
        ([{"tempo": "DAILY", "responseSeconds": HOUR}], (None, DAY, HOUR)),
        ([{"responseSeconds": 0}, {"phaseSeconds": DAY}], (None, DAY, 0)),
    ],
)
def test_a_tempo_sets_both_clocks_and_a_long_phase_brings_a_long_answer(site, changes, clocks):
    assert clocks_after(site, *changes) == clocks


def test_the_lobby_shows_format_tempo_and_visibility_and_folds_the_rest(person):
    ann = person()
    page = ann.press("/", "Create a table", name="Ann")
    shown, _, folded = page.text.partition('<details id="single-options">')
    assert all(f'name="{name}"' in shown for name in ("preset", "tempo", "public"))
    assert 'name="phase_seconds"' in folded and 'name="public"' not in folded
    page = ann.submit(form_of(page, "Save", tempo="DAILY"))
    assert ann.table(page.url.path, CLOCKS[1:-1])["options"]["responseSeconds"] == DAY
    assert "Default (1 day)" in page.text
    assert "no valid value" in ann.submit(form_of(page, "Save", tempo="PRESTO")).text
