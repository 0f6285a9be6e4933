import { type Done, failed, type Order, type Request, type SessionEvent } from "../protocol";

/** How long the interpreter has to stop by itself, which keeps its session, before its worker is ended. */
const STOP_MILLISECONDS = 500;

interface Job {
  request: Request;
  onEvent: (event: SessionEvent) => void;
  resolve: (done: Done) => void;
  stopUrl: string;
}

function settle(job: Job, done: Done): void {
  URL.revokeObjectURL(job.stopUrl);
  job.resolve(done);
}

export async function compileInterpreter(): Promise<WebAssembly.Module> {
  // Compiling while it streams would need a host that knows the type of a .wasm file.
  const response = await fetch("grundy.wasm");
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A session of the interpreter in a worker. Requests take turns, and each ends in a `Done`, whatever happens. */
export class Engine {
  /** Called when the session has been lost with its worker. */
  onSessionLost: () => void = () => undefined;
  private worker: Worker | undefined;
  private isWorn = false;
  private jobs: Job[] = [];

  constructor(private readonly module: Promise<WebAssembly.Module>) {}

  request(request: Request, onEvent: Job["onEvent"] = () => undefined): Promise<Done> {
    return new Promise((resolve) => {
      const job = { request, onEvent, resolve, stopUrl: URL.createObjectURL(new Blob()) };
      if (this.jobs.push(job) === 1) void this.begin(job);
    });
  }

  /** Ends every request so far. */
  stop(): void {
    const [running] = this.jobs;
    if (!running) return;
    const interrupted = failed("interrupted", "interrupted");
    for (const waiting of this.jobs.splice(1)) settle(waiting, interrupted);
    URL.revokeObjectURL(running.stopUrl);
    setTimeout(() => {
      if (this.jobs[0] === running) this.finish({ ...interrupted, health: "broken" });
    }, STOP_MILLISECONDS);
  }

  private async begin(job: Job): Promise<void> {
    if (this.isWorn && job.request.do === "script") this.endWorker();
    try {
      const worker = (this.worker ??= this.startWorker());
      const order: Order = { module: await this.module, request: job.request, stopUrl: job.stopUrl };
      if (this.jobs[0] === job) worker.postMessage(order);
    } catch (error) {
      if (this.jobs[0] === job) this.finishUnloaded(String(error));
    }
  }

  private startWorker(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<SessionEvent>) => {
      if (worker !== this.worker) return;
      if (data.event === "done") this.finish(data);
      else this.jobs[0]?.onEvent(data);
    };
    worker.onerror = () => {
      if (worker === this.worker) this.finishUnloaded("its worker did not start");
    };
    return worker;
  }

  private finishUnloaded(cause: string): void {
    const help = "it needs a recent browser, and a web server rather than a file. Reload the page to try again";
    this.finish({ ...failed("load", `the interpreter could not be loaded: ${cause}`, help), health: "broken" });
  }

  private finish(done: Done): void {
    this.isWorn ||= done.health === "worn";
    if (done.health === "broken") {
      this.endWorker();
      this.onSessionLost();
    }
    const job = this.jobs.shift();
    if (job) settle(job, done);
    if (this.jobs[0]) void this.begin(this.jobs[0]);
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.isWorn = false;
  }
}
