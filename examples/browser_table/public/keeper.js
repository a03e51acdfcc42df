/** Keeps one game safe between moves, reloads and tabs. */
import { read, swap } from "./store.js";

/** Another tab moved first, so this move was not made. */
export class Overtaken extends Error {
  message = "Another tab moved first, so your move was not made. The table is now up to date.";
}

export class Keeper {
  /** `{ save, policy }`, or `undefined` before the first game. */
  record;
  /** Why the store cannot be relied on, if it cannot. */
  trouble;
  /** Whether this tab holds moves that the store does not. */
  unsaved = false;

  #game;
  #revision;
  #tabs;

  /** `changed` is called when another tab stores a move. */
  constructor(game, changed) {
    this.#game = game;
    this.#tabs = new BroadcastChannel(`darkest-rules-${game}`);
    this.#tabs.onmessage = changed;
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  /** Take up what is stored, unless that would lose moves held only here. */
  async load() {
    if (this.unsaved) return;
    try {
      this.record = await read(this.#game);
      this.#revision = this.record?.revision;
    } catch {
      this.trouble = "This browser will not store games.";
    }
  }

  /** Change the record. If the store fails, play goes on in memory and `trouble` says why. */
  async keep(changes) {
    const record = {
      ...this.record,
      ...changes,
      revision: crypto.randomUUID(),
    };
    let trouble;
    try {
      if (await swap(this.#game, this.#revision, record)) {
        this.#revision = record.revision;
        this.#tabs.postMessage(null);
      } else if (this.unsaved) {
        trouble = "Another tab has stored a different game, which this tab will not overwrite.";
      } else {
        throw new Overtaken();
      }
    } catch (error) {
      if (error instanceof Overtaken) throw error;
      const full = error?.name === "QuotaExceededError";
      trouble = full ? "This browser's store is full." : "This browser will not store games.";
    }
    Object.assign(this, { record, trouble, unsaved: trouble !== undefined });
  }
}
