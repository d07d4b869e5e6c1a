// Tells apart the functions whose findings are accepted in one file.

import { isDeepStrictEqual } from "node:util";
import { callingFile } from "./origin";
import { CouldNotRun } from "./report";

const owners = new Map<string, unknown>();

/** Such as `physics.test:overlaps`. A function does not know its module, so the file that checks it stands in. */
export function fullName(name: string): string {
  const file = callingFile();
  return file ? `${file}:${name}` : name;
}

/** Refuses to write over what another check of this run has just accepted. */
export function claimEntry(file: string, suite: string, name: string, owner: unknown): void {
  const entry = JSON.stringify([file, suite, name]);
  if (owners.has(entry) && !isDeepStrictEqual(owners.get(entry), owner)) {
    throw new CouldNotRun(
      `two checks of \`${suite}\` would be accepted as \`${name}\` in ${file}: ` +
        'give each a name of its own with `.name("…")`',
    );
  }
  owners.set(entry, owner);
}
