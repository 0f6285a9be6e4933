// The interpreter's thread. wasm/command.cpp is the other end of its questions.

import { readFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { causeOfCrash, startInterpreter } from "../wasm/interpreter";
import { Z3, type Z3Factory } from "../wasm/z3";
import { type Call, INTERRUPT, type Reply, REPLY_COUNT, type Setup } from "./channel";

const LIMIT_REACHED = 3;

const { words, widths, flags, replies } = workerData as Setup;
let input: Uint8Array | undefined;
let isInputOrdered = false;

function call(message: Call): void {
  parentPort?.postMessage(message);
}

function nextReply(milliseconds: number): Reply | undefined {
  const count = Atomics.load(flags, REPLY_COUNT);
  const waiting = receiveMessageOnPort(replies);
  if (!waiting) Atomics.wait(flags, REPLY_COUNT, count, milliseconds);
  return (waiting ?? receiveMessageOnPort(replies))?.message as Reply | undefined;
}

function awaitInput(milliseconds: string): string {
  if (!input && !isInputOrdered) call({ want: "bytes" });
  input ??= nextReply(Number(milliseconds) < 0 ? Infinity : Number(milliseconds)) as Uint8Array | undefined;
  isInputOrdered = !input;
  return input ? "yes" : "";
}

function takeInput(most: string): Uint8Array {
  const taken = input?.subarray(0, Number(most)) ?? new Uint8Array();
  input = input && input.length > taken.length ? input.subarray(taken.length) : undefined;
  return taken;
}

/** Bytes that an interrupted entry has ordered are dropped. */
function editLine(message: Call): string {
  call(message);
  isInputOrdered = false;
  for (;;) {
    const reply = nextReply(Infinity);
    if (typeof reply === "string") return reply;
  }
}

function loadZ3(mustStop: () => boolean): Z3 | undefined {
  const load = createRequire(__filename);
  try {
    const bytes = readFileSync(load.resolve("z3-solver/build/z3-built.wasm"));
    return new Z3(load("z3-solver/build/z3-built.js") as Z3Factory, bytes, mustStop);
  } catch (error) {
    writeSync(2, `warning: the package z3-solver could not be loaded, so nothing is proved: ${String(error)}\n`);
    return undefined;
  }
}

function processorSeconds(): string {
  const { user, system } = process.cpuUsage();
  return String((user + system) / 1e6);
}

async function run(): Promise<number> {
  const { NO_COLOR, TERM, HOME } = process.env;
  const interpreter = await startInterpreter({
    module: new WebAssembly.Module(readFileSync(join(__dirname, "grundy.wasm"))),
    loadZ3,
    environment: { NO_COLOR, TERM, HOME },
    questions: {
      arguments: () => words.map((word) => `${word}\0`).join(""),
      terminalWidth: (descriptor: string) => widths[Number(descriptor)] ?? "",
      takeInterrupt: () => (Atomics.exchange(flags, INTERRUPT, 0) === 0 ? "" : "yes"),
      limitTime: (seconds: string) => call({ want: "limit", seconds: Number(seconds) }),
      hasAmpleStack: () => "yes",
      processorSeconds,
      awaitInput,
      takeInput,
      readLine: (prompt: string) => editLine({ want: "line", prompt }),
      complete: (stem: string, ...choices: string[]) => editLine({ want: "completion", stem, choices }),
    },
  });
  return interpreter._run_command();
}

void run()
  .catch((thrown: unknown) => {
    // Emscripten throws to leave the program when C++ ends the process.
    const { name, status } = thrown as { name?: string; status?: number };
    if (name === "ExitStatus") return status ?? 0;
    writeSync(2, `error: ${causeOfCrash(thrown)}\n`);
    return LIMIT_REACHED;
  })
  .then((status) => call({ want: "exit", status }));
