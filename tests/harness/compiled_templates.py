"""Compiling each template once for all the processes of a run."""

from jinja2 import FileSystemBytecodeCache

from api.i18n import LANGUAGES
from api.web.rendering import environment


def keep_in(folder):
    for language in LANGUAGES:
        # A filter on a constant is worked out in the compiled code, so languages cannot share.
        environment(language).bytecode_cache = FileSystemBytecodeCache(folder, f"{language}-%s")
