/**
 * Form fields, described as data. Each keeps its value in `values[key]`.
 *
 * A list of options is of `[value, label]` pairs, or a function from `(state, values, table)` to one.
 * The engine checks every value, so its limits are not repeated here.
 */
import { h } from "./dom.js";
import { capital } from "./format.js";

/** With no `initial` value, a number can be left blank. */
export const number = (key, label, initial) => ({
  kind: "number",
  key,
  label,
  initial,
});
export const text = (key, label, required = true) => ({
  kind: "text",
  key,
  label,
  required,
  initial: "",
});
export const tick = (key, label, initial = false) => ({
  kind: "tick",
  key,
  label,
  initial,
});
export const one = (key, label, options) => ({
  kind: "one",
  key,
  label,
  options,
});
/** With no `initial` list, the first option starts ticked. */
export const several = (key, label, options, initial) => ({
  kind: "several",
  key,
  label,
  options,
  initial,
});

export const words = (...values) => values.map((value) => [value, capital(value)]);
export const byName = (things) => things.map(({ id, name }) => [id, name]);
export const orNone = (label, options) => [[undefined, label], ...options];

const CONTROLS = {
  number: ({ initial }, value, set, id) =>
    h("input", {
      id,
      type: "number",
      value,
      required: initial !== undefined,
      oninput: ({ target }) => set(target.value === "" ? undefined : target.valueAsNumber),
    }),
  text: ({ required }, value, set, id) =>
    h("input", {
      id,
      value,
      required,
      autocomplete: "off",
      oninput: ({ target }) => set(target.value.trim()),
    }),
  tick: (_, checked, set, id) =>
    h("input", {
      id,
      type: "checkbox",
      checked,
      onchange: ({ target }) => set(target.checked),
    }),
  one: ({ options }, value, set, id) =>
    h(
      "select",
      {
        id,
        required: !options.length,
        onchange: ({ target }) => set(options[target.selectedIndex][0]),
      },
      options.length
        ? options.map(([each, label]) => h("option", { selected: each === value }, label))
        : h("option", { value: "" }, "None to choose"),
    ),
};

function ticks({ label, options }, chosen, set, id) {
  const boxes = options.map(([value], index) =>
    CONTROLS.tick(null, chosen.includes(value), read, `${id}-${index}`),
  );
  function read() {
    set(options.filter((_, index) => boxes[index].checked).map(([value]) => value));
  }
  return h(
    "fieldset.several",
    null,
    h("legend", null, label),
    boxes.map((box, index) => h("label.pill", null, box, options[index][1])),
  );
}

/** The value to show: the one held, if it can still be chosen. */
function settled({ kind, key, initial, options }, values) {
  const offered = options?.map(([value]) => value);
  if (kind === "one") return key in values && offered.includes(values[key]) ? values[key] : offered[0];
  if (kind === "several")
    return values[key]?.filter((value) => offered.includes(value)) ?? initial ?? offered.slice(0, 1);
  return key in values ? values[key] : initial;
}

/** The controls for these fields. `changed(field)` is called after each edit. */
export function controls(fields, values, prefix, { table, changed } = {}) {
  return fields.map((given) => {
    const dynamic = typeof given.options === "function";
    const field = dynamic
      ? {
          ...given,
          options: given.options(table.seen.view.state, values, table),
        }
      : given;
    const id = `${prefix}-${field.key}`;
    const value = (values[field.key] = settled(field, values));
    const set = (next) => {
      values[field.key] = next;
      changed?.(field);
    };
    if (field.kind === "several") return ticks(field, value, set, id);
    const [label, control] = [
      h("label", { for: id }, field.label),
      CONTROLS[field.kind](field, value, set, id),
    ];
    return h(`div.field.${field.kind}`, null, field.kind === "tick" ? [control, label] : [label, control]);
  });
}
