"""What a host can set, by environment variable. docs/hosting.md explains each."""

import difflib
import ipaddress
import math
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

DAY = 86_400
# Someone who is connected is noted only every 10 seconds, and one note may be late.
LEAST_AWAY_SECONDS = 20
# htmx and most proxies give up on a request after a minute.
LONGEST_POLL_SECONDS = 55
NAMES = (
    "MAGBLAST_PUBLIC_URL",
    "MAGBLAST_TRUSTED_PROXIES",
    "MAGBLAST_VOLATILE_REDIS",
    "MAGBLAST_RATE_LIMITS",
    "MAGBLAST_OPEN_TABLE_DAYS",
    "MAGBLAST_TABLE_DAYS",
    "MAGBLAST_GUEST_DAYS",
    "MAGBLAST_POLL_SECONDS",
    "MAGBLAST_AWAY_SECONDS",
    "MAGBLAST_PUSH_CONTACT",
    "MAGBLAST_PUSH_ORIGINS",
    "MAGBLAST_LEGAL_DIR",
)
_LEGAL_FILE = re.compile(r"((?:imprint|privacy|house-rules)(?:\.[a-z]{2,3}(?:-\w+)*)?)\.md")
_LEGAL_BYTES = 256 * 1024


class BadSetting(ValueError):
    pass


@dataclass(frozen=True)
class Settings:
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    volatile_redis: bool = False
    rate_limits: bool = True
    open_table_seconds: float = DAY
    table_seconds: float = 30 * DAY
    guest_seconds: float = 365 * DAY
    poll_seconds: float = 20
    away_seconds: float = 30
    push_contact: str | None = None
    push_origins: tuple[str, ...] = ()
    # The host's Markdown by its file's name, such as "imprint" or "imprint.de".
    legal_texts: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_environment(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        def seconds(name: str, default: float, unit: int, above: int = 0) -> float:
            return _number(name, env[name], above) * unit if env.get(name) else default

        def switch(name: str, default: bool) -> bool:
            return _switch(name, env[name]) if env.get(name) else default

        proxies = env.get("MAGBLAST_TRUSTED_PROXIES", "").strip()
        return cls(
            public_url=_origin("MAGBLAST_PUBLIC_URL", env.get("MAGBLAST_PUBLIC_URL")),
            trusted_proxies=_networks(proxies) if proxies else cls.trusted_proxies,
            volatile_redis=switch("MAGBLAST_VOLATILE_REDIS", cls.volatile_redis),
            rate_limits=switch("MAGBLAST_RATE_LIMITS", cls.rate_limits),
            open_table_seconds=seconds("MAGBLAST_OPEN_TABLE_DAYS", cls.open_table_seconds, DAY),
            table_seconds=seconds("MAGBLAST_TABLE_DAYS", cls.table_seconds, DAY),
            guest_seconds=seconds("MAGBLAST_GUEST_DAYS", cls.guest_seconds, DAY),
            poll_seconds=min(
                seconds("MAGBLAST_POLL_SECONDS", cls.poll_seconds, 1), LONGEST_POLL_SECONDS
            ),
            away_seconds=seconds("MAGBLAST_AWAY_SECONDS", cls.away_seconds, 1, LEAST_AWAY_SECONDS),
            push_contact=_contact(env.get("MAGBLAST_PUSH_CONTACT")),
            push_origins=tuple(
                _origin("MAGBLAST_PUSH_ORIGINS", text) or ""
                for text in env.get("MAGBLAST_PUSH_ORIGINS", "").replace(",", " ").split()
            ),
            legal_texts=_legal_texts(env.get("MAGBLAST_LEGAL_DIR")),
        )


def about_unknown(env: Mapping[str, str] = os.environ) -> Iterator[str]:
    """Only near misses, since a platform may add variables that begin with the app's name."""
    known = [name.removeprefix("MAGBLAST_") for name in (*NAMES, "MAGBLAST_DATA_DIR")]
    for name in env:
        ending = name.removeprefix("MAGBLAST_")
        if ending != name and ending not in known:
            for meant in difflib.get_close_matches(ending, known, n=1, cutoff=0.75):
                yield f"{name} is no setting, and is ignored. Did you mean MAGBLAST_{meant}?"


def _number(name: str, text: str, above: int) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not above < number <= 36_500:
        raise BadSetting(f"{name} must be a number above {above} and up to 36500, not {text!r}.")
    return number


def _switch(name: str, text: str) -> bool:
    if text.lower() not in ("on", "off"):
        raise BadSetting(f"{name} must be on or off, not {text!r}.")
    return text.lower() == "on"


def _contact(text: str | None) -> str | None:
    if text and not re.fullmatch(r"(mailto:[^@\s]+@|https://)[\w-]+(\.[\w-]+)+", text):
        raise BadSetting(
            "MAGBLAST_PUSH_CONTACT must look like mailto:you@example.org or https://example.org, "
            f"not {text!r}."
        )
    return text or None


def _origin(name: str, text: str | None) -> str | None:
    if not text:
        return None
    found = re.fullmatch(
        r"(https?)://([\w.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?/*", text.strip().lower()
    )
    if not found or int(found[3] or 0) > 65_535:
        raise BadSetting(f"{name} must look like https://example.org, not {text!r}.")
    scheme, host, port = found.groups()
    # A browser leaves the usual port out of its Origin header.
    usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def _legal_texts(folder: str | None) -> dict[str, str]:
    if not folder:
        return {}
    try:
        paths = sorted(Path(folder).iterdir())
        named = ((_LEGAL_FILE.fullmatch(path.name.lower()), path) for path in paths)
        texts = {name[1]: _markdown(path) for name, path in named if name}
    except OSError as error:
        reason = f"cannot read {error.filename}: {error.strerror}"
        raise BadSetting(f"MAGBLAST_LEGAL_DIR: {reason}.") from None
    if not texts:
        names = "imprint.md, privacy.md or house-rules.md"
        raise BadSetting(f"MAGBLAST_LEGAL_DIR: {folder} has no {names}.")
    return texts


def _markdown(path: Path) -> str:
    if path.stat().st_size > _LEGAL_BYTES:
        raise BadSetting(f"MAGBLAST_LEGAL_DIR: {path} is over {_LEGAL_BYTES // 1024} KB.")
    data = path.read_bytes()
    text = data.decode(
        "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace"
    )
    # UTF-16 without its mark, and UTF-32, would pass for a text that is full of NULs.
    if odd := re.search("[\0\ufffd]", text):
        line = text.count("\n", 0, odd.start()) + 1
        reason = f"has another encoding in line {line}, and must be saved as UTF-8"
        raise BadSetting(f"MAGBLAST_LEGAL_DIR: {path} {reason}.")
    return text


def _networks(text: str) -> tuple[str, ...]:
    if text.lower() == "none":
        return ()
    networks = tuple(text.replace(",", " ").split())
    for network in networks:
        try:
            ipaddress.ip_network(network)
        except ValueError as error:
            raise BadSetting(f"MAGBLAST_TRUSTED_PROXIES: {error}.") from None
    return networks
