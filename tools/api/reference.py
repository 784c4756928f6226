"""docs/reference.md, made from the docstrings."""

from collections.abc import Iterator
from textwrap import indent

from tools.api.names import ROOT, Name, modules

PATH = ROOT / "docs" / "reference.md"
PREFACE = """\
# Library reference

Every public name, with its docstring. [library.md](library.md) shows them in use. `python3 dev.py fix python` makes
this page from the source."""


def text() -> str:
    return "\n\n".join(filter(None, _paragraphs())) + "\n"


def _paragraphs() -> Iterator[str]:
    yield PREFACE
    yield " · ".join(f"[{module.path}](#{module.path.replace('.', '')})" for module in modules())
    for module in modules():
        yield f"## {module.path}"
        yield module.doc
        yield "\n".join(_item(name) for name in module.members if not name.members and (name.doc or name.signature))
        for cls in (name for name in module.members if name.members):
            yield f"### {cls.path.removeprefix('shashki.')}"
            yield f"`{_written(cls)}`" if cls.signature else ""
            yield cls.doc
            yield "\n".join(map(_item, cls.members))


def _item(name: Name) -> str:
    return f"- `{_written(name)}`" + (f"\\\n{indent(name.doc, '  ')}" if name.doc else "")


def _written(name: Name) -> str:
    return name.path.rpartition(".")[2] + name.signature
