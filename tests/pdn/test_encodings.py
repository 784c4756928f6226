import io

import pytest

from shashki import PdnError, pdn

CYRILLIC = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp866", "koi8-r")
SAVINGS = {
    "unix": lambda text: text,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "dos": lambda text: text.replace("\n", "\r\n") + "\x1a",
    "no last line end": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: text.replace("\n", "\n\t"),
}
GAMES = """Урок първи
[Event "Първенство на София"]
[White "Бели"]

1. с3-d4 {Център,
и още нещо.} f6-е5 % бележка
2. d4:f6 1-0

[Black "Черни"]
1. аb4 *
"""


class Trickle(io.BytesIO):
    """A pipe may give any number of bytes at a time."""

    def read(self, size):
        return super().read(3)


@pytest.mark.parametrize("encoding", CYRILLIC)
@pytest.mark.parametrize("saving", SAVINGS)
def test_the_way_a_file_is_saved_changes_nothing(encoding, saving):
    data = SAVINGS[saving](GAMES).encode(encoding)
    for records in (pdn.loads(data), pdn.loads(data, encoding=encoding), list(pdn.read(Trickle(data)))):
        assert records == pdn.loads(GAMES)
        assert records[0].tags["Event"] == "Първенство на София"
        assert [record.line for record in records] == [2, 9]


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8-r"])
@pytest.mark.parametrize(
    "name",
    ["Иванов", "ПЕТРОВ", "Абаулин В.", "Георгиев Ж.", "Рад", "Кузнецов Ю.", "Щербаков", "Търново", "чемпионат СССР"],
)
def test_one_cyrillic_name_is_enough(name, encoding):
    assert pdn.loads(f'[White "{name}"] *'.encode(encoding))[0].tags["White"] == name


@pytest.mark.parametrize(
    "name", ["Müller", "José Núñez", "Sørensen", "São João", "Città", "Étienne", "Jääskeläinen", "c’è", "1 à 2", "Šulc"]
)
def test_one_western_name_is_enough(name):
    assert pdn.loads(f'[White "{name}"] *'.encode("cp1252"))[0].tags["White"] == name


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8-r"])
def test_moves_alone_show_the_encoding(encoding):
    assert pdn.loads("1. с3-d4 f6-е5 2. d4хf6".encode(encoding)) == pdn.loads("1. cd4 fe5 2. df6")


def test_a_named_encoding_overrides_the_guess():
    assert pdn.loads('[White "Łoś"] *'.encode("cp1250"), encoding="cp1250")[0].tags["White"] == "Łoś"


def test_files_in_different_encodings_may_be_joined():
    plain = b'[White "plain"] 1. c3-d4 *\n' * 3000
    records = pdn.loads(plain + GAMES.encode("utf-8-sig") + GAMES.encode("cp866") + b"\x1a" + GAMES.encode("utf-8-sig"))
    assert records[3000:] == pdn.loads(GAMES) * 3


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
@pytest.mark.parametrize("shift", ["", " "])
def test_a_file_on_one_long_line(encoding, shift):
    comment = "дълъг коментар " * 100
    records = pdn.loads((shift + f"1. c3-d4 {{{comment}}} * " * 150).encode(encoding))
    assert [record.end().comment for record in records] == [comment.strip()] * 150


@pytest.mark.parametrize("encoding", [None, "utf-8"])
def test_damaged_bytes_spoil_only_their_game(encoding):
    faults = []
    records = pdn.loads(GAMES.encode().replace("ия".encode(), b"\xd0"), encoding=encoding, on_error=faults.append)
    assert records == pdn.loads(GAMES)[1:]
    assert [(fault.code, fault.line) for fault in faults] == [("pdn_bad_encoding", 2)]


def test_other_scripts_survive_beside_an_older_encoding():
    records = pdn.loads('[White "棋手"] *\n'.encode() + '[White "Бели"]\n[Site "сад"] *'.encode("cp866"))
    assert [record.tags for record in records] == [{"White": "棋手"}, {"White": "Бели", "Site": "сад"}]


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(PdnError, match="not a text file"):
        pdn.loads(bytes(range(1, 256)) * 10)


def test_a_real_archive(shared_data):
    path = shared_data / "abatsiev-cp1251.pdn"
    records = list(pdn.read(path))
    assert (len(records), sum(len(record.moves) for record in records)) == (56, 2648)
    assert records[0].tags["White"] == "Абаулин В."
    assert (records[35].moves, records[35].result) == ([], "1/2-1/2")
    assert pdn.loads(pdn.dumps(records)) == records
    text = path.read_text(encoding="cp1251")
    expected = [(record.tags, record.moves, record.result) for record in records]
    for encoding in CYRILLIC:
        for save in SAVINGS.values():
            assert [(r.tags, r.moves, r.result) for r in pdn.loads(save(text).encode(encoding))] == expected
