"""Every relative link and image in the Markdown files leads to a file, and to a heading if it names one."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.server import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def links_in(page):
    inline = [child for token in tokens_of(page) for child in token.children or ()]
    return [token.attrs.get("href") or token.attrs["src"] for token in inline if token.type in ("link_open", "image")]


def anchors_in(page):
    """As GitHub makes them: lower case, no punctuation, hyphens for spaces, and a number after a repeated one."""
    tokens = tokens_of(page)
    titles = [tokens[index + 1] for index, token in enumerate(tokens) if token.type == "heading_open"]
    texts = ["".join(child.content for child in title.children) for title in titles]
    slugs = [re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in texts]
    return {f"{slug}-{n}" if n else slug for slug in slugs for n in range(slugs.count(slug))}


def resolves(link, page):
    url = urlsplit(link)
    target = page.parent / unquote(url.path) if url.path else page
    return target.exists() and (not url.fragment or unquote(url.fragment) in anchors_in(target))


def broken_links(page):
    return [link for link in links_in(page) if not urlsplit(link).scheme and not resolves(link, page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_resolve(page):
    assert broken_links(page) == []


def test_missing_files_and_headings_are_found(tmp_path):
    (tmp_path / "other.md").write_text("# A player's `data`\n\n```sh\n# comment\n```\n")
    page = tmp_path / "page.md"
    page.write_text(
        "# Top\n\n[a](#top) [b](other.md#a-players-data) [c](https://example.org/) `[d](code.md)` ![e](gone.png)\n\n"
        "| [f](other.md#comment) | [g](#bottom) |\n|---|---|\n"
    )
    assert broken_links(page) == ["gone.png", "other.md#comment", "#bottom"]
