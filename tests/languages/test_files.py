"""A language's file as translators really leave it: unfinished, or with mistakes."""

import pytest
import typer
from typer.testing import CliRunner

from api import i18n
from api.commands.language import messages
from api.commands.language.command import language
from api.i18n import best_match, languages_in, negotiate, translations
from api.tables.narration.voice import Voice
from api.web.rendering import environment
from engine.cards import CARDS, SHIPS
from engine.terms import CardKind, ShipClass

HEADER = r"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);\n"
"X-Language-Name: Česky\n"
"X-Translator-Note: Přeložila "
"Jana.\n"
"X-Generator: Poedit 3.4\n"

msgid "Rules"
msgstr "Pravidla"

"""
GAMES = 'msgid "%(num)s game"\nmsgid_plural "%(num)s games"\n'
FORMS = 'msgstr[0] "jedna hra"\nmsgstr[1] "%(num)s hry"\nmsgstr[2] "%(num)s her"\n'
WINS, NOISES = "%(player)s wins!", "Pew pew!|Zing!|Tsiu!"


@pytest.fixture
def czech(tmp_path, monkeypatch):
    """Drops in a file, and gives its translations."""

    def drop_in(text, encoding="utf-8"):
        (tmp_path / "cs.po").write_bytes(text.encode(encoding))
        monkeypatch.setattr(i18n, "LANGUAGES", languages_in(tmp_path))
        translations.cache_clear()
        return translations("cs")

    yield drop_in
    translations.cache_clear()


@pytest.fixture
def command(tmp_path, monkeypatch, all_messages):
    monkeypatch.setattr(i18n, "FOLDER", tmp_path)
    monkeypatch.setattr(messages, "template", lambda: all_messages)
    app = typer.Typer()
    app.command()(language)
    return lambda *words: CliRunner().invoke(app, words)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_file_brings_its_name_its_note_and_its_plural_rule(czech, saved):
    words = czech(saved(HEADER + GAMES + FORMS))
    assert i18n.LANGUAGES["cs"][:3] == ("cs", "Česky", "Přeložila Jana.")
    forms = [words.ngettext("%(num)s game", "%(num)s games", n) % {"num": n} for n in (1, 3, 5)]
    assert forms == ["jedna hra", "3 hry", "5 her"]
    assert (words.gettext("Rules"), words.gettext("Menu")) == ("Pravidla", "Menu")


@pytest.mark.parametrize(
    ("english", "text", "reason"),
    [
        (WINS, "Vyhrává %(hrac)s!", "The English has no %(hrac)s."),
        (WINS, "Výhra!", "It lacks %(player)s."),
        (WINS, "%(player)s na 100 %", "It has a %"),
        ("Menu", "%s", "It has a %"),
        ("Menu", "Nabídka {", "It has a {"),
        ("Menu", "<b>Nabídka</b>", "It holds HTML."),
        ("Menu", " ", "only spaces"),
        ("Menu", r"Na\nbídka", "line break"),
        ("Menu", 'Tzv. "nabídka"', "Check its quotes"),
        (NOISES, "Piu!|Bum!", "It needs 3 noises"),
    ],
)
def test_a_broken_entry_is_english_and_is_named(czech, command, english, text, reason):
    words = czech(f'{HEADER}msgid "{english}"\nmsgstr "{text}"\n')
    assert (words.gettext(english), words.gettext("Rules")) == (english, "Pravidla")
    checked = command("cs")
    assert checked.exit_code == 1 and "Broken: line 1" in checked.output
    assert reason in checked.output and " 1 broken." in checked.output


@pytest.mark.parametrize("forms", [FORMS.partition("msgstr[2]")[0], FORMS + 'msgstr[3] "x"\n', ""])
def test_too_few_or_too_many_plural_forms_are_english(czech, command, forms):
    words = czech(HEADER + GAMES + forms)
    assert words.ngettext("%(num)s game", "%(num)s games", 3) == "%(num)s games"
    assert words.gettext("Rules") == "Pravidla"
    assert " 1 broken." in command("cs").output


@pytest.mark.parametrize(
    ("text", "encoding", "reason"),
    [
        (HEADER, "cp1250", "not saved as UTF-8"),
        ("Pravidla", "utf-8", "no header"),
        (HEADER.replace("? 1 : 2", "? 1 : 3"), "utf-8", "Plural-Forms"),
        (HEADER.replace("n==1", "1/0"), "utf-8", "Plural-Forms"),
        (HEADER.replace("nplurals=3", "nplurals=INTEGER"), "utf-8", "not a valid gettext file"),
    ],
)
def test_an_unreadable_file_is_english_and_is_left_alone(
    czech, command, tmp_path, text, encoding, reason
):
    assert czech(text, encoding).gettext("Rules") == "Rules"
    updated = command("cs", "--update")
    assert updated.exit_code == 2 and reason in updated.output
    assert (tmp_path / "cs.po").read_text(encoding) == text


def test_an_update_keeps_the_work_and_adds_what_is_new(czech, command, tmp_path):
    czech(f'{HEADER}# Is this right?\n{GAMES}{FORMS}\nmsgid "Gone"\nmsgstr "Pryč"\n')
    listed = command("cs").output
    assert "Unused: line 20: Gone" in listed and ": Public tables\n" in listed
    assert command("cs", "--update").exit_code == 1
    text = (tmp_path / "cs.po").read_text("utf-8")
    for kept in ("Česky", "Přeložila Jana.", "Poedit", "n<=4", "# Is this right?", FORMS, "Pryč"):
        assert kept in text
    assert '#: templates/web/layout.html\nmsgid "Skip to the content"\nmsgstr ""' in text
    assert "#. %(zone)s is a phrase such as" in text


def test_an_update_never_drops_a_line_that_it_cannot_read(czech, command, tmp_path):
    czech(text := HEADER + 'msgid "Menu"\nmsgstr "Nabídka\n')
    assert command("cs", "--update").exit_code == 2
    assert (tmp_path / "cs.po").read_text("utf-8") == text


def test_a_file_is_started_only_for_a_real_language(command, tmp_path):
    for words in (["xx", "--update"], ["../x", "--update"], ["en", "--update"], ["it"]):
        assert command(*words).exit_code == 2
    assert command("pt-BR", "--update").exit_code == 1
    assert [path.name for path in tmp_path.iterdir()] == ["pt_BR.po"]
    assert languages_in(tmp_path)["pt-BR"].name == "Português (Brasil)"


def test_a_translation_stays_text(czech):
    text = r"\"a\" & 'b' < c"
    czech(f'{HEADER}msgid "Menu"\nmsgstr "{text}"\n\n{GAMES}{FORMS.replace("jedna hra", text)}')
    page = "{{ _('Menu') }} {{ ngettext('%(num)s game', '%(num)s games', 1) }}"
    shown = environment("cs").from_string(page).render()
    assert shown == " ".join(["&#34;a&#34; &amp; &#39;b&#39; &lt; c"] * 2)


def test_the_nearest_language_is_found():
    assert negotiate("tlh, fr-CA;q=0.9, de;q=0.8") == "fr"
    assert (negotiate("es-419"), negotiate("tlh"), negotiate("fr", "es")) == ("es", "en", "es")
    tags = ["pt-BR", "pt", "zh-Hans", "zh-Hant"]
    wanted = ["pt-br", "pt-PT", "zh-Hant-TW", "zh"]
    assert [best_match(each, tags) for each in wanted] == ["pt-BR", "pt", "zh-Hant", "zh-Hans"]


def test_articles_agree_with_their_card_or_ship():
    voice = Voice("fr", ["Bob"])
    ships = {ship.ship_class: number for number, ship in SHIPS.items()}
    cards = {card.kind: number for number, card in enumerate(CARDS)}
    assert voice.ship_of(0, ships[ShipClass.CRUISER]).startswith("le Croiseur ")
    assert voice.ship_of(0, ships[ShipClass.GUNSHIP], you=0).startswith("ta Canonnière ")
    assert voice.card_of(0, cards[CardKind.EVASIVE_ACTION]) == "l’Esquive de Bob"
    assert voice.card_of(0, cards[CardKind.ASTEROIDS], you=0) == "tes Astéroïdes"


def test_numbers_and_lists_are_the_languages_own():
    page = "{{ 1234.5|number }}: {{ ['<a>', 'b', 'Inés']|series }}"
    assert environment("de").from_string(page).render() == "1.234,5: &lt;a&gt;, b und Inés"
    assert environment("en").from_string(page).render() == "1,234.5: &lt;a&gt;, b, and Inés"
