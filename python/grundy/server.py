"""One `grundy serve` process."""
from __future__ import annotations

import contextlib
import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
from typing import IO, Any

from .errors import ProcessError

Event = dict[str, Any]

PROTOCOL = 1
HOW_TO_GET_IT = """\
This package only drives the program. In a clone of grundy's repository, on Debian 12 or 13:
    scripts/build && sudo cmake --install build
docs/install.md has the other ways, such as the npm package for macOS and Windows.
If the program is not on PATH, name it in the environment variable GRUNDY, or as Session(program)."""


def find_program(program: str | os.PathLike[str] | None) -> str:
    name = os.fspath(program or os.environ.get("GRUNDY") or "grundy")
    found = shutil.which(name)
    if found is None:
        raise ProcessError(f"cannot find the program `{name}`.\n{HOW_TO_GET_IT}")
    return os.path.abspath(found)  # The folder may have changed by the time that it starts.


def pass_lines(stream: IO[bytes], lines: queue.Queue[bytes]) -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")


class Server:
    """A thread reads its lines, so that Ctrl-C never cuts one in two and a wait can have a limit."""

    def __init__(self, command: list[str]) -> None:
        self._complaints = tempfile.TemporaryFile()
        try:
            # It gets no signals from the terminal: an interrupt reaches it as a request.
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                             stderr=self._complaints, start_new_session=True)
        except OSError as error:
            self._complaints.close()
            raise ProcessError(f"cannot start {command[0]}: {error}") from error
        self.pid = self._process.pid
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._has_more_lines = True
        threading.Thread(target=pass_lines, args=(self._process.stdout, self._lines), daemon=True).start()

    def send(self, line: bytes) -> None:
        """If the process has ended, receive() says so."""
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):
            self._process.stdin.write(line + b"\n")
            self._process.stdin.flush()

    def receive(self, seconds: float | None = None) -> Event:
        """Raises queue.Empty if nothing comes in time."""
        line = self._lines.get(timeout=seconds)
        if not line.endswith(b"\n"):
            self._has_more_lines = line != b""
            raise ProcessError(self._last_words())
        try:
            event: Event = json.loads(line)
            is_understood = event["event"] != "ready" or event["protocol"] == PROTOCOL
        except (ValueError, LookupError, TypeError):
            is_understood = False
        if not is_understood:
            raise ProcessError(f"the program does not speak version {PROTOCOL} of grundy's protocol: {line[:200]!r}")
        return event

    def close(self) -> None:
        assert self._process.stdin is not None
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._complaints.close()
        # The thread may be waiting for room.
        with contextlib.suppress(queue.Empty):
            while self._has_more_lines:
                self._has_more_lines = self._lines.get(timeout=1) != b""

    def _last_words(self) -> str:
        status = self._process.wait()
        self._complaints.seek(0)
        complaints = self._complaints.read().decode(errors="replace").strip()
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        loss = "its definitions are lost; the next call starts another"
        return f"the grundy process {how}, and {loss}\n{complaints}".strip()
