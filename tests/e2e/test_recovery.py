"""Python fails, and the game goes on."""

from playwright.sync_api import expect


def test_a_failed_load_is_explained_and_tried_again(newcomer, host):
    host.missing = [".wasm"]
    visitor = newcomer()
    visitor.page.goto(host.url)
    expect(visitor.page.get_by_role("alert")).to_contain_text("HTTP 404")
    host.missing = []
    visitor.button("Try again").click()
    visitor.ready().play("c3-d4")
    expect(visitor.moves).to_have_count(2)


def test_a_dead_worker_is_replaced_and_its_search_is_made_again(visitor):
    visitor.set_game(moves=["c3-d4", "b6-a5"], engine={"color": "black", "level": 1})
    page, held = visitor.page, []
    page.context.route("**/*.whl", lambda route: held.append(route))
    with page.context.expect_event("request", lambda request: request.url.endswith(".whl")):
        page.workers[-1].evaluate("setTimeout(close)")
    expect(page.locator(".python-progress")).to_contain_text("The engine stopped. Restarting…")
    expect(visitor.moves).to_have_text(["c3-d4", "b6-a5"])
    visitor.play("g3-h4")
    page.context.unroute("**/*.whl")
    expect(visitor.moves).to_have_count(4)
