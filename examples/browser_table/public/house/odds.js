/** Odds before a roll, and advice on a call. The engine withholds what the viewer may not know. */
import { bar, fill, h } from "../dom.js";
import { nameOf, percent, reason } from "../format.js";
import { rollName } from "./track.js";

const hint = (message) => h("p.hint", null, reason(message));

/** The odds of a command's first checks. With no command, of those of `only` that wait. */
export async function commandOdds(table, command, only) {
  const { characters } = table.seen.view.state;
  try {
    const { checks } = await table.ask("command_odds", {
      command,
      by: table.viewer,
    });
    return checks
      .filter(({ who }) => only === undefined || [only].flat().includes(who))
      .map(({ who, purpose, odds }) =>
        h(
          "div.chance",
          null,
          h("span", null, `${nameOf(characters, who)}: ${rollName(purpose)}`),
          h("b", null, percent(odds.success.value)),
          bar(odds.success.value),
          h(
            "small",
            null,
            `${percent(odds.success_if_called.value)} with a call · the house wakes ${percent(odds.house_acts.value)}`,
          ),
        ),
      );
  } catch (error) {
    return hint(error.text ?? error.message);
  }
}

export async function callAdvice(table, prompt) {
  try {
    const advice = await table.ask("call_advice", {
      prompt: prompt.id,
      by: table.viewer,
    });
    const [now, after] = [advice.survival, advice.survival_if_called].map(({ value }) => percent(value));
    const change = now === after ? `stays at ${now}` : `falls from ${now} to ${after}`;
    return hint(
      `with one more Doom, the chance to survive a death check against a wound of ${advice.wound} ${change}.`,
    );
  } catch (error) {
    return hint(error.text ?? error.message);
  }
}

/** An element that fills when `content` resolves. */
export function eventually(content) {
  const element = h("div.advice");
  content.then((children) => fill(element, children));
  return element;
}
