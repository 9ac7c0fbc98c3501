// The sizes of the built page, and the time from its link to the first roll on a phone at 20 Mbit/s.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { openStaticHost } from "../tests/hosts.js";
import { PHONE, Player, launch } from "../tests/player.js";

const ROUNDS = 5;
/** Chromium goes on starting for a while, and a link is opened in a browser that has started. */
const STARTING_MILLISECONDS = 2500;
const LINE = { offline: false, latency: 20, downloadThroughput: 20e6 / 8, uploadThroughput: 5e6 / 8 };

/** @returns {Map<string, number>} Each file's megabytes, gzipped. */
function sizes() {
  const entries = readdirSync(process.env.UR_WEB ?? "", { recursive: true, withFileTypes: true });
  return new Map(
    entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [name, gzipSync(readFileSync(join(parentPath, name))).length / 1e6]),
  );
}

/** Adds up the time for which the page waits on the compiler of its shaders. */
function timeShaders() {
  const methods = WebGL2RenderingContext.prototype;
  window.shaders = 0;
  for (const name of ["compileShader", "getShaderParameter", "linkProgram", "getProgramParameter"]) {
    const original = methods[name];
    methods[name] = function (...words) {
      const start = performance.now();
      const result = original.apply(this, words);
      window.shaders += performance.now() - start;
      return result;
    };
  }
}

/** Marks the end of the frame that first draws Roll. The test's own polling would come later. */
function markRoll() {
  const log = console.log;
  let isDrawn = false;
  console.log = (line) => {
    log(line);
    if (isDrawn || !String(line).includes("|Roll@")) return;
    isDrawn = true;
    setTimeout(() => performance.mark("roll"));
  };
}

/**
 * One visit by a browser that has nothing cached.
 * @param {string} url
 * @param {boolean} isEager Whether Play is tapped on the loading page, and not on the title screen.
 * @returns {Promise<Record<string, number>>} Milliseconds.
 */
async function visit(url, isEager) {
  const browser = await launch(["--force-device-scale-factor=1"]);
  const page = await browser.newPage({ ...PHONE, deviceScaleFactor: 1 });
  const device = await page.context().newCDPSession(page);
  await device.send("Network.emulateNetworkConditions", LINE);
  await page.addInitScript(timeShaders);
  await page.addInitScript(markRoll);
  const player = Object.assign(new Player(page), { scale: 1 });
  await sleep(STARTING_MILLISECONDS);
  await page.goto(`${url}?log=trace`);
  if (isEager) {
    await page.getByRole("button", { name: "Play" }).tap();
  } else {
    await player.until(() => player.has("Play@"));
    await page.waitForFunction(() => document.getElementById("cover").hidden);
    await page.touchscreen.tap(...player.find("Play@"));
  }
  await player.until(() => player.has("Roll@"));
  await page.waitForFunction(() => ["shown", "roll"].every((name) => performance.getEntriesByName(name)[0]));
  const times = await page.evaluate(() => {
    const at = (name) => performance.getEntriesByName(name)[0].startTime;
    const roll = Math.max(at("shown"), at("roll"));
    return {
      "the loading page is painted": at("first-contentful-paint"),
      "the game is fetched and compiled": at("fetched"),
      "the board is shown": at("shown"),
      "Roll can be tapped": roll,
      "Roll can be tapped, less shaders": roll - window.shaders,
    };
  });
  await browser.close();
  return times;
}

const files = sizes();
const total = (/** @type {(name: string) => boolean} */ counts) =>
  [...files].reduce((sum, [name, size]) => sum + (counts(name) ? size : 0), 0).toFixed(2);
console.log(`all of it: ${total(() => true)} MB`);
console.log(`the first screen: ${total((name) => !/^(lab\.|THIRD|icon-)/.test(name))} MB`);

const { url, close } = await openStaticHost();
for (const isEager of [true, false]) {
  const visits = [];
  while (visits.length < ROUNDS) visits.push(await visit(url, isEager));
  console.log(`with Play tapped on the ${isEager ? "loading page" : "title screen"}`);
  for (const name of Object.keys(visits[0])) {
    const sorted = visits.map((times) => times[name]).sort((a, b) => a - b);
    const [least, median, most] = [0, ROUNDS >> 1, -1].map((at) => (sorted.at(at) / 1000).toFixed(2));
    console.log(`  ${name}: ${median} s (${least} to ${most})`);
  }
}
close();
