"""What a host can set, by environment variable. docs/hosting.md explains each."""

import difflib
import ipaddress
import math
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, get_args

DAY = 86_400
# Someone who is connected is noted only every 10 seconds, and one note may be late.
LEAST_AWAY_SECONDS = 20
# htmx and most proxies give up on a request after a minute.
LONGEST_POLL_SECONDS = 55
_LOOPBACK = ("127.0.0.1", "::1")
_LEGAL_FILE = re.compile(r"((?:imprint|privacy|house-rules)(?:\.[a-z]{2,3}(?:-\w+)*)?)\.md")
_LEGAL_BYTES = 256 * 1024


class BadSetting(ValueError):
    pass


def _number(name: str, text: str, above: int = 0) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not above < number <= 36_500:
        raise BadSetting(f"{name} must be a number above {above} and up to 36500, not {text!r}.")
    return number


def _days(name: str, text: str) -> float:
    return _number(name, text) * DAY


def _poll_seconds(name: str, text: str) -> float:
    return min(_number(name, text), LONGEST_POLL_SECONDS)


def _away_seconds(name: str, text: str) -> float:
    return _number(name, text, above=LEAST_AWAY_SECONDS)


def _switch(name: str, text: str) -> bool:
    if text.lower() not in ("on", "off"):
        raise BadSetting(f"{name} must be on or off, not {text!r}.")
    return text.lower() == "on"


def _contact(name: str, text: str) -> str:
    if not re.fullmatch(r"(mailto:[^@\s]+@|https://)[\w-]+(\.[\w-]+)+", text):
        raise BadSetting(
            f"{name} must look like mailto:you@example.org or https://example.org, not {text!r}."
        )
    return text


def _origin(name: str, text: str) -> str:
    found = re.fullmatch(
        r"(https?)://([\w.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?/*", text.strip().lower()
    )
    if not found or int(found[3] or 0) > 65_535:
        raise BadSetting(f"{name} must look like https://example.org, not {text!r}.")
    scheme, host, port = found.groups()
    # A browser leaves the usual port out of its Origin header.
    usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def _origins(name: str, text: str) -> tuple[str, ...]:
    return tuple(_origin(name, each) for each in text.replace(",", " ").split())


def _legal_texts(name: str, folder: str) -> dict[str, str]:
    try:
        paths = sorted(Path(folder).iterdir())
        named = ((_LEGAL_FILE.fullmatch(path.name.lower()), path) for path in paths)
        texts = {found[1]: _markdown(name, path) for found, path in named if found}
    except OSError as error:
        reason = f"cannot read {error.filename}: {error.strerror}"
        raise BadSetting(f"{name}: {reason}.") from None
    if not texts:
        names = "imprint.md, privacy.md or house-rules.md"
        raise BadSetting(f"{name}: {folder} has no {names}.")
    return texts


def _markdown(name: str, path: Path) -> str:
    if path.stat().st_size > _LEGAL_BYTES:
        raise BadSetting(f"{name}: {path} is over {_LEGAL_BYTES // 1024} KB.")
    data = path.read_bytes()
    text = data.decode(
        "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace"
    )
    # UTF-16 without its mark, and UTF-32, would pass for a text that is full of NULs.
    if odd := re.search("[\0\ufffd]", text):
        line = text.count("\n", 0, odd.start()) + 1
        reason = f"has another encoding in line {line}, and must be saved as UTF-8"
        raise BadSetting(f"{name}: {path} {reason}.")
    return text


def _networks(name: str, text: str) -> tuple[str, ...]:
    if text.strip().lower() == "none":
        return ()
    networks = tuple(text.replace(",", " ").split()) if text.strip() else _LOOPBACK
    for network in networks:
        try:
            ipaddress.ip_network(network)
        except ValueError as error:
            raise BadSetting(f"{name}: {error}.") from None
    return networks


@dataclass(frozen=True)
class Settings:
    """Each field names its variable, and the function that reads it unless it is empty."""

    public_url: Annotated[str | None, "MAGBLAST_PUBLIC_URL", _origin] = None
    trusted_proxies: Annotated[tuple[str, ...], "MAGBLAST_TRUSTED_PROXIES", _networks] = _LOOPBACK
    volatile_redis: Annotated[bool, "MAGBLAST_VOLATILE_REDIS", _switch] = False
    rate_limits: Annotated[bool, "MAGBLAST_RATE_LIMITS", _switch] = True
    open_table_seconds: Annotated[float, "MAGBLAST_OPEN_TABLE_DAYS", _days] = DAY
    table_seconds: Annotated[float, "MAGBLAST_TABLE_DAYS", _days] = 30 * DAY
    guest_seconds: Annotated[float, "MAGBLAST_GUEST_DAYS", _days] = 365 * DAY
    poll_seconds: Annotated[float, "MAGBLAST_POLL_SECONDS", _poll_seconds] = 20
    away_seconds: Annotated[float, "MAGBLAST_AWAY_SECONDS", _away_seconds] = 30
    push_contact: Annotated[str | None, "MAGBLAST_PUSH_CONTACT", _contact] = None
    push_origins: Annotated[tuple[str, ...], "MAGBLAST_PUSH_ORIGINS", _origins] = ()
    # The host's Markdown by its file's name, such as "imprint" or "imprint.de".
    legal_texts: Annotated[Mapping[str, str], "MAGBLAST_LEGAL_DIR", _legal_texts] = field(
        default_factory=dict
    )

    @classmethod
    def from_environment(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        given = {}
        for setting in fields(cls):
            _, name, read = get_args(setting.type)
            if text := env.get(name):
                given[setting.name] = read(name, text)
        return cls(**given)


NAMES = [get_args(setting.type)[1] for setting in fields(Settings)]


def about_unknown(env: Mapping[str, str] = os.environ) -> Iterator[str]:
    """Only near misses, since a platform may add variables that begin with the app's name."""
    known = [name.removeprefix("MAGBLAST_") for name in (*NAMES, "MAGBLAST_DATA_DIR")]
    for name in env:
        ending = name.removeprefix("MAGBLAST_")
        if ending != name and ending not in known:
            for meant in difflib.get_close_matches(ending, known, n=1, cutoff=0.75):
                yield f"{name} is no setting, and is ignored. Did you mean MAGBLAST_{meant}?"
