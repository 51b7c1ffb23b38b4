"""Chromium profiles that stand for kinds of visitor, and that notice what must never happen on any page."""

from urllib.parse import urlsplit

import pytest

DEVICES = {
    "desktop": {"viewport": {"width": 1440, "height": 900}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "landscape": {"viewport": {"width": 740, "height": 360}, "has_touch": True, "is_mobile": True},
    "tablet": {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True},
}
BOTH_DEVICES = pytest.mark.parametrize("device", ["desktop", "phone"], ids=["mouse", "touch"])
LOCALES = {"en": "en-GB", "nl": "nl-NL"}
# Only ends a hang, on a machine that may be very busy.
PATIENCE_MS = 60_000


def new_profile(browser, url, faults, device="desktop", language="en", **options):
    """Uncaught errors, breaches of the content security policy and requests to other hosts are added to `faults`."""
    options = {"base_url": url, "locale": LOCALES[language], "reduced_motion": "reduce", **DEVICES[device], **options}
    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE_MS)

    def check_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def check_request(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != urlsplit(url).hostname:
            faults.append(f"third-party request: {request.url}")

    context.on("weberror", lambda error: faults.append(error.error.stack or error.error.message))
    context.on("console", check_message)
    context.on("request", check_request)
    return context
