import { EngineError } from "./errors.js";
import { Rules, type Engine } from "./rules.js";
import { inTime, type StartOptions } from "./starting.js";

export * from "./shared.js";

/** The worker says once that it is ready, and then answers in the order asked. */
class WorkerEngine implements Engine {
  readonly ready: Promise<string>;
  #worker: Worker;
  #waiting: { resolve(reply: string): void; reject(error: Error): void }[] = [];
  #fault: string | undefined;

  constructor(script: URL) {
    this.ready = this.#next();
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onmessage = ({ data }) =>
      typeof data === "string" ? this.#waiting.shift()?.resolve(data) : this.#stop(data.fault);
    this.#worker.onerror = (event) =>
      this.#stop(event.message || `${script} did not load; set "files" to where dist/ is served`);
  }

  handle(request: string): Promise<string> {
    if (this.#fault !== undefined) throw new EngineError(this.#fault);
    this.#worker.postMessage(request);
    return this.#next();
  }

  close(): void {
    this.#stop("the engine was closed");
  }

  #next(): Promise<string> {
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #stop(fault: string): void {
    this.#fault = fault;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(new EngineError(fault));
  }
}

/**
 * Start the engine: in a Web Worker in a browser, and on this thread in Node.
 * Rejects with an `EngineError` if it cannot.
 */
export async function start(options: StartOptions = {}): Promise<Rules> {
  let engine: WorkerEngine | undefined;
  async function launch(): Promise<Rules> {
    const { files } = options;
    const base = files ? new URL(String(files).replace(/\/?$/, "/"), location.href) : import.meta.url;
    engine = new WorkerEngine(new URL("worker.js", base));
    await engine.ready;
    return new Rules(engine);
  }
  try {
    return await inTime(launch(), options);
  } catch (error) {
    engine?.close();
    throw error;
  }
}
