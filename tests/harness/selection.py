"""Which tests `--quick` leaves out, and the order in which all of them run."""

from collections import Counter

import pytest

# A test that needs a folder starts processes of its own, or copies the project. The tests of
# hosting start servers too. Those with a `person` or a `visitor` are about pages.
# Finding `all_messages` takes seconds.
SLOW_FIXTURES = {"all_messages", "browser_for", "person", "second_site", "tmp_path", "visitor"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the slow tests.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: it takes over a second, so --quick leaves it out")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames) or item.path.parent.name == "hosting":
            item.add_marker("slow")
    slow = [item for item in items if item.get_closest_marker("slow")]
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]

    # Workers take whole files in this order. With the browser's files together, each worker starts
    # Chromium once. With the quickest files last, the workers finish at about the same time.
    in_browser = {item.path for item in items if "browser_for" in item.fixturenames}
    slow_tests = Counter(item.path for item in slow)
    items.sort(key=lambda item: (item.path not in in_browser, -slow_tests[item.path]))
