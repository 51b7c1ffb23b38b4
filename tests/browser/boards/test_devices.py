from playwright.sync_api import expect

from tests.browser.boards.test_journey import submit
from tests.leaderboard.test_served import sign_in
from tests.leaderboard.world import PASSWORD

TABLE = ".playfield[data-saved=true]"


def test_a_guest_adds_a_phone_goes_on_with_the_furthest_game_and_signs_the_phone_out(server, visit):
    laptop, phone = visit(server), visit(server, device="phone")
    laptop.goto("/?deal=4210").play(["D", "D", "D"])
    laptop.wait_until_saved()
    furthest = laptop.view()
    phone.goto("/?deal=4210").play(["D"])
    phone.wait_until_saved()
    behind = phone.view()

    laptop.goto("/profile/")
    submit(laptop.page, "Add a device")
    expect(laptop.page.locator(".qr")).to_be_visible()
    laptop.page.wait_for_load_state()
    laptop.check_accessibility()
    submit(phone.goto("/link/").page, "Continue", code=laptop.page.locator(".device-code").inner_text().lower())
    phone.page.get_by_label("The code is on my own device").check()
    phone.page.wait_for_load_state()
    phone.check_accessibility()
    submit(phone.page, "Yes, that is me")
    expect(laptop.page.get_by_role("heading", name="Is this your device?")).to_be_visible()
    submit(laptop.page, "Allow", number=phone.page.locator(".device-code").inner_text())
    phone.page.get_by_role("link", name="Play", exact=True).click()
    expect(phone.page.locator(TABLE)).to_be_attached()
    phone.expect_view(furthest)

    phone.goto("/replays/").check_accessibility()
    phone.page.get_by_role("button", name="Resume").first.click()
    expect(phone.page.locator(TABLE)).to_be_attached()
    phone.expect_view(behind)

    expect(laptop.page.get_by_role("heading", name="Your devices")).to_be_visible()
    laptop.page.wait_for_load_state()
    laptop.check_accessibility()
    submit(laptop.page, "Sign out")
    expect(phone.page.get_by_text("signed out").locator("visible=true")).to_be_visible()
    expect(phone.page.locator("[data-action=start]")).to_be_visible()


def test_a_page_without_a_table_says_that_it_was_signed_out(server, visit):
    reader = visit(server).goto("/accounts/signup/")
    submit(reader.page, "Make the account", username="Zoë", password1=PASSWORD, password2=PASSWORD)
    expect(reader.page.get_by_role("heading", level=1)).to_have_text("Zoë")
    elsewhere = sign_in(server.player(), "Zoë")
    assert elsewhere.post("/profile/devices/sign-out/").status == 302
    expect(reader.page.get_by_role("alert")).to_contain_text("signed out")
