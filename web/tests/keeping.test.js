import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Desktop, staticHost } from "./hosts.js";
import { DESKTOP, Player, newBrowser, storeSettings, until } from "./player.js";

const hasPlayed = (player, plays) => () => player.logged("played").length >= plays && player.has("Roll@");

test("a second tab cannot take a game that the first has open, and has all of it once that is closed", async (t) => {
  const [{ url }, browser] = [await staticHost(t), await newBrowser(t, DESKTOP)];
  await storeSettings(browser, url);
  const first = await Player.open(browser, url);
  await first.tap("Play@");
  await first.playUntil(hasPlayed(first, 2));
  const second = await Player.open(browser, url);
  await second.tap("Continue@");
  await second.until(() => second.logged("open in another window").length > 0);

  await first.playUntil(hasPlayed(first, 5));
  await first.untilAtRest();
  const [position] = first
    .logged("played")
    .at(-1)
    .match(/position=.*/);
  await first.page.close({ runBeforeUnload: true });
  await second.until(async () => (await second.tryTap("Continue@"), second.has("Roll@")));
  assert.ok(second.logged("a game goes on")[0].includes(position));
});

test("a desktop's data arrives as one file", async (t) => {
  const [{ url }, browser, desktop] = [await staticHost(t), await newBrowser(t, DESKTOP), new Desktop()];
  await desktop.run("evolve", "--generations", "2", "--out", "runs/mine");
  const { files } = await desktop.run("data", "export", "all.zip");
  await storeSettings(browser, url);
  const player = await Player.open(browser, url);
  await player.tap("More");
  await player.tap("Your data");
  await player.upload("Import", join(desktop.home, "all.zip"));
  await player.until(() => player.logged(`imported.added=${files} `).length > 0);
  await player.untilAtRest();
  await player.reload();
  await player.tap("The lab");
  await player.tap("Kept runs (1)");
  await player.tap("Open@", "Play against it");
});

test("without storage, or with none left, the game says so and plays on", async (t) => {
  const [{ url }, refusing] = [await staticHost(t), await newBrowser(t, DESKTOP)];
  await refusing.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  const full = await refusing.browser().newContext(DESKTOP);
  await storeSettings(full, url);
  await full.addInitScript(() => {
    IDBTransaction.prototype.commit = function () {
      Object.defineProperty(this, "error", { value: new DOMException("", "QuotaExceededError") });
      this.abort();
    };
  });
  for (const [context, words] of [
    [refusing, "refuses the game any storage"],
    [full, "storage is full"],
  ]) {
    const player = await Player.open(context, url);
    await player.tap("Play@");
    await player.playUntil(() => player.logged("played").length >= 2);
    await player.until(() => player.logged(words).length > 0);
    await player.page.close();
  }
});

test("without WebGL2 the page says so", async (t) => {
  const [{ url }, browser] = [await staticHost(t), await newBrowser(t, DESKTOP, ["--disable-webgl2"])];
  const page = await browser.newPage();
  await page.goto(url);
  await until(async () => (await page.getByRole("alert").textContent()).includes("WebGL2 is switched off"));
});

test("it plays offline, and a newer version comes whole", async (t) => {
  const [host, browser] = [await staticHost(t), await newBrowser(t, DESKTOP)];
  await storeSettings(browser, host.url);
  const player = await Player.open(browser, host.url);
  const { page } = player;
  const versionsLoaded = () =>
    page.evaluate(() => {
      const names = performance.getEntriesByType("resource").map(({ name }) => name.match(/v-\w+/)?.[0]);
      return [...new Set(names.filter(Boolean))];
    });
  await player.until(() => page.evaluate(() => navigator.serviceWorker.controller !== null));
  const [first] = await versionsLoaded();

  host.isDown = true;
  await player.reload();
  await player.tap("Play@");
  await player.playUntil(() => player.logged("played").length >= 4);

  Object.assign(host, {
    isDown: false,
    rewrite: (text) => text.replaceAll(first, first.replace("v-", "v-newer")),
  });
  await player.reload();
  assert.deepEqual(await versionsLoaded(), [first.replace("v-", "v-newer")]);
  await player.tap("Continue@", "Menu@");
});
