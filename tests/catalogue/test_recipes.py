"""Follows the recipes in docs/architecture.md on a copy of the project, and tests that copy."""

import subprocess
import sys

from tests.catalogue.copies import ROOT, copy_project, passes
from tests.catalogue.new_card import add_the_card_and_a_ship
from tests.catalogue.new_feature import add_the_feature
from tests.catalogue.new_option import add_the_option
from tests.harness.processes import clean_environment


def test_a_card_an_option_and_a_feature_are_added(tmp_path):
    """To one copy, since loading it takes longer than testing it."""
    copy_project(tmp_path, "tests")
    for add in (add_the_card_and_a_ship, add_the_option, add_the_feature):
        add(tmp_path)
    tests = (f"tests/catalogue/with_the_new_{each}.py" for each in ("card", "option"))
    passes(tmp_path, *tests, "tests/tally")


def test_cards_that_no_deck_deals_change_no_bots_opinion(tmp_path):
    def opinions(root):
        command = [sys.executable, "-m", "tests.catalogue.admirals_opinions"]
        environment = clean_environment(PYTHONPATH=str(root))
        return subprocess.check_output(command, cwd=root, env=environment, text=True).splitlines()

    copy_project(tmp_path, "tests")
    add_the_card_and_a_ship(tmp_path, dealt=False)
    (cards, *before), (more_cards, *after) = opinions(ROOT), opinions(tmp_path)
    assert int(more_cards) == int(cards) + 5
    assert len(before) > 200 and after == before
