"""Jinja, with one environment for each language."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache, partial

from babel.numbers import format_decimal
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from api import bounds
from api.features import FEATURES
from api.i18n import LANGUAGES, locale_of, series, translations
from api.tables.narration import names
from api.tables.scenarios.rules import parts_of
from api.web import assets
from api.web.form_keys import form_key
from engine import cards, terms, traits

_LOADER = PackageLoader("templates", ".")
_TEMPLATES = set(_LOADER.list_templates())
_INDENTATION = re.compile(r"([\n ]) +")
_WORDS = (
    names.card_name,
    names.card_heading,
    names.card_text,
    names.ship_name,
    names.ship_title,
    names.ship_text,
    names.ability_text,
    names.term,
    names.explain,
)


class _WithoutIndentation(Extension):
    """Indentation is for the templates' readers. It would be an eighth of a fleet's markup."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == "data"
            yield token._replace(value=_INDENTATION.sub(r"\1", token.value)) if is_text else token


@cache
def art(symbol: str, css_class: str = "") -> Markup:
    """A drawing from art.svg. It is decoration: put its meaning in text beside it."""
    return Markup('<svg class="{}" aria-hidden="true"><use href="#{}"/></svg>').format(
        f"art {css_class}".strip(), symbol.lower()
    )


def shape_of(ship: int) -> str:
    """A ship's drawing in art.svg."""
    if cards.is_command_ship(ship):
        return f"emblem-{cards.COMMAND_CARDS[ship].ability.lower()}"
    return f"ship-{cards.SHIPS[ship].ship_class.lower()}"


@lru_cache(maxsize=16_384, typed=True)
def once(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Calls a macro that depends on its arguments alone, or reuses what it gave before."""
    return macro(*arguments)


@lru_cache(maxsize=4096, typed=True)
def player_name(name: str) -> Markup:
    """A name that keeps its own direction, and that a browser's translation leaves alone."""
    return Markup('<bdi translate="no">{}</bdi>').format(name)


@cache
def _slot(language: str, name: str) -> Template:
    """All that the features have for a place in another's page, in the list's order."""
    paths = (f"{feature}/slots/{name}.html" for feature in FEATURES)
    includes = (f"{{% include '{path}' %}}" for path in paths if path in _TEMPLATES)
    return environment(language).from_string("".join(includes))


def _translated(language: str, message: str, /, **blanks: object) -> Markup:
    text = _markup_of(language, message)
    return text % blanks if blanks or "%" in text else text


@cache
def _markup_of(language: str, message: str) -> Markup:
    return escape(translations(language).gettext(message))


def _plural(language: str, singular: str, plural: str, num: int, /, **blanks: object) -> Markup:
    text = escape(translations(language).ngettext(singular, plural, num))
    return text % {"num": _number(language, num), **blanks}


@lru_cache(maxsize=4096)
def _number(language: str, value: float) -> str:
    return format_decimal(value, locale=locale_of(language))


def _round_name(language: str, number: int) -> str:
    _ = translations(language).gettext
    return _("Round %(round)s") % {"round": number} if number else _("Setup")


def _series(language: str, items: Iterable[object]) -> Markup:
    return Markup(series(map(escape, items), language))


@cache
def environment(language: str) -> Environment:
    env = Environment(
        loader=_LOADER,
        extensions=[_WithoutIndentation],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.filters.update(
        number=partial(_number, language),
        series=partial(_series, language),
        player_name=player_name,
        card_name=partial(names.card_name, language=language),
        term=partial(names.term, language=language),
        round_name=partial(_round_name, language),
    )
    env.globals.update(
        {word.__name__: partial(word, language=language) for word in _WORDS},
        # Jinja's own gettext would take a translation for HTML.
        _=partial(_translated, language),
        ngettext=partial(_plural, language),
        counted=lambda message, num, **blanks: _plural(language, message, message, num, **blanks),
        language=language,
        languages=LANGUAGES,
        static=assets.url,
        art=art,
        sprite=Markup(assets.content("art.svg").decode()),
        shape_of=shape_of,
        once=once,
        slot=partial(_slot, language),
        scenario_parts=parts_of,
        form_key=form_key,
        player_name=player_name,
        bounds=bounds,
        CARDS=cards.CARDS,
        SHIPS=cards.SHIPS,
        ZONES=terms.ZONES,
        is_carrier=traits.is_carrier,
        is_minesweeper=traits.is_minesweeper,
    )
    return env


def render(template: str, language: str, /, **context: object) -> str:
    return environment(language).get_template(template).render(context)
