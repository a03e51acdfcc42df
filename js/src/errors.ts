import type { ErrorCode } from "./protocol.js";

/** A request was refused, and nothing changed. `code` is stable; `message` is plain text for people. */
export class RulesError extends Error {
  override readonly name = "RulesError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** The engine could not start, or has stopped. No request is at fault. */
export class EngineError extends Error {
  override readonly name = "EngineError";
}
