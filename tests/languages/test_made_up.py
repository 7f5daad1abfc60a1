"""With the made-up language dropped into a copy of the project, on the narrowest phone."""

import re
import shutil

import pytest

from api.commands.admin import admin
from api.commands.language.upkeep import check
from api.i18n import LANGUAGES
from api.web.forms import _CALL_SIGNS
from tests.catalogue.copies import ROOT
from tests.engine.random_games import RandomGame
from tests.harness import compiled_templates
from tests.harness.checks import API_ENTRIES, LAYOUT_FAULTS, drop_repeats
from tests.harness.client import Client
from tests.harness.clubs import club_game, founded
from tests.harness.commands import run
from tests.harness.game_driver import crowded
from tests.harness.processes import Site
from tests.harness.staging import stage, with_services
from tests.harness.timing import wait_for_show
from tests.harness.tournaments import Cup
from tests.languages import made_up
from tests.tables.play.in_browser import test_layouts as layouts

SMALLEST = {"width": 320, "height": 568}
# What is the same in every language. Players' names and codes are marked as not to translate.
UNIVERSAL = {"Mag", "Blast", "API", "GraphQL", "UTC", "XXXX", "curl", "aquach", "mag", "blast"}
UNIVERSAL |= {each.name for each in LANGUAGES.values()}
# What the players of these tests have typed.
TYPED = "Tuesdays Spring Cup Olga pew zap bzzwomp wümm"
# Where there is no room, the brand's words wrap out of sight.
_HARMLESS = "hard to tap|undefined Mag Blast over"
# All that can be read, heard, shown later by a script, or seen in a link's preview.
_TEXTS = """() => {
  const copy = document.body.cloneNode(true);
  const unread = "[translate=no], [lang=en], textarea, code, script, noscript";
  for (const each of copy.querySelectorAll(unread)) each.remove();
  const texts = [document.title], nodes = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) texts.push(nodes.currentNode.data);
  for (const name of ["aria-label", "title", "alt", "placeholder", "data-text"])
    for (const each of copy.querySelectorAll(`[${name}]`)) texts.push(each.getAttribute(name));
  for (const each of document.querySelectorAll("[property$=title], [property$=description]"))
    texts.push(each.content);
  return texts.filter((text) => !/^\\s*\\[\\{/.test(text));
}"""


@pytest.fixture(scope="module")
def site(redis_server, tmp_path_factory, all_messages, shared_folder):
    copy = tmp_path_factory.mktemp("made-up")
    for folder in ("api", "engine", "templates"):
        shutil.copytree(ROOT / folder, copy / folder)
    path = made_up.write(copy / "api" / "locale", all_messages)
    assert check(path, all_messages) == ([], [], [])
    settings = {"PYTHONPATH": str(copy), "MAGBLAST_RATE_LIMITS": "off"}
    patch = compiled_templates.as_patch(shared_folder)
    with Site(copy, redis_server.url, patch=patch, **settings) as site:
        yield site
    assert site.exceptions == []


def english_in(texts, names=()):
    allowed = UNIVERSAL | {word for name in names for word in name.split()}
    text = re.sub(r"\b[0-9A-Z]{4}-[0-9A-Z]{4}\b|(https?://|/\w+/)\S+|\w*\d\w*", "", " ".join(texts))
    return set(re.findall(r"[A-Za-zÀ-ÿ]{2,}", text)) - allowed


class Screen(layouts.Screen):
    viewport = SMALLEST

    def check(self, state, crowding=False, axe=False):
        wait_for_show(self.page)
        self.note(state, self.page.evaluate(LAYOUT_FAULTS, "#question, #clock"))

    def visit(self, *paths):
        """For pages outside a game, which scroll, and whose links may be small."""
        for path in paths:
            status = self.page.goto(path).status
            assert status == (404 if path == "/nowhere" else 200), path
            if path == "/api":
                drop_repeats(self.page, *API_ENTRIES)
            self.page.evaluate(
                "for (const each of document.querySelectorAll('details')) each.open = true"
            )
            faults = self.page.evaluate(LAYOUT_FAULTS, "")
            self.note(path, [fault for fault in faults if not re.match(_HARMLESS, fault)])

    def note(self, state, faults):
        names = [*layouts.NAMES, *layouts.LONGEST, "W" * 60, "W" * 300, TYPED, _CALL_SIGNS]
        english = english_in(self.page.evaluate(_TEXTS), names)
        faults += [f"English: {' '.join(sorted(english))}"] if english else []
        self.faults += [f"{state}: {fault}" for fault in faults]


