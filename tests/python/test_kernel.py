"""The kernel, through Jupyter's own clients. scripts/test-python runs this, with the program in GRUNDY."""
import unittest
from pathlib import Path

import nbclient
import nbformat
from jupyter_client.manager import start_new_kernel

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 300  # Seconds; only a kernel that hangs should ever reach it.


class Notebook(unittest.TestCase):
    def test_the_example_runs(self):
        notebook = nbformat.read(ROOT / "python/example.ipynb", as_version=4)
        nbclient.execute(notebook, timeout=PATIENCE, startup_timeout=PATIENCE)
        [[value], [table], [printed], [plot], [error], [last]] = (
            cell.outputs for cell in notebook.cells if cell.cell_type == "code")
        self.assertEqual(value.data["text/plain"], "Stones(20)  # N: the player to move wins; sg 2")
        self.assertIn('<td class="p">', table.data["text/html"])
        self.assertEqual(printed.text, "Nim(3) -> Nim(1)\n")
        self.assertIn("<svg", plot.data["image/svg+xml"])
        self.assertIn("`outcome`", error.traceback[-1])
        self.assertEqual(last.data["text/plain"], "P")


class Console(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.manager, cls.client = start_new_kernel(kernel_name="grundy", startup_timeout=PATIENCE)
        cls.addClassCleanup(cls.manager.shutdown_kernel)
        cls.addClassCleanup(cls.client.stop_channels)

    def execute(self, code, on_text=lambda text: None, **options):
        """Return the reply, and all that was printed."""
        texts = []

        def take(message):
            if message["msg_type"] == "stream":
                texts.append(message["content"]["text"])
                on_text(texts[-1])
        reply = self.client.execute_interactive(code, output_hook=take, timeout=PATIENCE, stop_on_error=False,
                                                **options)
        return reply["content"], "".join(texts)

    def test_an_interrupt_keeps_the_session(self):
        reply, _ = self.execute("kept = 5; print(1); while true { }", lambda text: self.manager.interrupt_kernel())
        self.assertEqual(reply["ename"], "KeyboardInterrupt")
        self.assertEqual(self.execute("print(kept)")[1], "5\n")

    def test_play_asks_for_moves(self):
        _, printed = self.execute("play(Nim(2))", allow_stdin=True, stdin_hook=lambda request: self.client.input("1"))
        self.assertIn("   2. Nim(2) -> Nim(1)\n", printed)
        self.assertIn("You win!", printed)

    def test_the_end_of_the_input_ends_a_game(self):
        reply, _ = self.execute("play(Nim(2))", allow_stdin=True, stdin_hook=lambda request: self.client.input("\x04"))
        self.assertEqual(reply["status"], "ok")

    def test_completion_and_help(self):
        found = self.client.complete("print(remoten)", 13, reply=True, timeout=PATIENCE)["content"]
        self.assertEqual((found["matches"], found["cursor_start"]), (["remoteness"], 6))
        for code, cursor in ("print(sg(p))", 6), ("print(sg(", 9):
            page = self.client.inspect(code, cursor, reply=True, timeout=PATIENCE)["content"]
            self.assertTrue(page["data"]["text/plain"].startswith("sg(p)"))
