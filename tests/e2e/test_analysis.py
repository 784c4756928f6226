"""The analysis board, and sharing what is on it."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from shashki import Position, pdn

THREE_KINGS = "W:WKc3,Kc5,Kf4:BKh2"


def comment(visitor, text, mark=None):
    visitor.button("Comment").click()
    visitor.dialog.get_by_role("textbox").fill(text)
    if mark:
        visitor.choose("Mark", mark)
    visitor.button("Done").click()


def test_the_engine_shows_three_lines_with_arrows_and_follows_the_position(any_screen):
    page = any_screen.analyse(moves="").page
    lines, arrows = any_screen.engine_lines(), page.locator(".arrow")
    expect(lines).to_have_text([re.compile(r"\d\.\d [a-h]3-[a-h]4")] * 3)
    expect(arrows).to_have_count(3)
    any_screen.play("c3-d4")
    expect(lines).to_have_text([re.compile(r"\d\.\d [a-h]6-[a-h]5")] * 3)
    lines.first.click()
    expect(any_screen.tree).to_have_count(2)
    page.get_by_role("switch").uncheck()
    expect(lines.or_(arrows)).to_have_count(0)
    assert any_screen.stored("settings")["engine"] is False


def test_a_solved_ending_shows_the_result_of_every_move(any_screen):
    lines = any_screen.analyse(fen=THREE_KINGS).engine_lines()
    expect(lines).to_have_count(len(Position(THREE_KINGS).legal_moves()))
    expect(lines.first).to_have_text("f4-b8 wins in 3")
    expect(lines.filter(has_text="c5-d4")).to_have_text("c5-d4 draws")
    expect(any_screen.page.locator(".countdown")).to_contain_text("a draw in 15 moves")
    lines.first.click()
    expect(lines.first).to_contain_text("loses in 2")


def test_a_variation_is_added_commented_promoted_and_deleted(any_screen):
    any_screen.analyse(moves="c3-d4 b6-a5").tree.first.click()
    any_screen.play("f6-g5")
    expect(any_screen.page.locator(".variation")).to_have_text("1… f6-g5")
    comment(any_screen, "Sharper.", "!?")
    any_screen.button("Main line").click()
    expect(any_screen.page.locator(".move-tree")).to_have_text("1. c3-d4 f6-g5!? Sharper. 1… b6-a5")
    any_screen.button("Delete").click()
    any_screen.dialog.get_by_role("button", name="Delete").click()
    expect(any_screen.tree).to_have_text(["1. c3-d4", "b6-a5"])
    assert any_screen.pieces() == Position().play("c3-d4").pieces()


def test_the_keyboard_alone_analyses(visitor):
    page = visitor.analyse(moves="c3-d4 b6-a5").page
    page.keyboard.press("End")
    expect(visitor.square("g3")).to_contain_class("movable")
    page.get_by_label("Type a move").press_sequentially("dc5\n")
    expect(visitor.tree).to_have_count(3)
    visitor.button("Comment").press("Enter")
    page.keyboard.type("Typed.")
    # Escape closes the dialog, and loses nothing.
    page.keyboard.press("Escape")
    expect(page.locator(".comment")).to_have_text("Typed.")
    expect(visitor.button("Comment")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(visitor.tree.nth(1)).to_have_attribute("aria-current", "true")


def test_links_hold_the_game_and_the_position(any_screen):
    page = any_screen.analyse(moves="c3-d4", rules="idf").page
    any_screen.tree.click()
    comment(any_screen, "Начало")
    expect(page.locator(".comment")).to_be_attached()
    any_screen.button("Share").click()
    any_screen.button("Copy: Link to the game").click()
    expect(any_screen.dialog).to_contain_text("copied")
    game = page.evaluate("navigator.clipboard.readText()")
    position = page.get_by_label("Link to this position", exact=True).input_value()

    any_screen.open(position.removeprefix(any_screen.url))
    expect(any_screen.tree).to_have_count(0)
    expect(page.locator(".study-heading")).to_contain_text("IDF")
    assert any_screen.pieces() == Position().play("c3-d4").pieces()
    any_screen.open(game.removeprefix(any_screen.url))
    expect(page.locator(".move-tree")).to_have_text("1. c3-d4 Начало")


def test_the_game_and_a_diagram_are_downloaded(any_screen):
    any_screen.analyse(fen=THREE_KINGS, moves="f4-b8").button("Share").click()
    [record] = pdn.loads(any_screen.download("Download PDN")[1])
    assert (record.start, list(map(str, record.moves))) == (Position(THREE_KINGS), ["f4-b8"])
    assert any_screen.download("PNG")[1].startswith(b"\x89PNG")
    any_screen.choose("Diagram", "For print")
    drawn = ElementTree.fromstring(any_screen.download("SVG")[1]).findall(".//*[@data-piece]")
    assert {each.get("data-square"): each.get("data-piece") for each in drawn} == record.start.pieces()


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"pdn": "eNoz1FNINtJ"}, "damaged or cut short"),
        ({"fen": "W:Wa2:Bb8"}, "a2 is a light square"),
        ({"moves": "c3-e5"}, "c3-e5 is not legal"),
        ({"game": "elsewhere"}, "not stored on this device"),
    ],
)
def test_a_bad_link_is_explained_and_the_analysis_is_kept(visitor, link, message):
    visitor.analyse(moves="g3-h4").analyse(**link)
    expect(visitor.messages).to_contain_text(message)
    expect(visitor.tree).to_have_text(["1. g3-h4"])


def test_a_changed_analysis_is_kept_under_games_until_it_is_deleted(any_screen):
    any_screen.analyse(moves="g3-h4").analyse(moves="a3-b4").play("c3-d4")
    expect(any_screen.tree).to_have_count(2)
    any_screen.button("New").click()
    expect(any_screen.tree).to_have_count(0)
    any_screen.link("Games").click()
    kept = any_screen.page.get_by_role("list", name="Your analyses")
    kept.get_by_role("link").click()
    expect(any_screen.tree).to_have_text(["1. a3-b4", "1. c3-d4"])
    any_screen.link("Games").click()
    kept.get_by_role("button", name="Delete").click()
    any_screen.dialog.get_by_role("button", name="Delete").click()
    expect(kept).to_have_count(0)


def test_a_change_made_in_another_tab_is_built_upon(visitor):
    [study] = visitor.analyse(moves="c3-d4").stored("studies")
    visitor.store("studies", [study | {"edited": True, "pdn": "1. c3-d4 b6-a5 *"}])
    expect(visitor.tree).to_have_count(2)
    visitor.play("g3-h4")
    expect(visitor.tree).to_have_text(["1. c3-d4", "1. g3-h4", "1… b6-a5"])
