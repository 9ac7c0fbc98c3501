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
  ["moves", "last Moves@"],
  ["dice", "Dice@"],
  ["why", "Why@"],
  ["record", "Record@"],
  ["replay", "Close@"],
  ["past games", "Back@", "Main menu", "More", "Past games"],
];
const GAMES = [
  ...["Connect Four", "Ludo", "Checkers", "Othello", "Amazons"].map((game, index) => [
    game,
    ...(index === 0 ? [] : ["Menu@", "Main menu"]),
    ...["The game", `${game}@`, "‹ Back", "Play@"],
  ]),
];
const ONLINE = [
  ["lobby", "Connect@"],
  ["arena", "Arena@"],
  ["account", "You@"],
  ["bots", "Play@", "Play a bot"],
  ["online game", "shepherd@"],
  ["online menu", "Menu@"],
  ["online result", "Resign", "Yes, resign"],
];
const LAB = [
  ["lab", "The lab"],
  ["lab settings", "Settings@"],
  ["run", "Step@", "Results ›?"],
  ["genes", "Genes@"],
  ["training", "‹ Controls?", "Train@"],
  ["tournament", "Compare@"],
  ["editor", "Editor@", "Results ›?"],
];

const TOURS = {
  menus: (_, visit) => visit([["title"], ...MENUS]),
  async results(player, visit) {
    await player.reach("Play@");
    await player.playUntil(() => player.has("Rematch"));
    await visit([["result"], ...AFTER_A_GAME]);
  },
  games: (_, visit) => visit(GAMES),
  async online(player, visit) {
    await visit([["sign in", "Play online"]]);
    await player.tap("your name");
    await player.until(() => player.page.evaluate(() => document.activeElement.id === "typing"));
    await player.page.fill("#typing", "Puabi");
    await visit(ONLINE);
  },
  lab: (_, visit) => visit(LAB),
};

for (const [shape, device] of Object.entries({ upright: PHONE, sideways: PHONE_ON_ITS_SIDE })) {
  for (const [part, tour] of Object.entries(TOURS)) {
    test(`${shape} ${part}: a finger reaches every screen and fits every control`, async (t) => {
      const [url, phone] = [await new Desktop().serve(t), await newBrowser(t, device)];
      await storeSettings(phone, url, `rules: "finkel:2", auto_move: true, auto_roll: ${part === "results"}`);
      const player = await Player.open(phone, url, { seed: 2 });
      await tour(player, async (lines) => {
        for (const [name, ...controls] of lines) {
          // Only an upright phone has those with a question mark.
          for (const control of controls.filter((control) => shape === "upright" || !control.endsWith("?"))) {
            await player.reach(control.replace(/\?$/, ""));
          }
          if (process.env.UR_SCREENSHOTS) {
            await player.frames(8);
            const file = `${shape}-${part}-${name.replaceAll(" ", "-")}.png`;
            await player.page.screenshot({ path: `${process.env.UR_SCREENSHOTS}/${file}` });
          }
        }
      });
      assert.deepEqual([...new Set(player.logged("too small for a finger"))], []);
    });
  }
}
