/** What the game is waiting for. The engine words each question and lists its choices. */
import { button, form, h, singly } from "./dom.js";
import { controls, text } from "./fields.js";

const drafts = new Map();

/** What has been typed under an open prompt. It outlives a redraw, as when another prompt is answered. */
export function draftFor({ id }, initial = {}) {
  if (!drafts.has(id)) drafts.set(id, initial);
  return drafts.get(id);
}

/** Drop what was typed under prompts that have closed. */
export function forgetDrafts(open) {
  for (const id of drafts.keys()) if (!open.some((prompt) => prompt.id === id)) drafts.delete(id);
}

/** A one-line form under a prompt, whose `values` make the answer. */
export function typedAnswer(table, prompt, fields, label, answerOf, values = draftFor(prompt)) {
  const send = () => table.answer(prompt.id, answerOf(values));
  return form(
    { class: "fields" },
    send,
    controls(fields, values, `prompt-${prompt.id}`),
    h("button", null, label),
  );
}

function facesForm(table, prompt) {
  const fields = [text("faces", `Faces, in order: ${prompt.labels.join(", ")}`)];
  const element = typedAnswer(table, prompt, fields, "Enter the dice", ({ faces }) => faces);
  element.querySelector("input").inputMode = "numeric";
  return element;
}

/**
 * One card for each open prompt.
 * `extras` may add a `lead`, a way to `embellish` an answer, a `tail` for whoever answers, and a `foot`.
 */
export function promptCards(table, extras) {
  const { view, text: words } = table.seen;
  return words.prompts.map(({ id, question, choices }) => {
    const prompt = view.prompts.find((each) => each.id === id);
    const mine = view.can_answer.includes(id);
    const { lead, tail, foot, embellish = (value) => value } = prompt ? extras(prompt, mine, choices) : {};
    const buttons = choices.map(({ label, value }) =>
      button(
        label,
        singly(() => table.answer(id, embellish(value))),
      ),
    );
    const cancel = table.isGm && button("Cancel prompt", () => table.cancel(id), { class: "quiet" });
    return h(
      "div.prompt",
      { role: "group", tabindex: -1, "aria-labelledby": `question-${id}` },
      lead,
      h("p.question", { id: `question-${id}` }, question),
      mine && [
        tail,
        prompt.prompt === "DicePrompt" && facesForm(table, prompt),
        h("div.buttons", null, buttons, cancel),
      ],
      foot,
    );
  });
}
