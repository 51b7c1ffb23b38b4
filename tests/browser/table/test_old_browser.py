import pytest
from playwright.sync_api import expect

NOTICES = {"en": "This browser is too old", "nl": "Deze browser is te oud"}


def take_away(feature, page):
    """A browser treats a feature that it lacks as it treats one that does not exist."""

    def garble(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(feature, f"unknown-{feature}"))

    page.route("**/*.css", garble)


@pytest.mark.parametrize(("feature", "language"), [("color-mix(", "en"), ("has(", "nl"), ("width>=", "nl")])
def test_a_browser_that_lacks_a_feature_is_told_so_without_a_script(visit, shared_server, feature, language):
    page = visit(shared_server, "phone", language, java_script_enabled=False).page
    take_away(feature, page)

    page.goto("/")

    notice = page.get_by_text(NOTICES[language])
    expect(notice).to_be_in_viewport(ratio=1)
    expect(notice).to_contain_text("Safari 16.4")


def test_a_current_browser_is_not(visit, shared_server):
    notice = visit(shared_server).goto("/").page.get_by_text(NOTICES["en"])
    expect(notice).to_be_attached()
    expect(notice).to_be_hidden()
