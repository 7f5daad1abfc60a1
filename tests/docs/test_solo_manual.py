"""The examples in docs/solo.md and docs/review.md, run as they stand."""

import re
from pathlib import Path

import pytest

from tests.harness.client import Client

DOCS = Path(__file__).parents[2] / "docs"


def queries(page):
    return re.findall(r"```graphql\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_lesson_and_the_puzzle_start_and_the_record_is_read(site):
    lesson, puzzle, record = map(Client.guest(site).query, queries("solo.md"))
    assert lesson["startLesson"]["table"]["lessonStep"]["topic"] == "Deploying"
    assert puzzle["startPuzzle"]["table"]["game"]["decision"]["moves"]
    assert len(puzzle["takePuzzleHint"]["puzzle"]["hints"]) == 1
    assert record["myRecord"]["nextOpponent"] == "CADET"


@pytest.mark.slow
def test_a_review_is_asked_for_and_read(site):
    ann = Client.guest(site)
    table = ann.start_against("CADET")
    # A whole game's review would keep later tests waiting for the one reviewer.
    ann.do("concede", tableId=table)
    asked, read = (ann.query(query, table=table) for query in queries("review.md"))
    assert asked["requestReview"]["table"]["review"]["status"] in ("QUEUED", "RUNNING")
    assert read["table"]["review"]["status"] in ("QUEUED", "RUNNING", "DONE")
