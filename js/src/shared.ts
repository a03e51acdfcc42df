/** What Node and browsers both export. */
export { EngineError, RulesError } from "./errors.js";
export type * from "./protocol.js";
export type { Fields, Op, Result, Rules } from "./rules.js";
export type { Game, Session, SessionOptions } from "./session.js";
export type { StartOptions } from "./starting.js";
