"""Plays and learns, generation by generation, from a network that knows nothing: `python -m tools.train FOLDER`.

FOLDER keeps each generation's samples and network, and the same command goes on from what is there.
"""

import subprocess
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

import click

from shashki import _self_play
from shashki.cli._executor import executor_options, open_executor
from shashki.cli._progress import ProgressBar
from tools.dev.steps import ROOT, write_whole


class Generation(NamedTuple):
    games: int
    depth: int
    epochs: int
    rate: float


# Early labels are poor whatever the search, so early generations are small and quick.
SCHEDULE = (
    Generation(10_000, 2, 4, 0.004),
    Generation(20_000, 2, 4, 0.004),
    Generation(30_000, 3, 6, 0.004),
    Generation(50_000, 3, 6, 0.004),
    Generation(100_000, 4, 8, 0.004),
    Generation(200_000, 4, 8, 0.004),
    Generation(350_000, 4, 24, 0.008),
)
WINDOW = 3
"""A network learns from the samples of so many of the latest generations."""


def play(network: Path | None, seed: str, games: int, depth: int, executor: Executor | None) -> bytes:
    samples = bytearray()
    with ProgressBar(f"Playing {games:,} games", games) as bar:
        for played, batch in _self_play.play(network.read_bytes() if network else None, seed, games, depth, executor):
            samples += batch
            bar.advance(played)
    return bytes(samples)


def fit(samples: list[Path], seed: int, epochs: int, rate: float, network: Path) -> str:
    """Write the network, and give its mean squared error on samples that it did not learn from."""
    draft, errors = network.with_suffix(".draft"), []
    manifest = Path(__file__).with_name("fit") / "Cargo.toml"
    # Only this tool is built for the very processor. Its sums are in a fixed order, so that changes no weight.
    cargo = ["cargo", "run", "--quiet", "--release", "--locked", "--config", "build.rustflags=['-Ctarget-cpu=native']"]
    places = ["--manifest-path", str(manifest), "--target-dir", str(ROOT / "target" / "fit")]
    command = [*cargo, *places, "--", str(seed), str(epochs), str(rate), str(draft), *map(str, samples)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, ProgressBar("Fitting", epochs) as bar:
        for line in process.stdout or ():
            errors.append(line.strip())
            bar.advance()
    if process.returncode:
        raise click.ClickException(f"fitting {network.name} failed")
    draft.replace(network)
    return errors[-1]


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=1, type=click.IntRange(0, 2**64 - 1), show_default=True)
@click.option("--scale", default=1.0, type=click.FloatRange(0.001, 100), help="Play this many times the usual games.")
@click.option("--output", default=ROOT / "src/eval/network.bin", type=click.Path(dir_okay=False, path_type=Path))
@executor_options
def main(folder: Path, seed: int, scale: float, output: Path, jobs: int | None, scheduler: str | None) -> None:
    network, samples = None, []
    with open_executor(jobs, scheduler) as executor:
        for number, (games, depth, epochs, rate) in enumerate(SCHEDULE):
            stem = folder / f"seed{seed}-scale{scale:g}" / str(number)
            samples.append(stem.with_suffix(".samples"))
            if not samples[-1].exists():
                write_whole(samples[-1], play(network, f"{seed}/{number}", round(games * scale), depth, executor))
            network = stem.with_suffix(".network")
            if not network.exists():
                click.echo(f"generation {number}: error {fit(samples[-WINDOW:], seed, epochs, rate, network)}")
    assert network
    write_whole(output, network.read_bytes())
    click.echo(f"Wrote {output}. Build again to use it.")


if __name__ == "__main__":
    main()
