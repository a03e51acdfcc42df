/** Numbers and names for people. */

/** A chance that is not certain never rounds to 0% or 100%. */
export function percent(chance) {
  if (chance > 1e-9 && chance < 0.005) return "<1%";
  if (chance >= 0.995 && chance < 1 - 1e-9) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export function duration(minutes) {
  const parts = [
    [Math.floor(minutes / 1440), "d"],
    [Math.floor(minutes / 60) % 24, "h"],
    [minutes % 60, "min"],
  ];
  return parts.flatMap(([count, unit]) => (count ? `${count} ${unit}` : [])).join(" ") || "0 min";
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A refusal, without the path into our request that leads it: that is for programmers. */
export const reason = (message) => capital(message.replace(/^at \$\S*: /, ""));

export const nameOf = (people, id) => people.find((each) => each.id === id)?.name ?? id;

/** An `id` and a `name` for something new. A second "Ghoul" becomes "Ghoul 2". */
export function named(name, others) {
  let id = name;
  for (let count = 2; others.some((other) => other.id === id); count++) id = `${name} ${count}`;
  return { id, name: id };
}
