// Runs the script, the console's questions and the moves of a match in one session, and says what is going on.

import type { Diagnostic, Done, Request, SessionEvent } from "../protocol";
import { element, find } from "./dom";
import type { Engine } from "./engine";
import { Output } from "./output";
import { FILE_NAME, type ScriptForm } from "./script-form";

function durationText(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

export class Runner {
  private readonly status = find("status", HTMLElement);
  private readonly stopButton = find("stop", HTMLButtonElement);
  private readonly output = new Output(find("log", HTMLElement), {
    reply: (match, text) => this.reply(match, text),
    revealer: (diagnostic) => this.revealer(diagnostic),
  });
  /** Counts the times that the log was cleared, so that the last events of an earlier run are dropped. */
  private generation = 0;
  private unfinished = 0;
  /** Whether the session still holds a script that the editor no longer shows. */
  private isStale = false;

  constructor(
    private readonly engine: Engine,
    private readonly form: ScriptForm,
  ) {
    engine.onSessionLost = () => this.output.closeMatches();
    this.stopButton.onclick = () => engine.stop();
  }

  /** For another script, of which the console must know nothing until it runs. */
  forget(...hint: (Node | string)[]): void {
    this.abandon();
    this.isStale = true;
    this.output.clear(element("p", { className: "empty" }, ...hint));
  }

  async runScript(): Promise<void> {
    const generation = this.abandon();
    const { script } = this.form;
    const { code, input } = script;
    this.output.clear();
    const block = this.output.addBlock();
    const params = await this.form.paramsToPass(script);
    if (generation !== this.generation) return;
    this.isStale = false;
    const done = await this.perform({ do: "script", code, name: FILE_NAME, input, params }, (event) =>
      block.show(event),
    );
    if (!done) return;
    block.finish(done);
    if (!block.root.hasChildNodes()) block.note("The script printed nothing. Add a print(…), or ask below.");
    this.form.markRunError(code, done.error?.kind === "interrupted" ? undefined : done.error);
  }

  async ask(code: string, input = ""): Promise<void> {
    if (this.isStale) void this.engine.request({ do: "run", code: ":reset" });
    this.isStale = false;
    const block = this.output.addBlock(code);
    const done = await this.perform({ do: "run", code, input }, (event) => block.show(event));
    if (done) block.finish(done);
  }

  private async reply(match: number, text: string): Promise<boolean> {
    const done = await this.perform({ do: "reply", match, text }, (event) => {
      if (event.event === "turn") this.output.boardOf(match).show(event);
    });
    if (done?.error) this.output.addBlock().finish(done);
    return done?.status === "ok";
  }

  private revealer(diagnostic: Diagnostic): (() => void) | undefined {
    return diagnostic.place?.file === FILE_NAME ? () => this.form.editor.reveal(diagnostic) : undefined;
  }

  private abandon(): number {
    this.engine.stop();
    this.unfinished = 0;
    this.showStatus("", "");
    return ++this.generation;
  }

  /** Nothing if the log has been cleared meanwhile. */
  private async perform(request: Request, show: (event: SessionEvent) => void): Promise<Done | undefined> {
    const { generation } = this;
    const start = performance.now();
    this.unfinished++;
    this.showStatus("running", "Running…");
    const done = await this.engine.request(request, (event) => {
      if (generation !== this.generation) return;
      if (event.event === "progress") this.showStatus("running", event.text || "Running…");
      else show(event);
    });
    if (generation !== this.generation) return undefined;
    const state = !done.error ? "Done" : done.error.kind === "interrupted" ? "Stopped" : "Failed";
    if (--this.unfinished === 0)
      this.showStatus(state.toLowerCase(), `${state} · ${durationText(performance.now() - start)}`);
    return done;
  }

  private showStatus(state: string, text: string): void {
    this.status.dataset.state = state;
    this.status.textContent = text;
    this.stopButton.disabled = state !== "running";
  }
}
