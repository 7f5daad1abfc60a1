"""A visitor without scripts, who keeps cookies and sends a page's forms as a browser would."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

import httpx

_ATTRIBUTES = r"""(?:[^>"']+|"[^"]*"|'[^']*')*+"""
# Parsing a whole page would take as long as the server takes to draw it.
_FORM_PARTS = re.compile(
    rf"<button\b{_ATTRIBUTES}>.*?</button>|<(?:form|input|select|option)\b{_ATTRIBUTES}>|</form>",
    re.DOTALL,
)


class Form(NamedTuple):
    action: str
    fields: dict
    # The text of its submit button.
    label: str


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.buttons = {}, []
        self.form = self.menu = self.button = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = given.get("id", len(self.forms))
            self.forms[self.form] = given, {}
        elif tag == "button" and given.get("type") != "button":
            self.button = [given.get("aria-label", "")]
            self.buttons.append((given.get("form", self.form), given, self.button))
        elif self.form is not None:
            fields = self.forms[self.form][1]
            unticked = given.get("type") in ("checkbox", "radio") and "checked" not in given
            if tag == "select":
                self.menu = given["name"]
            elif tag == "option" and (self.menu not in fields or "selected" in given):
                fields[self.menu] = given.get("value", "")
            elif tag == "input" and "name" in given and not unticked:
                fields[given["name"]] = given.get("value") or ""

    def handle_endtag(self, tag):
        if tag in ("form", "button"):
            setattr(self, tag, None)

    def handle_data(self, text):
        if self.button:
            self.button.append(text)


def forms_in(page, with_htmx=False):
    """What each submit button of a page would post, and if asked each with an `hx-post`."""
    parser = _Parser()
    parser.feed("".join(_FORM_PARTS.findall(page.text)))
    found = []
    for form_id, button, words in parser.buttons:
        form, fields = parser.forms.get(form_id, ({}, {}))
        own = {button["name"]: button["value"]} if "name" in button else {}
        if with_htmx and "hx-post" in button:
            own |= dict(pair.split(":") for pair in button.get("hx-vals", "").split())
            found.append(Form(button["hx-post"], own, " ".join("".join(words).split())))
        elif form.get("method") == "post":
            action = button.get("formaction") or form.get("action") or page.url.path
            found.append(Form(action, fields | own, " ".join("".join(words).split())))
    return found


def form_of(page, label, **typed):
    form = next(form for form in forms_in(page) if label in form.label)
    return form._replace(fields=form.fields | typed)


class Visitor(httpx.Client):
    def __init__(self, site, **headers):
        super().__init__(
            base_url=site.url,
            headers=headers,
            follow_redirects=True,
            timeout=30,
            verify=False,
            trust_env=False,
        )

    def submit(self, form):
        return self.post(form.action, data=form.fields)

    def press(self, path, label, **typed):
        return self.submit(form_of(self.get(path), label, **typed))

    def ask(self, query):
        return self.post("/graphql", json={"query": query}).json()["data"]

    def table(self, path, fields):
        return self.ask(f'{{ table(id: "{path.split("/")[2]}") {{ {fields} }} }}')["table"]

    def names_at(self, path):
        return [seat["name"] for seat in self.table(path, "seats { name }")["seats"]]
