"""A bot's token, kept between runs: one for each server and name."""

import hashlib
import os
import tempfile
from pathlib import Path

from api.commands.play.connection import CannotPlay


class Identity:
    def __init__(self, folder: Path, origin: str, name: str) -> None:
        self.origin, self.name = origin, name
        digest = hashlib.sha256(f"{origin} {name}".encode(errors="replace")).hexdigest()
        self._path = folder / f"{digest[:24]}.token"

    def token(self) -> str | None:
        try:
            return "".join(self._path.read_text("ascii", errors="ignore").split()) or None
        except FileNotFoundError:
            return None
        except OSError as error:
            raise CannotPlay(f"Cannot read {self._path}: {error.strerror}.") from None

    def keep(self, token: str) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Only its owner can read a temporary file, and replacing is atomic.
            with tempfile.NamedTemporaryFile("w", dir=self._path.parent, delete=False) as file:
                file.write(f"{token}\n")
            os.replace(file.name, self._path)
        except OSError as error:
            raise CannotPlay(
                f"Cannot keep the bot's token in {self._path.parent}: {error.strerror}. "
                "Choose another folder with --identities."
            ) from None
