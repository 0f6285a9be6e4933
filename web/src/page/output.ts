// The log on the right: a block for the script's run, and one for each question in the console.

import type { Diagnostic, Done, SessionEvent } from "../protocol";
import { button, download, element } from "./dom";
import { highlighted } from "./language";
import { MatchBoard } from "./match";
import { diagnosticElement, fileElement, pieceElement } from "./pieces";

const MOST_SHOWN_CHARACTERS = 40_000;
const MOST_BLOCKS = 200;

export interface OutputActions {
  reply(match: number, text: string): Promise<boolean>;
  /** What shows the place in the editor, if it lies there. */
  revealer(diagnostic: Diagnostic): (() => void) | undefined;
}

/** All that one request shows. */
export class Block {
  readonly root = element("div", { className: "block" });
  private readonly printed: string[] = [];
  private printedLength = 0;

  constructor(private readonly log: Output) {}

  show(event: SessionEvent): void {
    if (event.event === "output") this.print(event.stream, event.text);
    if (event.event === "value")
      this.add(element("pre", { className: "value" }, ...event.text.split("\n").map(valueLine)));
    if (event.event === "piece") this.add(pieceElement(event));
    if (event.event === "file") this.add(fileElement(event.path, event.bytes));
    if (event.event === "warning") this.add(diagnosticElement("warning", event, this.log.actions.revealer(event)));
    if (event.event === "turn") {
      const board = this.log.boardOf(event.match);
      board.show(event);
      if (!board.root.isConnected) this.add(board.root);
    }
  }

  finish({ error, code, health }: Done): void {
    if (error?.kind === "interrupted") this.note("Stopped.");
    else if (error) this.add(diagnosticElement("error", error, this.log.actions.revealer(error)));
    if (code) this.note(`The script has ended with status ${code}.`);
    if (health === "broken" && error?.kind !== "load")
      this.note("Its definitions are gone. Run the script to bring them back.");
  }

  note(...parts: (Node | string)[]): void {
    this.add(element("p", { className: "note" }, ...parts));
  }

  add(part: HTMLElement): void {
    this.root.append(part);
    this.log.follow(this);
  }

  private print(stream: string, text: string): void {
    const room = MOST_SHOWN_CHARACTERS - this.printedLength;
    this.printed.push(text);
    this.printedLength += text.length;
    if (room < 0) return;
    const last = this.root.lastElementChild;
    if (last?.className === stream) last.append(text.slice(0, room));
    else this.root.append(element("pre", { className: stream }, text.slice(0, room)));
    this.log.follow(this);
    if (text.length <= room) return;
    this.note(
      "The rest of the text is not shown. ",
      button("Save all of it", () => download("output.txt", this.printed.join("")), "quiet"),
    );
  }
}

/** The console adds what it knows of a position, after two spaces and a `#`. A report has two columns. */
function valueLine(text: string): HTMLElement {
  const [, value = text, remark] = /^(.*)( {2}# .*)$/s.exec(text) ?? [];
  const line = element("div", {}, value, remark && element("span", { className: "is-comment" }, remark));
  line.style.setProperty("--margin", `${/^\w* {2,}/.exec(value.slice(0, 20))?.[0].length ?? 0}ch`);
  return line;
}

export class Output {
  private readonly boards = new Map<number, MatchBoard>();

  constructor(
    private readonly root: HTMLElement,
    readonly actions: OutputActions,
  ) {}

  clear(...placeholder: (Node | string)[]): void {
    this.boards.clear();
    this.root.replaceChildren(...placeholder);
  }

  /** `entry` is the question that it answers, if it comes from the console. */
  addBlock(entry?: string): Block {
    const block = new Block(this);
    this.root.querySelector(".empty")?.remove();
    if (this.root.childElementCount >= MOST_BLOCKS) this.root.firstElementChild?.remove();
    this.root.append(block.root);
    if (entry !== undefined) block.add(element("pre", { className: "entry" }, highlighted(entry)));
    return block;
  }

  /** A script's output is read from its top, but an answer in the console must come into view. */
  follow(block: Block): void {
    if (block.root === this.root.firstElementChild && !block.root.lastElementChild?.matches(".error")) return;
    requestAnimationFrame(() => (this.root.scrollTop = this.root.scrollHeight));
  }

  boardOf(match: number): MatchBoard {
    const board = this.boards.get(match) ?? new MatchBoard((text) => this.actions.reply(match, text));
    this.boards.set(match, board);
    return board;
  }

  closeMatches(): void {
    for (const board of this.boards.values()) board.close();
    this.boards.clear();
  }
}
