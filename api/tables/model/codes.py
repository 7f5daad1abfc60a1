"""Table ids, which are also the short codes that people type."""

import re
import unicodedata

from api.attempts import WITHOUT_KEY, Attempt

# Crockford's base 32: no letters that are easily taken for others.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("oil", "011")
_ID_LENGTH = 8
_TABLE_ID = re.compile(f"[{_ALPHABET}]{{{_ID_LENGTH}}}")
_WRITTEN_CODE = re.compile(r"(?<![^\W_])[^\W_]{4}[-‐‑–][^\W_]{4}(?![^\W_])")


def new_table_id(attempt: Attempt = WITHOUT_KEY) -> str:
    chance = attempt.random("table")[:_ID_LENGTH]
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in chance)


def table_id_from(typed: str) -> str | None:
    """A table's id is also its short code, which may be typed in any case and spacing."""
    if _TABLE_ID.fullmatch(typed):
        return typed
    code = plain(typed)
    return code if _TABLE_ID.fullmatch(code) else None


def table_id_in(text: str) -> str | None:
    """Finds a code that was pasted with words around it, such as the lobby's heading."""
    if written := _WRITTEN_CODE.findall(unicodedata.normalize("NFKC", text[:1000])):
        # Words can look like codes too, but are seldom in capitals.
        return table_id_from(max(written, key=lambda code: code == code.upper()))
    return table_id_from(text)


def code_of(table_id: str) -> str:
    return f"{table_id[:4]}-{table_id[4:]}".upper()


def plain(typed: str) -> str:
    """A code without its case, its spacing and the letters that look like digits."""
    text = unicodedata.normalize("NFKC", typed[:100]).lower().translate(_LOOKALIKES)
    return "".join(filter(str.isalnum, text))


def seat_code(secret: bytes) -> str:
    """60 bits, in three groups."""
    letters = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secret[:12]).upper()
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"
