"""What a host can set, by environment variable. docs/hosting.md explains each."""

import ipaddress
import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

DAY = 86_400


class BadSetting(ValueError):
    pass


@dataclass(frozen=True)
class Settings:
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    rate_limits: bool = True
    open_table_seconds: float = DAY
    table_seconds: float = 30 * DAY
    guest_seconds: float = 365 * DAY
    poll_seconds: float = 20
    away_seconds: float = 30
    push_contact: str | None = None
    push_origins: tuple[str, ...] = ()

    @classmethod
    def from_environment(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        def seconds(name: str, default: float, unit: int) -> float:
            return _positive(name, env[name]) * unit if env.get(name) else default

        return cls(
            public_url=_origin("MAGBLAST_PUBLIC_URL", env.get("MAGBLAST_PUBLIC_URL")),
            trusted_proxies=_networks(env.get("MAGBLAST_TRUSTED_PROXIES", "")),
            rate_limits=_switch("MAGBLAST_RATE_LIMITS", env.get("MAGBLAST_RATE_LIMITS") or "on"),
            open_table_seconds=seconds("MAGBLAST_OPEN_TABLE_DAYS", cls.open_table_seconds, DAY),
            table_seconds=seconds("MAGBLAST_TABLE_DAYS", cls.table_seconds, DAY),
            guest_seconds=seconds("MAGBLAST_GUEST_DAYS", cls.guest_seconds, DAY),
            poll_seconds=seconds("MAGBLAST_POLL_SECONDS", cls.poll_seconds, 1),
            away_seconds=seconds("MAGBLAST_AWAY_SECONDS", cls.away_seconds, 1),
            push_contact=_contact(env.get("MAGBLAST_PUSH_CONTACT")),
            push_origins=tuple(
                _origin("MAGBLAST_PUSH_ORIGINS", text) or ""
                for text in env.get("MAGBLAST_PUSH_ORIGINS", "").replace(",", " ").split()
            ),
        )


def _positive(name: str, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number <= 36_500:
        raise BadSetting(f"{name} must be a number above 0 and up to 36500, not {text!r}.")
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
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.netloc or url.path.strip("/"):
        raise BadSetting(f"{name} must look like https://example.org, not {text!r}.")
    return f"{url.scheme}://{url.netloc.lower()}"


def _networks(text: str) -> tuple[str, ...]:
    networks = tuple(text.replace(",", " ").split())
    for network in networks:
        try:
            ipaddress.ip_network(network)
        except ValueError as error:
            raise BadSetting(f"MAGBLAST_TRUSTED_PROXIES: {error}.") from None
    return networks
