// The relay to Z3, alone. Its polls rest on how the package z3-solver was compiled, which a new version may change.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { transformSync } from "esbuild";

const load = createRequire(import.meta.url);
const { code } = transformSync(readFileSync(load.resolve("../src/wasm/z3.ts"), "utf8"), { loader: "ts" });
const { Z3 } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const FACTORING = `(declare-const x (_ BitVec 32)) (declare-const y (_ BitVec 32))
  (assert (and (= (bvmul x y) (_ bv10403 32)) (bvult x (_ bv256 32)) (bvult y (_ bv256 32))))`;
const [UNKNOWN, SATISFIABLE] = ["0", "1"];

test("a query gives up when a poll says so, and the next is answered", () => {
  let mustStop = true;
  const bytes = readFileSync(load.resolve("z3-solver/build/z3-built.wasm"));
  const z3 = new Z3(load("z3-solver/build/z3-built.js"), bytes, () => mustStop);
  const call = (name, ...words) => z3.call(name, "number", words).split(" ")[0];
  const solve = () => {
    const context = call("mk_context", "0");
    call("set_error_handler", context, "0");
    const solver = call("mk_simple_solver", context);
    call("solver_inc_ref", context, solver);
    call("solver_from_string", context, solver, `text:${FACTORING}`);
    return call("solver_check", context, solver);
  };
  assert.equal(solve(), UNKNOWN);
  mustStop = false;
  assert.equal(solve(), SATISFIABLE);
});
