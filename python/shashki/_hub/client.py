"""Another engine, run as a process that speaks Hub."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from shashki._hub.wire import MAX_LINE, HubError, parse

_QUIT_SECONDS = 1


class EngineCrashedError(HubError):
    """The process has ended."""


class EngineSilentError(HubError):
    """The answer did not come in time."""


class HubProcess:
    """Sends lines, and waits a limited time for answers."""

    def __init__(self, command: Sequence[str]) -> None:
        # In a session of its own, so that Ctrl-C is not taken for a crash, and its children can be ended with it.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
        )
        self._heard: SimpleQueue[str | None] = SimpleQueue()
        self._said: SimpleQueue[str | None] = SimpleQueue()
        # Threads at both ends, because either pipe can block for ever.
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()
        threading.Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, *lines: str) -> None:
        self._said.put("".join(f"{line}\n" for line in lines))

    def listen(self, until: str, seconds: float) -> list[tuple[str, dict[str, str]]]:
        """The engine's lines, up to the command `until`. Those that are not Hub are skipped."""
        deadline = time.monotonic() + seconds
        lines, last = [], ""
        while True:
            try:
                left = deadline - time.monotonic()
                line = self._heard.get(timeout=max(left, 0))
                # An engine that never stops talking must run out of time too.
                if left < -_QUIT_SECONDS:
                    raise Empty
            except Empty:
                raise EngineSilentError(f"no {until!r} within {seconds:.3g} s{last}") from None
            if line is None:
                self._heard.put(None)
                self.close()
                raise EngineCrashedError(f"it ended with status {self._process.returncode}{last}")
            if line.strip():
                last = f", after saying {line.strip()[:200]!r}"
            with suppress(HubError):
                lines.append(parse(line))
                if lines[-1][0] == until:
                    return lines

    def close(self, *, patient: bool = True) -> None:
        """Ask the engine to quit, and end it if it does not."""
        self.send("quit")
        self._said.put(None)
        try:
            self._process.wait(_QUIT_SECONDS if patient else 0)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(MAX_LINE):
                self._heard.put(line.decode(errors="replace"))
        self._heard.put(None)

    def _write(self, stream: IO[bytes]) -> None:
        # A broken pipe is noticed at the other end, as the end of the output.
        with suppress(OSError), stream:
            while (text := self._said.get()) is not None:
                stream.write(text.encode(errors="replace"))
                stream.flush()
