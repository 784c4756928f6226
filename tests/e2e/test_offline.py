"""After one visit the site needs no host, and a new version comes whole or not at all."""

import json
import shutil

from playwright.sync_api import expect

# Looks for a new version, and gives the state in which its installation ends.
UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise(resolve => installing.addEventListener("statechange", () => resolve(installing.state)));
}"""


def installed(newcomer):
    visitor = newcomer(service_workers="allow").open()
    visitor.set_game(moves=["c3-d4", "b6-a5"], engine={"color": "black", "level": 1}).link("Settings").click()
    expect(visitor.page.get_by_text("works offline")).to_be_visible()
    return visitor


def next_version(dist, folder):
    """A copy of the site whose page loads one more script, which marks it."""
    shutil.copytree(dist, folder)
    (folder / "assets/new.js").write_text("document.documentElement.dataset.version = 'new'", encoding="utf-8")
    page = (dist / "index.html").read_text(encoding="utf-8")
    (folder / "index.html").write_text(page.replace("</head>", '<script src="assets/new.js"></script></head>'), "utf-8")
    declaration, code = (dist / "sw.js").read_text(encoding="utf-8").split(";\n", 1)
    site = json.loads(declaration.partition("=")[2])
    site |= {"version": "new", "entry": "assets/new.js", "files": [*site["files"], "assets/new.js"]}
    (folder / "sw.js").write_text(f"const SITE = {json.dumps(site)};\n{code}", encoding="utf-8")
    return str(folder)


def test_every_view_works_offline_after_one_visit(newcomer, host):
    visitor = installed(newcomer)
    page = visitor.page
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    host.missing = ["/"]
    page.context.set_offline(True)
    visitor.resize("phone")
    visitor.open().play("g3-h4")
    expect(visitor.moves).to_have_count(4)
    visitor.link("Games").click()
    page.get_by_role("link", name="Unfinished").click()
    expect(page.locator(".engine-lines button").first).to_be_visible()
    visitor.link("Edit the position").click()
    expect(visitor.status).to_have_text("The position is valid.")
    visitor.go("#/learn/puzzles")
    expect(visitor.status).to_contain_text("Find the one way")
    assert visitor.errors == []


def test_a_new_version_is_taken_whole_when_the_visitor_says(newcomer, host, dist, tmp_path):
    visitor = installed(newcomer)
    page, root = visitor.page, visitor.page.locator("html")
    host.folder, host.missing = next_version(dist, tmp_path / "next"), ["new.js"]
    assert page.evaluate(UPDATE) == "redundant"
    host.missing = []
    assert page.evaluate(UPDATE) == "installed"
    expect(visitor.messages).to_contain_text("A new version is ready")

    visitor.open()
    expect(root).not_to_have_attribute("data-version", "new")
    visitor.button("Update").click()
    expect(root).to_have_attribute("data-version", "new")
    expect(visitor.moves).to_have_text(["c3-d4", "b6-a5"])
    assert page.evaluate("caches.keys()") == [f"shashki {host.url} new"]
