"""A visitor of the site: what the browser tests do and see."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

WEB = Path(__file__).resolve().parents[2] / "web"
SAMPLES = WEB.parent / "tests/data/site"
SIZES = {
    "desktop": {"width": 1280, "height": 800},
    "phone": {"width": 360, "height": 740},
    "sideways": {"width": 740, "height": 360},
}
SETTINGS = {"language": None, "theme": "system", "sound": False, "engine": False}
# Generous, because Pyodide starts slowly on a busy machine. No test waits this long to pass.
TIMEOUT_MS = 60_000

expect.set_options(timeout=TIMEOUT_MS)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.size = "desktop"
        self.errors = []
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.board = page.get_by_role("grid")
        self.status = page.get_by_role("status")
        self.messages = page.locator(".messages")
        self.dialog = page.get_by_role("dialog")
        self.moves = page.locator(".move-list button")
        self.tree = page.locator(".move-tree button")

    def open(self, fragment=""):
        """Loads the site, or follows a link within it, and waits for Python."""
        self.page.goto(self.url + fragment)
        return self.ready()

    def go(self, fragment):
        """Follows a link within the site, and returns once the page has seen it."""
        self.page.evaluate(
            """hash => location.hash === hash || new Promise(seen => {
                addEventListener("hashchange", () => setTimeout(seen), { once: true });
                location.hash = hash;
            })""",
            fragment,
        )

    def ready(self):
        expect(self.board).to_have_attribute("aria-busy", "false")
        return self

    def resize(self, size):
        self.size = size
        self.page.set_viewport_size(SIZES[size])

    def start_afresh(self):
        """As a first visit, without the seconds that it takes to start Python again."""
        self.go("#/settings")
        expect(self.board).to_have_count(0)
        self.page.emulate_media(color_scheme="light", reduced_motion="reduce")
        self.page.evaluate(
            """() => {
                localStorage.clear();
                dispatchEvent(new StorageEvent("storage"));
                for (const button of document.querySelectorAll(".message button")) button.click();
            }"""
        )
        # Left on, the analysis board's engine would take half of a small machine from every test that passes by.
        self.store("settings", SETTINGS)
        self.go("#/")
        self.errors.clear()
        return self.ready()

    def store(self, section, data, version=1):
        """Writes a section of the stored data, as another tab would."""
        self.page.evaluate(
            """([key, text]) => {
                localStorage.setItem(key, text);
                dispatchEvent(new StorageEvent("storage"));
            }""",
            [f"shashki:{section}", json.dumps({"version": version, "data": data})],
        )

    def restore(self, sample):
        """Fills the storage from one of the samples."""
        for key, stored in json.loads(sample.read_bytes()).items():
            self.store(key.removeprefix("shashki:"), **stored)
        return self

    def stored(self, section):
        text = self.page.evaluate("key => localStorage.getItem(key)", f"shashki:{section}")
        return text and json.loads(text)["data"]

    def set_game(self, **fields):
        """Puts a game on the board: for two people, unless `engine` is given."""
        game = self.stored("game")
        game |= {"id": game["id"] + "x", "engine": None, "moves": [], "declared": None} | fields
        self.store("game", game)
        return self.ready()

    def analyse(self, **params):
        """Follows a link to the analysis board, and waits for what it holds."""
        self.go(f"#/analysis?{urlencode(params)}")
        expect(self.page).to_have_url(self.url + "#/analysis")
        return self.ready()

    def engine_lines(self):
        """Turns the analysis board's engine on."""
        self.page.get_by_role("switch").check()
        return self.page.locator(".engine-lines button")

    def upload(self, name, content):
        self.page.locator('input[type="file"]').set_input_files({"name": name, "mimeType": "", "buffer": content})

    def download(self, button):
        """The name and the bytes of the file that a button gives."""
        with self.page.expect_download() as download:
            self.button(button).click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def fits_the_screen(self):
        """Whether nothing sticks out sideways, and the board, if there is one, is wholly in sight."""
        return self.page.evaluate(
            """() => {
                scrollTo(0, 0);
                const board = document.querySelector(".board")?.getBoundingClientRect();
                const tabs = document.querySelector(".tabs");
                const floor = getComputedStyle(tabs).position === "fixed" ? tabs.offsetTop : innerHeight;
                return document.documentElement.scrollWidth <= innerWidth && (!board || board.bottom <= floor);
            }"""
        )

    def speak(self, language):
        self.page.locator(".language-switch select").select_option(language)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def choose(self, group, option):
        self.page.get_by_role("group", name=group).get_by_label(option, exact=True).check()

    def square(self, name):
        return self.page.locator(f'[data-square="{name}"]')

    def press(self, *squares):
        """Clicks the squares, or taps them at phone size."""
        for name in squares:
            square = self.square(name)
            (square.click if self.size == "desktop" else square.tap)()

    def play(self, move):
        """Enters a move such as "c3-d4" or "b6:d8:h4", once its piece can be moved."""
        path = re.split("[-:]", move)
        expect(self.square(path[0])).to_contain_class("movable")
        self.press(*path)

    def drag(self, start, end):
        self.square(start).hover()
        self.page.mouse.down()
        box = self.square(end).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.up()

    def pieces(self):
        return self.page.locator("[data-square][data-piece]").evaluate_all(
            "all => Object.fromEntries(all.map(({ dataset }) => [dataset.square, dataset.piece]))"
        )

    def marked(self, mark):
        """The squares that have one of the board's marks, such as "target"."""
        squares = self.page.locator(f"[data-square].{mark}")
        return set(squares.evaluate_all("all => all.map(square => square.dataset.square)"))

    def accessibility_faults(self):
        """What axe-core finds on the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        violations = self.page.evaluate(
            "axe.run({ preload: false, resultTypes: ['violations'] }).then(r => r.violations)"
        )
        return [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in violations
            for node in violation["nodes"]
        ]
