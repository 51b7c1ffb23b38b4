from playwright.sync_api import expect

from tests.browser.support.profiles import BOTH_DEVICES
from tests.browser.support.situations import Situation
from tests.support.vectors import WINS


@BOTH_DEVICES
def test_axe_finds_nothing_on_a_page(visit, shared_server, device):
    visitor = visit(shared_server, device, "nl" if device == "phone" else "en")
    for path in ("/", "/?deal=nonsense", "/?deal=13", "/how-to-play/", "/nowhere/"):
        visitor.goto(path).check_accessibility()


@BOTH_DEVICES
def test_axe_finds_nothing_in_a_dialog(table_at, device):
    table = table_at(Situation(13, WINS[13][:-1]), device)
    for_keys = [] if table.touch else [["Options", "Keyboard shortcuts"]]
    for buttons in (["Options"], ["Statistics"], ["More"], *for_keys):
        for name in buttons:
            table.press(name)
        expect(table.dialog).to_be_visible()
        table.check_accessibility()
        table.press("Close")
    table.win(WINS[13][-1:])
    table.check_accessibility()


def test_the_site_can_be_installed(visit, shared_server):
    visitor = visit(shared_server, "phone").goto("/")
    problems = visitor.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every test profile is a private one, which can install nothing.
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    assert visitor.devtools.send("Page.getAppManifest")["errors"] == []
