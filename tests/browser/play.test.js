/* global document, getComputedStyle */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { close, open, report } from "./harness.js";

after(close);

const { SCREENSHOTS } = process.env;
const game = fileURLToPath(new URL("game.js", import.meta.url));
const played = (words, status, frames = "20000") =>
  report(words.join("-"), ["check", "--frames", frames, "--", process.execPath, game, ...words], "", status);
// The sound game has too few frames to be touched all over.
const pages = { down: played(["snag", "pickup"]), up: played(["snag", "up"]), sound: played(["map"], 0, "1700") };

const FILM = "#play-seam-snag .film";
const box = (locator) => locator.evaluate((it) => it.getBoundingClientRect().toJSON());

/** The frame that is named, which must also be the only one that is drawn. */
async function currentFrame(page) {
  const frame = await page.locator(`${FILM} .frame`).innerText();
  assert.equal(await page.locator(`${FILM} .still:visible`).getAttribute("data-frame"), frame);
  return Number(frame);
}

test("a replay opens on the wrong frame, and the slider moves through it by keys", () =>
  open(pages.down, {}, async (page) => {
    const [last, verdict] = [await currentFrame(page), page.locator(`${FILM} .verdict`)];
    const body = () => box(page.locator(`${FILM} .still:visible .mover`));
    assert.ok(last > 8 && (await verdict.isVisible()));
    assert.match(await page.locator(`${FILM} kbd`).innerText(), /<u>right/);
    await page.locator(`${FILM} input`).focus();
    const end = await body();
    for (const [key, frame] of [["ArrowLeft", last - 1], ["End", last], ["Home", 1], ["ArrowRight", 2]]) {
      await page.keyboard.press(key);
      assert.equal(await currentFrame(page), frame, key);
      assert.equal(await verdict.isVisible(), frame === last);
    }
    assert.ok((await body()).right < end.left, "the body has moved");
  }));

test("a replay plays from its start, pauses, and stops on the wrong frame", () =>
  open(pages.down, {}, async (page) => {
    const [last, button] = [await currentFrame(page), page.locator(`${FILM} button`)];
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await button.click();
    await page.clock.runFor(100);
    await page.locator(`${FILM} input`).press("Space");
    const paused = await currentFrame(page);
    assert.ok(paused > 1 && paused < last, `${paused}`);
    await page.clock.runFor(1000);
    assert.equal(await currentFrame(page), paused);
    await button.press("Enter");
    assert.equal(await button.innerText(), "Pause");
    await page.clock.runFor(10_000);
    assert.deepEqual([await currentFrame(page), await button.innerText()], [last, "Play"]);
  }));

test("without JavaScript the wrong frame, its keys and the map show", () =>
  open(pages.down, { javaScriptEnabled: false }, async (page) => {
    assert.equal(await currentFrame(page), await page.locator(`${FILM} .still`).count());
    for (const part of [`${FILM} .verdict`, `${FILM} kbd`, "#level .scroller"]) assert.ok(await page.locator(part).isVisible(), part);
    assert.equal(await page.locator("button:visible, input:visible").count(), 0);
  }));

for (const name of ["down", "up"]) {
  test(`with y ${name}, the player stands under the platforms, which are dashed`, () =>
    open(pages[name], {}, async (page) => {
      for (const picture of [`${FILM} > svg`, "#level .scroller"]) {
        const platform = page.locator(`${picture} .platform`);
        assert.ok((await box(platform)).bottom < (await box(page.locator(`${picture} .mover`).last())).top, picture);
        assert.notEqual(await platform.evaluate((it) => getComputedStyle(it).strokeDasharray), "none");
      }
    }));
}

test("a run that passes shows its map, in a few paths", () =>
  open(pages.sound, {}, async (page) => {
    for (const layer of ["walked", "placed", "touched", "untouched", "solid", "mover"]) {
      assert.ok(await page.locator(`#level .scroller .${layer}`).isVisible(), layer);
      assert.equal(await page.locator(`#level figcaption .${layer}`).count(), 1, layer);
    }
    assert.ok((await page.locator("#level .scroller *").count()) < 20);
  }));

test("on a phone a long level scrolls, and the page does not", () =>
  open(pages.down, { viewport: { width: 360, height: 740 } }, async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok((await box(page.locator("#level .scroller .mover"))).width >= 10);
    await page.locator(".scroller").press("ArrowRight");
    await page.waitForFunction(() => document.querySelector(".scroller").scrollLeft > 0);
    if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, "play-narrow.png"), fullPage: true });
  }));

for (const colorScheme of ["light", "dark"]) {
  test(`ids and keys stay text, and pins lead to findings, on a ${colorScheme} ground`, () =>
    open(pages.down, { colorScheme }, async (page) => {
      assert.equal(await page.locator("u").count(), 0);
      assert.ok((await page.locator(`${FILM} figcaption`).innerText()).includes('"><u>hero'));
      assert.ok((await page.locator("#play-pickup-missed .wrong").textContent()).includes("<u>coin"));
      const links = await page.locator(".pin").evaluateAll((all) => all.map((it) => it.getAttribute("href")));
      assert.deepEqual(links.sort(), ["#play-pickup-missed", "#play-seam-snag"]);
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `play-${colorScheme}.png`), fullPage: true });
    }));
}
