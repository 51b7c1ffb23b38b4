"""The Firefox and WebKit that are installed, through WebDriver. Playwright drives only builds of its own of these."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.programs import require
from tests.support.waiting import wait_for

# geckodriver turns off most of what Firefox does by itself. With no DNS, whatever is left reaches nobody.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
QUIET_CHROMIUM = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# MiniBrowser's toolbar would keep its window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; margin: 0; border-width: 0; padding: 0; }"


@contextmanager
def new_home():
    """An environment in which a browser leaves no files behind, and nothing of the user's desktop applies."""
    with tempfile.TemporaryDirectory(prefix="canfield-browser-", ignore_cleanup_errors=True) as home:
        yield {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"}


@contextmanager
def virtual_screen():
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with new_home() as environment:
        service = FirefoxService(require("geckodriver"), env=environment)
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextmanager
def webkit():
    """WebKitGTK's MiniBrowser, which makes no requests of its own."""
    options = webdriver.WebKitGTKOptions()
    with new_home() as environment, virtual_screen() as display:
        theme = Path(environment["HOME"], ".config", "gtk-3.0")
        theme.mkdir(parents=True)
        (theme / "gtk.css").write_text(NARROW_TOOLBAR)
        # With no graphics card, painting on the processor is much quicker than emulating one.
        environment |= {"DISPLAY": display, "NO_AT_BRIDGE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        service = WebKitService(require("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def chromium():
    """Only to compare the others with: the tests drive Chromium through Playwright."""
    options = webdriver.ChromeOptions()
    options.binary_location = require("chromium")
    options.enable_bidi = True
    for argument in ["--headless", *QUIET_CHROMIUM, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(argument)
    with new_home() as environment:
        service = webdriver.ChromeService(require("chromedriver"), env=environment)
        with webdriver.Chrome(options, service) as driver:
            yield driver


def set_viewport(driver, width, height):
    if driver.capabilities.get("webSocketUrl"):
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    else:
        toolbar = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(width, height + toolbar)
    wait_for(lambda: driver.execute_script("return [innerWidth, innerHeight]") == [width, height], what="the new size")
