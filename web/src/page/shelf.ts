// The user's scripts in the browser's storage. An example, a link or a file becomes a new one at its first change, so
// opening something never replaces what was written before.

import { decodeSaved, encodeSaved, type SavedScript, type Script } from "./formats";

const PREFIX = "grundy/script/";
const OPEN_IN_THIS_TAB = "grundy/open";

export interface ShelfItem {
  key: string;
  text: string;
  /** Absent if this release cannot read the text. */
  script?: SavedScript;
}

function itemAt(key: string, text: string): ShelfItem {
  try {
    return { key, text, script: decodeSaved(text) };
  } catch {
    return { key, text };
  }
}

/** Even looking at the storage throws where the browser forbids it. */
export function ifAllowed<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export class Shelf {
  /** Of the script in the editor, as this tab last read or wrote it. */
  private current: ShelfItem | undefined;

  get currentKey(): string | undefined {
    return this.current?.key;
  }

  /** The latest first. */
  items(): ShelfItem[] {
    const entries = ifAllowed(() => Object.entries<string>(localStorage)) ?? [];
    return entries
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, text]) => itemAt(key, text))
      .sort((first, second) => (second.script?.changed ?? 0) - (first.script?.changed ?? 0));
  }

  /** What this tab showed before a reload, or else the user's latest script. */
  resume(): Script | undefined {
    const open = ifAllowed(() => sessionStorage.getItem(OPEN_IN_THIS_TAB)) ?? "";
    const unsaved = itemAt("", open).script;
    if (unsaved) return unsaved;
    const readable = this.items().filter((item) => item.script);
    const item = readable.find(({ key }) => key === open) ?? readable[0];
    if (item?.script) this.open(item.script, item);
    return item?.script;
  }

  /** Notes that the editor now shows this script, which is on the shelf if `item` is given. */
  open(script: Script, item?: ShelfItem): void {
    this.current = item;
    ifAllowed(() => {
      sessionStorage.removeItem(OPEN_IN_THIS_TAB);
      sessionStorage.setItem(OPEN_IN_THIS_TAB, item?.key ?? encodeSaved({ ...script, changed: 0 }));
    });
  }

  /** False if the browser refuses. If another tab has changed this script meanwhile, both versions are kept. */
  save(script: Script): boolean {
    const saved = ifAllowed(() => {
      const own =
        this.current && localStorage.getItem(this.current.key) === this.current.text ? this.current : undefined;
      const key = own?.key ?? PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
      const text = encodeSaved({ ...script, changed: Date.now() });
      localStorage.setItem(key, text);
      return { key, text };
    });
    if (saved) this.open(script, saved);
    return saved !== undefined;
  }

  /** If the editor shows it, it stays there, as a link's script would. */
  remove(item: ShelfItem): void {
    localStorage.removeItem(item.key);
    if (item.script && item.key === this.currentKey) this.open(item.script);
  }
}
