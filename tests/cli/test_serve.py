"""The protocol of docs/serve.md."""
import json
import signal
import unittest
from xml.etree import ElementTree

from harness import PATIENCE, CommandTest

FOREVER = 'print("begun"); while true { }'


class ServeTest(CommandTest):
    def open(self, *options):
        self.server = self.start("serve", *options)
        self.assertEqual(self.next_event()["protocol"], 1)

    def setUp(self):
        super().setUp()
        self.open()

    def send_line(self, line):
        self.server.stdin.write(line + b"\n")
        self.server.stdin.flush()

    def send(self, do, **fields):
        self.send_line(json.dumps({"do": do, **fields}).encode())

    def next_event(self):
        return json.loads(self.server.stdout.readline())

    def events(self):
        events = [self.next_event()]
        while events[-1]["event"] != "done":
            events.append(self.next_event())
        return [event for event in events if event["event"] != "progress"]

    def ask(self, do, **fields):
        self.send(do, **fields)
        *events, done = self.events()
        self.assertEqual(done["status"], "ok", done)
        return events, done

    def error_of(self, do, **fields):
        self.send(do, **fields)
        return self.events()[-1]["error"]

    def printed(self, do, **fields):
        return "".join(event["text"] for event in self.ask(do, **fields)[0])

    def data(self, code, **values):
        return self.ask("run", code=code, values=values, data=True)[0][-1]["data"]


class Running(ServeTest):
    def test_the_session_lasts_through_errors_and_exit(self):
        self.ask("run", code="game Cards(n) { take 1..3 }\nx = 23")
        self.assertEqual(self.error_of("run", code="x = 1 // 0")["kind"], "runtime")
        self.send("run", code="exit(7)", id="a")
        self.assertEqual(self.events(), [{"event": "done", "id": "a", "status": "exit", "code": 7}])
        self.assertEqual(self.printed("run", code="Cards(x)"), "Cards(23)  # N: the player to move wins; sg 3")
        self.assertEqual(self.printed("run", code=":list x"), "x = 23\n")

    def test_the_streams_keep_their_order(self):
        events, _ = self.ask("run", code='print(1); debug(2); print(3); "four"')
        self.assertEqual([(event.get("stream"), event["text"]) for event in events],
                         [("out", "1\n"), ("err", "2\n"), ("out", "3\n"), (None, "four")])

    def test_much_output_is_whole(self):
        self.assertEqual(self.printed("run", code='for i in 1..20000 { print("é", i) }'),
                         "".join(f"é {i}\n" for i in range(1, 20001)))

    def test_input_belongs_to_one_request(self):
        self.assertEqual(self.printed("run", code="print(read_ints(2))", input="\ufeff1\r\n2\r\n3"), "[1, 2]\n")
        self.assertIn("the input is empty", self.error_of("run", code="read_int()")["message"])

    def test_a_script_starts_afresh_and_leaves_its_names(self):
        self.ask("run", code="old = 1")
        code = "param n = 1\nparam s = ''\nprint(n, s, read_int())"
        self.assertEqual(self.printed("script", code=code, params={"n": "10^3", "s": "a=b"}, input="7"), "1000 a=b 7\n")
        self.assertEqual(self.data("n"), 1000)
        self.assertEqual(self.error_of("run", code="old")["kind"], "script")

    def test_a_script_is_held_to_the_rules_of_a_file(self):
        self.assertIn("defined twice", self.error_of("script", code="fn f() = 1\nfn f() = 2")["message"])
        self.assertIn("not a value", self.error_of("script", code="param n = 1", params={"n": "f(2)"})["message"])

    def test_each_request_has_the_whole_time_limit(self):
        self.open("--timeout", "0.2")
        self.assertEqual([self.error_of("run", code=FOREVER)["kind"] for _ in range(2)], ["time", "time"])


