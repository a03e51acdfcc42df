/** Cards for the players, and for what the runes have let loose. */
import { bar, chip, chips, h, panel } from "../dom.js";
import { capital, duration, nameOf } from "../format.js";

function playerCard(player, state) {
  const current = state.started && state.current_player === player.id;
  const badge =
    state.winner === player.id
      ? "Winner"
      : player.status !== "playing"
        ? capital(player.status)
        : player.fled && "Fled";
  return h(
    `article.card.${player.status}`,
    { "aria-label": player.name, "aria-current": current && "true" },
    h(
      "div.heading",
      null,
      h("div", null, h("h3", null, player.name), badge && h("span.badge", null, badge)),
      h(
        "dl",
        null,
        h(
          "div.stat",
          null,
          h("dt", null, "HP"),
          h("dd", null, player.hp, h("small", null, ` / ${player.max_hp}`)),
        ),
      ),
    ),
    bar(player.hp / player.max_hp, "life"),
    chips(
      "Defences",
      player.temp_hp > 0 && chip("boon", `${player.temp_hp} temporary HP`),
      player.resistances.map((type) => chip("boon", `Resists ${type}`)),
      player.immunities.map((type) => chip("boon", `Immune to ${type}`)),
      player.vulnerabilities.map((type) => chip("physical", `Vulnerable to ${type}`)),
    ),
  );
}

export function cards(state) {
  const effect = ({ kind, until, who }, index) => {
    const notes = [state.mist_phases[index], until !== null && `${duration(until - state.clock)} left`];
    return chip("mark", [capital(kind), nameOf(state.players, who), ...notes].filter(Boolean).join(" · "));
  };
  return [
    panel(
      "cards",
      "The players",
      state.players.map((player) => playerCard(player, state)),
    ),
    state.effects.length > 0 && panel("cards", "Let loose", chips("Effects", state.effects.map(effect))),
  ];
}
