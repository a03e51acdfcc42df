/** TypeScript types from the bridge's JSON Schema. */
import { compile } from "json-schema-to-typescript";

/** The source of a module with every definition, and `Operations` to pair requests with results. */
export function typesOf(schema) {
  const object = (properties, description) => ({
    type: "object",
    description,
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const operations = Object.entries(schema["x-ops"]).map(([name, { request, result, description }]) => [
    name,
    object({ request, result }, description),
  ]);
  const root = object({
    operations: {
      title: "Operations",
      ...object(Object.fromEntries(operations), "Every operation, by name."),
    },
    error_code: { $ref: "#/$defs/ErrorCode" },
  });
  // A request may hand back a reply's derived fields. They have no type, which would be read as "object",
  // and nor has a field that takes any value.
  // And a reference with a description beside it would be copied under a new name, such as HouseKind1.
  const $defs = JSON.parse(JSON.stringify(schema.$defs), (_, part) => {
    const { description, readOnly, $ref } = part ?? {};
    const anything = typeof description === "string" && Object.keys(part).length === 1;
    if (readOnly === true || anything) return { description, tsType: "unknown" };
    return $ref && description ? { description, anyOf: [{ $ref }] } : part;
  });
  return compile({ ...root, $defs }, "Protocol", {
    bannerComment: "// Generated from schema.json by the build.",
    ignoreMinAndMaxItems: true,
  });
}