class Stopping(ServeTest):
    def begin_endless_run(self):
        self.send("run", code='print("first"); ' + FOREVER)
        text = ""
        while text != "first\nbegun\n":
            text += self.next_event()["text"]

    def test_an_interrupt_stops_what_came_before_it_and_nothing_later(self):
        self.ask("run", code="x = 5")
        self.begin_endless_run()
        self.send("run", code=FOREVER)
        self.send("interrupt")
        self.send("run", code="t = 0; for i in 1..200000 { t += x }; t")
        self.assertEqual([self.events()[-1]["error"]["kind"] for _ in range(2)], ["interrupted"] * 2)
        self.assertEqual(self.events()[-1]["status"], "ok")
        self.assertEqual(self.events()[0]["text"], "1000000")

    def test_sigint_interrupts(self):
        self.begin_endless_run()
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.events()[-1]["error"]["kind"], "interrupted")
        self.assertEqual(self.data("1 + 1"), 2)

    def test_sigterm_ends_an_idle_server(self):
        self.server.terminate()
        self.assertEqual(self.server.wait(PATIENCE), -signal.SIGTERM)

    def test_it_does_not_outlive_its_client(self):
        self.begin_endless_run()
        self.server.stdin.close()
        self.server.stdout.close()
        self.assertEqual(self.server.wait(PATIENCE), 0)

    def test_it_answers_a_file_of_requests_as_editors_save_it(self):
        request = '{"do": "run", "code": "6 * 7"}'
        lines = self.grundy("serve", stdin=f"\ufeff{request}\r\n\r\n{request}").stdout.splitlines()
        self.assertEqual([json.loads(line).get("text") for line in lines], [None, "42", None, "42", None])


class Data(ServeTest):
    def test_values_come_back_as_they_went(self):
        for value in [None, True, -5, 2**53 - 1, {"int": hex(2**53)}, {"int": hex(-7**99)}, '"); exit(1) #\0',
                      {"fraction": [-7, 2]}, {"float": "0.1"}, {"set": [1, [2]]}, {"map": [["a", 1], [[1], None]]},
                      [[], [1]], {"range": [9, 1, -2]}]:
            self.assertEqual(self.data("v", v=value), value)
        self.assertEqual(self.data("v == 2**64 - 1", v=2**64 - 1), True)

    def test_a_param_keeps_the_value_given(self):
        self.assertEqual(self.data("param n = 1\nn", n=4), 4)

    def test_what_is_not_data_comes_as_text(self):
        self.assertEqual(self.data("[Nim(3)]"), [{"other": {"type": "position", "text": "Nim(3)"}}])
        self.assertEqual(self.data("1..")["other"]["type"], "endless range")

    def test_deep_data_is_refused(self):
        self.assertEqual(self.error_of("run", code="x = []; for _ in 1..999 { x = [x] }; x", data=True)["kind"], "size")
        self.send_line(b'{"do": "run", "code": "v", "values": {"v": ' + b"[" * 10**5 + b"]" * 10**5 + b"}}")
        self.assertEqual(self.events()[-1]["error"]["kind"], "size")

    def test_a_bad_request_is_named_and_the_next_is_answered(self):
        for line, phrase in [(b"{", "parse error"), (b"\xff", "parse error"), (b"[]", "JSON object"),
                             (b'{"do": "rn"}', "one of run,"), (b'{"do": "run"}', "`code` must be a string"),
                             (b'{"do": "run", "code": "", "inptu": ""}', "no field `inptu`"),
                             (b'{"do": "run", "code": "", "values": {"a; b": 1}}', "not a name"),
                             (b'{"do": "run", "code": "", "values": {"a": 1.5}}', "malformed"),
                             (b'{"do": "run", "code": "", "values": {"a": {"range": [1]}}}', "a list of 3"),
                             (b'{"id": [], "do": "manual"}', "`id` must be")]:
            self.send_line(line)
            error = self.events()[-1]["error"]
            self.assertEqual(error["kind"], "request")
            self.assertIn(phrase, error["message"])
        self.assertEqual(self.data("1"), 1)


