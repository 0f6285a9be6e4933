// The npm package, packed and installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "grundy-"));
const program = join(folder, "node_modules/.bin/grundy");
const options = { cwd: folder, encoding: "utf8", timeout: 600_000 };
const grundy = (words, input = "") => spawnSync(program, words, { ...options, input });

before(() => {
  writeFileSync(join(folder, "package.json"), "{}");
  const packed = execFileSync("npm", ["pack", "--silent", join(root, "build-web/npm")], options).trim();
  execFileSync("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts", packed], options);
});
after(() => rmSync(folder, { recursive: true }));

test("its examples print what they say", () => {
  const examples = ["cards", "wythoff", "hull"].map((name) => `node_modules/grundy/examples/${name}.game`);
  assert.match(
    execFileSync("python3", [join(root, "tests/run_scripts.py"), program, ...examples], options),
    /^3 passed/,
  );
});

test("it proves, and writes a plot", () => {
  const code =
    'plot(Wythoff, 0..9, 0..9, file = "w.svg"); prove(Bash(3), losing = n => n % 4 == 0, seconds = 300).status';
  assert.equal(grundy(["-e", code]).stdout, "proved\n");
  assert.match(readFileSync(join(folder, "w.svg"), "utf8"), /data:image\/png;base64,iVBOR/);
});

test("it obeys a time limit", () => {
  const run = grundy(["--timeout", "0.2", "-e", "while true { }"]);
  assert.deepEqual([run.status, /out of time/.test(run.stderr)], [3, true]);
});

test("it checks, and refuses what needs processes", () => {
  writeFileSync(join(folder, "bad.game"), "print(outcom(1))");
  const checked = grundy(["check", "bad.game"]);
  assert.deepEqual([checked.status, checked.stderr.split(" ")[0]], [2, "bad.game:1:7:"]);
  assert.match(grundy(["batch", "bad.game"]).stderr, /only the native program/);
});

test("its REPL reads a pipe, and saves without overwriting", () => {
  writeFileSync(join(folder, "old.game"), "# mine");
  const run = grundy([], "x = read_int()\n20\nx + 1\n:save old.game\n:save new.game\n");
  assert.equal(run.stdout, "21\n");
  assert.match(run.stderr, /old.game exists already/);
  assert.match(readFileSync(join(folder, "new.game"), "utf8"), /x \+ 1/);
});

test("it serves, and takes an interrupt", () => {
  const requests = [{ do: "run", code: "x = 5; while true { }" }, { do: "interrupt" }, { do: "run", code: "6 * 7" }];
  const { stdout } = grundy(["serve"], requests.map((request) => JSON.stringify(request)).join("\n"));
  assert.match(stdout, /"kind":"interrupted".*"text":"42"/s);
});

test("Ctrl-C ends a run", async () => {
  const run = spawn(program, ["-e", 'print("begun"); while true { }']);
  await once(run.stdout, "data");
  run.kill("SIGINT");
  assert.deepEqual(await once(run, "exit"), [null, "SIGINT"]);
});
