import { fileURLToPath } from "node:url";
import { bridge, loadPython } from "./python.js";
import { Rules } from "./rules.js";
import { inTime, type StartOptions } from "./starting.js";

export * from "./shared.js";

/** Start the engine on this thread. Rejects with an `EngineError` if it cannot. */
export async function start(options: StartOptions = {}): Promise<Rules> {
  const runtime = new URL("runtime/", import.meta.url);
  const starting = loadPython(runtime, fileURLToPath(runtime)).then((python) => ({
    handle: bridge(python),
    close() {}, // nothing runs between calls, so the memory goes with the last reference
  }));
  return new Rules(await inTime(starting, options));
}
