import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Desktop, staticHost } from "./hosts.js";
import { DESKTOP, Player, newBrowser, storeSettings } from "./player.js";

test("a seed breeds the desktop's champion, and the run moves to the desktop and goes on there", async (t) => {
  const [{ url }, browser, desktop] = [await staticHost(t), await newBrowser(t, DESKTOP), new Desktop()];
  await storeSettings(browser, url);
  const player = await Player.open(browser, url, { seed: 5 });
  await player.tap("The lab");
  await player.tap("Settings@");
  await player.tap("Start@", "Play against it");
  await player.tap("Stop@");
  await player.until(() => player.logged("the simulation is over").length > 0);
  await player.untilAtRest();
  assert.ok(player.page.workers().some((worker) => worker.url().endsWith("/worker.js")));

  await player.reload();
  await player.tap("More");
  await player.tap("Your data");
  await desktop.run("data", "import", await player.download("Export all"));
  const run = join("runs", readdirSync(join(desktop.home, "runs"))[0]);
  const read = (folder, file) => readFileSync(join(desktop.home, folder, file), "utf8");
  const [, command] = read(run, "champion.agent.ron").match(/command: "ur (.*--seed 5)"/);
  await desktop.run(...command.split(" "), "--out", "again");
  for (const file of ["champion.agent.ron", "generations.csv"]) {
    assert.equal(read(run, file), read("again", file));
  }

  const further = String(Number(command.match(/--generations (\d+)/)[1]) + 2);
  for (const folder of [run, "again"])
    await desktop.run("evolve", "--resume", folder, "--generations", further);
  assert.equal(read(run, "generations.csv"), read("again", "generations.csv"));
});

test("an agent that is trained in the browser is saved, and its link seats it for a friend", async (t) => {
  const [{ url }, browser] = [await staticHost(t), await newBrowser(t, DESKTOP)];
  await storeSettings(browser, url);
  const player = await Player.open(browser, url);
  await player.tap("The lab");
  await player.tap("Train@");
  await player.tap("Neuro@");
  await player.tap("Start@", "Save@");
  await player.tap("Stop@");
  await player.until(() => player.logged("a training is at rest").length > 0);
  await player.tap("Save@");
  await player.until(() => player.logged("saved an agent").length > 0);
  await player.tap("‹ Back");
  await player.tap("Opponent");
  await player.tap("Yours");
  await player.tap("Copy a link");
  const clipboard = () => player.page.evaluate(() => navigator.clipboard.readText());
  await player.until(async () => (await clipboard()).includes("#shared="));

  const friend = await Player.open(await browser.browser().newContext(DESKTOP), await clipboard());
  await friend.until(() => friend.has("Roll@"));
  assert.match(friend.logged("seated").at(-1), /seat=1 player="my-network"/);
});
