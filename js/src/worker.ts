/** The Web Worker. It posts a string when ready and for each reply, or `{ fault }` if it cannot go on. */
import { bridge, loadPython } from "./python.js";
import { POLICY_HINT } from "./starting.js";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

try {
  // Asked first, since Pyodide would swallow this error.
  await WebAssembly.compile(EMPTY_MODULE).catch(() => {
    throw new Error(`WebAssembly is not allowed here; ${POLICY_HINT}`);
  });
  const runtime = new URL("runtime/", import.meta.url);
  const handle = bridge(await loadPython(runtime, runtime.href));
  onmessage = ({ data }) => postMessage(handle(data));
  postMessage("ready");
} catch (error) {
  postMessage({ fault: (error as Error).message });
}
