"""The game on the analysis board. The page keeps it as PDN, and is given its tree to draw."""

import base64
import zlib

from shashki import BULGARIAN, Color, Rules, pdn, svg
from shashki.pdn import Node, Record
from shashki.session._json import Json, SessionError, diagram_json, move_json, read_game
from shashki.session._lines import follow, game_at_end, step_of

REQUESTS = ("tree", "edit", "from_moves", "from_games", "pack", "unpack", "diagram")

# A longer game would make every move on the board slow.
MOST_NODES = 5000
MOST_LINK_BYTES = 2_000_000
NAG_MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
SHOWN_TAGS = ("White", "Black", "Event", "Date")


def tree(text: str) -> Json:
    return _tree_json(one_record(text))


def edit(text: str, steps: list[str], change: Json) -> Json:
    """The game after a change to the node at `steps`, which is made first if need be."""
    record = one_record(text)
    node = follow(record.root, steps)
    match change:
        case {"kind": "comment", "comment": comment, "mark": mark}:
            node.comment = comment
            if mark != _mark(node):
                node.mark, node.nags = mark, [nag for nag in node.nags if nag not in NAG_MARKS]
        case {"kind": "promote"}:
            for each in node.path():
                each.promote()
        case {"kind": "delete"}:
            node.remove()
    return _tree_json(record)


def from_moves(fen: str | None, moves: list[str], rules: str | None) -> str:
    record = Record(fen)
    if rules and (named := Rules.named(rules)) != BULGARIAN:
        record.tags["Rules"] = named.name
    record.root.add_line(moves)
    return pdn.dumps(record)


def from_games(games: list[Json]) -> str:
    return pdn.dumps(Record.from_game(read_game(each["game"]), each["tags"]) for each in games)


def pack(text: str) -> str:
    """PDN as a link holds it. Links last for ever, so this must never change."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_LINK_BYTES).decode()
    except (ValueError, zlib.error):
        raise SessionError("bad_link") from None
    if not unpacker.eof:
        raise SessionError("bad_link")
    return text


def diagram(line: Json, bottom: str, for_print: bool, size: int) -> str:
    position = game_at_end(line).position
    return svg.board(position, bottom=Color(bottom), style="print" if for_print else "color", size=size)


def heading_json(record: Record) -> Json:
    """What a game is known by. PDN writes an unknown name as `?`, and an unknown date as `????.??.??`."""
    tags = {name.lower(): record.tags.get(name, "").strip() for name in SHOWN_TAGS}
    tags["date"] = tags["date"].rstrip("?.")
    return {name: "" if value == "?" else value for name, value in tags.items()} | {"result": record.result}


def one_record(text: str) -> Record:
    records = pdn.loads(text)
    if len(records) != 1:
        raise SessionError("not_one_game")
    return records[0]


def _mark(node: Node) -> str:
    return node.mark or next((NAG_MARKS[nag] for nag in node.nags if nag in NAG_MARKS), "")


def _tree_json(record: Record) -> Json:
    """The nodes come as a list, parents first, because JSON that is nested a move at a time overflows the stack."""
    places: dict[Node, int] = {}
    nodes: list[Json] = []
    for node in record.root.walk():
        if len(nodes) > MOST_NODES:
            raise SessionError("study_too_long", limit=str(MOST_NODES))
        places[node] = len(nodes)
        parent, number = node.parent, record.first_number
        if parent:
            after_black = parent.parent and parent.parent.position.turn is Color.BLACK
            number = nodes[places[parent]]["number"] + bool(after_black and parent.position.turn is Color.WHITE)
        nodes.append(
            {
                "parent": places[parent] if parent else None,
                "step": step_of(node),
                "move": move_json(parent.position, node.move) if parent and node.move else None,
                "number": number,
                "after": diagram_json(node.position),
                "mark": _mark(node),
                "lead": node.comment_before,
                "comment": node.comment,
            }
        )
    return {"text": pdn.dumps(record), "rules": record.rules.name, "heading": heading_json(record), "nodes": nodes}
