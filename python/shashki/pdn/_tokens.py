"""The patterns of PDN as it is found in the wild. Each takes time in proportion to the text that it is given."""

import re

_DASH = r"\-\u2010-\u2015\u2212"
_TAKES = "x:X×хХ"
_SPACE = r"[^\S\n]{0,3}"
_FILE = "[a-hA-HавсенһьАВСЕНЬ]"
# Any letter, so that "c3-i9" is refused as a move and not as a remark.
_LETTER = r"[^\W\d_]"
_NAMED = rf"{_LETTER}[0-9]"
_NUMBERED = r"[0-9]{1,2}(?![0-9])"
_SQUARE = rf"(?:{_NAMED}|{_NUMBERED})"

_MOVE = rf"""
    (?: (?:{_NAMED}|{_NUMBERED}|{_LETTER}(?!\s*.\s*[0-9])) {_SPACE} [{_DASH}{_TAKES}] \s{{0,3}} {_SQUARE}
      | {_LETTER}[0-9]? {_NAMED}
      | {_NAMED} [ ] {_NAMED} (?![{_DASH}{_TAKES}]\w)
    )
    (?: [{_DASH}{_TAKES}]? {_NAMED} | [{_DASH}{_TAKES}] {_NUMBERED} | {_SPACE} [{_TAKES}] {_SPACE} {_NAMED} ){{0,30}}
    (?![0-9])
"""
_HALF = r"(?:1/2|½|0[.,]5)"
_TO = rf"{_SPACE}[{_DASH}:]{_SPACE}"
_RESULT = rf"(?:[012]{_TO}0|[01]{_TO}1|0{_TO}2|{_HALF}{_TO}{_HALF}|1/2|½)(?![0-9/]|[{_TAKES}][0-9])"
_RESULT = rf"(?:{_RESULT}|\*)"
_TAG_START = r"\[[^\S\n]*\w+[^\S\n]*[\"“„«]"

TOKEN = re.compile(
    rf"""
    [\s,\x00\u200b]*+
    (?: (?P<result> {_RESULT} )
      | (?P<number> [0-9]{{1,5}} ) (?: {_SPACE} (?P<dots> [.…]++ ) | (?=\s{{1,3}}{_FILE}[^\s{_DASH}]) )
      | (?P<move> {_MOVE} )
      | \{{ (?P<comment> [^}}]*+ ) \}}
      | (?: % | (?<=\n); ) (?P<remark> .*+ )
      | (?P<mark> [!?]{{1,10}}+ | \( [!?]{{1,10}} \) )
      | (?P<open> \( )
      | (?P<close> \) )
      | \$ (?P<nag> [0-9]{{1,5}} ) (?![0-9])
      | / \s*+ (?: (?i:FEN) \s*+ " (?P<setup> [^"/\n]{{0,999}}+ ) " \s*+ | (?P<bare_setup> [WB?]:[^/\n]{{0,999}}+ ) ) /
      | (?P<rule> [{_DASH}=_~]{{3,}}+ | [.…;]++ )
      | (?P<verdict> \+/?[{_DASH}=] | [{_DASH}=]/?\+ | [±∓∞=+] | [xXхХ×](?!\w) )
      | (?P<dash> [{_DASH}]{{1,2}} )
      | (?P<tag> {_TAG_START} )
      | (?P<end> \Z )
      | (?P<unclosed> \{{ )
      | (?P<word> \}} | [^\s{{}}()]{{1,200}} )
    )
    """,
    re.VERBOSE,
)
"""The next thing among a game's moves. It always matches."""

RESULT = re.compile(rf"\s*+({_RESULT})")
PLAIN_MOVES = re.compile(r"(?:([0-9]{1,4})\.)?[a-h0-9x:.\- \n]{0,4000}[ \n]")
"""Whole words that the core can read in one call."""

TAG = re.compile(
    r"""
    \[ [^\S\n]*+ (\w++) [^\S\n]*+
    (?: " ( (?: [^"\\\n]++ | \\. )*+ ) " | ["“„«] (.*?) ["”“»] )  # Programs forget to escape, and editors curl quotes.
    [^\S\n]*+ \] \s*+
    """,
    re.VERBOSE,
)
TAG_START = re.compile(_TAG_START)
TAG_LINE = re.compile(rf"\n[^\S\n]*+(?={_TAG_START})")
SPACE = re.compile(r"[\s\x00\u200b]*+")

_SURE_MOVE = rf"(?<![^\W\d]){_FILE}[1-8]?{_SPACE}[{_DASH}{_TAKES}]?{_SPACE}{_FILE}[1-8](?![0-9])"
_NUMERIC_MOVE = rf"[0-9]{{1,2}}[{_DASH}x:][0-9]{{1,2}}(?![0-9:])"
_NUMBER = r"(?<![0-9])[0-9]{1,5}\s{0,3}[.…][.…\s]{0,9}"

MOVES_LINE = re.compile(
    rf"""
      (?:[0-9]{{1,5}}\s)? {_SURE_MOVE}
    | {_NUMBER} (?: {_SURE_MOVE} | {_NAMED}[{_DASH}{_TAKES}] | {_NUMERIC_MOVE} | [{_DASH}]\s | [{{*] | {_RESULT} )
    | {_NUMERIC_MOVE} [!?]{{0,3}} {_SPACE} (?: [0-9] | [{{(*\n] | \Z )
    | {_RESULT} {_SPACE} (?:\n|\Z)
    | \$[0-9] | /\s?FEN | \(\s?(?:{_NUMBER})?{_SURE_MOVE}
    """,
    re.VERBOSE,
)
"""The start of a line of moves, as opposed to a title."""

MOVES_WITHIN = re.compile(rf"{_NUMBER}{_SURE_MOVE}|{_SURE_MOVE}\s{{1,3}}{_SURE_MOVE}")
"""Moves that follow other words on their line."""

CLOSING_WORDS = re.compile(r"[^\W\d_]{4}[^\d\n{}\[\]]{0,200}+(?=\n|\Z)")
"""The rest of a line, with no move or result in it, such as "White resigned"."""

ANY_MOVE = re.compile(rf"{_SURE_MOVE}|{_NUMBER}{_NUMERIC_MOVE}")
