"""What makes a translation unfit to show.

Babel's own check lets a placeholder be left out, and passes any text whose English has none.
"""

import re

from babel.messages.catalog import Message

PLACEHOLDER = re.compile(r"%\(\w+\)s|\{\w+\}")
# A plural form may say its number in words.
_COUNTS = {"%(count)s", "%(num)s"}
_MARKUP = re.compile(r"<[a-zA-Z/!]|&#?\w+;")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ufffe\uffff]")


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def is_translated(entry: Message) -> bool:
    return not entry.fuzzy and any(forms_of(entry.string))


def fault_in(entry: Message) -> str | None:
    if not is_translated(entry):
        return None
    english = forms_of(entry.id)
    each = [set(PLACEHOLDER.findall(form)) for form in english]
    allowed = set.union(*each)
    needed = set.intersection(*each) - (_COUNTS if entry.pluralizable else set())
    for text in forms_of(entry.string):
        found = set(PLACEHOLDER.findall(text))
        if not text.strip():
            return "It lacks a plural form." if entry.pluralizable else "It holds only spaces."
        if found - allowed:
            return f"The English has no {', '.join(sorted(found - allowed))}."
        if needed - found:
            return f"It lacks {', '.join(sorted(needed - found))}."
        if stray := re.search("[%{}]", PLACEHOLDER.sub("", text)):
            return f"It has a {stray[0]} that is no part of a placeholder. Use a word for it."
        if _MARKUP.search(text):
            return "It holds HTML. A translation is plain text."
        if _CONTROL.search(text):
            return "It holds a line break or another control character."
        noises = english[0].count("|") + 1
        if noises > 1 and [bool(part.strip()) for part in text.split("|")] != [True] * noises:
            return f"It needs {noises} noises, with | between them."
    return None
