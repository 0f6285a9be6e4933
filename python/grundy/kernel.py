"""The Jupyter kernel. Each cell is an entry of the REPL."""
from __future__ import annotations

import contextlib
import re
import subprocess
from importlib.metadata import version
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from .errors import Error, ScriptError
from .server import Event
from .session import Session, plain_text

Reply = dict[str, Any]

SECONDS_TO_DRAW = 20


def bundle_of(piece: Event) -> dict[str, str]:
    """A graph becomes a picture if Graphviz is installed, and else stays text."""
    bundle = {"text/plain": piece["text"], piece["type"]: piece["content"]}
    if piece["type"] == "text/vnd.graphviz":
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            bundle["image/svg+xml"] = subprocess.run(["dot", "-Tsvg"], input=piece["content"], capture_output=True,
                                                     encoding="utf-8", check=True, timeout=SECONDS_TO_DRAW).stdout
    return bundle


def name_at(code: str, cursor: int) -> str:
    """The name under the cursor, or else the function whose bracket has just been opened."""
    for name in re.finditer(r"(\w+)\(?", code):
        if name.start() <= cursor <= name.end() and not (cursor == name.end() and re.match(r"\w", code[cursor:])):
            return name[1]
    return ""


class GrundyKernel(Kernel):
    implementation = "grundy"
    implementation_version = version("grundy")
    banner = "grundy: state the rules of a game, and ask who wins. `:help` gives a tour."
    # Outside its rules the language reads like Python, whose colours every front end has.
    language_info = {"name": "grundy", "file_extension": ".game", "mimetype": "text/x-grundy",
                     "codemirror_mode": "python", "pygments_lexer": "python"}

    _grundy: Session | None = None

    @property
    def grundy(self) -> Session:
        """It is made late, so that a missing program is an error in a cell and not a dead kernel."""
        if self._grundy is None:
            self._grundy = Session()
        return self._grundy

    def do_execute(self, code: str, silent: bool, store_history: bool = True, user_expressions: object = None,
                   allow_stdin: bool = False, **later_arguments: object) -> Reply:
        self._allow_stdin = allow_stdin  # raw_input() looks here, and leaves it to each kernel to set.
        open_matches: dict[int, bool] = {}

        def take(event: Event) -> None:
            if event["event"] == "turn":
                open_matches[event["match"]] = not event["is_over"]
            if not silent:
                self._show(event)
        try:
            self.grundy.request("run", take, code=code)
            for match in list(open_matches):
                while allow_stdin and open_matches[match]:
                    self.grundy.request("reply", take, match=match, text=self._read_move())
        except KeyboardInterrupt:
            return self._fail("KeyboardInterrupt", "interrupted", "interrupted")
        except Error as error:
            message = error.message if isinstance(error, ScriptError) else str(error)
            return self._fail(type(error).__name__, message, str(error))
        return {"status": "ok", "execution_count": self.execution_count, "payload": [], "user_expressions": {}}

    def do_complete(self, code: str, cursor_pos: int) -> Reply:
        found = self._ask("complete", code=code[:cursor_pos])
        return {"status": "ok", "matches": found.get("choices", []), "metadata": {},
                "cursor_start": cursor_pos - len(found.get("stem", "")), "cursor_end": cursor_pos}

    def do_inspect(self, code: str, cursor_pos: int, *details: object, **more_details: object) -> Reply:
        found = self._ask("help", query=name_at(code, cursor_pos))
        data = {"text/plain": found["text"]} if found.get("is_name") else {}
        return {"status": "ok", "found": bool(data), "data": data, "metadata": {}}

    def do_is_complete(self, code: str) -> Reply:
        try:
            self.grundy.request("check", code=code)
        except Error as error:
            if isinstance(error, ScriptError) and error.kind == "unfinished":
                return {"status": "incomplete", "indent": "    "}
        return {"status": "complete"}

    def do_shutdown(self, restart: bool) -> Reply:
        if self._grundy is not None:
            self._grundy.close()
        return {"status": "ok", "restart": restart}

    def _ask(self, do: str, **fields: str) -> Event:
        """Help with typing is not worth an error, but the loss of the session must be told."""
        try:
            return self.grundy.request(do, **fields)
        except Error as error:
            if not isinstance(error, ScriptError):
                self._publish("stream", name="stderr", text=f"{error}\n")
            return {}

    def _read_move(self) -> str:
        try:
            return str(self.raw_input("Your move (a number, hint, undo or quit): "))
        except EOFError:
            return "quit"

    def _publish(self, kind: str, **content: object) -> None:
        self.send_response(self.iopub_socket, kind, content)

    def _show(self, event: Event) -> None:
        if event["event"] == "piece":
            self._publish("display_data", data=bundle_of(event), metadata={})
        elif event["event"] == "value":
            self._publish("execute_result", data={"text/plain": event["text"]}, metadata={},
                          execution_count=self.execution_count)
        elif event["event"] == "warning" or event.get("stream") == "err":
            self._publish("stream", name="stderr", text=event["text"])
        elif text := plain_text(event):
            self._publish("stream", name="stdout", text=text)

    def _fail(self, name: str, message: str, whole: str) -> Reply:
        content = {"ename": name, "evalue": message, "traceback": whole.splitlines()}
        self._publish("error", **content)
        return {"status": "error", "execution_count": self.execution_count, **content}


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=GrundyKernel)
