"""The recipe for a feature in docs/architecture.md, with the page's own code."""

import re
import textwrap

from tests.catalogue.copies import ROOT, edit

ITS_TEST = """
from tests.harness.client import lobby


def test_it_is_in_the_schema_and_on_the_profile(site, person):
    _, ann = lobby(site, "Ann")
    visitor = person()
    visitor.cookies.set("magblast_token", ann.token)
    assert ann.query("{ tally }") == {"tally": 1}
    assert "<p>Tally: 1</p>" in visitor.get("/me").text
"""


def add_the_feature(copy):
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    [code] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    for path, text in {
        "api/tally/__init__.py": "",
        "api/tally/feature.py": textwrap.dedent(code),
        "templates/tally/slots/profile.html": "<p>Tally: {{ tally }}</p>",
        "tests/tally/test_tally.py": ITS_TEST,
    }.items():
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        (copy / path).write_text(text)
    edit(copy / "api/features.py", '    "reviews",\n', '    "reviews",\n    "tally",\n')
