/** The wiring in docs/foundry-owlbear.md, with the real engine and mocks of the hosts. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { blocks, load, write } from "./support/installed.mjs";

const [foundry, owlbear] = blocks("docs/foundry-owlbear.md", "js");
const NEW_GAME = {
  characters: [
    { id: "ada", name: "<img src=x> [[1d6]]", rating: 4 },
    { id: "bo", rating: 3 },
  ],
  npcs: [{ id: "ghoul", rating: 70 }],
  dice: { seed: "secret-seed" },
};
const ATTACK = { command: { do: "Attack", who: "ada", npc: "ghoul" } };
const SECRETS = /secret-seed|\b7[07]\b/; // the seed, the ghoul's Rating, and the number needed to hit it

test("Foundry: players move through the GM, and chat holds no secret and no markup of theirs", async () => {
  const [hooks, settings, chat] = [{}, new Map(), []];
  const gm = { id: "u0", isGM: true };
  const users = [gm, { id: "u1", character: { id: "ada" } }, { id: "u2", character: null }];
  let sender = "u0";
  const listen = (name, hook) => (hooks[name] = hook);
  Object.assign(globalThis, {
    Hooks: { on: listen, once: listen },
    game: {
      user: gm,
      world: { id: "world" },
      users: { activeGM: gm, get: (id) => users.find((user) => user.id === id) },
      settings: {
        register: (module, key, options) => settings.set(`${module}.${key}`, options.default),
        get: (module, key) => settings.get(`${module}.${key}`),
        set: async (module, key, value) => settings.set(`${module}.${key}`, value),
      },
    },
    ChatMessage: {
      async create(data) {
        const message = { ...data, getFlag: (module, key) => data.flags?.[module]?.[key] };
        chat.push(message);
        await hooks.createChatMessage(message, {}, sender);
      },
    },
  });
  const code = foundry.replace("./darkest-rules/browser.js", "darkest-rules");
  const { send, table } = await load(write("foundry.js", code));
  hooks.init();
  await (await table()).new(NEW_GAME);

  sender = "u2";
  await send(ATTACK);
  assert.deepEqual(chat.at(-1).whisper, ["u2"]);
  sender = "u1";
  await send({ ...ATTACK, history: false });
  assert.deepEqual(chat.at(-1).whisper, ["u1"]);
  await send(ATTACK);
  assert.match(chat.at(-1).content, /&lt;img src=x&gt;/);
  const [prompt] = JSON.parse(chat.at(-1).getFlag("my-darkest-house", "prompts"));

  const reloaded = await load(write("foundry-reloaded.js", code));
  await reloaded.send({ prompt: prompt.id, value: true });
  assert.equal((await (await reloaded.table()).view()).view.state.characters[0].doom.total, 1);
  assert.doesNotMatch(JSON.stringify(chat), SECRETS);
  assert.doesNotMatch(chat.map(({ content }) => content).join(), /<img|\[\[/);
});

test("Owlbear Rodeo: players move through the GM, and the room holds no secret", async () => {
  const [listeners, stored, metadata, sent] = [{}, new Map(), {}, []];
  let connectionId, ready;
  const localStorage = {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  };
  Object.defineProperty(globalThis, "localStorage", { value: localStorage });
  globalThis.mockSdk = {
    onReady: (callback) => (ready = callback()),
    player: { getRole: async () => "GM", getConnectionId: async () => "c0" },
    party: {
      getPlayers: async () => [
        { id: "ada", connectionId: "c1" },
        { id: "bo", connectionId: "c2" },
      ],
    },
    room: { id: "room", setMetadata: async (update) => Object.assign(metadata, update) },
    broadcast: {
      onMessage: (channel, callback) => (listeners[channel] = callback),
      async sendMessage(channel, data) {
        sent.push({ channel: channel.split("/")[1], data });
        await listeners[channel]?.({ data, connectionId });
      },
    },
  };
  const code = owlbear.replace("@owlbear-rodeo/sdk", `./${write("sdk.js", "export default mockSdk;")}`);
  const { send, table } = await load(write("owlbear.js", code));
  await ready;
  await (await table()).new(NEW_GAME);

  for (connectionId of ["c2", "unknown"]) {
    await send(ATTACK);
    assert.deepEqual([sent.at(-1).channel, sent.at(-1).data.connectionId], ["refused", connectionId]);
  }
  connectionId = "c1";
  await send(null);
  assert.equal(sent.at(-1).channel, "refused");
  await send(ATTACK);
  const shared = () => metadata["com.example.darkest-house/table"];

  const reloaded = await load(write("owlbear-reloaded.js", code));
  await ready;
  await reloaded.send({ prompt: shared().prompts[0].id, value: true });
  assert.match(shared().status.join(), /Doom 1/);
  assert.equal(sent.at(-1).channel, "log");
  assert.doesNotMatch(JSON.stringify([sent, metadata]), SECRETS);
});
