"""A progress bar on standard error, drawn only in a terminal and only once work proves long."""

from __future__ import annotations

import sys
import threading
from types import TracebackType
from typing import TYPE_CHECKING, Self

from shashki.cli._output import console, printable, warn

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY = 0.4


class ProgressBar:
    """`with ProgressBar("Solving", total=n) as bar: ... bar.advance()`. It leaves no trace."""

    def __init__(self, label: str, total: float | None = None, *, hidden: bool = False) -> None:
        self._hidden = hidden
        self._label, self._total, self._done = printable(label), total, 0.0
        self._shown: Progress | None = None
        self._lock = threading.Lock()
        self._timer = threading.Timer(_DELAY, self._show)
        self._timer.daemon = True

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and not self._hidden:
            self._timer.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self._shown:
            self._shown.stop()

    def advance(self, amount: float = 1) -> None:
        """Count `amount` more of the total as done."""
        self.update(done=self._done + amount)

    def update(self, *, done: float | None = None, total: float | None = None, label: str | None = None) -> None:
        """Set any of the work done, the total and the words beside the bar."""
        with self._lock:
            self._done = self._done if done is None else done
            self._total = self._total if total is None else total
            self._label = self._label if label is None else printable(label)
            if shown := self._shown:
                shown.update(shown.task_ids[0], completed=self._done, total=self._total, description=self._label)

    def print(self, line: str, *, stderr: bool = False) -> None:
        """Write a line of output, or a warning, without tearing the bar."""
        with self._lock:
            if self._shown and (stderr or sys.stdout.isatty()):
                self._shown.console.print(printable(line))
            elif stderr:
                warn(line)
            else:
                print(printable(line))

    def _show(self) -> None:
        from rich import progress

        with self._lock:
            self._shown = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeRemainingColumn() if self._total else progress.TimeElapsedColumn(),
                console=console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._shown.add_task(self._label, total=self._total, completed=int(self._done))
            self._shown.start()
