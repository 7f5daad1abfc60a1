"""Reads one language's gettext file, so that a fault in one entry costs only that entry."""

import logging
import re
from collections.abc import Iterable
from email import message_from_string
from gettext import GNUTranslations, c2py
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.core import get_locale_identifier
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, denormalize, read_po

from api.i18n.faults import fault_in

NAME_HEADER = "X-Language-Name"
NOTE_HEADER = "X-Translator-Note"
_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_HEADER = re.compile(rf'^msgid ""\s+msgstr ((?:{_QUOTED}\s*)+)', re.MULTILINE)
# Babel would read a line with a stray or missing quote, and silently cut its text short.
_LINE = re.compile(rf"#(?!-).*|(?:(?:msgctxt|msgid|msgid_plural|msgstr(?:\[(\d)\])?) +)?{_QUOTED}")
_log = logging.getLogger(__name__)


class UnreadableFile(Exception):
    """Nothing in the file can be used."""


class Language(NamedTuple):
    tag: str
    name: str
    # The translator's word to the readers, which the menu shows.
    note: str
    path: Path | None


class LanguageFile(Catalog):
    """Keeps the headers that Babel does not know, which are ours and those of editors."""

    own_headers: tuple[tuple[str, str], ...] = ()

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        usual = [(name, value.strip()) for name, value in super().mime_headers]
        *headers, (name, value) = *usual, *self.own_headers
        return [*headers, (name, f"{value}\n")]

    @mime_headers.setter
    def mime_headers(self, value: Iterable[tuple[str, str]]) -> None:
        headers = list(value)
        self.own_headers = tuple(each for each in headers if each[0].startswith("X-"))
        Catalog.mime_headers.fset(self, headers)  # type: ignore[attr-defined]


def locale_named(code: str) -> Locale:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        reason = f"{code} is not the code of a language that Babel knows, such as it or pt_BR."
        raise UnreadableFile(reason) from None


def language_of(path: Path) -> Language:
    locale, headers = locale_named(path.stem), dict(_headers(_text(path)))
    tag = get_locale_identifier((locale.language, locale.territory, locale.script), sep="-")
    name = headers.get(NAME_HEADER) or (locale.display_name or tag).title()
    return Language(tag, name, headers.get(NOTE_HEADER, ""), path)


def read(path: Path) -> tuple[LanguageFile, list[str]]:
    """The entries that can be read, and what is wrong with the others."""
    text, catalogue = _text(path), LanguageFile(locale_named(path.stem), fuzzy=False)
    try:
        catalogue.mime_headers = _headers(text)
        catalogue.charset = "utf-8"
        _check_plural_rule(catalogue)
        text, faults = _without_malformed(text, catalogue.num_plurals)
        parsed = read_po(StringIO(text), catalogue.locale, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise UnreadableFile(f"It is not a valid gettext file: {error}") from None
    catalogue.header_comment, catalogue.obsolete = parsed.header_comment, parsed.obsolete
    for entry in parsed:
        if entry.id:
            catalogue[entry.id] = entry
    return catalogue, faults


def compiled(path: Path) -> GNUTranslations:
    catalogue, faults = read(path)
    for entry in list(catalogue):
        if entry.id and (fault := fault_in(entry)):
            faults.append(fault)
            catalogue.delete(entry.id, entry.context)
    if faults:
        hint = f"`magblast language {path.stem}` lists them"
        _log.warning("%s has broken entries, which show in English: %s.", path.name, hint)
    output = BytesIO()
    write_mo(output, catalogue)
    return GNUTranslations(BytesIO(output.getvalue()))


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise UnreadableFile("It is not saved as UTF-8.") from None
    except OSError as error:
        raise UnreadableFile(f"{error.strerror}.") from None


def _headers(text: str) -> list[tuple[str, str]]:
    if not (found := _HEADER.search(text)):
        raise UnreadableFile('It has no header, which is the entry with msgid "".')
    lines = "".join(map(denormalize, re.findall(_QUOTED, found[1])))
    return [(name, value.strip()) for name, value in message_from_string(lines).items()]


def _check_plural_rule(catalogue: Catalog) -> None:
    try:
        picked = set(map(c2py(catalogue.plural_expr), range(1000)))
    except (ValueError, SyntaxError, ArithmeticError):
        picked = {-1}
    if not picked <= set(range(catalogue.num_plurals)):
        raise UnreadableFile(f"Its Plural-Forms header is wrong: {catalogue.plural_forms}")


def _without_malformed(text: str, forms: int) -> tuple[str, list[str]]:
    """Blanks each entry that would stop the parser. The others keep their line numbers."""
    kept, faults, first_line = [], [], 1
    for block in re.split(r"(?<=\n)[ \t]*\n", text):
        if fault := _malformed(block, first_line, forms):
            faults.append(fault)
        kept.append("\n" * block.count("\n") if fault else block)
        first_line += block.count("\n") + 1
    return "\n".join(kept), faults


def _malformed(block: str, first_line: int, forms: int) -> str | None:
    for number, line in enumerate(map(str.strip, block.split("\n")), first_line):
        if line and not (found := _LINE.fullmatch(line)):
            return f"line {number}: This line cannot be read. Check its quotes: {line}"
        if line and found and found[1] and int(found[1]) >= forms:
            return f"line {number}: The header allows only {forms} plural forms."
    if re.search(r"^msgid ", block, re.M) and not re.search(r"^\s*msgstr", block, re.M):
        return f"line {first_line}: This entry has no msgstr."
    return None
