"""Finding and starting the machine's Chromium, and telling it who is playing."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
HOW_TO_GET = "install Chromium (apt install chromium), or set MAGBLAST_CHROMIUM to a browser's path"
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 768}
TV = {"width": 1920, "height": 1080}


def find_chromium(full=True):
    """Unless the `full` browser is needed, the headless shell will do. It opens pages faster."""
    names = NAMES if full else ("chromium-headless-shell", *NAMES)
    return os.environ.get("MAGBLAST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, full=True, flags=()):
    return playwright.chromium.launch(
        executable_path=find_chromium(full),
        args=[
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--use-fake-device-for-media-stream",
            *flags,
        ],
    )


def give_token(context, site, token):
    context.add_cookies([{"name": "magblast_token", "value": token, "url": site.url}])


def sign_in(page, site, token):
    # A live page whose player changes reloads itself, which would cut off the next visit.
    page.goto("/healthz")
    give_token(page.context, site, token)
