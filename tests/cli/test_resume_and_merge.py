"""batch --resume and merge: whatever breaks a run, the finished file is that of an unbroken one."""
import random
import signal
import unittest

from harness import PATIENCE, CommandTest, file_size_limit

SCRIPT = """import "rules.game"
param n
for _ in 1..n % 50 * 20 { }
assert n % 97 != 0
result value = sg(Cards(n % 100))
print("two\\nlines, \\"quoted\\"")
"""


class BatchFiles(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("rules.game", "game Cards(n) { take 1..3 }")
        self.write("a.game", SCRIPT)
        self.use_rows(100)

    def use_rows(self, count):
        self.write("cases.csv", "n\n" + "".join(f"{n}\n" for n in range(count)))

    def command(self, output, *more):
        return ["batch", "a.game", "--cases", "cases.csv", "-o", output, *more]

    def complete(self, output, *more, **options):
        self.grundy(*self.command(output, *more), status=1, **options)
        return self.read(output)


class Resume(BatchFiles):
    def test_kills_at_random_moments(self):
        self.use_rows(4000)
        dice = random.Random(1)
        for output in ("out.csv", "out.jsonl"):
            expected = self.complete("whole-" + output)
            for size in sorted(dice.sample(range(len(expected)), 8)):
                process = self.start(*self.command(output, "--resume", "--jobs", dice.choice("123")))
                self.wait_until(lambda: self.size_of(output) >= size)
                process.send_signal(dice.choice([signal.SIGKILL, signal.SIGINT, signal.SIGTERM]))
                process.wait(PATIENCE)
                self.assertTrue(expected.startswith(self.read(output)))
            self.assertEqual(self.complete(output, "--resume"), expected)

    def test_a_cut_at_any_byte_of_either_file(self):
        self.use_rows(2)
        expected = self.complete("out.csv")
        log = self.read(".out.csv.grundy")
        cuts = [(expected[:size], log) for size in range(len(expected))]
        cuts += [(expected, log[:size]) for size in range(log.index("header"), len(log))]
        for output, entries in [*cuts, (expected[:-9] + "\0" * 99, log)]:
            self.write("out.csv", output)
            self.write(".out.csv.grundy", entries)
            self.assertEqual((self.complete("out.csv", "--resume"), self.read(".out.csv.grundy")), (expected, log))

    def test_a_full_disk(self):
        arguments = ["batch", "a.game", "--sweep", "n=1..90", "-o"]
        self.grundy(*arguments, "whole.csv")
        for size in (10, 300, 2000):
            run = self.grundy(*arguments, "out.csv", "--resume", preexec_fn=file_size_limit(size), status=1)
            self.assertRegex(run.stderr, "(?s)cannot write.*--resume")
        self.grundy(*arguments, "out.csv", "--resume")
        self.assertEqual(self.read("out.csv"), self.read("whole.csv"))

    def test_finished_rows_are_not_run_again(self):
        self.write("a.game", "param n\ndebug('ran', n)\nassert n > 0")
        expected = self.complete("out.csv")
        self.write("out.csv", expected[:expected.index("\n98,")])
        run = self.grundy(*self.command("out.csv", "--resume", "--jobs", "1"), status=1)
        self.assertRegex(run.stderr, r"^ran 97\nran 98\nran 99\n100 rows .*97 kept.*99 ok, 1 error")

    def test_any_change_is_refused(self):
        for name, old, new, phrase in [
            ("a.game", "97", "98", "the script"), ("rules.game", "3", "4", "the script"),
            ("cases.csv", "99", "999", "the cases"), ("out.csv", "\n5,", "\n6,", "row 6"),
            ("out.csv", "n,value", "value", "header"), (".out.csv.grundy", "rows 1\n", "rows 2\n", "version 2"),
            (".out.csv.grundy", "script", "", "damaged"),
        ]:
            with self.subTest(name):
                self.complete("out.csv")
                self.write(name, self.read(name).replace(old, new, 1))
                before = self.read("out.csv")
                self.assert_refused(self.command("out.csv", "--resume"), phrase)
                self.assertEqual(self.read("out.csv"), before)

    def test_other_options_are_refused(self):
        self.complete("out.csv")
        self.assert_refused(self.command("out.csv", "--resume", "--shard", "0/2"), "shard 0/1")
        self.assert_refused(self.command("out.csv", "--resume", "--format", "tsv"), "the format")
        self.assert_refused(self.command("out.csv", "--resume", "--inputs", "a.game"), "input files")

    def test_two_batches_cannot_write_one_file(self):
        self.start("batch", self.write("b.game", "while true { }"), "-o", "out.csv")
        self.wait_until(lambda: self.size_of("out.csv") > 0)
        self.assert_refused(self.command("out.csv"), "another batch")

    def test_a_log_of_version_1_is_read(self):
        self.write("out.csv", "n,status,error\n1,ok,\n")
        self.write(".out.csv.grundy", "grundy-rows 1\n"
                   "script 0e024fb84ea9e083 cases 8ef80fbc6e7b602b format csv shard 0/1 rows 2\n"
                   "header 15 164f371a\nok 6 3dd1dca8\n")
        run = self.grundy("batch", self.write("b.game", "param n"), "--sweep", "n=1..2", "-o", "out.csv", "--resume")
        self.assertIn("1 kept", run.stderr)


class Merge(BatchFiles):
    def shards(self, count, extension="csv", logged=True):
        names = [f"part{index}.{extension}" for index in range(count)]
        for index, name in enumerate(names):
            process = self.start(*self.command(name, "--shard", f"{index}/{count}"))
            self.assertIn(process.wait(PATIENCE), (0, 1))
            if not logged:
                (self.folder / f".{name}.grundy").unlink()
        return names

    def test_shards_make_the_whole(self):
        for rows, count, extension in [(100, 12, "csv"), (100, 3, "tsv"), (2, 4, "jsonl"), (100, 1, "csv")]:
            self.use_rows(rows)
            expected = self.complete(f"whole.{extension}")
            self.grundy("merge", *sorted(self.shards(count, extension)), "-o", f"all.{extension}")
            self.assertEqual(self.read(f"all.{extension}"), expected)
            self.assertEqual(self.read(f".all.{extension}.grundy"), self.read(f".whole.{extension}.grundy"))
            run = self.grundy("merge", *self.shards(count, extension, logged=False))
            self.assertEqual(run.stdout, expected)
            self.assertIn("no logs", run.stderr)

    def test_missing_and_foreign_rows_are_refused(self):
        first, second, third = self.shards(3)
        self.write("all.csv", "precious")
        self.complete("other.csv", "--shard", "0/2")
        for parts, phrase in [([first, second], "shard 2/3 is missing"), ([first, third], "shard 1/3 is missing"),
                              ([first, second, second], "twice"), ([first, second, "other.csv"], "another batch"),
                              ([first, second, "none.csv"], "none.csv"), ([first, "cases.csv"], "not the csv")]:
            self.assert_refused(["merge", *parts, "-o", "all.csv"], phrase)
        self.assert_refused(["merge", first, second, third, "-o", first], "inputs")
        self.assert_refused(["merge", first, second, third, "-o", "all.jsonl"], "csv")
        self.write(first, self.read(first)[:-1])
        self.assert_refused(["merge", first, second, third, "-o", "all.csv"], "33 of 34", "0/3")
        self.assertEqual(self.read("all.csv"), "precious")

    def test_parts_without_logs_are_checked_by_their_lengths(self):
        first, second, third = self.shards(3, logged=False)
        self.assert_refused(["merge", second, first, third], "out of order")
        self.write(third, self.read(third).rpartition("\n98,")[0] + "\n")
        self.assert_refused(["merge", first, second, third], "rows are missing")
        self.write(third, self.read(third)[:-3])
        self.assert_refused(["merge", first, second, third], "middle of a row")


if __name__ == "__main__":
    unittest.main()
