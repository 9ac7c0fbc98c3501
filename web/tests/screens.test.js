// Visits every screen by touch. With UR_SCREENSHOTS set to a folder, it leaves a picture of each there.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Desktop } from "./hosts.js";
import { PHONE, PHONE_ON_ITS_SIDE, Player, newBrowser, storeSettings } from "./player.js";

// The controls to tap, in order. Each line ends on a screen, whose name stands first.
const MENUS = [
  ["opponents", "Opponent"],
  ["styles", "Styles@"],
  ["yours", "Yours@"],
  ["the game", "‹ Back", "The game"],
  ["options", "Game options"],
  ["more", "‹ Back", "‹ Back", "More"],
  ["progress", "Your progress"],
  ["settings", "‹ Back", "Settings"],
  ["data", "‹ Back", "Your data"],
  ["trial", "‹ Back", "Blind trial"],
  ["how to play", "‹ Back", "How to play"],
  ["rules", "The rules"],
  ["lesson", "‹ Back", "Start the tutorial"],
  ["second lesson", "Next@"],
  ["analysis", "Leave@", "More", "Analysis"],
  ["before a roll", "Back@", "‹ Back", "Play@"],
  ["pause", "Menu@"],
];
const AFTER_A_GAME = [
  ["review", "Review@"],
  ["turning point", "turning point 1"],
  ["moves", "Moves@"],
  ["dice", "Dice@"],
  ["why", "Why@"],
  ["record", "Record@"],
  ["replay", "Close@"],
  ["past games", "Back@", "Main menu", "More", "Past games"],
  ...["Connect Four", "Ludo", "Checkers", "Othello", "Amazons"].map((game, index) => [
    game,
    ...(index === 0 ? ["‹ Back", "‹ Back"] : ["Menu@", "Main menu"]),
    ...["The game", `${game}@`, "‹ Back", "Play@"],
  ]),
  ["sign in", "Menu@", "Main menu", "Play online"],
];
const ONLINE = [
  ["lobby", "Connect@"],
  ["arena", "Arena@"],
  ["account", "You@"],
  ["bots", "Play@", "Play a bot"],
  ["online game", "greedy@"],
  ["online menu", "Menu@"],
  ["online result", "Resign", "Yes, resign"],
  ["lab", "Lobby@", "‹ Back", "The game", "Ur@", "‹ Back", "The lab"],
  ["lab settings", "Settings@"],
];
const LAB = [
  ["genes", "Genes@"],
  ["training", "‹ Controls?", "Train@"],
  ["tournament", "Compare@"],
  ["editor", "Editor@", "Results ›?"],
];

for (const [shape, device] of Object.entries({ upright: PHONE, sideways: PHONE_ON_ITS_SIDE })) {
  test(`on a phone that is ${shape}, a finger reaches every screen and fits every control`, async (t) => {
    const [url, phone] = [await new Desktop().serve(t), await newBrowser(t, device)];
    await storeSettings(phone, url, 'rules: "finkel:2", auto_move: true');
    const player = await Player.open(phone, url, { seed: 2 });
    let screens = 0;
    const look = async (name) => {
      if (!process.env.UR_SCREENSHOTS) return;
      await player.frames(12);
      const file = `${shape}-${String(++screens).padStart(2, "0")}-${name.replaceAll(" ", "-")}.png`;
      await player.page.screenshot({ path: `${process.env.UR_SCREENSHOTS}/${file}` });
    };
    const visit = async (lines) => {
      for (const [name, ...controls] of lines) {
        // Only an upright phone has those with a question mark.
        for (const control of controls.filter((control) => shape === "upright" || !control.endsWith("?"))) {
          await player.reach(control.replace(/\?$/, ""));
        }
        await look(name);
      }
    };

    await look("title");
    await visit(MENUS);
    await player.tap("Resume@");
    await player.playUntil(() => player.has("Review@") || player.has("Rematch"));
    await look("result");
    await visit(AFTER_A_GAME);
    await player.tap("your name");
    await player.page.fill("#typing", "Puabi");
    await visit(ONLINE);
    await player.reach("Step@");
    if (shape === "upright") await player.reach("Results ›");
    await player.until(() => player.has("Play against it"));
    await look("run");
    await visit(LAB);
    assert.deepEqual([...new Set(player.logged("too small for a finger"))], []);
  });
}
