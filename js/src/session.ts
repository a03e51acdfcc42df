import { RulesError } from "./errors.js";
import type { HouseCommandInput, RouletteCommandInput } from "./protocol.js";
import type { Fields, Op, Result, Rules } from "./rules.js";

/** One of the two games. */
export type Game = "house" | "roulette";

export interface SessionOptions {
  /** A save to carry on from. Without one, begin with `session.new()`. */
  save?: string;
  /** Keeps each new save. If it throws, the move is dropped and its call rejects. */
  store?: (save: string) => unknown;
}

type Verb = "new" | "do" | "answer" | "relay" | "cancel" | "undo" | "view";
type More<O extends Op> = Omit<Fields<O>, "save" | "command" | "prompt" | "value" | "message">;
type Reply<G extends Game> = Promise<Result<`${G}.do`>>;
type Commands = { house: HouseCommandInput; roulette: RouletteCommandInput };
type Message<G extends Game> =
  | { command: Commands[G]; prompt?: never; value?: never }
  | { prompt: string; value: unknown; command?: never };

/** One game. Calls run in the order made, each on the save that the last one left. */
export class Session<G extends Game> {
  readonly game: G;
  #rules: Rules;
  #save: string | undefined;
  #store: SessionOptions["store"];
  #last: Promise<unknown> = Promise.resolve();

  constructor(rules: Rules, game: G, { save, store }: SessionOptions) {
    this.game = game;
    this.#rules = rules;
    this.#save = save;
    this.#store = store;
  }

  /** The game as text. It holds every secret, so keep it from players. */
  get save(): string | undefined {
    return this.#save;
  }

  /** Start a game, in place of any that is held. */
  new(fields: Fields<`${G}.new`>): Reply<G> {
    return this.#queue("new", fields);
  }

  /** Carry out a command of the host's own. What a player sent goes to `relay`. */
  do(command: Commands[G], more?: More<`${G}.do`>): Reply<G> {
    return this.#queue("do", { ...more, command });
  }

  /** Answer the open prompt that has this id. */
  answer(prompt: string, value: unknown, more?: More<`${G}.answer`>): Reply<G> {
    return this.#queue("answer", { ...more, prompt, value });
  }

  /** Make the move in a player's message, refusing all else in it. `more.by` must say who sent it. */
  relay(message: Message<G>, more: More<`${G}.relay`>): Reply<G> {
    return this.#queue("relay", { ...more, message });
  }

  /** Close the prompt that has this id, unanswered. */
  cancel(prompt: string, more?: More<`${G}.cancel`>): Reply<G> {
    return this.#queue("cancel", { ...more, prompt });
  }

  /** Take back the last move. */
  undo(more?: More<`${G}.undo`>): Reply<G> {
    return this.#queue("undo", { ...more });
  }

  /** Show the game and its log. The save stays as it is. */
  view(more?: More<`${G}.view`>): Reply<G> {
    return this.#queue("view", { ...more });
  }

  #queue(verb: Verb, fields: object): Reply<G> {
    const reply = this.#last.then(() => this.#run(verb, fields));
    this.#last = reply.catch(() => {}); // the caller sees a refusal; the queue goes on
    return reply;
  }

  async #run(verb: Verb, fields: object): Reply<G> {
    if (verb !== "new" && this.#save === undefined) {
      throw new RulesError("bad_request", "this session has no game; call new(), or give it a save");
    }
    const request = verb === "new" ? fields : { ...fields, save: this.#save };
    const reply = await this.#rules.call(`${this.game}.${verb}` as "house.do", request as Fields<"house.do">);
    if (verb !== "view") {
      await this.#store?.(reply.save);
      this.#save = reply.save;
    }
    return reply as Result<`${G}.do`>;
  }
}
