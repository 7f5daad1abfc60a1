"""A made-up language with three plural forms, whose words are 40% longer than the English.

It takes the code of Ukrainian, so that Babel's dates and lists have no Latin letters either.
"""

import re
from itertools import cycle, islice

from babel.messages.pofile import write_po

from api.commands.language.upkeep import write_updated
from api.i18n import po_file
from api.i18n.faults import PLACEHOLDER, forms_of
from engine.cards import CARDS

CODE = "uk"
# Each is about as wide as the letter that it stands for.
_LETTERS = "аьсдегбніјкїмпорчгѕтцвшхуз"
_ALPHABET = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", _LETTERS + _LETTERS.upper()
)
ENDINGS = "эяю"


def translate(text):
    def longer(found):
        if PLACEHOLDER.fullmatch(word := found[0]):
            return word
        more = islice(cycle(word.lower()), round(len(word) * 0.4))
        return (word + "".join(more)).translate(_ALPHABET)

    return re.sub(f"{PLACEHOLDER.pattern}|[A-Za-z]+", longer, text)


def _breaks():
    """As a translator would, it says where the long words of the cards' names break."""
    words = {word for card in CARDS for word in translate(card.name).split() if len(word) > 8}
    return " ".join("-".join(re.findall(".{1,6}", word)) for word in sorted(words))


def write(folder, messages):
    """Follows the manual's recipe."""
    path = folder / f"{CODE}.po"
    path.unlink(missing_ok=True)
    write_updated(path, messages)
    catalogue, _ = po_file.read(path)
    for entry in catalogue:
        if entry.id and not entry.context:
            text = translate(forms_of(entry.id)[-1])
            if entry.pluralizable:
                text = tuple(re.sub(r"[а-ї]\b", ending, text) for ending in ENDINGS)
            entry.string = _breaks() if "Cata-strophic" in entry.id else text
    with path.open("wb") as output:
        write_po(output, catalogue)
    return path
