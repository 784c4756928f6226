"""Finds the benchmarks and runs those that are named."""

import ast
import importlib
import shlex
from pathlib import Path

import click

from tools.bench._measure import Peers

BENCHMARKS = {path.stem: path for path in sorted(Path(__file__).parent.glob("[!_]*.py"))}


def _listing() -> str:
    # Read, not imported: a benchmark may need a library that the others do without.
    docs = {n: ast.get_docstring(ast.parse(p.read_bytes())) or "?" for n, p in BENCHMARKS.items()}
    return "\b\n" + "\n".join(f"{name:<10} {doc.splitlines()[0]}" for name, doc in docs.items())


def _peers(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> Peers:
    peers = {}
    for text in given:
        name, _sign, command = text.partition("=")
        if not command.strip():
            raise click.BadParameter(f"{text!r} is not NAME=COMMAND")
        peers[name] = shlex.split(command)
    return peers


@click.command(epilog=_listing(), context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("names", metavar="NAME…", nargs=-1, type=click.Choice([*BENCHMARKS, "all"]))
@click.option(
    "--peer",
    "peers",
    metavar="NAME=COMMAND",
    multiple=True,
    callback=_peers,
    help="A program to measure beside ours. docs/performance.md lists the names.",
)
@click.pass_context
def main(context: click.Context, names: tuple[str, ...], peers: Peers) -> None:
    """Run the named benchmarks, or all. One that is given no peer measures our side alone."""
    if not names:
        click.echo(context.get_help())
    for name in BENCHMARKS if "all" in names else names:
        click.secho(name, bold=True)
        importlib.import_module(f"tools.bench.{name}").run(peers)


if __name__ == "__main__":
    main(prog_name="python -m tools.bench")
