// Wires the parts of the page together.

import { exampleGroups } from "grundy:content";
import { Assistant } from "./assistance";
import { download, element, find } from "./dom";
import { openPrompt } from "./editor";
import { compileInterpreter, Engine } from "./engine";
import { decodeLink, encodeLink, isLink, readScriptFile, type Script } from "./formats";
import { Guide, scriptOf } from "./guide";
import { Runner } from "./runner";
import { ScriptForm } from "./script-form";
import { Shelf, type ShelfItem } from "./shelf";
import { setUpTheme } from "./theme";

const UNSAVED = "This browser will not keep your script, so save it as a file.";

const module = compileInterpreter();
// Checking has a worker of its own, so that it goes on while a script runs.
const checker = new Engine(module);
const shelf = new Shelf();
const assistant = new Assistant(() => form.editor.code);
const form: ScriptForm = new ScriptForm(checker, assistant.extension(), keepChange);
const runner = new Runner(new Engine(module), form);
const guide = new Guide(shelf, {
  open: (script, item) => {
    if (openScript(script, item)) form.editor.focus();
  },
  run: (script) => {
    if (openScript(script)) run();
  },
  ask: (code, input) => {
    showGuide(false);
    void runner.ask(code, input);
    revealOutput();
  },
  remove: (item) => {
    shelf.remove(item);
    showWhatIsKept();
  },
});
let isUnsaved = false;

function announce(text: string): void {
  find("notice-text", HTMLElement).textContent = text;
  find("notice", HTMLElement).hidden = text === "";
}

function complain(error: unknown): void {
  announce(error instanceof Error ? error.message : String(error));
}

function dropLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function showWhatIsKept(): void {
  find("kept", HTMLElement).textContent = isUnsaved ? "not saved" : shelf.currentKey ? "saved" : "";
  guide.showShelf();
}

function keepChange(): void {
  const wasUnsaved = isUnsaved;
  isUnsaved = !shelf.save(form.script);
  if (isUnsaved !== wasUnsaved) announce(isUnsaved ? UNSAVED : "");
  showWhatIsKept();
}

/** On a narrow screen the guide is a drawer. */
function showGuide(isShown: boolean): void {
  document.body.classList.toggle("with-drawer", isShown);
  find("menu", HTMLElement).ariaExpanded = String(isShown);
}

function show(script: Script, origin = ""): void {
  form.open(script);
  runner.forget(`${origin}Press `, element("b", {}, "Run"), " to see what it prints.");
  showWhatIsKept();
  showGuide(false);
}

/** False if the user would rather keep a script that could not be saved. */
function openScript(script: Script, item?: ShelfItem, origin = ""): boolean {
  if (isUnsaved && !confirm("Your script could not be saved in this browser. Leave it all the same?")) return false;
  isUnsaved = false;
  announce("");
  shelf.open(script, item);
  show(script, origin);
  return true;
}

/** On a phone it lies below the script. */
function revealOutput(): void {
  find("output", HTMLElement).scrollIntoView({ block: "nearest" });
}

function run(): void {
  void runner.runScript();
  revealOutput();
}

/** The tab remembers what it shows, so the address can do without the link, which an edit would make untrue. */
async function openLink(): Promise<boolean> {
  if (!isLink(location.hash)) return false;
  try {
    const isOpened = openScript(await decodeLink(location.hash), undefined, "This script came in a link. ");
    dropLink();
    return isOpened;
  } catch (error) {
    complain(error);
    return false;
  }
}

async function share(): Promise<void> {
  const field = find("link", HTMLInputElement);
  field.value = new URL(await encodeLink(form.script), location.href).href;
  find("copy", HTMLElement).textContent = "Copy";
  find("share-dialog", HTMLDialogElement).showModal();
  field.select();
  field.scrollLeft = 0;
}

async function copyLink(): Promise<void> {
  const field = find("link", HTMLInputElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    find("copy", HTMLElement).textContent = "Copied";
  } catch {
    find("copy", HTMLElement).textContent = "Press Ctrl+C";
  }
}

async function openFile(chooser: HTMLInputElement): Promise<void> {
  const file = chooser.files?.[0];
  chooser.value = "";
  if (file) openScript({ name: file.name, code: await readScriptFile(file), input: "", params: {} });
}

function saveFile(): void {
  const { name, code } = form.script;
  download(`${name.replace(/\.game$/, "") || "script"}.game`, code);
}

function listen(): void {
  const chooser = find("chooser", HTMLInputElement);
  const clicks: Record<string, () => void> = {
    run,
    save: saveFile,
    open: () => chooser.click(),
    share: () => void share().catch(complain),
    copy: () => void copyLink(),
    dismiss: () => announce(""),
    menu: () => showGuide(!document.body.classList.contains("with-drawer")),
    scrim: () => showGuide(false),
  };
  for (const [id, action] of Object.entries(clicks)) find(id, HTMLElement).onclick = action;
  chooser.onchange = () => void openFile(chooser).catch(complain);
  addEventListener("hashchange", () => void openLink());
  addEventListener("storage", showWhatIsKept);
  addEventListener("beforeunload", (event) => {
    if (isUnsaved) event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") showGuide(false);
    if (!event.ctrlKey && !event.metaKey) return;
    const shortcuts: Record<string, string> = { Enter: "run", ".": "stop", s: "save" };
    const id = shortcuts[event.key];
    if (id === undefined) return;
    event.preventDefault();
    find(id, HTMLElement).click();
  });
  openPrompt(find("prompt", HTMLElement), assistant.extension(), (code) => void runner.ask(code));
}

async function start(): Promise<void> {
  setUpTheme(find("theme", HTMLElement));
  listen();
  const welcome = exampleGroups[0]?.examples[0];
  const resumed = shelf.resume();
  const script = resumed ?? (welcome && scriptOf(welcome));
  if (script) show(script);
  // Only the page's own first example runs unasked.
  if (!(await openLink()) && !resumed) await runner.runScript();
  const { sections = [] } = await checker.request({ do: "manual" });
  assistant.learn(sections);
  guide.learn(sections);
}

void start();
