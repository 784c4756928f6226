"""Tells which encoding some lines are in, by how much their words look like a language in each."""

import math
import re
from functools import lru_cache
from itertools import islice, pairwise

LEGACY = ("cp1251", "cp1252", "cp866", "koi8-r")
"""On a tie, the first wins."""

# Roughly each letter's share, in thousandths, of Russian and Bulgarian names and prose.
_CYRILLIC = {
    letter: math.log(share / 1000)
    for letters, share in (
        ("оаеи", 90), ("нтврс", 55), ("лкмдп", 35), ("уябгзчй", 16), ("ыьшхжц", 9), ("ъюфщэ", 4), ("ёіїєўґ", 1),
    )
    for letter in letters
}  # fmt: skip
_COMMON_PAIRS = re.compile("(?=[оеиа][вн]|[нрвкл][аиое]|с[кт]|т[аоер]|е[рлт]|о[рлс]|ий)")
_LATIN = dict.fromkeys("éèáàäöüíóñçëšž", -3.0) | dict.fromkeys("âãåæêìîïòôõøùúûýßœ", -4.0)
_SIGNS = dict.fromkeys("–—«»„“”‘’…№½×±°\xa0", -4.0)
_LOOK_ALIKES = frozenset("авсенхкьАВСЕНХК")
_UNLIKELY = -12.0
_CHANGE_OF_ENCODING = 25.0
_SAMPLE = 200

_WORD = re.compile(rb"[A-Za-z0-9]{0,20}[\x80-\xff][A-Za-z0-9\x80-\xff]{0,30}")
_NOT_ASCII_LINE = re.compile(rb"[\x80-\xff][^\n]{0,500}")
# What the words of European languages are made of in UTF-8.
_USUAL_UTF8 = re.compile(rb"[\xc2-\xc5\xd0-\xd2][\x80-\xbf]|\xe2[\x80-\x88][\x80-\xbf]|\xef\xbb\xbf")
_ASCII = bytes(range(128))


def is_utf8(line: bytes) -> bool:
    """Whether a line among others that are not UTF-8 is UTF-8, whole or a little damaged."""
    high = len(line.translate(None, _ASCII))
    # Three letters of CP866 can be one rare character of UTF-8.
    if high > 3 and line.decode("utf-8", "ignore").encode() == line:
        return True
    return 6 * len(_USUAL_UTF8.sub(b"", line).translate(None, _ASCII)) <= high


def guess(text: bytes, before: str | None = None) -> str:
    """The likeliest of `LEGACY` for `text`. It takes strong evidence to differ from the text `before` it."""
    lines = (text[max(0, found.start() - 20) : found.end()] for found in _NOT_ASCII_LINE.finditer(text))
    words = list(islice((word for line in lines for word in _WORD.findall(line)), _SAMPLE))

    def likelihood(encoding: str) -> float:
        return sum(_score(word, encoding) for word in words) + _CHANGE_OF_ENCODING * (encoding == before)

    return max(LEGACY, key=likelihood)


@lru_cache(maxsize=4096)
def _score(raw: bytes, encoding: str) -> float:
    word = raw.decode(encoding, "replace")
    foreign = [char for char in word if not char.isascii()]
    if any(char.isdigit() for char in word) and _LOOK_ALIKES.issuperset(foreign):
        return -2.0 * len(foreign)  # A move typed on a Cyrillic keyboard.
    lower = word.lower()
    score = sum(_CYRILLIC.get(c) or _LATIN.get(c) or _SIGNS.get(c, _UNLIKELY) for c in lower if not c.isascii())
    cyrillic = sum(char in _CYRILLIC for char in lower)
    latin = sum(char.isascii() and char.isalpha() for char in word)
    score += 0.7 * len(_COMMON_PAIRS.findall(lower)) + 2 * lower.endswith(("ов", "ев", "ин", "ий", "ва"))
    if cyrillic and latin:
        score -= 5
    if cyrillic == len(word) == 1 and word.islower():
        score -= 2  # More often the French "à" or the Italian "è", unless other words say otherwise.
    if lower[0] in "ьыъй" or (cyrillic > 2 and not any(char in "аеёиоуыэюяъії" for char in lower)):
        score -= 3
    # Windows-1251 and KOI8-R have their capitals where the other has its small letters.
    score -= 0.3 * sum(char.isupper() for char in word[1:])
    score -= 6 * sum(first.islower() and second.isupper() for first, second in pairwise(word))
    return score - 3 * sum(first in _LATIN and second in _LATIN for first, second in pairwise(lower))
