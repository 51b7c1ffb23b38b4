"""Sending a page's forms as a browser does: with the page's own token, which the site checks."""

from copy import deepcopy
from html.parser import HTMLParser
from typing import NamedTuple

from django.test import Client


class Form(NamedTuple):
    action: str
    values: dict

    def filled(self, **values):
        return Form(self.action, self.values | values)


class _FormReader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.values = path, [], {}

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        is_choice = attributes.get("type") in ("radio", "checkbox")
        if tag == "form":
            self.values = {}
            if attributes.get("method") == "post":
                self.forms.append(Form(attributes.get("action") or self.path, self.values))
        elif tag in ("input", "button") and "name" in attributes and (not is_choice or "checked" in attributes):
            self.values.setdefault(attributes["name"], attributes.get("value", "on" if is_choice else ""))

    def handle_endtag(self, tag):
        if tag == "form":
            self.values = {}


def forms_on(browser, path):
    """Takes Django's client, or a player of a real server."""
    return forms_in(getattr(browser.get(path), "text", ""), path)  # A download has none.


def forms_in(page, path):
    reader = _FormReader(path)
    reader.feed(page)
    return reader.forms


def form_on(browser, path, action=None):
    return next(form for form in forms_on(browser, path) if form.action == (action or path))


def twin_of(client):
    """The same browser, with the cookies that it has now."""
    twin = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    twin.cookies = deepcopy(client.cookies)
    return twin
