// Measures the playground's first answer and its Stop, as the median of several tries. Exits 1 if one misses its target.
// usage: node web/bench.js [TRIES]      after scripts/test-web

import { openBrowser, Playground } from "./tests/browser.js";

const FIRST_ANSWER_MILLISECONDS = 2000;
const STOP_MILLISECONDS = 1000;
const RUNAWAYS = {
  "a loop": "while true { }",
  "a search": "game G(a, b, c) { move a - i, b + 1, c - j for i in 1..a for j in 0..c }\nprint(sg(G(999, 0, 999)))",
  "one long step": "while true { x = gcd(3**(2 * 10**7), 5**(10**7)) }",
  "slow printing": "for i in 1.. { if i % 1000 == 0 { print(i) } }",
  "large tables": "while true { table((a, b) => a ^ b, 0..99, 0..99); for i in 1..10**6 { } }",
};

/** Runs in the page, whose clock starts when it is asked for. */
function noteFirstAnswer() {
  new MutationObserver(() => {
    if (document.querySelector("#log .out")) window.answeredAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

async function timeFirstAnswer(visitor, address) {
  await visitor.addInitScript(noteFirstAnswer);
  const user = await Playground.open(visitor, address);
  await user.result();
  return [user, await user.page.evaluate(() => window.answeredAt)];
}

async function timeStop(user, code) {
  await user.write(`print("begun")\n${code}`);
  await user.click("Run");
  await user.see(".block", "begun");
  await user.page.waitForTimeout(500);
  const start = performance.now();
  await user.page.keyboard.press("Control+.");
  await user.page.waitForFunction(() => document.getElementById("status").dataset.state !== "running");
  const milliseconds = performance.now() - start;
  if (!(await user.result()).includes("Stopped")) throw new Error(`this ended by itself: ${code}`);
  return milliseconds;
}

function report(what, times, target) {
  const median = times.sort((first, second) => first - second)[times.length >> 1];
  console.log(`${what.padEnd(24)}${median.toFixed(0).padStart(6)} ms${median > target ? `, over ${target}` : ""}`);
  if (median > target) process.exitCode = 1;
}

const firstAnswers = [];
const stops = Object.fromEntries(Object.keys(RUNAWAYS).map((name) => [name, []]));
// Each try has a new browser, so that nothing is cached or compiled yet.
for (let tries = Number(process.argv[2] ?? 5); tries > 0; tries--) {
  const browser = await openBrowser();
  const [user, milliseconds] = await timeFirstAnswer(await browser.newVisitor(), browser.address);
  firstAnswers.push(milliseconds);
  for (const [name, code] of Object.entries(RUNAWAYS)) stops[name].push(await timeStop(user, code));
  await browser.close();
}
report("first answer", firstAnswers, FIRST_ANSWER_MILLISECONDS);
for (const [name, times] of Object.entries(stops)) report(`Stop in ${name}`, times, STOP_MILLISECONDS);
