// Tables, pictures, files and messages, as elements.

import type { Diagnostic, Piece } from "../protocol";
import { button, download, element, withCode } from "./dom";

const LARGE_TABLE_CHARACTERS = 10_000;
const MOST_DRAWN_LINES = 600;
const LAYOUT_MILLISECONDS = 60_000;

function figure(content: Node, ...actions: HTMLElement[]): HTMLElement {
  return element(
    "figure",
    {},
    element("div", { className: "sheet", tabIndex: 0 }, content),
    element("figcaption", {}, ...actions),
  );
}

function saveButton(label: string, name: string, contents: BlobPart): HTMLElement {
  return button(label, () => download(name, contents), "quiet");
}

/** As an image, an SVG file can run nothing. */
function picture(svg: BlobPart, description: string, name: string): HTMLElement {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const image = element("img", { src, alt: description, onload: () => URL.revokeObjectURL(src) });
  return figure(image, saveButton(`Save ${name}`, name, svg));
}

/** A row of large tables would freeze the page, so each is filled in only when it comes into view. */
function filledWhenSeen(innerHTML: string): HTMLElement {
  const holder = element("div", { className: "unseen" });
  new IntersectionObserver((sightings, observer) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    observer.disconnect();
    holder.replaceWith(element("div", { innerHTML }));
  }).observe(holder);
  return holder;
}

/** The interpreter has escaped all the text in it. */
function table(html: string): HTMLElement {
  const page = `<!doctype html>\n<meta charset="utf-8">\n${html}\n`;
  const content = html.length > LARGE_TABLE_CHARACTERS ? filledWhenSeen(html) : element("div", { innerHTML: html });
  return figure(content, saveButton("Save table.html", "table.html", page));
}

let lastLayout: Promise<unknown> = Promise.resolve();

/** One graph at a time, and only while `place` is still in the page. */
function layOut(dot: string, place: HTMLElement): Promise<string | undefined> {
  const layout = lastLayout.then(async () => {
    if (!place.isConnected || dot.split("\n").length > MOST_DRAWN_LINES) return undefined;
    const worker = new Worker("graph-worker.js");
    const svg = await new Promise<string | undefined>((resolve) => {
      worker.onmessage = (message: MessageEvent<string | undefined>) => resolve(message.data);
      worker.onerror = () => resolve(undefined);
      setTimeout(resolve, LAYOUT_MILLISECONDS);
      worker.postMessage(dot);
    });
    worker.terminate();
    return svg;
  });
  lastLayout = layout;
  return layout;
}

function graph(dot: string): HTMLElement {
  const note = element("p", { className: "note" }, "Drawing the graph…");
  const holder = figure(note, saveButton("Save graph.dot", "graph.dot", dot));
  void layOut(dot, holder).then((svg) => {
    if (svg === undefined) note.textContent = "This graph is too large to draw here. Save it, and give it to Graphviz.";
    else holder.replaceWith(picture(svg, "A game graph", "graph.svg"));
  });
  return holder;
}

export function pieceElement({ type, content, text }: Piece): HTMLElement {
  if (type === "text/html") return table(content);
  if (type === "image/svg+xml") return picture(content, text.split("\n", 1).join(), "plot.svg");
  return type === "text/vnd.graphviz" ? graph(content) : element("pre", {}, text);
}

export function fileElement(path: string, bytes: Uint8Array<ArrayBuffer>): HTMLElement {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (/\.svg$/i.test(name)) return picture(bytes, name, name);
  return element(
    "p",
    { className: "note" },
    "The script has written a file. ",
    saveButton(`Save ${name}`, name, bytes),
  );
}

/** `onReveal` is given if the place lies in the editor. */
export function diagnosticElement(severity: string, diagnostic: Diagnostic, onReveal?: () => void): HTMLElement {
  const LONGEST = 5000;
  const line = (text: string, className: string) => element("p", { className }, ...withCode(text.slice(0, LONGEST)));
  const markedLines = diagnostic.text.split("\n").filter((text) => /^[ \d]{5,} \|/.test(text));
  const heading = line(diagnostic.message, "message");
  heading.prepend(element("b", {}, severity === "error" ? "Error" : "Warning"), " ");
  return element(
    "div",
    { className: `diagnostic ${severity}` },
    heading,
    markedLines.length > 0 && element("pre", {}, markedLines.slice(-2).join("\n")),
    ...diagnostic.notes.map((note) => line(note, "note")),
    diagnostic.help !== "" && line(diagnostic.help, "help"),
    onReveal && button(`Go to line ${diagnostic.place?.begin.line ?? 1}`, onReveal, "quiet"),
  );
}
