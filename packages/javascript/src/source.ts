// Writes the test that a finding prints.

/** The binary fills in `{name}` and `{saved}`. */
export function template(door: string, code: unknown, shapes: unknown, options: object): string {
  const fields = Object.entries(options).map(([key, value]) => `${key}: ${spelled(value, key)}`);
  const args = [
    spelled(code, "code"),
    spelled(shapes, "shapes"),
    fields.length && `{ ${fields.join(", ")} }`,
  ];
  return [
    'test("{name}", () => {',
    "  const saved = String.raw`{saved}`;",
    `  hitproof.${door}(${args.filter(Boolean).join(", ")}).replay(saved).check();`,
    "});",
  ].join("\n");
}

function spelled(value: unknown, key: string): string {
  if (typeof value !== "function") return JSON.stringify(value);
  // A function that is written in place takes the name of its option, or none.
  if (value.name !== key && /^[\w$]+$/.test(value.name)) return value.name;
  const source = String(value);
  // Test runners rewrite imported names to ones that start with two underscores.
  return /\n|__|\[native code]/.test(source) ? `YOUR_${key.toUpperCase()}` : source;
}
