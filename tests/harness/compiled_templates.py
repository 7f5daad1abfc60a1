"""Compiling each template once for all the processes, languages and project copies of a run."""

from jinja2 import FileSystemBytecodeCache, pass_eval_context
from jinja2.defaults import DEFAULT_FILTERS

from api.i18n import LANGUAGES
from api.web.rendering import environment


class _ByName(FileSystemBytecodeCache):
    """Jinja still compares the source, so a copy's changed template is compiled again."""

    def get_cache_key(self, name, filename=None):
        return super().get_cache_key(name)


def _late(apply):
    """Jinja would apply a plain filter to a constant as it compiles, and so fix its language."""
    return pass_eval_context(lambda _, *values, **named: apply(*values, **named))


def keep_in(folder):
    for env in map(environment, LANGUAGES):
        env.bytecode_cache = _ByName(folder)
        for name in env.filters.keys() - DEFAULT_FILTERS.keys():
            env.filters[name] = _late(env.filters[name])


def as_patch(folder):
    """For a `Site` that is no fork."""
    return f"from {__name__} import keep_in; keep_in({str(folder)!r})\n"
