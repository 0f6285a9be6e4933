"""The Python package, as installed. scripts/test-python runs this, with the program in GRUNDY."""
import contextlib
import doctest
import io
import math
import os
import re
import signal
import unittest
from fractions import Fraction
from pathlib import Path
from unittest import mock

import grundy

ROOT = Path(__file__).resolve().parents[2]


class SessionTest(unittest.TestCase):
    def setUp(self):
        self.session = self.enterContext(grundy.Session())

    def test_it_is_not_the_copy_in_the_checkout(self):
        self.assertNotIn(ROOT, Path(grundy.__file__).parents)

    def test_the_manual_s_example(self):
        [example] = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
        outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "python.md", None, 0))
        self.assertEqual((outcome.failed, outcome.attempted > 3), (0, True))

    def test_values_come_back_as_they_went(self):
        for value in [None, True, -7**6000, 2**53, Fraction(-7, 2), 0.1, -math.inf, '"); exit(1) # é\n', [[], [1]],
                      {1, (2, 3), frozenset({4})}, set(), {"a": [1], (1, 2): None}, {}, range(9, 0, -2), range(5, 5)]:
            back = self.session.eval("text", text=value)
            self.assertTrue(back == value and type(back) is type(value), type(value))

    def test_only_data_can_be_passed(self):
        position = self.session.eval("Nim(3)")
        self.assertEqual((position.type, str(position)), ("position", "Nim(3)"))
        for value in position, object():
            self.assertRaises(TypeError, self.session.eval, "v", v=value)

    def test_eval_gives_the_last_expression_and_passes_printing_on(self):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            self.assertIsNone(self.session.eval("1; print(2)"))
        self.assertEqual(printed.getvalue(), "2\n")

    def test_an_error_has_its_diagnostic_and_what_was_printed(self):
        with self.assertRaises(grundy.ScriptError) as caught:
            self.session.run("x = read_int(); print(x)\nprint(x // 0)", input="5")
        error = caught.exception
        self.assertEqual((error.kind, error.line, error.output), ("runtime", 2, "5\n"))
        self.assertIn("print(x // 0)", str(error))
        self.assertRaises(grundy.Exit, self.session.run, "exit(3)")
        self.assertEqual(self.session.eval("x"), 5)

    def test_a_warning_points_at_the_caller(self):
        with self.assertWarnsRegex(grundy.ScriptWarning, "not defined yet") as caught:
            self.session.run("fn f() = later")
        self.assertEqual(caught.filename, __file__)

    def test_a_time_limit(self):
        with grundy.Session(timeout=0.1) as session, self.assertRaisesRegex(grundy.ScriptError, "out of time"):
            session.run("while true { }")

    def test_ctrl_c_keeps_the_session(self):
        def press_ctrl_c(event):
            if event["event"] == "output":
                signal.raise_signal(signal.SIGINT)
        # A job in the background starts with the signal ignored.
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt):
            self.session.request("run", press_ctrl_c, code="x = 5; while true { print(x) }")
        self.assertEqual(self.session.run("x"), "5\n")

    def test_a_killed_process_is_an_error_and_then_replaced(self):
        def kill(event=None):
            os.kill(self.session.pid, signal.SIGKILL)
        self.session.run("x = 5")
        with self.assertRaisesRegex(grundy.ProcessError, "killed by signal 9"):
            self.session.request("run", kill, code="print(1); while true { }")
        self.assertRaises(grundy.ScriptError, self.session.eval, "x")
        kill()
        self.assertRaisesRegex(grundy.ProcessError, "definitions are lost", self.session.eval, "1")
        self.assertEqual(self.session.eval("sg(Nim(4))"), 4)

    def test_a_relative_path_outlasts_a_change_of_folder(self):
        with contextlib.chdir(Path(os.environ["GRUNDY"]).parent):
            session = self.enterContext(grundy.Session(f"./{Path(os.environ['GRUNDY']).name}"))
        self.assertEqual(session.eval("1 + 1"), 2)

    def test_a_missing_or_wrong_program_is_named(self):
        with mock.patch.dict(os.environ, GRUNDY="", PATH=""):
            self.assertRaisesRegex(grundy.ProcessError, "scripts/build", grundy.Session)
        self.assertRaisesRegex(grundy.ProcessError, "does not speak", grundy.Session("echo").run, "1")
        self.assertRaisesRegex(grundy.ProcessError, "a size such as", grundy.Session(max_memory="much").run, "1")
