// Relays the interpreter's calls of Z3's C interface. wasm/replacements/z3_library.cpp is the other end.

interface Z3Module {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _set_noop_error_handler(context: number): void;
  [name: `_Z3_${string}`]: (...values: number[]) => number | undefined;
}

/** What z3-built.js defines. It adds the exports to the object that it is given. */
export type Z3Factory = (settings: object) => Promise<unknown>;

/**
 * No other thread can interrupt a query. But Z3 makes most calls through imports, so as to catch exceptions, and some of
 * those can poll. These pass three arguments or more, which no call does while Z3 holds a lock that an interrupt needs.
 */
const POLLING_IMPORTS = ["invoke_viii", "invoke_iiii", "invoke_viiii"];
const CALLS_BETWEEN_POLLS = 2000;

type Import = (target: number, first: number, second: number, third: number, fourth: number) => unknown;

export class Z3 {
  hasFailed = false;
  private readonly module: Z3Module;
  /** The context whose query is running and has not been interrupted. */
  private busyContext: number | undefined;
  private callsUntilPoll = CALLS_BETWEEN_POLLS;

  constructor(
    factory: Z3Factory,
    bytes: BufferSource,
    private readonly mustStop: () => boolean,
  ) {
    const compiled = new WebAssembly.Module(bytes);
    const settings = {
      print: () => undefined,
      printErr: () => undefined,
      instantiateWasm: (imports: WebAssembly.Imports, receive: (...loaded: object[]) => unknown) =>
        receive(new WebAssembly.Instance(compiled, this.withPolls(imports)), compiled),
    };
    // Given this hook it starts at once, so the promise has nothing to add.
    factory(settings).catch(() => undefined);
    this.module = settings as unknown as Z3Module;
  }

  /** Once Z3 has crashed, every call gives 0. That is a null handle or "unknown", and so never a proof. */
  call(name: string, result: string, words: string[]): string {
    try {
      if (!this.hasFailed) return this.relay(name, result, words);
    } catch {
      this.hasFailed = true;
    }
    return result === "text" ? "" : "0";
  }

  private withPolls(imports: WebAssembly.Imports): WebAssembly.Imports {
    const functions = imports.env as Record<string, Import>;
    for (const [name, invoke] of Object.entries(functions).filter(([name]) => POLLING_IMPORTS.includes(name))) {
      functions[name] = (target, first, second, third, fourth) => {
        if (--this.callsUntilPoll === 0) this.poll();
        return invoke(target, first, second, third, fourth);
      };
    }
    return imports;
  }

  private poll(): void {
    this.callsUntilPoll = CALLS_BETWEEN_POLLS;
    const context = this.busyContext;
    if (context === undefined || !this.mustStop()) return;
    this.busyContext = undefined;
    this.module._Z3_interrupt?.(context);
  }

  private relay(name: string, result: string, words: string[]): string {
    // The interpreter asks for no handler of errors, which this build spells in its own way.
    if (name === "set_error_handler") {
      this.module._set_noop_error_handler(Number(words[0]));
      return "0";
    }
    const blocks: number[] = [];
    const store = (bytes: Uint8Array) => {
      const address = this.module._malloc(bytes.length);
      if (address === 0) throw new Error("Z3 is out of memory");
      this.module.HEAPU8.set(bytes, address);
      blocks.push(address);
      return address;
    };
    const values = words.map((word) => {
      if (word.startsWith("text:")) return store(new TextEncoder().encode(`${word.slice("text:".length)}\0`));
      return word === "out" ? store(new Uint8Array(4)) : Number(word);
    });
    const perform = this.module[`_Z3_${name}`];
    if (!perform) throw new Error(`Z3 has no function ${name}`);
    if (name === "solver_check") this.busyContext = values[0];
    const answer = perform(...values) ?? 0;
    this.busyContext = undefined;
    const out = values[words.indexOf("out")];
    const handle = out === undefined ? 0 : this.module.HEAP32[out / 4];
    for (const block of blocks) this.module._free(block);
    return result === "text" ? this.textAt(answer) : `${answer} ${handle ?? 0}`;
  }

  private textAt(address: number): string {
    const heap = this.module.HEAPU8;
    return new TextDecoder().decode(heap.slice(address, heap.indexOf(0, address)));
  }
}
