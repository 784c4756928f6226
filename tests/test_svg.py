import re
from xml.etree import ElementTree

import pytest

from shashki import Color, Game, InvalidArgumentError, Position, pdn, svg

SHOT = Position("W:WKa1,b6:Bf6,c7,Kf8")
CAPTURE = SHOT.parse_move("b6:h4")


def elements(picture, name):
    return list(ElementTree.fromstring(picture).iterfind(f".//{{*}}{name}"))


def places(picture):
    pieces = [group.attrib for group in elements(picture, "g") if "data-square" in group.attrib]
    return {each["data-square"]: (each["data-piece"], each["transform"]) for each in pieces}


@pytest.mark.parametrize("style", ["color", "print"])
def test_pieces_stand_on_their_squares_from_either_side(style):
    upright, flipped = (places(svg.board(SHOT, style=style, bottom=side)) for side in Color)
    assert {square: piece for square, (piece, _) in upright.items()} == SHOT.pieces()
    assert (upright["a1"][1], flipped["a1"][1]) == ("translate(25 375)", "translate(375 25)")


def test_coordinates_turn_with_the_board():
    labels = {text.text: float(text.get("x")) for text in elements(svg.board(SHOT, bottom=Color.BLACK), "text")}
    assert len(labels) == 16
    assert labels["h"] < labels["a"]
    assert not elements(svg.board(SHOT, coordinates=False), "text")


def test_an_arrow_follows_the_path_of_a_capture():
    pictures = [svg.board(SHOT, arrows=[arrow]) for arrow in (CAPTURE, ("b6", "d8", "h4"))]
    for picture in (*pictures, svg.board(SHOT.play(CAPTURE), last_move=CAPTURE)):
        (shaft,) = elements(picture, "polyline")
        assert shaft.get("points").startswith("75,125 175,25 3")


def test_the_print_style_is_black_and_white():
    picture = svg.board(SHOT.play(CAPTURE), last_move=CAPTURE, style="print", caption="1")
    assert set(re.findall(r'(?:fill|stroke)="([^"]*)"', picture)) == {"#000", "#fff", "none"}


def test_a_caption_stays_text():
    assert elements(svg.board(SHOT, caption='</text><a b="&">\0'), "text")[-1].text == '</text><a b="&"> '


def test_positions_and_games_draw_themselves():
    game = Game()
    move = game.push("c3-d4")
    with_move = svg.board(game.position, last_move=move)
    assert game._repr_svg_() == pdn.Record.from_game(game)._repr_svg_() == with_move
    assert game.position._repr_svg_() == svg.board(game.position) != with_move


@pytest.mark.parametrize(
    "options",
    [{"size": 0}, {"size": '1"'}, {"style": "x"}, {"bottom": "red"}, {"arrows": [("a1", "a2")]}, {"last_move": "cd4"}],
)
def test_bad_arguments(options):
    with pytest.raises(InvalidArgumentError):
        svg.board(SHOT, **options)
