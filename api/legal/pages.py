"""The host's own texts, from Markdown, and what the product stores."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.responses import Response

from api.i18n import N_, translations
from api.players.stored_data import Lifetime
from api.tables.narration.options import duration
from api.web import flash, requests
from api.web.page_request import COOKIE_SECONDS, PageRequest
from api.web.routing import despite_ban, get

TITLES = {
    "imprint": N_("Imprint"),
    "privacy": N_("Privacy notice"),
    "house-rules": N_("House rules"),
}
_COOKIES = (
    (requests.TOKEN_COOKIE, N_("The key to your profile."), COOKIE_SECONDS),
    (
        requests.BROWSER_COOKIE,
        N_("A random value that tells your forms from another browser’s."),
        COOKIE_SECONDS,
    ),
    (requests.LANGUAGE_COOKIE, N_("The language that you chose."), COOKIE_SECONDS),
    (requests.RECORDINGS_COOKIE, N_("That you want to hear what strangers shout."), COOKIE_SECONDS),
    (flash.COOKIE, N_("A form’s result, for the next page."), flash.COOKIE_SECONDS),
)


@cache
def _html(markdown: str) -> Markup:
    """HTML in the file stays text. A line break stays one, as a postal address needs."""
    return Markup(MarkdownIt("js-default", {"breaks": True}).render(markdown))


async def legal_text(request: PageRequest) -> Response:
    """In the reader's language if there is a file for it, or else in any."""
    name, texts = request.raw.url.path.strip("/"), request.services.settings.legal_texts
    others = [each for each in texts if each.startswith(f"{name}.")]
    for choice in (f"{name}.{request.language.lower()}", name, *others):
        if choice in texts:
            text, written_in = _html(texts[choice]), choice.partition(".")[2]
            context = {"title": TITLES[name], "text": text, "written_in": written_in}
            return request.page("legal/text.html", 200, **context)
    raise HTTPException(404)


async def stored(request: PageRequest) -> Response:
    language = request.language

    def told(lifetime: Lifetime) -> str:
        times = {name: duration(seconds, language) for name, seconds in lifetime.seconds.items()}
        return translations(language).gettext(lifetime.sentence) % times

    return request.page(
        "legal/stored.html",
        kinds=[(kind, told(kind.lifetime)) for kind in request.services.stored_data.kinds],
        cookies=[(name, use, duration(seconds, language)) for name, use, seconds in _COOKIES],
    )


ROUTES = despite_ban(*(get(f"/{name}", legal_text) for name in TITLES), get("/stored", stored))
