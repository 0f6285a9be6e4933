"""batch --cases: files as people save them are read alike, and what is ambiguous is named."""
import json
import unittest

from harness import CommandTest, column

SCRIPT = """param n
param S = {1}
param code = "0.77"
result seen = [n, S, code]
"""
PLAIN = 'note,n,S,code\n"é, ""x""\ny",1000000000000000000,"{1, 3}",0.070\nb,1/2,,\nc,true,2..5,.6\n'
SEEN = ['[1000000000000000000, {1, 3}, "0.070"]', '[1/2, {1}, "0.77"]', '[true, 2..5, ".6"]']
OBJECTS = [{"note": 'é, "x"\ny', "n": 10**18, "S": "{1, 3}", "code": "0.070"}, {"note": "b", "n": 0.5, "S": None},
           {"code": ".6", "S": "2..5", "n": True, "note": "c"}]


class CaseFiles(CommandTest):
    def rows(self, content, name="cases.csv", status=0):
        return self.batch(SCRIPT, "--cases", self.write(name, content), status=status)

    def test_each_way_of_saving_gives_the_same_rows(self):
        expected = self.rows(PLAIN)
        self.assertEqual(column(expected, "seen"), SEEN)
        self.assertEqual(expected[0]["note"], 'é, "x"\ny')
        for way, content in {
            "CRLF": PLAIN.replace("\n", "\r\n"),
            "CR": PLAIN.replace("\n", "\r"),
            "no last line end": PLAIN.rstrip(),
            **{encoding: PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
            "empty rows": "\n,,,\n" + PLAIN.replace("\nb", "\n\n , ,,\nb") + "\n\n",
            "a title": 'Variants of 2025,,,\n"Bash" games, n\n\n' + PLAIN,
            "another case": PLAIN.replace("note,n,S,code", "note, N ,s,CODE"),
            "spaces": PLAIN.replace('1/2,,', " 1/2\u00a0 , , ").replace(',"{1, 3}",', ', "{1, 3}" , '),
            "spreadsheet forms": PLAIN.replace("true", "TRUE").replace("1000000000000000000", "1E+18"),
            "short and long rows": PLAIN.replace("1/2,,", "1/2").replace(".6", ".6,,").replace("code", "code,"),
            "semicolons": 'sep=;\nnote;n;S;code\n"é, ""x""\ny";1,00E+18;{1,3};0.070\nb;0,5;;\nc;true;2..5;.6\n',
            "tabs": 'note\tn\tS\tcode\n"é, ""x""\ny"\t10^18\t{1, 3}\t0.070\nb\t0.5\t\t\nc\ttrue\t2..5\t.6\n',
            "JSON lines": "\r\n\r\n".join(map(json.dumps, OBJECTS)),
            "a JSON array": json.dumps(OBJECTS, indent=2).encode("utf-16"),
        }.items():
            with self.subTest(way):
                self.assertEqual(self.batch(SCRIPT, "--cases", "-", stdin=content), expected)

    def test_a_guessed_encoding_and_a_misspelt_column_draw_warnings(self):
        run = self.grundy("batch", self.write("a.game", SCRIPT), "--cases", "-", stdin=b"n,coed\n1,caf\xe9\n")
        self.assertRegex(run.stderr, "(?s)warning.*`code`.*row 2.*Windows-1252")

    def test_one_column_needs_no_quotes(self):
        self.assertEqual(column(self.rows('n\n{1,3}\n["a", "b"]\n'), "n"), ["{1, 3}", '["a", "b"]'])

    def test_an_exact_name_comes_first(self):
        rows = self.batch("param n; param N\nresult both = [n, N]", "--cases", "-", stdin="N,n\n1,2\n")
        self.assertEqual(column(rows, "both"), ["[2, 1]"])

    def test_json_numbers_stay_exact_and_copied_values_keep_their_types(self):
        note = {"a": [1, None, "x, ", {}], "b": 0.5}
        cases = self.write("c.json", '{"n": [1%s1, 0.1],\n"code": 0.070, "note": %s}' % ("0" * 400, json.dumps(note)))
        run = self.grundy("batch", self.write("a.game", SCRIPT), "--cases", cases, "--format", "jsonl")
        row = json.loads(run.stdout)
        self.assertEqual((row["n"], row["code"], row["note"]), ([str(10**401 + 1), "1/10"], "0.070", note))

    def test_an_ambiguous_cell_fails_its_row_and_is_named(self):
        for delimiter, cell, cause in [
            (",", '"1,000"', "thousands"), (";", "1,000", "thousands"), (";", "1.000", "thousands"),
            ("\t", "1.000", "thousands"), ("|", "23.500", "thousands"),
            ("\t", "1,5", "semicolons"), (",", "1.23457E+17", "rounded"), (";", "1,23457E+17", "rounded"),
            (",", '"1,000,000"', "comma"), (",", "", "no default"), (",", "exit(7)", "never code"),
            (",", "=1+1", "never code"), (",", "1 000", "thousands"), (",", "01/02/2024", "not a value"),
            (",", "1,000", "thousands separator"), (";", "1.000.000", "thousands"), (",", "(5)", "negative"),
            (",", "5-", "negative"), (",", "#DIV/0!", "missing"), (",", "NaN", "missing"),
            (",", "{1，3}", "`,` in place of `，`"), (",", "５", "`5` in place"),
        ]:
            with self.subTest(cell):
                rows = self.rows(f"id{delimiter}n\na{delimiter}1\n\nb{delimiter}{cell}\nc{delimiter}2\n", status=1)
                self.assertEqual(column(rows, "status"), ["ok", "error", "ok"])
                self.assertRegex(rows[1]["error"], f"row 4 .*column `n`.*{cause}")

    def test_a_point_before_three_digits_needs_commas_or_json_to_vouch_for_it(self):
        for content in "id,n\na,1.125", '{"n": 1.125}', "n\n1.1250", "id\tn\na\t1.1250":
            self.assertEqual(column(self.rows(content), "n"), ["9/8"])
        self.assertIn("thousands", self.rows("n\n1.125", status=1)[0]["error"])

    def test_a_bad_line_of_json_fails_its_row(self):
        rows = self.rows('{"n": 1}\n{"n": \n[2]\n{"n": 1, "n": 2}\n{"n": 3}\n', "c.jsonl", status=1)
        self.assertEqual(column(rows, "status"), ["ok", "error", "error", "error", "ok"])
        self.assertIn("row 4 of the cases: the key `n` is repeated", rows[3]["error"])

    def test_a_file_that_cannot_be_read_without_guessing_is_refused(self):
        script = self.write("a.game", SCRIPT)
        for content, phrases in [
            ("title\nn,S,n\n1,2,3\n", ["row 2", "`n` is repeated", "columns 1 and 3"]),
            ("n,Code,CODE\n1,2,3\n", ["`code`", "repeated"]),
            ("size;pile\n1;2\n", ["no column matches any param", "`pile`", "`code`"]),
            ("1,2\n3,4\n", ["no column matches"]),
            ('n,S\n1,2\n3,"{1\n5,6\n', ["row 3, column 2", "never closed"]),
            ('n,S\n"1"x,2\n"3",4\n', ["row 2, column 1", "quote"]),
            ("", ["empty"]), (b"PK\x03\x04\x14\x00", ["CSV"]), ('[{"n": 1}, 2]', ["object"]),
            ('[{"n": 1},\n{"n": 2', ["not JSON", "line 2"]), ('[{"n": 1}]\n{"n": 2}', ["not JSON"]),
        ]:
            with self.subTest(content):
                self.assert_refused(["batch", script, "--cases", self.write("c.csv", content)], *phrases)

    def test_a_file_longer_than_any_buffer(self):
        text = "n,note\r\n" + "".join(f'{n},"😀\r\n{n}"\r\n' for n in range(30000))
        rows = self.rows(text.encode("utf-16"))
        self.assertEqual([(row["n"], row["note"]) for row in rows], [(str(n), f"😀\n{n}") for n in range(30000)])


if __name__ == "__main__":
    unittest.main()
