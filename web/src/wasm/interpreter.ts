// Starts the interpreter, and gives it what the page and Node.js have in common. wasm/ask.h is the other end.

import instantiate from "grundy:interpreter";
import type { Z3 } from "./z3";

export interface Interpreter {
  HEAPU8: Uint8Array;
  ENV: Record<string, string | undefined>;
  FS: { readFile(path: string): Uint8Array<ArrayBuffer> };
  _open_session(): void;
  _handle_request(): void;
  _run_command(): number;
  _must_stop_z3(): number;
}

/** What the interpreter may ask. "Yes" is any text but the empty one. */
export type Questions = Record<string, ((...words: string[]) => string | Uint8Array) | ((...words: string[]) => void)>;

export interface Surroundings {
  module: WebAssembly.Module;
  questions: Questions;
  /** It must finish before it returns, since the interpreter cannot wait for a promise. */
  loadZ3(mustStop: () => boolean): Z3 | undefined;
  environment?: Record<string, string | undefined>;
}

export async function startInterpreter(surroundings: Surroundings): Promise<Interpreter> {
  let z3: Z3 | undefined;
  const host = {
    ...surroundings.questions,
    pausedMilliseconds: 0,
    loadZ3() {
      const start = performance.now();
      z3 = surroundings.loadZ3(() => interpreter._must_stop_z3() !== 0);
      host.pausedMilliseconds += performance.now() - start;
      return z3 ? "yes" : "";
    },
    callZ3: (name: string, result: string, ...words: string[]) => z3?.call(name, result, words),
  };
  const interpreter: Interpreter = await instantiate({
    host,
    printErr: () => undefined,
    preRun: [({ ENV }: Interpreter) => Object.assign(ENV, surroundings.environment)],
    instantiateWasm: (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => unknown) =>
      receive(new WebAssembly.Instance(surroundings.module, imports)),
  });
  return interpreter;
}

/** Why the interpreter has thrown, in the words of a message. It cannot be used again. */
export function causeOfCrash(thrown: unknown): string {
  const text = thrown instanceof Error ? thrown.message : String(thrown);
  return /call stack|recursion/i.test(text)
    ? "calls or values are nested too deeply for the stack of WebAssembly"
    : `the interpreter has stopped, perhaps for lack of memory (${text})`;
}
