"""A link for another person or device, with its QR code."""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from api.web.addresses import is_local, share_url
from api.web.page_request import PageRequest


class Link(NamedTuple):
    url: str

    @property
    def only_here(self) -> bool:
        """Whether no other device can open it."""
        return is_local(urlsplit(self.url).hostname or "")

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.url)


@lru_cache(maxsize=32)
def _qr_code(url: str) -> Markup:
    """Making one takes longer than the rest of a page, and a whole hall asks for the same."""
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3))


def link_to(request: PageRequest, path: str) -> Link:
    return Link(share_url(request.raw, path))
