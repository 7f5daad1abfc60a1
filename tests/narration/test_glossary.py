"""German has one word for one thing: the rule sheet's, where it has one."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

# The word to use, and a pattern for the synonyms that it replaces.
GLOSSARY = {
    "Farbzone": r"\b(Nachbarz|Z)onen?\b",
    "Ablagestapel": r"\bAblage\b|Abwurfstapel",
    "abwerfen": r"\babgelegt|\bablegen",
    "Hüllenstärke": r"\bHülle\b|\bRumpf|Lebenspunkt|Trefferpunkt",
    "Geschützturm": r"\bGeschütze?n?\b|\bT[uü]rm",
    "Spezialfähigkeit": r"\bFähigkeit|Sonderfähigkeit",
    "Schussgeräusch": r"\bGeräusch",
    "Trägerschiff": r"\bTräger\b",
    "Kommandoschiff": r"Flaggschiff|Mutterschiff",
    "Geschwader": r"\bStaffel",
    "entert": r"[kK]aper[nt]",
    "reagieren, Reaktion": r"\b[aA]ntwort",
    "Zug (a turn), Aktion (a move)": r"Spielzug|Spielzüge",
    "am Zug": r"\b(bist|ist|sind) dran\b|\bdran (bist|ist|sind)\b",
    "Spiel": r"\bPartien?\b",
    "Auswertung": r"Bilanz|Zusammenfassung",
    "Wiederholung": r"Replay",
    "Revanche": r"Rückspiel|Rematch",
    "Gastgeber": r"\bHost\b|Tischleit",
    "Platz": r"\bSitz(e|es|platz|plätze)?\b",
    "Optionen": r"Einstellungen (des|am) Tisch|Tischeinstellung",
    "Öffentliche Tische": r"[oO]ffene Tische\b",
    "Verlauf": r"\bLog(buch)?\b|Spielprotokoll",
    "Recyclonen": r"\bRecyclons\b",
    "zuschauen": r"[zZ]usehen|Beobachter",
}
# An "Antwort" is right as the reply to a request.
NOT_ABOUT_CARDS = re.compile(r"\b(reply|replies|token|server|request)\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def german():
    found = []
    for path in sorted(Path(__file__).parents[2].glob("api/locale/de.po")):
        with path.open("rb") as source:
            entries = [entry for entry in read_po(source) if entry.id]
        found += [(path.name, str(entry.id), str(entry.string)) for entry in entries]
    return found


@pytest.mark.parametrize(("word", "synonyms"), GLOSSARY.items(), ids=GLOSSARY)
def test_no_catalogue_uses_a_banned_synonym(german, word, synonyms):
    assert any(word.split()[0].strip(",").lower() in text.lower() for _, _, text in german)
    assert [
        f"{file}: {text}"
        for file, english, text in german
        if re.search(synonyms, text)
        if not (word.startswith("reagieren") and NOT_ABOUT_CARDS.search(english))
    ] == []
