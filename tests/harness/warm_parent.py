"""A script that loads the application once, and forks a `magblast` command for each request.

Requests and replies are lines of JSON on its standard streams. It ends when its input does.
Its argument is the folder for compiled templates.
"""

import gc
import json
import os
import signal
import sys


def load_application():
    import typer
    import uvloop  # noqa: F401

    import api.app
    import api.cli
    import api.notifications.courier
    import api.server  # noqa: F401
    from api.i18n import LANGUAGES, translations
    from tests.harness import compiled_templates

    compiled_templates.keep_in(sys.argv[1])

    for language in LANGUAGES:
        translations(language)

    # Typer imports pydantic when it first reads a command's options.
    def throwaway(port: int = 0):
        pass

    commands = typer.Typer()
    commands.command()(throwaway)
    commands(["--port", "1"], standalone_mode=False)


def answer_requests():
    """Returns only in a child, with the request that it was forked for."""
    while line := sys.stdin.readline():
        request = json.loads(line)
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            reply = os.waitstatus_to_exitcode(status) if ended else None
        else:
            gc.freeze()
            if not (reply := os.fork()):
                return request
        print(json.dumps(reply), flush=True)
    os._exit(0)


def run(code, argv, cwd, env, stdout, stderr):
    for number, (path, mode) in enumerate([(os.devnull, "r"), (stdout, "a"), (stderr, "a")]):
        with open(path, mode) as stream:
            os.dup2(stream.fileno(), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = argv
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.enable()
    exec(code, {})


if __name__ == "__main__":
    # After Ctrl-C, the tests still ask how their servers ended.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    load_application()
    run(**answer_requests())
