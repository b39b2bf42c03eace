"""A person at the review pages: in Chromium, or with plain requests."""

import contextlib
import re
import shutil
from urllib.parse import urlencode

from hubkit import ADMIN_TOKEN, TIMEOUT, require
from playwright.sync_api import expect, sync_playwright

MARKUP = '</title></p><img src=x onerror=alert(1)><script>alert(2)</script>"&amp;'
# No name resolves, so that nothing can leave the machine, whatever a page or the browser should try.
ARGUMENTS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextlib.contextmanager
def chromium():
    program = shutil.which("chromium")
    require(program, "chromium")
    expect.set_options(timeout=TIMEOUT * 250)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=ARGUMENTS)


class Person:
    """Has a browser profile of their own, and notes all that a page should never do."""

    def __init__(self, browser, hub, **settings):
        self.complaints, self.requested = [], []
        # Without a graphics card, a preview that keeps turning leaves a busy machine no time for the rest of the page.
        self.page = browser.new_page(base_url=hub.url, **{"reduced_motion": "reduce"} | settings)
        # Chromium reports each violation of the content security policy on the console.
        self.page.on("console", lambda said: said.type in ("error", "warning") and self.complaints.append(said.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("request", lambda request: self.requested.append(request.url))

    def open(self, path, name="Ada"):
        self.page.goto(path)
        if "/login" in self.page.url:
            self.page.get_by_label("Your name").fill(name)
            self.page.get_by_label("Admin token").fill(ADMIN_TOKEN)
            self.press("Log in")
        return self.page

    def press(self, button):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def decide(self, button, reason):
        self.page.get_by_label("Reason").fill(reason)
        self.press(button)

    def tab_to(self, control):
        for _ in range(30):
            self.page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                assert control.evaluate("control => getComputedStyle(control).outlineStyle") != "none"
                return
        raise AssertionError(f"the Tab key does not reach {control}")

    def enter(self):
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")

    def unfold(self):
        self.page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")


def fetch(hub, method, path, headers=None, **form):
    body = urlencode({name: value for name, value in form.items() if value is not None})
    return hub.request(method, path, body, {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {}))


class Login:
    def __init__(self, hub, token=ADMIN_TOKEN):
        self.reply = fetch(hub, "POST", "/login", reviewer="Ada", token=token)
        assert self.reply.status == 303, self.reply.text
        self.headers = {"Cookie": self.reply.headers["Set-Cookie"].split(";")[0]}
        self.csrf = re.search('name="csrf" value="(.*?)"', fetch(hub, "GET", "/review", self.headers).text)[1]
