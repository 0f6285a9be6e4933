"""Drives the REPL through a pseudo-terminal. It waits for what the screen shows, and never for a time."""
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios

PROMPT, MORE, YOUR_MOVE = "grundy> ", "   ...> ", "Your move: "
PATIENCE = 120  # Seconds; only a run that hangs should ever reach it.
ERASED = re.compile(rb"\r\x1b\[K[^\r\n]*(?=\r\x1b\[K)")  # A progress line that has been replaced.
ESCAPE = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z@]|\r")


class Terminal:
    def __init__(self, command, folder, columns=200):
        self.screen, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.process = subprocess.Popen(
            command, stdin=inside, stdout=inside, stderr=inside, cwd=folder, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            env={"TERM": "xterm", "HOME": str(folder), "XDG_STATE_HOME": str(folder / "state")})
        os.close(inside)
        self.unread = b""
        self.read_until(PROMPT)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def send(self, keys):
        os.write(self.screen, keys.encode())

    def read_until(self, text):
        """Return what the screen shows before the text."""
        while text.encode() not in (shown := ESCAPE.sub(b"", ERASED.sub(b"", self.unread))):
            assert select.select([self.screen], [], [], PATIENCE)[0], f"no {text!r} in {self.unread!r}"
            self.unread += os.read(self.screen, 1 << 16)
        before, _, self.unread = shown.partition(text.encode())
        return before.decode()

    def enter(self, keys, prompt=PROMPT):
        """Type a line, and return what is shown below it."""
        self.send(keys + "\r")
        return self.read_until("\n" + prompt).partition("\n")[2]

    def paste(self, text):
        self.send("\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~")
