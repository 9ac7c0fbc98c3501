import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { staticHost } from "./hosts.js";
import { DESKTOP, PHONE, Player, newBrowser, storeSettings } from "./player.js";

const lastPosition = (player, words) =>
  player
    .logged(words)
    .at(-1)
    .match(/position=(.* [ld])\b/)[1];

/** Counts the page's draw calls, and the clips that it has started. */
function countOutput() {
  const count = (name, methods, method) => {
    const original = methods[method];
    window[name] ??= 0;
    methods[method] = function (...words) {
      window[name]++;
      return original.apply(this, words);
    };
  };
  count("draws", WebGL2RenderingContext.prototype, "drawElementsInstanced");
  count("draws", WebGL2RenderingContext.prototype, "drawArraysInstanced");
  count("clips", AudioBufferSourceNode.prototype, "start");
}

test("a phone plays a game to its end by touch, through a reload, and shares it as a link", async (t) => {
  const [{ url }, phone] = [await staticHost(t), await newBrowser(t, PHONE)];
  await storeSettings(phone, url, 'rules: "finkel:3"');
  await phone.addInitScript(countOutput);
  const player = await Player.open(phone, url, { seed: 1 });
  const [{ page }, counted] = [player, (name) => player.page.evaluate((name) => window[name], name)];

  await player.untilAtRest();
  assert.equal(await counted("clips"), 0);
  await player.tap("Play@", "Roll@");
  await player.until(async () => (await counted("clips")) > 0);
  await player.playUntil(() => player.logged("played").length >= 6 && player.has("Roll@"));
  await player.untilAtRest();
  assert.match(await page.title(), /^Your turn · \w+ rolled \d: .* · The Royal Game of Ur$/);
  assert.match(await page.getByRole("status").textContent(), /rolled \d: .*\. Your turn\.$/);

  const draws = await counted("draws");
  await sleep(2000);
  assert.ok(draws > 0);
  assert.equal(await counted("draws"), draws, "a frame was drawn at rest");

  const before = lastPosition(player, "played");
  await player.reload();
  await player.tap("Continue@", "Roll@");
  assert.equal(lastPosition(player, "a game goes on"), before);
  await player.playUntil(() => player.has("Rematch"));
  assert.match(await page.title(), /^(You|Shepherd) won/);

  await player.tap("Copy a link");
  await player.until(async () => (await page.evaluate(() => navigator.clipboard.readText())) !== "");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const plays = player.logged("the game is over")[0].match(/plays=\d+/)[0];
  const friend = await Player.open(await phone.browser().newContext(DESKTOP), link);
  await friend.tap("Review@", "turning point 1");
  assert.ok(friend.logged("a replay has begun")[0].includes(plays));
});

test("Play on the loading page leads straight to a new game, and later to the one that is saved", async (t) => {
  const [{ url }, phone] = [await staticHost(t), await newBrowser(t, PHONE)];
  await storeSettings(phone, url);
  const player = new Player(await phone.newPage());
  await player.page.route("**/game.wasm.xz", async (route) => {
    await player.page.getByRole("button", { name: "Play" }).tap();
    await route.continue();
  });
  // A page that its service worker serves would get past the route.
  await phone.addInitScript(() => (navigator.serviceWorker.register = async () => {}));
  for (const news of ["a game has begun", "a game goes on"]) {
    player.controls = [];
    await player.page.goto(`${url}?log=trace`);
    await player.untilShown();
    await player.until(() => player.has("Roll@"));
    assert.equal(player.logged(news).length, 1);
    await player.playUntil(() => player.logged("played").length >= 2 && player.has("Roll@"));
    await player.untilAtRest();
  }
});

test("a game without dice is answered by a search, and the coach gives a hint", async (t) => {
  const [{ url }, phone] = [await staticHost(t), await newBrowser(t, PHONE)];
  const choices = '{"checkers": (rules: "checkers", players: ["human", "champion"])}';
  await storeSettings(phone, url, `game: "checkers", other_games: ${choices}`);
  const player = await Player.open(phone, url);
  await player.tap("Play@");
  await player.playUntil(() => player.logged("played").length >= 2);
  await player.tap("Hint@");
  await player.tap("Show the hint", "advice Champion estimates");
});
