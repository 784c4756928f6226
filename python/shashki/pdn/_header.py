"""What stands around a game's moves: the title and the tags above, and remarks below."""

import re

from shashki.pdn import _tokens as tokens
from shashki.pdn._faults import MAX_COMMENT, MAX_TAG, Fault, over, quoting
from shashki.pdn._tags import standard_name
from shashki.pdn._text import read_comment, read_value

LOOKAHEAD = 4096
"""How far past the end of a game the reader may look."""

# A whole file may be one line, so the start of a line is looked at before the rest.
_NEAR = 500
_PROSE = re.compile(r"[^\W\d_]{3}")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]|^\{\\rtf|^%PDF")
_LATE_COMMENT = re.compile(r"(\s*+)\{([^{}]{0,2000}+)\}")


class Header:
    """Reads `text` from `start` up to a game's first move, which is then at `end`."""

    __slots__ = ("end", "fault", "notes", "offsets", "start", "tags", "text")

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.tags: dict[str, str] = {}
        self.offsets: dict[str, int] = {}
        self.notes: list[str] = []
        self.fault: Fault | None = None
        self.start = self.end = skip_space(text, start)
        if not tokens.TAG_START.match(text, self.end):
            self._read_title()
            if self.fault:
                return
            if self.end < len(text):
                self.start = self.end
        self._read_tags()

    def _read_title(self) -> None:
        text = self.text
        # Comments directly above moves belong to the moves.
        comments_start, comments = None, 0
        while self.end < len(text) and not tokens.TAG_START.match(text, self.end):
            at = self.end
            stop = at + 5 if text[at] == "{" else _line_end(text, at)
            line = text[at : min(stop, at + _NEAR)]
            if _NOT_TEXT.search(line.rstrip("\x00")):
                self.fault = self.fault or Fault(at, "pdn_not_text")
                stop = next_tag(text, at)
            elif line[0] == "{":
                stop = text.find("}", at) + 1
                if not stop or tokens.TAG_LINE.search(text, at, stop):
                    return
                comments_start, comments = at if comments_start is None else comments_start, comments + 1
                self._note(at, text[at + 1 : stop - 1])
            elif line[0] in "%;":
                self._note(at, text[at + 1 : stop])
            elif tokens.MOVES_LINE.match(text, at):
                if comments_start is not None:
                    self.end = comments_start
                    del self.notes[-comments:]
                return
            else:
                stop = self._end_of_words(at, stop)
                if stop == at:
                    return
                self._note(at, text[at:stop])
            if line[0] != "{":
                comments_start, comments = None, 0
            self.end = skip_space(text, stop)
        if self.end == len(text) and self.notes and not self.fault and not _only_remarks(text[self.start :]):
            self.fault = quoting(self.start, "pdn_no_game", text[self.start :])

    def _end_of_words(self, start: int, stop: int) -> int:
        """Where a line of a title gives way to a tag or to moves. Just above tags, it may name an opening."""
        text = self.text
        for limit in (min(stop, start + _NEAR), stop):
            if tag := tokens.TAG_START.search(text, start, limit):
                return tag.start()
            moves = tokens.MOVES_WITHIN.search(text, start, limit)
            if moves and not tokens.TAG_START.match(text, skip_space(text, stop)):
                return moves.start()
        return stop

    def _note(self, at: int, words: str) -> None:
        if len(words) > MAX_COMMENT:
            self.fault = self.fault or over(at, "pdn_long_comment", MAX_COMMENT)
        else:
            self.notes.append(read_comment(words))

    def _read_tags(self) -> None:
        text, tags, at = self.text, self.tags, self.end
        while True:
            if found := tokens.TAG.match(text, at):
                name = standard_name(found[1])
                value = read_value(found[3] if found[2] is None else found[2])
                if name in tags:
                    if self._starts_next_game(found):
                        break
                    name = self._free_name(name, value)
                if found.end(found.lastindex or 0) - at > MAX_TAG:
                    self.fault = self.fault or over(at, "pdn_long_tag", MAX_TAG)
                elif not (name.isascii() and name[0].isalpha()):
                    self.fault = self.fault or quoting(at, "pdn_bad_tag", found[0])
                tags[name], self.offsets[name] = value, at
                at = found.end()
            elif text.startswith("[", at):
                stop = _line_end(text, at)
                self.fault = self.fault or quoting(at, "pdn_bad_tag", text[at:stop])
                at = skip_space(text, stop)
            elif text.startswith(("%", ";"), at) and tags:
                stop = _line_end(text, at)
                self._note(at, text[at + 1 : stop])
                at = skip_space(text, stop)
            else:
                break
        self.end = at

    def _starts_next_game(self, repeated: re.Match[str]) -> bool:
        """Whether a tag that this game has already is the first of another, after a game without moves."""
        following = tokens.TAG.match(self.text, repeated.end())
        gap = self.text[self.text.rfind("]", 0, repeated.start()) : repeated.start()]
        return gap.count("\n") > 1 or bool(following and standard_name(following[1]) in self.tags)

    def _free_name(self, name: str, value: str) -> str:
        """A tag that is given twice with different values is kept twice."""
        return name if self.tags[name] == value else f"{name}_{len(self.tags) + 1}"


def skip_space(text: str, at: int) -> int:
    """The first offset from `at` that is not blank."""
    found = tokens.SPACE.match(text, at)
    assert found
    return found.end()


def next_tag(text: str, at: int) -> int:
    """The offset of the next line that begins with a tag, or the end."""
    found = tokens.TAG_LINE.search(text, at)
    return found.end() if found else len(text)


def is_interlude(text: str, at: int) -> bool:
    """Whether the text from `at` to the next tag, or to the end, is a few words without moves."""
    tag = tokens.TAG_LINE.search(text, at, at + LOOKAHEAD)
    if not tag and len(text) >= at + LOOKAHEAD:
        return False
    words = text[at : tag.start() if tag else len(text)]
    return bool(_PROSE.search(words) and not tokens.ANY_MOVE.search(words) and not _NOT_TEXT.search(words))


def read_afterword(text: str, at: int, result: str) -> tuple[list[str], int]:
    """The remarks after a game's result that belong to no later game, and where they end."""
    remarks: list[str] = []
    while True:
        start = skip_space(text, at)
        if start == len(text) or text[start] == "[":
            return remarks, start
        same_line = "\n" not in text[at:start]
        if (again := tokens.RESULT.match(text, start)) and (again[1] in ("*", result) or same_line):
            at = again.end()
        elif (comment := _LATE_COMMENT.match(text, at)) and (same_line or skip_space(text, comment.end()) == len(text)):
            remarks.append(read_comment(comment[2]))
            at = comment.end()
        elif same_line and text[start] in ".,;":
            at = start + 1
        elif is_interlude(text, start) and next_tag(text, start) == len(text):
            return [*remarks, read_comment(re.sub(r"(?m)^%", "", text[start:]))], len(text)
        elif (
            same_line
            and text[start].isalpha()
            and (tokens.CLOSING_WORDS.match(text, start) or is_interlude(text, start))
        ):
            at = _line_end(text, start)
            remarks.append(read_comment(text[start:at]))
        else:
            return remarks, start


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _only_remarks(text: str) -> bool:
    return all(line.lstrip().startswith(("%", ";")) for line in text.split("\n") if line.strip())
