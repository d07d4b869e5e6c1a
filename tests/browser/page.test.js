/* global document, getComputedStyle */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { close, open, report } from "./harness.js";

after(close);

const { SCREENSHOTS } = process.env;
const NAME = `</title></script><u id="x">&amp;`;
const ID = `"><u>&lt;-long-id`;

/** A recording in which a body comes, overlaps, and is removed with no exit. */
function recording(still, [apart, overlapping]) {
  const lava = { id: "lava", rect: still };
  const steps = [
    { bodies: [lava, { id: ID, rect: apart }], events: [] },
    { bodies: [lava, { id: ID, rect: overlapping }], events: [["enter", ID, "lava"]] },
    { bodies: [lava], events: [] },
  ];
  return steps.map((step) => `${JSON.stringify(step)}\n`).join("");
}

const adapter = fileURLToPath(new URL("faulty.js", import.meta.url));
const contract = fileURLToPath(new URL("faulty.toml", import.meta.url));
const scaled = (by) => [[-3, 0, 2, 2], [-1, 0, 2, 2]].map((rect) => rect.map((number) => number * by));
const pages = {
  check: report("check", ["check", "--cases", "1500", "--contract", contract, "--", process.execPath, adapter, NAME]),
  trace: report("trace", ["trace", "-"], recording([0, -1, 4, 2], scaled(1))),
  many: report("many", ["check", "--cases", "20", "--", process.execPath, fileURLToPath(new URL("blind.js", import.meta.url))]),
  huge: report("huge", ["trace", "-"], recording([0, -5e307, 1.7e308, 1.7e308], scaled(5e307))),
  tiny: report("tiny", ["trace", "-"], recording([0, 0, 2e-323, 1e-323], scaled(5e-324))),
};

const visit = (name, options, look) => open(pages[name], options, look);

/** The step that is current in the table, which must also be the one that is drawn. */
async function currentStep(page) {
  const step = parseInt(await page.locator("[aria-current] th").innerText());
  assert.match(await page.locator(".timeline figure:visible > p").innerText(), RegExp(`^After step ${step}\\b`));
  return step;
}