@pytest.fixture
def screen(open_page, site):
    return Screen(open_page, site, f"{made_up.CODE}-UA")


def test_the_check_finds_english():
    assert english_in([made_up.translate("Mag Blast wins"), "Ada wins"], ["Ada"]) == {"wins"}


def test_no_template_has_words_of_its_own():
    """This also covers the pages and states that the browser below does not reach."""
    found = {}
    for path in set(ROOT.glob("templates/**/*.html")) - set(ROOT.glob("templates/report/*")):
        text = re.sub(r"(?s)\{% block body_class.*?endblock %\}", "", path.read_text("utf-8"))
        text = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", " ", text)
        spoken = re.findall(r'\b(?:aria-label|title|alt|placeholder)="([^"]*)"', text)
        text = re.sub(r"(?s)<(code|script|style)\b.*?</\1>|<[^>]*>|&\w+;", " ", text)
        if words := english_in([text, *spoken]):
            found[path.name] = words
    assert found == {}


@pytest.mark.slow
def test_the_api_speaks_it_with_all_its_plural_forms(site):
    played = RandomGame(2).finish()
    table_id, _ = stage(site.redis_url, played.game, ["Ada"] * played.players, played.events)
    client = Client(site, accept_language="uk-UA, en;q=0.5")
    texts = [event["text"] for event in client.events(table_id)]
    noises = [getattr(event, "noise", None) or "" for event in played.events]
    assert english_in(texts, ["Ada", *re.findall(r"\w+", " ".join(noises))]) == set()
    assert set(made_up.ENDINGS) <= set("".join(texts))


def test_the_pages_outside_a_game(site, screen):
    async def meet(services):
        club_id, *members = await founded(services, "Ada", "Cleo")
        await club_game(services, club_id, *members)
        return club_id

    club = f"/clubs/{with_services(site.redis_url, meet)}"
    screen.visit("/", "/rules", "/api", "/stored", "/learn", "/puzzle", "/practice", "/nowhere")
    screen.visit("/match", "/clubs", "/tournaments", club)

    played = RandomGame(2).finish()
    over = stage(site.redis_url, played.game, layouts.NAMES[: played.players], played.events)
    screen.sign_in(over.tokens[0])
    post = screen.page.request.post
    post(f"{club}/join")
    lobby = post("/tables").url
    post(f"{lobby}/lobby/options", form={"public": "true", "card_set": "BALANCED"})
    post(f"{lobby}/lobby/bots", form={"level": "CADET"})
    screen.visit(club, lobby, f"{lobby}/lost-seat", "/tables", "/me/tables", "/me")
    screen.visit(
        *(f"/tables/{over.table_id}/{page}" for page in ("replay?step=9", "history", "people"))
    )
    screen.visit(post("/learn").url, post("/puzzle").url)

    cup = Cup(site)
    cup.do("startRound")
    cup.finish_games()
    screen.sign_in(cup.organiser.token)
    screen.visit(*(cup.path + page for page in ("", "/manage", "/rounds/1", "/date")))
    screen.visit(
        run(admin, "login", REDIS_URL=site.redis_url, MAGBLAST_PUBLIC_URL=site.url).strip()
    )
    with screen.page.expect_navigation():
        screen.page.click("main button")
    screen.visit("/admin")
    screen.page.click(".to-languages")
    assert screen.page.locator("#languages [aria-current]").inner_text() == "Українська"
    screen.assert_faultless()


@pytest.mark.parametrize(
    "states",
    [
        layouts.test_eight_full_fleets_with_the_longest_names,
        layouts.test_the_questions_of_a_game,
        layouts.test_teams_points_notices_and_the_end,
    ],
    ids=["attack", "questions", "notices"],
)
def test_the_states_of_a_game(screen, states):
    states(screen)


def test_a_table_loads_under_80_kb_in_it(open_page, site):
    screen = layouts.Screen(open_page, site, f"{made_up.CODE}-UA", cold=True)
    sizes = screen.sit(crowded()).evaluate(
        """() => {
          const playable = performance.getEntriesByType("navigation")[0].loadEventStart;
          return performance.getEntries().map((e) => e.startTime < playable && e.transferSize || 0);
        }"""
    )
    assert 40_000 < sum(sizes) < 80_000
