// The panel on the left: examples, lessons, the library's reference, and the user's own scripts.

import { type Example, exampleGroups, lessons } from "grundy:content";
import type { ManualEntry, ManualSection } from "../protocol";
import { button, download, element, find, withCode } from "./dom";
import type { Script } from "./formats";
import { highlighted } from "./language";
import type { Shelf, ShelfItem } from "./shelf";

export interface GuideActions {
  run(script: Script): void;
  open(script: Script, item?: ShelfItem): void;
  ask(code: string, input: string): void;
  remove(item: ShelfItem): void;
}

export function scriptOf({ name, code, input }: Example): Script {
  return { name, code, input, params: {} };
}

function card(title: string, summary: string, onClick: () => void): HTMLButtonElement {
  const made = button("", onClick, "card");
  made.append(element("b", {}, title), element("span", {}, ...withCode(summary)));
  return made;
}

/** In lower case and without accents, so that "misere" finds "Misère". */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export class Guide {
  private manual: ManualSection[] = [];
  private readonly search = find("search", HTMLInputElement);
  private readonly tabs = [...document.querySelectorAll<HTMLElement>("#guide [role=tab]")];

  constructor(
    private readonly shelf: Shelf,
    private readonly actions: GuideActions,
  ) {
    this.tabs.forEach((tab, index) => {
      tab.onclick = () => this.select(tab);
      tab.onkeydown = ({ key }) => {
        const step = ["ArrowLeft", "", "ArrowRight"].indexOf(key) - 1;
        if (Math.abs(step) === 1) this.select(this.tabs.at((index + step) % this.tabs.length) ?? tab);
      };
    });
    this.search.oninput = () => this.showReference();
    this.showExamples();
  }

  learn(manual: ManualSection[]): void {
    this.manual = manual;
    if (!find("reference", HTMLElement).hidden) this.showReference();
  }

  showShelf(): void {
    const panel = find("scripts", HTMLElement);
    if (panel.hidden) return;
    const blank = { name: "untitled.game", code: "", input: "", params: {} };
    panel.replaceChildren(
      button("New script", () => this.actions.open(blank)),
      element("p", { className: "note" }, "Whatever you change is kept here, in this browser alone."),
      ...this.shelf.items().map((item) => this.shelfRow(item)),
    );
  }

  private select(chosen: HTMLElement): void {
    for (const tab of this.tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      find(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
    chosen.focus();
    const panel = chosen.getAttribute("aria-controls");
    find("guide", HTMLElement).dataset.showing = panel ?? "";
    if (panel === "learn" && !find("learn", HTMLElement).hasChildNodes()) this.showLesson(lessons[0]?.file);
    if (panel === "reference") this.showReference();
    this.showShelf();
  }

  private showExamples(): void {
    for (const { title, examples } of exampleGroups) {
      find("examples", HTMLElement).append(
        element("h2", {}, title),
        ...examples.map((example) => card(example.title, example.summary, () => this.actions.run(scriptOf(example)))),
      );
    }
  }

  private showLesson(file: string | undefined, anchor = ""): void {
    const lesson = lessons.find((one) => one.file === file);
    if (!lesson) return;
    const article = element("article", { innerHTML: lesson.html });
    for (const code of article.querySelectorAll("code.language-game")) {
      const text = code.textContent;
      const input = Array.from(text.matchAll(/#< ?(.*)/g), (line) => `${line[1] ?? ""}\n`).join("");
      const script = { name: lesson.file.replace(".md", ".game"), code: text, input, params: {} };
      code.parentElement?.after(button("Run this", () => this.actions.run(script), "try"));
      code.replaceWith(highlighted(text.trimEnd()));
    }
    for (const link of article.querySelectorAll("a")) {
      const [page = "", heading] = (link.getAttribute("href") ?? "").split("#");
      link.onclick = (event) => {
        event.preventDefault();
        this.showLesson(page || file, heading);
      };
    }
    const choices = lessons.map((one) =>
      button(one.title, () => this.showLesson(one.file), one === lesson ? "chip chosen" : "chip"),
    );
    const panel = find("learn", HTMLElement);
    panel.replaceChildren(element("nav", {}, ...choices), article);
    panel.scrollTop = 0;
    article.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView();
  }

  private showReference(): void {
    const query = folded(this.search.value).trim();
    const words = query.split(/\s+/);
    const isNamed = (entry: ManualEntry) => query !== "" && folded(entry.names).split(" ").includes(query);
    const fits = (entry: ManualEntry) =>
      words.every((word) => folded(`${entry.names} ${entry.summary}`).includes(word));
    const sections = [
      { title: "Of this name", entries: this.manual.flatMap(({ entries }) => entries.filter(isNamed)) },
      ...this.manual.map(({ title, entries }) => ({
        title,
        entries: entries.filter((one) => fits(one) && !isNamed(one)),
      })),
    ];
    const parts = sections.flatMap(({ title, entries }) =>
      entries.length === 0 ? [] : [element("h2", {}, title), ...entries.map((entry) => this.referenceRow(entry))],
    );
    const nothing = element(
      "p",
      { className: "note" },
      this.manual.length === 0 ? "Loading…" : "Nothing has these words.",
    );
    find("entries", HTMLElement).replaceChildren(...(parts.length === 0 ? [nothing] : parts));
  }

  private referenceRow(entry: ManualEntry): HTMLElement {
    const summary = element(
      "summary",
      {},
      element("code", {}, entry.signature),
      element("span", {}, ...withCode(entry.summary)),
    );
    const row = element("details", {}, summary);
    row.ontoggle = () => {
      row.ontoggle = null;
      if (entry.rules) row.append(element("pre", {}, highlighted(entry.rules)));
      if (!entry.example) return;
      row.append(
        element(
          "pre",
          {},
          highlighted(entry.example),
          element("span", { className: "is-comment" }, `\n${entry.output}`),
        ),
        button("Try it in the console", () => this.actions.ask(entry.example, entry.input), "try"),
      );
    };
    return row;
  }

  private shelfRow(item: ShelfItem): HTMLElement {
    const { script } = item;
    const name = script ? script.name.trim() || "untitled" : "A script that this release cannot open";
    const opener = script
      ? card(name, new Date(script.changed).toLocaleString(), () => this.actions.open(script, item))
      : card(name, "Click to save its data as a file.", () => download("script.json", item.text));
    opener.ariaCurrent = String(item.key === this.shelf.currentKey);
    const remove = button(
      "Delete",
      () => {
        if (confirm(`Delete “${name}” from this browser?`)) this.actions.remove(item);
      },
      "quiet",
    );
    return element("div", { className: "row" }, opener, remove);
  }
}
