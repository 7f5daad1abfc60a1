"""No English is left in a German game: every word must come from the German catalogues."""

import re
from html.parser import HTMLParser

import pytest
from babel.dates import get_month_names
from msgspec.structs import replace

from api.i18n import LANGUAGES, translations
from api.tables.model.bot_words import BOT_NAMES, bot_noise
from engine.bots.noises import NOISES
from engine.cards import SHIPS
from engine.events import BlastFired
from engine.replay import steps
from engine.terms import BotLevel
from tests.engine.random_games import RandomGame
from tests.harness.client import UPDATES, Client
from tests.harness.staging import stage

# The test's player, and what Babel says for times.
ALSO_GERMAN = "Änne Sekunde Sekunden Minute Minuten Stunde Stunden Tag Tage UTC"
MENU = [*(each.name for each in LANGUAGES.values()), LANGUAGES["de"].note]
MONTHS = [
    *get_month_names("wide", locale="de").values(),
    *get_month_names("abbreviated", locale="de").values(),
]
ENGLISH_NOISES = [noise for lines in NOISES.values() for line in lines for noise in line.split("|")]


def words_in(text):
    plain = re.sub(r"%\(\w+\)s|\{\w+\}|\b[0-9A-Z]{4}-[0-9A-Z]{4}\b|\u00ad", "", text)
    return set(re.findall(r"\b[^\W\d_]{3,}\b", plain.lower()))


class Readable(HTMLParser):
    """What a reader or a screen reader gets of a page, but for code and the scripts' JSON."""

    def __init__(self, page):
        super().__init__()
        self.texts, self.in_code = [], False
        assert page.status_code == 200, page.url
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        self.in_code = tag in ("code", "script", "style")
        spoken = ("aria-label", "title", "alt", "data-noise", "data-text")
        self.texts += [value for name, value in attributes if name in spoken and value]

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, text):
        if not (self.in_code or text.startswith(("[{", '{"'))):
            self.texts.append(text)


@pytest.fixture(scope="module")
def foreign():
    catalogue = translations("de")._catalog
    german = words_in(
        " ".join([*(text for key, text in catalogue.items() if key), ALSO_GERMAN, *MENU, *MONTHS])
    )
    return lambda texts: words_in(" ".join(texts)) - german


def test_the_check_finds_english(foreign):
    assert foreign(["Zerstörer Tantrum von Sprocket: „Zap!“"]) == {"tantrum", "sprocket", "zap"}


def test_names_and_noises_are_really_translated():
    gettext = translations("de").gettext
    for names in ([ship.name for ship in SHIPS.values()], BOT_NAMES):
        assert len({*names, *map(gettext, names)}) == 2 * len(names)
    assert [noise for noise in ENGLISH_NOISES if bot_noise(noise, "de") == noise] == []


def staged(site, played):
    """Änne and bots, who make all the bots' noises in turn."""
    noises = iter(ENGLISH_NOISES * 9)
    events = [
        replace(event, noise=next(noises) if event.seat else "Peng!")
        if isinstance(event, BlastFired) and event.noise
        else event
        for event in played.events
    ]
    seats = ["Änne", *[BotLevel.CADET] * (played.players - 1)]
    table_id, tokens = stage(site.redis_url, played.game, seats, events, bot_pause_seconds=30)
    return table_id, tokens[0]


@pytest.mark.slow
def test_the_pages_of_a_german_game_hold_no_english(site, person, foreign):
    played, texts = RandomGame(2), []
    for _ in zip(range(150), played, strict=False):
        pass
    ships = [ship.id for fleet in played.game.view().fleets for ship in fleet.ships]
    running = ["", "/menu", "/piles", *(f"/ships/{ship}" for ship in ships[:3])]
    tables = [(*staged(site, played), running)]
    played.finish()
    replay = [f"/replay?step={step}" for step in range(1, len(steps(played.events)), 9)]
    tables.append((*staged(site, played), ["", "/history", *replay]))
    for table_id, token, paths in tables:
        reader = person(**{"accept-language": "de", "authorization": f"Bearer {token}"})
        for path in ("/me/tables", *(f"/tables/{table_id}{path}" for path in paths)):
            texts += Readable(reader.get(path)).texts
    lobby = reader.post("/tables").url.path
    for _ in BOT_NAMES[1:]:
        reader.post(f"{lobby}/lobby/bots", data={"level": "ADMIRAL"})
    removed = reader.post(f"{lobby}/lobby/remove", data={"seat": "1", "occupant": "Ritzel"})
    for page in (removed, *map(reader.get, ("/", "/me", "/rules"))):
        texts += Readable(page).texts
    left = foreign(texts) - {"aquach"}
    assert not left, [text for text in texts if words_in(text) & left]


def test_a_german_client_is_told_a_game_in_german(site, foreign):
    table_id, token = staged(site, RandomGame(2).finish())
    client = Client(site, token, accept_language="de")
    for language, name in (("en", "Sprocket"), ("de", "Ritzel")):
        with client.socket(**{"accept-language": language}) as socket:
            update = socket.subscribe(UPDATES, tableId=table_id).next()
        assert update["table"]["seats"][1]["name"] == name
    summary = client.table(table_id, "{ replay { summary { noises { noise } } } }")["replay"]
    noises = [made["noise"] for seat in summary["summary"] for made in seat["noises"]]
    assert len(noises) > 5
    assert foreign([*noises, *(event["text"] for event in client.events(table_id))]) == set()
