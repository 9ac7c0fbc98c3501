// The real page in Chromium, worked by touch or by the mouse.
//
// At the `trace` level the game logs where its controls are, and that is how they are found.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

// Without a graphics card every pixel costs time, and only a picture needs them all.
const deviceScaleFactor = process.env.UR_SCREENSHOTS ? 1 : 0.5;

export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor,
  hasTouch: true,
  isMobile: true,
};
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 844, height: 390 } };
export const DESKTOP = { viewport: { width: 900, height: 640 }, deviceScaleFactor };

// Only so that a test which would hang fails instead.
const PATIENCE = 1000 * (process.env.UR_PATIENCE ?? 180);
const MOST_PLAYS = 400;
const MOMENT = 60;

export function launch(args = []) {
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  const usual = ["--enable-unsafe-swiftshader", `--force-device-scale-factor=${deviceScaleFactor}`];
  return chromium.launch({ executablePath, args: [...usual, ...args] });
}

export async function until(isReached, describe = () => isReached.toString()) {
  for (const deadline = Date.now() + PATIENCE; !(await isReached()); await sleep(MOMENT)) {
    assert.ok(Date.now() < deadline, `never came: ${describe()}`);
  }
}

export class Player {
  log = [];
  errors = [];
  controls = [];

  /** Returns once the game is showing. */
  static async open(context, url, query = {}) {
    const player = new Player(await context.newPage());
    const address = new URL(url);
    Object.entries({ log: "trace", ...query }).forEach(([name, value]) =>
      address.searchParams.set(name, value),
    );
    await player.page.goto(address.href);
    await player.untilShown();
    return player;
  }

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => {
      const line = message.text();
      if (message.type() === "error" && !line.startsWith("Failed to load resource")) this.errors.push(line);
      if (line.includes("ur::controls: controls")) this.controls = line.split("|").slice(1);
      if (!line.includes("microseconds a frame")) this.log.push(line);
    });
  }

  until(isReached, awaited = isReached) {
    const check = () => (assert.deepEqual(this.errors, []), isReached());
    const latest = () => this.log.filter((line) => !line.endsWith("at rest")).slice(-4);
    return until(check, () => [awaited, ...latest()].join("\n"));
  }

  async untilShown() {
    await this.until(async () => this.controls.length > 0 && (await this.page.isHidden("#cover")));
    this.isTouched = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    this.scale = await this.page.evaluate(() => devicePixelRatio);
  }

  async reload() {
    await this.page.reload({ waitUntil: "commit" });
    this.controls = [];
    await this.untilShown();
  }

  logged(words) {
    return this.log.filter((line) => line.includes(words));
  }

  /** Where the first control is whose name starts with `name`; or the last, after the word "last". */
  find(name) {
    const [, isLast, start] = name.match(/^(last )?(.*)/);
    const control = this.controls.filter((control) => control.startsWith(start)).at(isLast ? -1 : 0);
    return control
      ?.split("@")
      .at(-1)
      .split(",")
      .map((pixels) => pixels / this.scale);
  }

  has(name) {
    return this.find(name) !== undefined;
  }

  untilAtRest() {
    return this.until(() => this.log.at(-1).endsWith("at rest"));
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Does nothing where the control is missing, or still sliding into place. */
  async tryTap(name) {
    const place = this.find(name);
    if (!place) return false;
    await this.frames(2);
    if (String(this.find(name)) !== String(place)) return false;
    await (this.isTouched ? this.page.touchscreen.tap(...place) : this.page.mouse.click(...place));
    await this.frames(3);
    return true;
  }

  /** Taps a control once it is there, and then waits for another if one is named. */
  async tap(name, next) {
    await this.until(() => this.tryTap(name), name);
    if (next) await this.until(() => this.has(next), next);
  }

  /** Drags a finger up or down the screen. */
  async swipe(x, distance) {
    const device = await this.page.context().newCDPSession(this.page);
    const touch = (type, touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    const y = this.page.viewportSize().height - 150 - distance / 2;
    await touch("touchStart", [{ x, y }]);
    for (const part of [0.2, 0.6, 1]) {
      await touch("touchMove", [{ x, y: y + part * distance }]);
      await this.frames(2);
    }
    await touch("touchEnd", []);
    await this.frames(3);
  }

  /** Taps a control. If it is not in sight, it is first sought by scrolling each side of the screen. */
  async reach(name) {
    let tries = 0;
    await this.until(async () => {
      if (await this.tryTap(name)) return true;
      await this.frames(6);
      if (this.has(name)) return false;
      const turn = Math.floor(tries++ / 4);
      const x = turn % 4 < 2 ? 24 : this.page.viewportSize().width / 2;
      await this.swipe(x, turn % 2 === 0 ? -200 : 200);
    }, name);
  }

  /** Rolls, and makes the first move that is offered, until the condition holds. */
  async playUntil(isReached) {
    while (!(await isReached())) {
      const plays = this.logged("played").length;
      assert.ok(plays < MOST_PLAYS, `never came: ${isReached}`);
      await this.until(async () => {
        if (this.logged("played").length > plays || (await isReached())) return true;
        if (!(await this.tryTap("Roll@"))) await this.tryTap("move ");
      }, isReached);
    }
  }

  /** Taps a button that saves a file, and gives that file's path. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(name)]);
    return download.path();
  }

  async upload(name, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.tap(name)]);
    await chooser.setFiles(file);
  }
}

/** A browser with a profile of its own, until the test is over. */
export async function newBrowser(test, device, args) {
  const browser = await launch(args);
  test.after(() => browser.close());
  return browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
}

/** Stores settings that make a game quick, in the first format of the browser's storage. */
export async function storeSettings(context, url, fields = "") {
  const page = await context.newPage();
  await page.goto(new URL("icon.svg", url).href);
  const settings = `(format: 2, pace: Instant, reduce_motion: true, ${fields})`;
  await page.evaluate(async (text) => {
    const opening = indexedDB.open("ur", 1);
    opening.onupgradeneeded = () => {
      const parts = opening.result.createObjectStore("parts", { keyPath: ["path", "from"] });
      parts.put({ path: "/ur/settings.ron", from: 0, bytes: new TextEncoder().encode(text), modified: 0 });
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, settings);
  await page.close();
}
