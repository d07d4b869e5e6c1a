// The examples of docs/javascript.md pass, when they are put in one file.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blocks, folder, passes } from "./pages.mjs";

/** What the page calls "your game". */
class Game {
  walls = [0, 200].map((x) => ({ x, y: 0, width: 16, height: 64 }));
  hero = { x: 100, y: 24, width: 16, height: 16 };

  update({ left, right }, dt) {
    this.hero.x = Math.max(16, Math.min(this.hero.x + 120 * dt * (right - left), 184));
  }
}

test("every example passes", () => {
  writeFileSync(join(folder, "game.js"), `export ${Game}`);
  const examples = blocks("javascript.md", "js");
  assert.equal(passes(examples.join("")).match(/PASS/g).length, examples.length);
});
