// The page's worker: one session of the interpreter. A static host sends no headers that would allow shared memory, so
// nothing can reach this thread while it works. It has to look for a stop by itself, and to download Z3 without waiting
// for an event.

import { type Done, failed, type Order, type SessionEvent } from "./protocol";
import { causeOfCrash, type Interpreter, startInterpreter } from "./wasm/interpreter";
import { Z3, type Z3Factory } from "./wasm/z3";

declare const initZ3: Z3Factory;

const MOST_OUTPUT = 8_000_000; // In characters, for one request.
const WEIGHT_OF_A_PIECE = 25_000; // A table, a picture or a message burdens the page as much as this much text.
const WORN_HEAP_BYTES = 256 << 20; // WebAssembly never gives memory back.
const MILLISECONDS_BETWEEN_LOOKS = 100;

const lastingUrl = URL.createObjectURL(new Blob());
let interpreter: Interpreter | undefined;
let z3: Z3 | undefined;
let lacksZ3 = false;
let job = { line: "", stopUrl: "", nextLook: 0, output: 0 };

function post(event: SessionEvent): void {
  postMessage(event);
}

function download(url: string): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`status ${request.status}`);
  return request.response as ArrayBuffer;
}

function exists(url: string): boolean {
  try {
    download(url);
    return true;
  } catch {
    return false;
  }
}

function takeInterrupt(): string {
  if (job.output > MOST_OUTPUT) return "yes";
  if (performance.now() < job.nextLook) return "";
  // A browser that can read no such URL at all must not stop every run.
  const isRevoked = !exists(job.stopUrl) && exists(lastingUrl);
  job.nextLook = performance.now() + MILLISECONDS_BETWEEN_LOOKS;
  return isRevoked ? "yes" : "";
}

/** Passing these takes 128 KiB of the engine's stack, and throws if it has less left. */
const stackProbe = new Array<number>(16384).fill(0);

function hasStack(): string {
  try {
    Reflect.apply(Math.max, undefined, stackProbe);
    return "yes";
  } catch {
    return "";
  }
}

/** The interpreter's advice is meant for a command line. */
function forThePage(help: string): string {
  return help
    .replace(/^`--max-memory` sets the limit.*/, "the native program can use far more")
    .replace(/raise the limit, as in `--max-memory.*/, "try the native program")
    .replace(/^give it one on the command line.*/, "fill in its field, under the script");
}

function finish(done: Done): void {
  if (done.error) done.error.help = forThePage(done.error.help);
  const isWorn = lacksZ3 || z3?.hasFailed || (interpreter?.HEAPU8.length ?? 0) > WORN_HEAP_BYTES;
  const tooMuch = failed("size", "this run has printed too much for a page", "the `grundy` command has no such limit");
  post({ ...(job.output > MOST_OUTPUT ? tooMuch : done), health: isWorn ? "worn" : undefined });
}

function send(line: string): void {
  const event = JSON.parse(line) as SessionEvent;
  if (event.event === "done") {
    finish(event);
    return;
  }
  if (event.event === "file" && interpreter) {
    event.bytes = interpreter.FS.readFile(event.path);
    job.output += event.bytes.length;
  }
  if (event.event !== "progress") job.output += line.length;
  if (!["output", "progress", "ready"].includes(event.event)) job.output += WEIGHT_OF_A_PIECE;
  if (job.output <= MOST_OUTPUT) post(event);
}

function loadZ3(mustStop: () => boolean): Z3 | undefined {
  post({ event: "progress", text: "Loading the prover, Z3…" });
  try {
    importScripts("z3/z3-built.js");
    z3 = new Z3(initZ3, download("z3/z3-built.wasm"), mustStop);
  } catch (error) {
    lacksZ3 = true;
    post({
      event: "output",
      stream: "err",
      text: `Z3 could not be loaded, so nothing is proved (${String(error)}).\n`,
    });
  }
  post({ event: "progress", text: "" });
  return z3;
}

async function perform({ module, request, stopUrl }: Order): Promise<void> {
  job = { line: JSON.stringify(request), stopUrl, nextLook: performance.now() + MILLISECONDS_BETWEEN_LOOKS, output: 0 };
  if (!interpreter) {
    interpreter = await startInterpreter({
      module,
      loadZ3,
      questions: {
        send,
        takeInterrupt,
        hasStack,
        hasAmpleStack: () => "",
        processorSeconds: () => String(performance.now() / 1000),
        request: () => job.line,
      },
    });
    interpreter._open_session();
  }
  interpreter._handle_request();
}

onmessage = (message: MessageEvent<Order>) => {
  perform(message.data).catch((thrown: unknown) => post({ ...failed("size", causeOfCrash(thrown)), health: "broken" }));
};
