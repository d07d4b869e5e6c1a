import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { HITPROOF, CHROMIUM } = process.env;

const folder = mkdtempSync(join(tmpdir(), "hitproof-page-"));
const LAUNCH = {
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
// It starts with the first page, so that it does not sit unattended while the reports are made.
let browser;

/** For each file to call after its tests. */
export async function close() {
  await browser?.close();
  rmSync(folder, { recursive: true });
}

/** Runs hitproof, by default on something faulty, and gives the address of its page. */
export function report(name, [command, ...rest], input, status = 1) {
  const file = join(folder, `${name}.html`);
  const run = spawnSync(HITPROOF, [command, "--html", file, ...rest], { input, encoding: "utf8" });
  assert.equal(run.status, status, `${run.error ?? run.stderr}`);
  return pathToFileURL(file).href;
}

/** Opens a page for `look`, and fails on any request but the page's own, and on any error. */
export async function open(address, options, look) {
  browser ??= await chromium.launch(LAUNCH);
  const page = await browser.newPage(options);
  const troubles = [];
  page.on("request", (request) => request.url() !== address && troubles.push(request.url()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  await page.goto(address);
  const seen = await look(page);
  await page.close();
  assert.deepEqual(troubles, []);
  return seen;
}
