// The playground in a real browser. No test is timed.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { SITE } from "../serve.js";
import { openBrowser, Playground } from "./browser.js";

const FIXTURES = new URL("fixtures/", import.meta.url);
const fixtures = (kind) =>
  readdirSync(FIXTURES)
    .filter((name) => name.startsWith(kind))
    .map((name) => readFileSync(new URL(name, FIXTURES), "utf8").trim());
/** What every fixture prints, from its code, its param and its input. */
const FIXTURE_OUTPUT = "Misère 😀 N 7\n";

let browser;
before(async () => (browser = await openBrowser()));
after(() => browser.close());

describe("a newcomer", () => {
  const requests = [];
  const shownBeforeZ3 = [];
  let user, page;
  before(async () => {
    const visitor = await browser.newVisitor();
    visitor.on("request", (request) => {
      requests.push(request.url());
      if (request.url().includes("/z3/")) shownBeforeZ3.push(page.locator("#log").innerText());
    });
    user = await Playground.open(visitor, browser.address);
    page = user.page;
  });
  after(() => user.close());

  test("gets an answer, a table and a heat map from at most 3 MB", async () => {
    assert.match(await user.result(), /: N\n.*: \[Stones\(20\) -> Stones\(16\)\]\n.*: Nim\(3\) -> Nim\(1\)\n/);
    assert.deepEqual(await page.locator("tbody tr:first-child td").allTextContents(), [..."0101232"]);
    assert.equal(await page.locator("td.p").count(), 6);
    await page.waitForFunction(() => document.querySelector("#log img").naturalWidth > 400);
    const [name, svg] = await user.saved("Save plot.svg");
    assert.equal(name, "plot.svg");
    assert.match(svg, /SG values of Queen\(a, b\)/);

    const files = new Set(
      requests.filter((url) => url.startsWith("http")).map((url) => url.slice(browser.address.length) || "index.html"),
    );
    assert.ok(files.has("grundy.wasm"));
    // On a very busy machine a proof may join the race for the heat map, but never before the first answer.
    for (const shown of await Promise.all(shownBeforeZ3)) assert.match(shown, /^Outcome: N/);
    const bytes = [...files]
      .filter((file) => !file.startsWith("z3/"))
      .reduce((sum, file) => sum + gzipSync(readFileSync(new URL(file, SITE))).length, 0);
    assert.ok(bytes <= 3e6, `${bytes} bytes`);
  });

  test("asks more in the console", async () => {
    assert.equal(await user.ask("Stones(7)"), "Stones(7)  # P: the player to move loses; sg 0");
  });

  test("sees a mistake marked, and mends it", async () => {
    await user.write('game Cards(n) { take 1..3 }\nprint("😀", outcom(Cards(8)))');
    await user.see(".cm-lintRange-error", /^outcom$/);
    assert.match(await user.run(), /`?outcome`?\?/);
    await user.click("Go to line 2");
    await page.keyboard.insertText("outcome");
    await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
    assert.equal(await user.run(), "😀 P\n");
    await user.run("x = 0\nprint(1 // x)");
    await page.locator(".cm-lintRange-error").waitFor();
  });

  test("gets help on hover and completion", async () => {
    await user.write("remoteness");
    // The reference may still be on its way, and a hover looks only once.
    await page.getByRole("tab", { name: "Library" }).click();
    await page.getByRole("searchbox").fill("MISÈRE");
    await user.see("#entries details:first-of-type", "misere(");
    await page.locator("#editor .cm-line").hover({ position: { x: 30, y: 10 } });
    await user.see(".help-card", "remoteness(p)");
    await user.write("");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("remoten");
    await user.see(".cm-tooltip-autocomplete", "remoteness");
  });

  test("fills in params and input", async () => {
    assert.match(await user.run("param n\nprint(n * read_int())"), /fill in its field/);
    await page.getByLabel("n", { exact: true }).fill("10^3");
    await page.locator("#input-box summary").click();
    await page.getByRole("textbox", { name: "Input" }).fill("7");
    assert.equal(await user.run(), "7000\n");
    assert.equal(await user.run("print(1)"), "1\n");
  });

  test("runs the tutorial and the examples with one click", async () => {
    await page.getByRole("tab", { name: "Learn" }).click();
    await page.getByRole("button", { name: "Run this" }).first().click();
    const printed = await user.result();
    assert.equal(printed, Array.from((await user.code()).matchAll(/#> (.*)/g), (mark) => `${mark[1]}\n`).join(""));
    await page.getByRole("tab", { name: "Examples" }).click();
    await user.click(/^HDU 1846/);
    assert.equal(await user.result(), "first\nsecond\n");
    await user.click(/^Turn the knobs/);
    assert.match(await user.result(), /"period": 3/);
    await user.click(/^Draw the game/);
    assert.match((await user.saved("Save graph.svg"))[1], /Pins\(1\) \+ Pins\(1\)/);
  });

  test("counts, tabulates and plots as a problem setter would", async () => {
    const code = `game L(n) { take t in 1.. as t }; print(count_losing(Nim, 1..3, piles = 3), sg_counts(Bash(1), 1..10**18), after(L(5), 2).n)
      table((r, c) => binomial(r, c), 4..4, 0..4); plot(accumulate([3, 1, 4]))
      table(Bash(2), 0..3, of = "remoteness", file = "b.txt")`;
    assert.match(await user.run(code), /^6 \{0: 500000000000000000, 1: 500000000000000000\} 3\n/);
    assert.deepEqual(await page.locator("#log tbody td").allTextContents(), [..."14641"]);
    assert.match((await user.saved("Save plot.svg"))[1], /<svg/);
    assert.deepEqual(await user.saved("Save b.txt"), ["b.txt", "0 0\n1 1\n2 1\n3 2\n"]);
    await user.write("count_lo");
    await page.keyboard.press("Control+Space");
    await user.see(".cm-completionInfo", "count_losing(G, sizes");
  });

  test("sees a large table once it is scrolled to", async () => {
    await user.run("for k in 1..5 { table((a, b) => 1000 * k + a, 0..39, 0..39) }");
    await page.locator("#log figure").last().scrollIntoViewIfNeeded();
    await user.see("#log td", "5039");
  });

  test("gets a formula proved", async () => {
    await user.click(/^Find a formula/);
    assert.match(await user.result(), /abs\(a - b\) <= 1\nStatus: proved/);
    const refutation =
      "prove(Bash(500), losing = n => n % 501 == 0 and n != 501 * 10**9, seconds = 200).counterexample";
    assert.match(await user.ask(refutation), /^Bash\(500\)\(501000000000\)/);
  });

  test("plays the solver, with a hint and an undo", async () => {
    await user.click(/^Play the solver/);
    await user.click("Nim(5) → Nim(0)");
    await user.see(".story", "I play Nim(4) -> Nim(3)");
    await user.click("Undo");
    await user.see(".position", "Nim(3) + Nim(4) + Nim(5)");
    while (!(await page.locator(".position").innerText()).includes("Final")) {
      await user.click("Hint");
      await page.locator(".hinted").click();
      await user.see(".story", "You play");
      await user.result();
    }
    await user.see(".position", "You win!");
  });

  test("sees printed text as text", async () => {
    const markup = "<img src=x><b>&amp;";
    const shown = await user.run(`s = "${markup}"; game W(s) { end }\nprint(s); table(W, [s]); assert false, s`);
    assert.equal(shown.split(markup).length - 1, 3);
    assert.equal(await page.locator("#log img").count(), 0);
  });

  test("can stop an endless run, and goes on after runaways", async () => {
    await user.write('print("begun"); while true { }');
    await user.click("Run");
    await user.see(".block", "begun");
    await user.click("Stop");
    assert.match(await user.result(), /Stopped/);
    await user.write('print("begun"); while true { x = gcd(3**(2 * 10**7), 5**(10**7)) }');
    await user.click("Run");
    await user.see(".block", "begun");
    await user.click("Stop");
    assert.match(await user.result(), /Stopped/);
    assert.match(await user.run('while true { print("x" * 999) }'), /printed too much/);
    assert.match(await user.run("fn f(n) = 1 + f(n + 1)\nprint(f(0))"), /nested more than/);
    assert.match(await user.run("fn f(n) = sorted([n], key = x => f(x + 1))\nprint(f(0))"), /nested too deeply/);
    assert.match(await user.run("xs = [0] * 10**6; ys = []; while true { ys += [xs + [len(ys)]] }"), /out of memory/);
    assert.equal(await user.run("print(sg(Nim(5)))"), "5\n");
  });

  test("opens files as editors save them, and saves one", async () => {
    const open = (name, buffer) => page.locator("#chooser").setInputFiles({ name, mimeType: "text/plain", buffer });
    const text = 'x = "é"\r\nprint(x)\r\n';
    for (const encoding of ["utf8", "utf16le"]) {
      await open(`${encoding}.game`, Buffer.from(`\uFEFF${text}`, encoding));
      await page.waitForFunction((name) => document.getElementById("name").value === name, `${encoding}.game`);
      assert.equal(await user.run(), "é\n");
    }
    await open("old.game", Buffer.from(text, "latin1"));
    await user.see("#notice", "old.game is not text in UTF-8");
    assert.deepEqual(await user.saved("Save"), ["utf16le.game", text.replaceAll("\r", "")]);
  });

  test("asks the console nothing about a script that has been left", async () => {
    await user.run("left = 1");
    await page.getByRole("tab", { name: "Mine" }).click();
    await user.click("New script");
    assert.match(await user.ask("left"), /unknown name/);
    await page.getByRole("tab", { name: "Examples" }).click();
  });

  test("fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    await user.click("Examples and help");
    await user.click(/^Who wins/);
    await user.result();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });

  test("has asked no other host for anything", () => {
    assert.deepEqual(
      requests.filter((url) => !url.replace("blob:", "").startsWith(browser.address) && !url.startsWith("data:")),
      [],
    );
  });
});

test("Stop keeps the session of a run that heeds it", async () => {
  const visitor = await browser.newVisitor();
  // The page's timers stand still, so that it waits for the run however busy the machine is.
  await visitor.addInitScript(() => (window.setTimeout = () => 0));
  const user = await Playground.open(visitor, browser.address);
  await user.write('kept = 5; print("begun"); while true { }');
  await user.click("Run");
  await user.see(".block", "begun");
  await user.click("Stop");
  assert.match(await user.result(), /Stopped/);
  assert.equal(await user.ask("kept"), "5");
  await user.close();
});

describe("what is stored", () => {
  let user, page;
  const follow = async (fragment) => {
    await page.goto("about:blank");
    await page.goto(browser.address + fragment);
  };
  const shelf = () =>
    page.evaluate(() =>
      Object.values(localStorage)
        .map((text) => JSON.parse(text).code)
        .sort(),
    );
  before(async () => {
    user = await Playground.open(await browser.newVisitor(), browser.address);
    page = user.page;
  });
  after(() => user.close());

  test("a script survives a reload", async () => {
    await user.write("print(1)");
    await page.reload();
    assert.equal(await user.code(), "print(1)");
  });

  test("a link runs nothing and replaces nothing", async () => {
    await user.write('print("shared é")');
    await user.click("Share");
    const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
    await user.click("Close");
    await user.write("print(2)");
    await follow(new URL(link).hash);
    await user.see(".empty", "came in a link");
    assert.equal(await page.locator("#status").innerText(), "");
    assert.equal(await user.run(), "shared é\n");
    await user.write("print(3)");
    assert.deepEqual(await shelf(), ["print(2)", "print(3)"]);
  });

  test("a change in another tab is not overwritten", async () => {
    const other = await Playground.open(page.context(), browser.address);
    await other.write("print(4)");
    await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("print(4)")));
    await other.page.close();
    await user.write("print(5)");
    assert.deepEqual(await shelf(), ["print(2)", "print(4)", "print(5)"]);
  });

  test("a full storage is told, and nothing is lost", async () => {
    await page.evaluate(() => {
      window.setItem = Storage.prototype.setItem;
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await user.write("print(6)");
    await user.see("#notice", "will not keep");
    page.once("dialog", (question) => question.dismiss());
    await user.click(/^Play the solver/);
    assert.equal(await user.code(), "print(6)");
    await page.evaluate(() => void (Storage.prototype.setItem = window.setItem));
    await user.write("print(5)");
    await user.see("#kept", /^saved$/);
  });

  test("a bad link says why", async () => {
    const huge = `#v1=${deflateSync(Buffer.alloc(5e7, " ")).toString("base64url")}`;
    for (const [fragment, cause] of [
      [fixtures("link")[0].slice(0, -9), "damaged"],
      ["#v99=x", "newer release"],
      [huge, "1 MiB"],
    ]) {
      await page.evaluate((hash) => (location.hash = hash), fragment);
      await user.see("#notice", cause);
      assert.equal(await user.code(), "print(5)");
    }
  });

  test("the links and the saved scripts of every release open", async () => {
    for (const link of fixtures("link")) {
      await follow(link);
      await user.see(".empty", "came in a link");
      assert.equal(await user.run(), FIXTURE_OUTPUT);
    }
    for (const saved of fixtures("saved")) {
      await page.evaluate((text) => {
        localStorage.clear();
        sessionStorage.clear();
        localStorage.setItem("grundy/script/1", text);
        localStorage.setItem("grundy/script/2", '{"version": 99}');
      }, saved);
      await follow("");
      assert.equal(await user.run(), FIXTURE_OUTPUT);
      await page.getByRole("tab", { name: "Mine" }).click();
      await user.see("#scripts", "cannot open");
    }
  });
});
