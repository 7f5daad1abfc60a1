"""Compares a language's file with the project's messages, and brings it up to date."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po

from api.i18n import po_file
from api.i18n.faults import fault_in, forms_of, is_translated


class Report(NamedTuple):
    missing: list[str]
    broken: list[str]
    unused: list[str]


def check(path: Path, template: Catalog) -> Report:
    catalogue, broken = po_file.read(path)
    missing, unused = [], []
    for message in template:
        # An entry with a context only refines the one without, so it may stay empty.
        if message.id and not message.context:
            entry = _counterpart(message, catalogue)
            if entry is None or not is_translated(entry):
                missing.append(f"{message.locations[0][0]}: {forms_of(message.id)[0]}")
    for entry in filter(lambda each: each.id, catalogue):
        place = f"line {entry.lineno}: {forms_of(entry.id)[0]}"
        if _counterpart(entry, template) is None:
            unused.append(place)
        elif fault := fault_in(entry):
            broken.append(f"{place}\n  {fault}")
    return Report(missing, broken, unused)


def write_updated(path: Path, template: Catalog) -> None:
    """A translation that is no longer used stays at the end of the file, as a comment."""
    catalogue, faults = po_file.read(path) if path.exists() else (_new(path), [])
    if faults:
        raise po_file.UnreadableFile("Mend this first, or it would be lost: " + "\n".join(faults))
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for entry in catalogue:
        if entry.pluralizable and not any(forms_of(entry.string)):
            entry.string = ("",) * catalogue.num_plurals
    catalogue.obsolete = {
        key: entry for key, entry in catalogue.obsolete.items() if any(forms_of(entry.string))
    }
    output = BytesIO()
    # Without line numbers and wrapping, a change to the code seldom changes the file.
    write_po(output, catalogue, width=0, include_lineno=False)
    written = path.with_suffix(".new")
    written.write_bytes(output.getvalue().rstrip() + b"\n")
    written.replace(path)


def _new(path: Path) -> po_file.LanguageFile:
    locale = po_file.locale_named(path.stem)
    catalogue = po_file.LanguageFile(
        locale,
        header_comment=f"# Mag Blast in {locale.english_name}. docs/languages.md has the recipe.",
        project="Mag Blast",
        version="online",
        fuzzy=False,
    )
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    catalogue.revision_date = catalogue.creation_date
    name = (locale.display_name or path.stem).title()
    catalogue.own_headers = ((po_file.NAME_HEADER, name), (po_file.NOTE_HEADER, ""))
    return catalogue


def _counterpart(message: Message, catalogue: Catalog) -> Message | None:
    found = catalogue.get(message.id, message.context)
    return found if found and forms_of(found.id) == forms_of(message.id) else None
