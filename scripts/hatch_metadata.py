"""Leaves the bundled Redis out of an install on musl (Alpine), for which it has no wheel.

No environment marker names the C library, so pyproject.toml cannot say this by itself.
"""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        on_musl = any(platform.startswith("musllinux") for platform in tags.platform_tags())
        bundled = [] if on_musl else [self.config["bundled-redis"]]
        metadata["dependencies"] = [*self.config["dependencies"], *bundled]
