/** The form for a note in the log, which both games have. */
import { byName, several, text, tick } from "./fields.js";

/** `people(state)` lists those to whom a note can be sent. */
export const note = (people) => ({
  do: "Note",
  label: "Write a note",
  fields: [
    text("text", "Note"),
    tick("secret", "For the GM alone"),
    { ...several("to", "Or only for", (state) => byName(people(state)), []), once: true },
  ],
  build: ({ text, secret, to }) => ({ text, to: secret ? [] : to.length ? to : null }),
});