class Pieces(ServeTest):
    def piece(self, code):
        [piece], _ = self.ask("run", code=code)
        self.assertEqual(piece["text"], self.grundy("-e", code).stdout)
        return piece

    def test_a_table_has_the_values_and_keeps_text_as_text(self):
        piece = self.piece("table(Wythoff, 0..1, 0..2)")
        rows = ElementTree.fromstring(piece["content"]).findall("tbody/tr")
        self.assertEqual([["".join(cell.itertext()) + cell.get("class", "") for cell in row] for row in rows],
                         [["0", "0p", "1", "2"], ["1", "1", "2", "0p"]])
        table = ElementTree.fromstring(self.piece('game W(s) { end }\ntable(W, ["<i>&"])')["content"])
        self.assertEqual(table.findtext("tbody/tr/th"), '"<i>&"')

    def test_plots_and_graphs(self):
        self.assertTrue(ElementTree.fromstring(self.piece("plot(Wythoff, 0..5, 0..5)")["content"]).tag.endswith("svg"))
        self.assertEqual(self.piece("draw_tree(Nim(1))")["type"], "text/vnd.graphviz")

    def test_a_written_file_is_announced(self):
        [event], _ = self.ask("run", code='draw_tree(Nim(1), file = "t.dot")')
        self.assertIn("digraph", self.read(event["path"]))
        [event], _ = self.ask("run", code=":save t.game")
        self.assertIn("draw_tree", self.read(event["path"]))

    def test_a_match_goes_on_after_its_entry(self):
        (turn, after), _ = self.ask("run", code="play(Bash(3)(6)); print(1)")
        self.assertEqual((turn["position"], len(turn["moves"]), after["text"]), ("Position: Bash(3)(6)\n", 3, "1\n"))

        def reply(text):
            return self.ask("reply", match=turn["match"], text=text)[0][0]
        self.assertEqual(reply("hint")["said"], "You can win: Bash(3)(6) -> Bash(3)(4)\n")
        self.assertIn("I play Bash(3)(3) -> Bash(3)(0)", reply("1")["said"])
        self.assertEqual(reply("1")["position"], "Final position: Bash(3)(0)\nI win.\n")
        self.assertEqual(reply("undo"), turn)

    def test_a_match_ends_with_its_rules_or_its_session(self):
        for change, phrase in ("most = 2", "has changed"), (":reset", "no longer open"):
            [turn], _ = self.ask("run", code="most = 3; game G(n) { take 1..most }\nplay(G(9))")
            self.ask("run", code=change)
            self.assertIn(phrase, self.error_of("reply", match=turn["match"], text="1")["message"])


class Editing(ServeTest):
    def test_check_places_an_error_in_code_points(self):
        error = self.error_of("check", code='x = 1\r\nprint("😀", outcom(x))', name="a.game")
        self.assertEqual(error["place"],
                         {"file": "a.game", "begin": {"line": 2, "column": 12}, "end": {"line": 2, "column": 18}})
        self.assertIn("outcome", error["help"])
        self.assertEqual(self.error_of("check", code="if true {")["kind"], "unfinished")

    def test_check_lists_params_and_runs_nothing(self):
        events, done = self.ask("check", code="param n = 2 * 3  # six\nparam S\nprint(n)")
        self.assertEqual(events, [])
        self.assertEqual(done["params"], [{"name": "n", "default": "2 * 3"}, {"name": "S", "default": None}])

    def test_a_warning_is_an_event(self):
        [warning], _ = self.ask("check", code="outcome(Nim(1))")
        self.assertEqual((warning["event"], warning["place"]["begin"]["line"]), ("warning", 1))

    def test_completion_and_help_know_the_session_and_the_library(self):
        self.ask("run", code="winning_streak = 3")
        _, done = self.ask("complete", code="x = 1\nprint(winning_")
        self.assertEqual(done["stem"], "winning_")
        self.assertLessEqual({"winning_move", "winning_streak"}, set(done["choices"]))
        self.assertEqual([self.ask("help", query=word)[1]["is_name"] for word in ("sg", "winning_streak", "zzz")],
                         [True, True, False])
        entries = [entry for section in self.ask("manual")[1]["sections"] for entry in section["entries"]]
        self.assertIn("sg(p)", [entry["signature"] for entry in entries])


if __name__ == "__main__":
    unittest.main()
