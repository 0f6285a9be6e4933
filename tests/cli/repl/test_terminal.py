"""The REPL, driven through a pseudo-terminal. usage: test_terminal.py GRUNDY"""
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios
import unittest
from pathlib import Path

UP, LEFT, CTRL_C, CTRL_D, CTRL_R = "\x1b[A", "\x1b[D", "\x03", "\x04", "\x12"
PROMPT, MORE = "grundy> ", "   ...> "
ESCAPE = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z@]|\r")


class Terminal:
    def __init__(self, folder, *arguments):
        self.screen, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", 24, 200, 0, 0))
        self.process = subprocess.Popen(
            [GRUNDY, *arguments], stdin=inside, stdout=inside, stderr=inside, cwd=folder, start_new_session=True,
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
        while text.encode() not in self.unread:
            assert select.select([self.screen], [], [], 60)[0], f"no {text!r} in {self.unread!r}"
            self.unread = ESCAPE.sub(b"", self.unread + os.read(self.screen, 1 << 16))
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def enter(self, keys, prompt=PROMPT):
        """Type a line, and return what is shown below it."""
        self.send(keys + "\r")
        return self.read_until("\n" + prompt).partition("\n")[2]

    def paste(self, text):
        self.send("\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~")


class Interactive(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.repl = self.start()

    def start(self, *arguments):
        terminal = Terminal(self.folder, *arguments)
        self.addCleanup(terminal.close)
        return terminal

    def test_editing(self):
        self.assertEqual(self.repl.enter(f"12{LEFT} + "), "3")
        self.assertEqual(self.repl.enter(f'len("石子x"){LEFT}{LEFT}\x7f'), "2")

    def test_completion(self):
        self.assertEqual(self.repl.enter("outc\t(Wyt\t(3, 5))"), "P")
        self.repl.enter("石子_count = 7")
        self.assertEqual(self.repl.enter("石\t"), "7")
        self.assertEqual(self.repl.enter(":li\t"), "石子_count = 7")
        (self.folder / "rules.game").write_text("print(42)")
        self.assertEqual(self.repl.enter(":load ru\t"), "42")
        self.repl.send("read_\t")
        self.assertIn("read_int  read_ints", self.repl.read_until("read_word"))

    def test_history_is_recalled_searched_and_kept(self):
        self.repl.enter("1000 + 1")
        self.repl.enter("2000 + 2")
        self.assertEqual(self.repl.enter(UP + UP + "0"), "1010")
        other = self.start()
        self.repl.enter("3000")
        other.enter("4000")
        later = self.start()
        self.assertEqual(later.enter(UP + UP), "3000")
        later.send(CTRL_R + "2000\x05\r")
        later.read_until("\n2002\n")
        self.assertTrue((self.folder / "state/grundy/history").exists())

    def test_a_game_of_several_lines_is_recalled_and_redefined(self):
        self.repl.enter("game G(n) {", MORE)
        self.repl.enter("\ttake 1..3", MORE)
        self.repl.enter("}")
        self.assertEqual(self.repl.enter("p = G(23); sg(p)"), "3")
        self.repl.enter(UP + UP + LEFT + LEFT + "\x7f2")
        self.assertEqual(self.repl.enter("sg(p)"), "2")

    def test_a_pasted_script_runs_as_a_file_does(self):
        self.repl.paste("print(f(20))\nfn f(x) {\n\tif x < 0 { return outcome\t(x) }\n\n\telse { return x + 1 }\n}\n")
        self.repl.read_until("\n21\n" + PROMPT)
        self.repl.paste("".join(f"v{i} = {i}\n" for i in range(300)) + "v1 + v299")
        self.repl.send("\r")
        self.repl.read_until("\n300\n")

    def test_a_pasted_session_runs_line_by_line(self):
        self.repl.paste("fn f() = 10\nf() + 1\nfn f() = 20\nf() + 2\n")
        self.repl.read_until("\n11\n22\n")

    def test_else_in_lines_that_come_at_once(self):
        self.repl.send('if false { print(1) }\relse { print(6 * 7) }\r')
        self.repl.read_until("\n42\n")

    def test_ctrl_c_drops_an_unfinished_entry(self):
        self.repl.enter("game G(n) {", MORE)
        self.repl.send("take")
        self.repl.read_until("take")
        self.repl.send(CTRL_C)
        self.repl.read_until(PROMPT)
        self.assertEqual(self.repl.enter("1 + 1"), "2")

    def test_ctrl_c_in_a_long_solve_and_then_a_right_answer(self):
        self.repl.enter("memo fn slow(n) = n < 200 or sum(1 for i in 0..n * 10**4) > 0")
        self.repl.enter("game G(n) { take t in 1..3 if slow(n) }")
        self.repl.send("sg_values(G, 0..10**6)\r")
        self.repl.read_until(" s")  # The progress line.
        self.repl.send(CTRL_C)
        self.assertIn("interrupted", self.repl.read_until(PROMPT))
        self.assertEqual(self.repl.enter("sg_values(G, 0..205) == [n % 4 for n in 0..205]"), "true")

    def test_a_position_shows_what_is_cheap(self):
        self.assertEqual(self.repl.enter("Nim(5) + Nim(3)"), "Nim(5) + Nim(3)  # N: the player to move wins; sg 6")
        self.assertEqual(self.repl.enter("misere(Nim(1))"), "misere(Nim(1))  # P: the player to move loses")
        self.repl.enter("game Scored(n) { take 1 gain 5 }; game Stuck(n) { while true { } }")
        self.assertEqual(self.repl.enter("Scored(1)"), "Scored(1)  # score 5")
        self.assertEqual(self.repl.enter("Stuck(1)"), "Stuck(1)")
        self.assertEqual(self.repl.enter("Grundy(10**9)"), "Grundy(1000000000)")
        self.assertEqual(self.repl.enter("sg(Grundy(7))"), "0")

    def test_a_long_value_is_abridged(self):
        shown = self.repl.enter("list(1..10**6)")
        self.assertLess(len(shown), 3000)
        self.assertIn("1000000 items", shown)
        self.assertEqual(self.repl.enter("len(_)"), "1000000")

    def test_an_entry_reads_input_and_the_prompt_starts_a_line(self):
        self.repl.send('print("n?", end = ""); n = read_int()\r')
        self.repl.read_until("\nn?")
        self.repl.send("41 left over\r")
        self.repl.read_until(PROMPT)
        self.assertEqual(self.repl.enter('print(n + 1, end = "")'), "42")

    def test_reload_after_mending_a_file(self):
        (self.folder / "g.game").write_text("game G(n) { take 1.. ")
        repl = self.start("repl", "g.game")
        (self.folder / "g.game").write_text("game G(n) { take 1.. }")
        repl.enter(":reload")
        self.assertEqual(repl.enter("sg(G(9))"), "9")

    def test_ctrl_d_leaves_with_status_0_even_after_an_error(self):
        self.assertIn("error", self.repl.enter("1 / 0"))
        self.repl.send(CTRL_D)
        self.assertEqual(self.repl.process.wait(timeout=60), 0)


if __name__ == "__main__":
    GRUNDY = Path(sys.argv.pop(1)).resolve()
    unittest.main()
