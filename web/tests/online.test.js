import assert from "node:assert/strict";
import { test } from "node:test";

import { Desktop } from "./hosts.js";
import { PHONE, Player, newBrowser, storeSettings } from "./player.js";

/** Headless Chromium hides no tab, so this does what hiding does: it holds back every frame. */
function allowHiding() {
  const request = requestAnimationFrame;
  let isHidden = false;
  Object.defineProperty(document, "hidden", { get: () => isHidden });
  window.requestAnimationFrame = (callback) => request((time) => isHidden || callback(time));
  window.setHidden = (hidden) => {
    isHidden = hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

/** Types a name as a phone's keyboard does, with a word that it then corrects, and opens a room. */
async function openRoom(player) {
  await player.tap("Play online");
  await player.tap("your name");
  await player.until(() => player.page.evaluate(() => document.activeElement.id === "typing"));
  for (const typed of ["Pubai", "Puabi"]) await player.page.fill("#typing", typed);
  await player.tap("Connect@");
  await player.tap("No clock");
  await player.tap("Invite a friend", "waiting in ");
  return player.controls.find((control) => control.startsWith("waiting in ")).match(/in (.*)@/)[1];
}

test("a hidden tab is joined by `ur join`, says whose turn it is, and plays on after a reload", async (t) => {
  const [desktop, phone] = [new Desktop(), await newBrowser(t, PHONE)];
  const url = await desktop.serve(t);
  await storeSettings(phone, url, 'rules: "finkel:2"');
  await phone.addInitScript(allowHiding);
  const player = await Player.open(phone, url);
  const room = await openRoom(player);

  await player.page.evaluate(() => window.setHidden(true));
  const joined = new Desktop().run("join", `${url}/?room=${room}`, "--agent", "greedy");
  await player.until(async () => (await player.page.title()).startsWith("Your turn"));
  await player.page.evaluate(() => window.setHidden(false));

  await player.playUntil(() => player.logged("played").length >= 4);
  await player.reload();
  await player.playUntil(() => player.logged("an online game is over").length > 0);
  assert.match(player.logged("an online game is over")[0], /breach=None/);
  assert.equal((await joined).games[0].dice, "verified");
  assert.equal((await (await fetch(`${url}/api/players/Puabi`)).json()).games, 1);
});

test("a room's link opens straight into that room, under the name localhost too", async (t) => {
  const phone = await newBrowser(t, PHONE);
  const url = await new Desktop().serve(t);
  await storeSettings(phone, url);
  const host = await Player.open(phone, url);
  const link = `${url.replace("127.0.0.1", "localhost")}/?room=${await openRoom(host)}`;
  const guest = await Player.open(await phone.browser().newContext(PHONE), link);
  for (const player of [guest, host]) {
    await player.until(() => player.logged("an online game is on the board").length > 0);
  }
});
