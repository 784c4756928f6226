"""What is promised to users, one thing to a line: names, parameters, commands, options and error codes."""

import pkgutil
from collections.abc import Iterator

import click

from shashki.cli import _shashki
from tools.api.names import ROOT, Name, modules

PATH = ROOT / "tests" / "data" / "public_surface.txt"


def text() -> str:
    names = [line for module in modules() for line in _names(module)]
    return "".join(f"{line}\n" for line in sorted([*names, *_commands("shashki", _shashki)]))


def _names(name: Name) -> Iterator[str]:
    yield name.path + name.promise
    if name.path.endswith(".CODES"):
        yield from (f"{name.path}: {code}" for code in pkgutil.resolve_name(name.path))
    for member in name.members:
        yield from _names(member)


def _commands(path: str, command: click.Command) -> Iterator[str]:
    arguments = [str(item.name).upper() for item in command.params if isinstance(item, click.Argument)]
    yield " ".join(["$", path, *arguments])
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (f"$ {path} {flag}" for flag in [*option.opts, *option.secondary_opts])
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            if found := command.get_command(context, name):
                yield from _commands(f"{path} {name}", found)