function luminance(colour) {
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.match(/\d+/g).map((part) => linear(part / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

for (const name of Object.keys(pages)) {
  test(`the ${name} page fits a phone, and draws its boxes inside their pictures`, () =>
    visit(name, { viewport: { width: 360, height: 740 } }, async (page) => {
      assert.match(await page.locator("h1").innerText(), /^FAIL: \d+ finding/);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      const inside = await page.locator(".scene:visible > svg > path").evaluateAll((shapes) =>
        shapes.map((shape) => {
          const [own, all] = [shape, shape.parentNode].map((element) => element.getBoundingClientRect());
          const fits = own.left >= all.left && own.right <= all.right && own.top >= all.top && own.bottom <= all.bottom;
          return fits && own.width + own.height > 0;
        }),
      );
      assert.ok(inside.length > 0 && inside.every(Boolean), `${inside}`);
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-narrow.png`), fullPage: true });
    }));
}

for (const colorScheme of ["light", "dark"]) {
  test(`text stands out from a ${colorScheme} ground`, () =>
    visit("check", { colorScheme }, async (page) => {
      const ground = luminance(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
      assert.equal(ground > 0.5, colorScheme === "light");
      const inks = await page
        .locator("h1, p, dt, dd, .good, .bad, text")
        .evaluateAll((all) => all.map((element) => getComputedStyle(element).color));
      for (const ink of new Set(inks)) {
        const [darker, lighter] = [luminance(ink), ground].sort((a, b) => a - b);
        assert.ok((lighter + 0.05) / (darker + 0.05) >= 4.5, `${ink} is too faint`);
      }
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `check-${colorScheme}.png`), fullPage: true });
    }));
}

test("failures, a small gap and both impacts show without colour", () =>
  visit("check", {}, async (page) => {
    const marks = await page.locator("#overlap .map td").allInnerTexts();
    assert.equal(marks.length, 13 * 13);
    assert.ok(marks.includes("×") && marks.includes("·"));
    const scene = page.locator("#overlap-imprecise .scene");
    const [, gap] = (await scene.locator("figcaption").innerText()).match(/gap ~?([\d.e-]+)\s+not to scale/);
    assert.ok(gap > 0 && gap < 0.001, `${gap} is not within the adapter's skin`);
    const [a, b] = await Promise.all(["mover", "other"].map((role) => scene.locator(`path.${role}`).evaluate((it) => it.getBoundingClientRect().toJSON())));
    assert.ok(Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) > 5, "the gap can be seen");
    const dashes = (role) =>
      page.locator(`[id^=sweep-] .scene > svg > path.${role}`).first().evaluate((it) => getComputedStyle(it).strokeDasharray);
    assert.equal(new Set(await Promise.all(["mover", "want", "got"].map(dashes))).size, 3);
  }));

test("a timeline opens on the wrong step, and keys, buttons and rows move through it", () =>
  visit("check", {}, async (page) => {
    assert.equal(await currentStep(page), 3);
    await page.locator(".timeline").scrollIntoViewIfNeeded();
    await page.keyboard.press("ArrowLeft");
    assert.equal(await currentStep(page), 2);
    await page.locator(".timeline").focus();
    const keys = [["Home", 1], ["ArrowLeft", 1], ["ArrowRight", 2], ["End", 3], ["ArrowRight", 3], ["Home", 1], ["w", 3]];
    for (const [key, step] of keys) {
      await page.keyboard.press(key);
      assert.equal(await currentStep(page), step, key);
    }
    for (const [name, step] of [["Back", 2], ["Back", 1], ["Forward", 2], ["Wrong step", 3]]) {
      await page.getByRole("button", { name }).click();
      assert.equal(await currentStep(page), step, name);
    }
    await page.locator("tr.step").first().click();
    assert.equal(await currentStep(page), 1);
  }));

test("without JavaScript every step is listed and the wrong one is drawn", () =>
  visit("check", { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator("tr.step:visible").count(), 3);
    assert.equal(await currentStep(page), 3);
    assert.equal(await page.locator("button:visible").count(), 0);
  }));

test("names, errors and ids stay text", async () => {
  await visit("check", {}, async (page) => {
    assert.equal(await page.locator("u").count(), 0);
    assert.ok((await page.title()).includes(NAME));
    for (const place of ["#subject", "#point-crash .beside", "#point-crash .replay"]) {
      assert.ok((await page.locator(place).innerText()).includes(NAME), place);
    }
  });
  await visit("trace", {}, async (page) => {
    assert.equal(await page.locator("u").count(), 0);
    for (const place of [".why", "mark"]) {
      assert.ok((await page.locator(place).textContent()).includes(ID), place);
    }
    // A picture has room only for the start of a long id.
    assert.ok((await page.locator("figure:first-child > svg").textContent()).includes(ID.slice(0, 12)));
  });
});

test("the first finding is on the first screen, however many suites there are", async () => {
  for (const name of ["check", "many"]) {
    await visit(name, { viewport: { width: 1280, height: 720 } }, async (page) => {
      const first = await page.locator("article").first().boundingBox();
      assert.ok(first.y < 200, `${name}: at ${first.y}`);
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-first.png`) });
      if (name !== "many") return;
      const suites = await page.locator(".suite").count();
      assert.ok(suites > 25 && (await page.locator("#suites").boundingBox()).height < 40 * suites + 100);
    });
  }
});

test("an id never breaks across lines", () =>
  visit("trace", { viewport: { width: 360, height: 740 } }, async (page) => {
    const lines = await page
      .locator(".steps td span, .why .word")
      .evaluateAll((all) => all.filter((it) => it.textContent.includes("long-id")).map((it) => it.getClientRects().length));
    assert.ok(lines.length > 2 && lines.every((count) => count === 1), `${lines}`);
  }));
