import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewlineAndIndent } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Diagnostic, Point } from "../protocol";
import { element, withCode } from "./dom";
import { highlighter, language } from "./language";

export interface Mark {
  severity: "error" | "warning";
  diagnostic: Diagnostic;
}

function basics(label: string): Extension {
  return [
    language,
    syntaxHighlighting(highlighter),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    history(),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
    // The page runs the script at Mod-Enter.
    keymap.of([{ key: "Mod-Enter", run: () => true }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
  ];
}

function explanation({ message, help }: Diagnostic): HTMLElement {
  return element(
    "div",
    {},
    element("p", {}, ...withCode(message)),
    help !== "" && element("p", { className: "help" }, ...withCode(help)),
  );
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, assistance: Extension, onChange: () => void) {
    this.extensions = [
      assistance,
      basics("Script"),
      lintGutter(),
      lineNumbers(),
      highlightActiveLine(),
      keymap.of(searchKeymap),
      placeholder("game Cards(n) { take 1..3 }\nprint(outcome(Cards(23)))"),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange();
      }),
    ];
    this.view = new EditorView({ parent });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Shows another script, with a history of its own. It is no change. */
  open(code: string): void {
    this.view.setState(EditorState.create({ doc: code, extensions: this.extensions }));
  }

  focus(): void {
    this.view.focus();
  }

  mark(marks: Mark[]): void {
    const placed = marks.map(({ severity, diagnostic }) => ({
      ...this.rangeOf(diagnostic),
      severity,
      message: diagnostic.message,
      renderMessage: () => explanation(diagnostic),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, placed));
  }

  reveal(diagnostic: Diagnostic): void {
    const { from, to } = this.rangeOf(diagnostic);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.focus();
  }

  private rangeOf({ place }: Diagnostic): { from: number; to: number } {
    return place ? { from: this.offsetOf(place.begin), to: this.offsetOf(place.end) } : { from: 0, to: 0 };
  }

  private offsetOf({ line, column }: Point): number {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    return (
      from +
      Array.from(text)
        .slice(0, column - 1)
        .join("").length
    );
  }
}

/** The console's line. Enter sends it, and Up and Down recall earlier ones. */
export function openPrompt(parent: HTMLElement, assistance: Extension, onEntry: (code: string) => void): void {
  const entries: string[] = [];
  let place = 0;
  const show = (view: EditorView, index: number) => {
    place = index;
    const insert = entries[index] ?? "";
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor: insert.length } });
    return true;
  };
  const recall = (view: EditorView, step: number) => {
    const { doc, selection } = view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (step < 0 ? 1 : doc.lines);
    return isAtEdge && place + step >= 0 && place + step <= entries.length && show(view, place + step);
  };
  const submit = (view: EditorView) => {
    const code = view.state.doc.toString();
    if (code.trim() === "") return true;
    onEntry(code);
    return show(view, entries.push(code));
  };
  const keys = keymap.of([
    { key: "Enter", run: submit, shift: insertNewlineAndIndent },
    { key: "ArrowUp", run: (view) => recall(view, -1) },
    { key: "ArrowDown", run: (view) => recall(view, 1) },
  ]);
  const hint = placeholder("Ask more, such as sg(Nim(3) + Nim(5))");
  new EditorView({ parent, extensions: [assistance, keys, basics("Console"), hint] });
}
