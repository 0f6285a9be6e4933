// The middle of the page: a script's name, code, params and input, checked as they are typed.

import type { Extension } from "@codemirror/state";
import type { Diagnostic, Param } from "../protocol";
import { element, find } from "./dom";
import { Editor, type Mark } from "./editor";
import type { Engine } from "./engine";
import type { Script } from "./formats";

/** What the interpreter calls the code, whatever the user calls it. */
export const FILE_NAME = "script";
const CHECK_DELAY_MILLISECONDS = 350;

export class ScriptForm {
  readonly editor: Editor;
  private readonly name = find("name", HTMLInputElement);
  private readonly input = find("input", HTMLTextAreaElement);
  private readonly fields = find("params", HTMLElement);
  private given = new Map<string, string>();
  private declared: Param[] = [];
  private runError: { code: string; diagnostic: Diagnostic } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly checker: Engine,
    assistance: Extension,
    private readonly onChange: () => void,
  ) {
    this.editor = new Editor(find("editor", HTMLElement), assistance, () => {
      onChange();
      this.checkSoon();
    });
    this.name.oninput = this.input.oninput = onChange;
  }

  get script(): Script {
    return {
      name: this.name.value,
      code: this.editor.code,
      input: this.input.value,
      params: Object.fromEntries(this.given),
    };
  }

  open(script: Script): void {
    this.name.value = script.name;
    this.input.value = script.input;
    find("input-box", HTMLDetailsElement).open = script.input !== "";
    this.given = new Map(Object.entries(script.params));
    this.editor.open(script.code);
    this.showParams([]);
    this.checkSoon();
  }

  /** Those that are filled in, but for any that the code is known to declare no longer. */
  async paramsToPass({ code, params }: Script): Promise<Script["params"]> {
    const given = Object.entries(params);
    const declared = given.length > 0 && (await this.checker.request({ do: "check", code, name: FILE_NAME })).params;
    if (!declared) return params;
    return Object.fromEntries(given.filter(([name]) => declared.some((param) => param.name === name)));
  }

  /** The mark stays until the code changes or runs again. */
  markRunError(code: string, diagnostic: Diagnostic | undefined): void {
    this.runError = diagnostic?.place?.file === FILE_NAME ? { code, diagnostic } : undefined;
    void this.check();
  }

  private checkSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), CHECK_DELAY_MILLISECONDS);
  }

  private async check(): Promise<void> {
    clearTimeout(this.timer);
    const { code } = this.editor;
    const marks: Mark[] = [];
    const done = await this.checker.request({ do: "check", code, name: FILE_NAME }, (event) => {
      if (event.event === "warning") marks.push({ severity: "warning", diagnostic: event });
    });
    if (code !== this.editor.code) return;
    const error = done.error ?? (this.runError?.code === code ? this.runError.diagnostic : undefined);
    if (error?.place) marks.push({ severity: "error", diagnostic: error });
    this.editor.mark(marks);
    if (done.params) this.showParams(done.params);
  }

  private showParams(params: Param[]): void {
    if (JSON.stringify(params) === JSON.stringify(this.declared)) return;
    this.declared = params;
    this.fields.replaceChildren(...params.map((param) => this.fieldFor(param)));
  }

  private fieldFor({ name, default: fallback }: Param): HTMLElement {
    const field = element("input", {
      value: this.given.get(name) ?? "",
      placeholder: fallback ?? "needed",
      spellcheck: false,
    });
    field.oninput = () => {
      if (field.value === "") this.given.delete(name);
      else this.given.set(name, field.value);
      this.onChange();
    };
    return element("label", {}, element("code", {}, name), field);
  }
}
