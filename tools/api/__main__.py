"""Usage: python -m tools.api [--promise]"""

import click

from tools.api import reference, surface
from tools.dev.steps import write_whole


@click.command()
@click.option("--promise", is_flag=True, help="Also record today's public names, which a test then holds.")
def main(promise: bool) -> None:
    """Write docs/reference.md from the docstrings."""
    for document in (reference, surface) if promise else (reference,):
        write_whole(document.PATH, document.text().encode())


if __name__ == "__main__":
    main(prog_name="python -m tools.api")
