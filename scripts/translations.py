"""Bring each language's .po file in line with the messages in the source, and say what is left to translate."""

import argparse
import io
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from wc_tui.text.i18n import ENGLISH, LANGUAGES, has_same_placeholders, load_translations, po_path

ROOT = Path(__file__).resolve().parents[1]
SOURCE_FOLDERS = ("wc_tui", "wc_net/protocol")
MARKING_FUNCTIONS = ("_", "N_", "translator")


def extract_messages() -> Catalog:
    """Return a catalogue of every message in the source, with no translations."""
    messages = set()
    for folder in SOURCE_FOLDERS:
        found = extract_from_dir(ROOT / folder, keywords=dict.fromkeys(MARKING_FUNCTIONS))
        messages.update(message for _file, _line, message, _comments, _context in found)
    template = Catalog()
    for message in sorted(messages):
        template.add(message)
    return template


def parse_language_code(code: str) -> Locale:
    """Return the locale for a code such as "de", "pt_BR" or "pt-br". It is argparse's type for the argument."""
    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{code!r} is not a language code, such as de or pt_BR") from None


def new_catalogue(locale: Locale) -> Catalog:
    """Return an empty catalogue whose Language-Team header is the language's name for itself."""
    name = locale.display_name
    return Catalog(
        locale=locale,
        header_comment=f"# Winner's Circle in {locale.english_name}. Menus show the name in Language-Team.",
        project="winners-circle",
        language_team=name[0].upper() + name[1:],
        fuzzy=False,
    )


def read_catalogue(language: str) -> Catalog:
    """Parse a language's .po file."""
    with po_path(language).open("rb") as file:
        return read_po(file)


def write_catalogue(language: str, catalogue: Catalog) -> None:
    """Write a language's .po file, without the messages that the source no longer has."""
    contents = io.BytesIO()
    write_po(contents, catalogue, width=None, no_location=True, ignore_obsolete=True)
    po_path(language).write_bytes(contents.getvalue())


def report(language: str, catalogue: Catalog) -> None:
    """Print how much of a language is translated, and each translation whose placeholders are wrong."""
    print(f"{po_path(language).relative_to(ROOT)}: {len(load_translations(language))} of {len(catalogue)} translated")
    for entry in catalogue:
        if entry.id and entry.string and not has_same_placeholders(entry.id, entry.string):
            print(f"  The translation of {entry.id!r} must have the same placeholders.")


def main() -> None:
    """Update every .po file, and start one for the language on the command line if it has none."""
    parser = argparse.ArgumentParser(prog="scripts/translations", description=__doc__)
    parser.add_argument("new_language", nargs="?", type=parse_language_code, help="a code, such as de or pt_BR")
    new_language = parser.parse_args().new_language

    catalogues = {language: read_catalogue(language) for language in LANGUAGES if language != ENGLISH}
    if new_language and str(new_language) not in LANGUAGES:
        catalogues[str(new_language)] = new_catalogue(new_language)
    template = extract_messages()
    for language, catalogue in catalogues.items():
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(language, catalogue)
        report(language, catalogue)


if __name__ == "__main__":
    main()
