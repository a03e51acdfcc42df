/** The game as this tab holds it. Each change goes engine, store, screen, and one runs at a time. */
import { RulesError } from "./darkest-rules/browser.js";
import { Keeper, Overtaken } from "./keeper.js";

const LOG_PAGE = 120;
const NO_REACTIONS =
  "This game had house rules written in Python, which cannot run here. Play on without them?";

export class Table {
  /** The last `view` reply, which is all that the screen is drawn from. */
  seen;
  /** Why the stored save cannot be opened, if it cannot. */
  damage;
  /** Why the last request was refused, if it was. */
  refusal;
  /** What the last move made here added to the log. */
  news = [];
  /** How many early events are left off the screen. */
  skipped = 0;

  #shown = LOG_PAGE;
  #last = Promise.resolve();
  #moving = false;
  #listener;
  #playerCommands;

  /** `schema` is the engine's JSON Schema. `listener` has `busy()`, and `draw()` for when work is done. */
  constructor(rules, schema, game, viewer, listener) {
    Object.assign(this, { rules, game, viewer });
    this.#playerCommands = schema["x-player-commands"][game];
    this.#listener = listener;
    this.keeper = new Keeper(game, () => this.load());
  }

  get isGm() {
    return this.viewer.role === "gm";
  }

  get save() {
    return this.keeper.record?.save;
  }

  speaksFor(who) {
    return this.isGm || (this.viewer.characters ?? []).includes(who);
  }

  /** Whether to offer the viewer this kind of command. The engine still judges each one. */
  mayGive(name) {
    return this.isGm || this.#playerCommands.includes(name);
  }

  load() {
    return this.#queue(() => this.keeper.load());
  }

  viewAs(viewer) {
    return this.#queue(() => (this.viewer = viewer));
  }

  showEarlier() {
    return this.#queue(() => (this.#shown += 4 * LOG_PAGE));
  }

  setPolicy(policy) {
    return this.#queue(() => this.keeper.keep({ policy }));
  }

  /** Each move resolves with whether it was made. */
  begin(fields) {
    return this.#move("new", fields);
  }

  /** Carry on from a save, once the engine has checked it. */
  adopt(save) {
    return this.#move("view", { save });
  }

  do(command) {
    return this.#play("do", { command });
  }

  answer(prompt, value) {
    return this.#play("answer", { prompt, value });
  }

  cancel(prompt) {
    return this.#play("cancel", { prompt });
  }

  undo() {
    return this.#move("undo", { save: this.save });
  }

  redo() {
    return this.#move("redo", { save: this.save });
  }

  /** Ask a question that changes nothing, as the viewer. */
  ask(op, fields) {
    return this.rules.call(`${this.game}.${op}`, {
      save: this.save,
      ...fields,
    });
  }

  #play(verb, fields) {
    return this.#move(verb, {
      ...fields,
      save: this.save,
      policy: this.keeper.record.policy,
    });
  }

  async #move(verb, fields) {
    if (this.#moving) return false; // a double click is one move
    this.#moving = true;
    const before = this.save;
    const made = await this.#queue(async () => {
      if (this.save !== before) throw new Overtaken();
      const call = (more) => this.rules.call(`${this.game}.${verb}`, { ...fields, ...more, by: this.viewer });
      const reply = await call().catch((error) => {
        if (error.code !== "reactions_needed" || !this.isGm || !confirm(NO_REACTIONS)) throw error;
        return call({ reactions: [] });
      });
      await this.keeper.keep({ save: reply.save });
      this.news = verb === "view" ? [] : reply.text.lines;
    });
    this.#moving = false;
    return made;
  }

  #queue(work) {
    this.#listener.busy();
    const result = this.#last.then(async () => {
      Object.assign(this, { refusal: undefined, news: [] });
      try {
        await work();
      } catch (error) {
        this.refusal = error.text ?? error.message;
        if (error instanceof Overtaken) await this.keeper.load();
      }
      const done = this.refusal === undefined;
      await this.#look();
      this.#listener.draw();
      return done;
    });
    this.#last = result.catch(reportError);
    return result;
  }

  async #look() {
    const length = this.seen?.log_length ?? 0;
    this.damage = undefined;
    if (!this.keeper.record) return void (this.seen = undefined);
    const from = (total) => Math.max(0, total - this.#shown);
    const view = (since) => this.ask("view", { by: this.viewer, since });
    try {
      // The log's length is only known from a reply, so a poor guess costs a second look.
      this.skipped = from(length);
      // After an undo or a new game the log may be shorter than the guess, which is refused.
      this.seen = await view(this.skipped).catch(() => view((this.skipped = 0)));
      if (Math.abs(from(this.seen.log_length) - this.skipped) > LOG_PAGE / 2) {
        this.skipped = from(this.seen.log_length);
        this.seen = await view(this.skipped);
      }
    } catch (error) {
      this.seen = undefined;
      if (error instanceof RulesError) this.damage = error.text;
      else this.refusal = error.message;
    }
  }
}
