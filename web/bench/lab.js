// The lab's speed in a browser's worker, as a share of the same generations on one native thread.

import { setTimeout as sleep } from "node:timers/promises";

import { Desktop, openStaticHost } from "../tests/hosts.js";
import { DESKTOP, Player, launch } from "../tests/player.js";

const ROUNDS = 2;
const WATCHED_MILLISECONDS = 12_000;

/**
 * @param {string} url
 * @param {string} method
 * @returns {Promise<string[]>} The generations that were bred, and their seconds.
 */
async function inTheBrowser(url, method) {
  const browser = await launch();
  const player = await Player.open(await browser.newContext(DESKTOP), url, { seed: 1 });
  await player.tap("The lab");
  await player.tap("Settings@", "Start@");
  await player.tap("Uncapped");
  await player.tap("method");
  await player.tap(`pick ${method}`);
  await player.reach("use generations");
  await player.tap("Start@", "Pause");
  await sleep(WATCHED_MILLISECONDS);
  await player.tap("Stop@");
  await player.until(() => player.logged("the simulation is over").length > 0);
  await browser.close();
  const [report] = player.logged("the simulation is over");
  return report.match(/generations=(\d+) .*seconds=([\d.]+)/).slice(1);
}

const { url, close } = await openStaticHost();
for (const method of ["round-robin", "cma"]) {
  for (let round = 0; round < ROUNDS; round++) {
    const [generations, seconds] = await inTheBrowser(url, method);
    const line = `evolve --method ${method} --generations ${generations} --seed 1 --threads 1 --out run`;
    const native = await new Desktop().run(...line.split(" "));
    const share = Math.round((100 * native.seconds) / Number(seconds));
    console.log(
      `${method}, ${generations} generations: ${Number(seconds).toFixed(1)} s in the browser, ${native.seconds.toFixed(1)} s native: ${share}%`,
    );
  }
}
close();
