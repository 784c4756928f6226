"""A plain, slow move generator, written from docs/rules.md alone, to check the fast one against.

A board is a dict from a square's name to "w", "W", "b" or "B"; a side is "w" or "b".
"""

from collections import defaultdict

DIRECTIONS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
DARK = [f + r for r in "12345678" for f in "abcdefgh" if (ord(f) + int(r)) % 2 == 0]
FAR_RANK = {"w": "8", "b": "1"}


def ray(square, direction):
    """The squares from `square` to the edge, nearest first."""
    file, rank = ord(square[0]) + direction[0], int(square[1]) + direction[1]
    if not (ord("a") <= file <= ord("h") and 1 <= rank <= 8):
        return []
    return [f"{chr(file)}{rank}", *ray(f"{chr(file)}{rank}", direction)]


def empty_run(board, squares):
    run = []
    for square in squares:
        if square in board:
            break
        run.append(square)
    return run


def arrive(piece, square):
    return piece.upper() if square[1] == FAR_RANK[piece.lower()] else piece


def captures(board, piece, path, taken):
    """Every way to go on capturing from `path[-1]`. Taken pieces are still on `board`."""
    found = []
    for direction in DIRECTIONS:
        line = ray(path[-1], direction)
        if piece.isupper():
            line = line[len(empty_run(board, line)) :]
        if not line or line[0] in taken or board.get(line[0], piece).lower() == piece.lower():
            continue
        landings = empty_run(board, line[1:] if piece.isupper() else line[1:2])
        stops = [(arrive(piece, to), (*path, to), (*taken, line[0])) for to in landings]
        onward = [capture for stop in stops for capture in captures(board, *stop)]
        found += onward or stops
    return found


def steps(board, piece, start):
    forward = 1 if piece == "w" else -1
    for direction in DIRECTIONS:
        run = empty_run(board, ray(start, direction))
        if piece.islower():
            run = run[:1] if direction[1] == forward else []
        for to in run:
            yield arrive(piece, to), (start, to), ()


def moves(board, side):
    """A dict from the routes of each move to its captured squares and the board after it."""
    own = {square: piece for square, piece in board.items() if piece.lower() == side}
    routes = []
    for start, piece in own.items():
        lifted = {square: other for square, other in board.items() if square != start}
        routes += captures(lifted, piece, (start,), ())
    if not routes:
        routes = [step for start, piece in own.items() for step in steps(board, piece, start)]

    paths, boards = defaultdict(set), {}
    for piece, path, taken in routes:
        move = (path[0], path[-1], frozenset(taken))
        paths[move].add(path)
        after = {square: other for square, other in board.items() if square not in (path[0], *taken)}
        boards[move] = after | {path[-1]: piece}
    return {frozenset(paths[move]): (move[2], boards[move]) for move in paths}


def perft(board, side, depth):
    if depth == 0:
        return 1
    other = "b" if side == "w" else "w"
    return sum(perft(after, other, depth - 1) for _, after in moves(board, side).values())


def random_board(rng, white, black, kings):
    """`white` and `black` pieces, each a king with chance `kings`, or if it stands to be crowned."""
    board = {}
    for square, side in zip(rng.sample(DARK, white + black), "w" * white + "b" * black, strict=True):
        board[square] = side.upper() if rng.random() < kings else arrive(side, square)
    return board
