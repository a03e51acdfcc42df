/** A user's code. Each expected error fails the check if it goes away. */
import { RulesError, start, type Fields, type HouseCommandInput, type Session } from "darkest-rules";

const rules = await start({ timeout: 5000 });

const odds = await rules.call("house.check_odds", { rating: 4, against: 4 });
odds.success.value satisfies number;
(await rules.call("about")).ops satisfies string[];

// What a reply holds can be sent back.
const { check } = await rules.call("house.roll_check", { rating: 4, against: 4 });
await rules.call("house.call_upon_house", { check });

const party: Fields<"house.new">["characters"] = [{ id: "ada", rating: 4, items: ["lamp"] }];
const game: Session<"house"> = rules.session("house");
const attack: HouseCommandInput = { do: "Attack", who: "ada", npc: "ghoul" };
await game.new({ characters: party });
const reply = await game.do(attack, { by: { role: "player", characters: "ada" }, policy: { call: "ask" } });
await rules.call("house.death_odds", { character: reply.view.state.characters[0] });
for (const prompt of reply.view.prompts) {
  if (prompt.prompt === "CallPrompt") prompt.check.needed satisfies number;
  // @ts-expect-error: a veiled check has no number needed
  if (prompt.prompt === "VeiledCallPrompt") prompt.check.needed;
}
(await rules.session("roulette").do({ do: "TakeTurn" })).view.state.winner satisfies string | null;

const by = { role: "player", characters: "ada" } as const;
(await game.relay({ command: attack }, { by, policy: { call: "ask" } })).view.state.clock satisfies number;
await rules.session("roulette").relay({ prompt: "p1", value: null }, { by, history: false });
await rules.call("house.relay", { save: "", by, message: { command: attack } });
// @ts-expect-error: the sender is needed
await game.relay({ command: attack }, {});
// @ts-expect-error: the sender is needed
await game.relay({ command: attack });
// @ts-expect-error: the policy is the host's
await game.relay({ command: attack, policy: {} }, { by });
// @ts-expect-error: one move at a time
await game.relay({ command: attack, prompt: "p1", value: true }, { by });
// @ts-expect-error: an answer needs a value
await game.relay({ prompt: "p1" }, { by });
await game.do({ do: "Batch", commands: [{ do: "SetValue", key: "lamp", value: [1] }] }, { reactions: [] });
// @ts-expect-error: the other game's command
await game.relay({ command: { do: "TakeTurn" } }, { by });
// @ts-expect-error: a message holds a move
await rules.call("house.relay", { save: "", by, message: { history: false } });

const inParts = rules.session("house", { append: ({ entries }) => entries satisfies string[] });
(await inParts.feed({ viewer: by, cursor: null })).entries[0].lines satisfies string[] | null;
(await inParts.redo()).can_redo satisfies boolean;
// @ts-expect-error: a feed needs its viewer
await inParts.feed({});

// @ts-expect-error: no such operation
await rules.call("house.dance");
// @ts-expect-error: the fields are needed
await rules.call("house.check_odds");
// @ts-expect-error: a Rating is a number
await rules.call("house.check_odds", { rating: "4", against: 4 });
// @ts-expect-error: a misspelt field
await rules.call("house.check_odds", { rating: 4, against: 4, boon: 1 });
// @ts-expect-error: the other game's command
await game.do({ do: "TakeTurn" });
// @ts-expect-error: an attack needs a target
await game.do({ do: "Attack", who: "ada" });
// @ts-expect-error: the session brings the save
await game.undo({ save: "" });
// @ts-expect-error: the track may be hidden
reply.view.state.track.next;

export const isStale = (error: RulesError) => error.code === "stale_prompt";
// @ts-expect-error: no such code
export const isOdd = (error: RulesError) => error.code === "odd";
