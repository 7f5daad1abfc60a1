"""Static files, served compressed under a hash of their content so that they cache for ever.

One hash covers them all, which lets scripts import each other by relative path.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import rjsmin
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

import templates

FOLDER = Path(templates.__file__).parent / "static"
_TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_FILES = {
    path.relative_to(FOLDER).as_posix(): path.read_bytes()
    for path in sorted(FOLDER.rglob("*"))
    if path.is_file()
}
# The table's styles go in bundles, which compress to two thirds of what their parts do.
_BUNDLES = {
    "table": "players pieces cards chat log layout controls hand marks orders sheets standings",
    "show": "effects clash",
}
_FILES |= {
    f"tables/play/{name}.css": b"".join(_FILES[f"tables/play/{p}.css"] for p in parts.split())
    for name, parts in _BUNDLES.items()
}
# The scripts' comments and types would take the table's first load close to its 80 KB.
# Styles go as they are: rcssmin changes what a selector means inside `@container`.
_FILES |= {
    name: rjsmin.jsmin(content)
    for name, content in _FILES.items()
    if name.endswith(".js") and not name.startswith("vendor/")
}
_HASH = hashlib.sha256(repr(_FILES).encode()).hexdigest()[:8]


def url(name: str) -> str:
    if name not in _FILES:
        raise LookupError(f"there is no static file {name}")
    return f"/static/{_HASH}/{name}"


def content(name: str) -> bytes:
    return _FILES[name]


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


async def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _FILES:
        raise HTTPException(404)
    # During an upgrade a page may ask for another release's hash. That must not be kept.
    current = request.path_params["hash"] == _HASH
    headers = {
        "cache-control": "public, max-age=31536000, immutable" if current else "no-store",
        "vary": "accept-encoding",
        "x-content-type-options": "nosniff",
    }
    body = _FILES[name]
    if accepts_gzip(request):
        body, headers["content-encoding"] = _compressed(name), "gzip"
    return Response(body, headers=headers, media_type=_TYPES.get(Path(name).suffix, "text/plain"))


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_FILES[name], mtime=0)
