"""Each language has one word for one thing. In German it is the rule sheet's, if that has one."""

import re
from functools import cache

import pytest

from api.i18n import FOLDER, po_file
from api.i18n.faults import PLACEHOLDER, forms_of

# The word to use, and a pattern for the synonyms that it replaces.
GERMAN = {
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
FRENCH = {
    "Salve": r"(?<!Mag )\bBlasts?\b|[rR]afale|[dD]écharge",
    "vaisseau mère": r"vaisseaux? (amiral|amiraux|de commandement)",
    "escorteur": r"vaisseaux? de (la )?flotte|[nN]avire",
    "porte-nefs": r"[pP]orte-(avions|vaisseaux)|[tT]ransporteur",
    "escadrille": r"[eE]scadron",
    "coque": r"[bB]lindage|points? de vie",
    "tourelle": r"\b[cC]anons?\b",
    "dégâts": r"[dD]ommage",
    "pouvoir": r"[cC]apacité|[cC]ompétence",
    "bruitage": r"\b[bB]ruits?\b",
    "riposter, riposte": r"[rR]épon[ds]",
    "Coup au but": r"[cC]oup direct",
    "défausse": r"\b[jJ]et(er|te)\b",
    "pioche": r"\btalon\b|\b[tT]irer? (une|des|\d+) cartes?\b",
    "manche (of a game), ronde (of a tournament)": r"\b[rR]ounds?\b",
    "partie": r"\b[mM]atchs?\b",
    "hôte": r"[aA]nimateur|maître de",
    "place": r"\b[sS]ièges?\b",
    "salon": r"[lL]obby|salle d’attente",
    "rediffusion": r"[rR]eplay",
    "journal": r"[hH]istorique",
    "pendule": r"[hH]orloge|[cC]hrono|[mM]inuteur",
    "énigme": r"[pP]uzzle|[cC]asse-tête",
    "exclure": r"[eE]xpuls",
    "tu": r"\b([vV]otre|[vV]os|[vV]euillez)\b",
}
SPANISH = {
    "Ráfaga": r"(?<!Mag )\bBlasts?\b|\b[sS]alvas\b",
    "nave insignia": r"nodriza|naves? de mando|[bB]uque",
    "escolta": r"naves? de (la )?flota",
    "portanaves": r"[pP]ortaaviones|[tT]ransporte",
    "escuadrón": r"[eE]scuadrilla",
    "casco": r"[bB]lindaje|puntos? de vida",
    "torreta": r"\b[cC]añ(ón|ones)\b",
    "habilidad": r"\b[pP]oderes\b|[cC]apacidad",
    "ruido": r"[oO]nomatopeya|sonido de",
    "responder": r"[cC]ontest[ae]|[cC]ontrarrest",
    "Impacto directo": r"[gG]olpe directo",
    "descartar": r"[dD]esech",
    "robar (to draw), quitar (to steal)": r"\b[cC]og(e|er)\b|[hH]urt",
    "jugada": r"[mM]ovimiento",
    "partida": r"\b[pP]artidos?\b",
    "rival": r"[oO]ponente|[aA]dversari|[cC]ontrincante",
    "anfitrión": r"\b[hH]ost\b",
    "asiento": r"\b([pP]lazas?|[sS]illas?)\b",
    "sala": r"[lL]obby|[vV]estíbulo",
    "repetición": r"[rR]eplay",
    "historial": r"[bB]itácora",
    "acertijo": r"[pP]uzz?le|[rR]ompecabezas",
    "expulsar": r"\b[eE]ch(ar|ado)\b",
    "tú": r"\b([uU]sted|[vV]osotros|[vV]uestr[oa])",
}
GLOSSARIES = {"de": GERMAN, "fr": FRENCH, "es": SPANISH}
# An "Antwort" or a "réponse" is right as the reply to a request.
NOT_ABOUT_CARDS = re.compile(r"\b(reply|replies|token|server|request)\b", re.IGNORECASE)


@cache
def entries(language):
    catalogue, _ = po_file.read(FOLDER / f"{language}.po")
    texts = [(str(each.id), " ".join(forms_of(each.string))) for each in catalogue if each.id]
    return [(english, PLACEHOLDER.sub("", text)) for english, text in texts]


@pytest.mark.parametrize("language", GLOSSARIES)
def test_no_translation_uses_a_banned_synonym(language):
    found = []
    for word, synonyms in GLOSSARIES[language].items():
        first = word.split()[0].strip(",").lower()
        assert any(first in text.lower() for _, text in entries(language)), word
        found += [
            f"{word}: {text}"
            for english, text in entries(language)
            if re.search(synonyms, text)
            if not (first in ("reagieren", "riposter") and NOT_ABOUT_CARDS.search(english))
        ]
    assert found == []
