import { EngineError } from "./errors.js";

export interface StartOptions {
  /** In a browser, the URL of a same-origin copy of this package's `dist/`. Needed after bundling. */
  files?: string | URL;
  /** How many milliseconds to wait for the engine. The default is 60,000. */
  timeout?: number;
}

export const POLICY_HINT = "a content security policy must allow 'wasm-unsafe-eval' in script-src";

const LONGEST_TIMER = 2 ** 31 - 1;

/** What `starting` gives, or an `EngineError`. Pyodide hangs on some faults, and never reports them. */
export async function inTime<T>(starting: Promise<T>, { timeout = 60_000 }: StartOptions): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    const advice = `the files in dist/runtime/ must all load, and ${POLICY_HINT}`;
    timer = setTimeout(
      () => reject(new Error(`nothing came in ${timeout} ms; ${advice}`)),
      Math.min(timeout, LONGEST_TIMER),
    );
  });
  try {
    return await Promise.race([starting, late]);
  } catch (cause) {
    throw new EngineError(`darkest-rules did not start: ${(cause as Error).message}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}
