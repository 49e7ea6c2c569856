// The built game in a real Chromium. What it is doing is read from its debug log.
//
// BRAINCELL_DIST is the output of `web/build`, BRAINCELL the native program, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = path.resolve(process.env.BRAINCELL_DIST ?? path.join(ROOT, "web/dist"));
/** Only a hang takes this long. */
const PATIENCE_MS = 90_000;

/** @param {string[]} args */
export function braincell(...args) {
  const program = process.env.BRAINCELL ?? path.join(ROOT, "target/debug/braincell");
  return execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26 }).trim();
}

/** Serves the folder above the game, so that the game is in a subfolder as on most hosts. */
export async function serve() {
  const server = spawn(path.join(ROOT, "web/serve"), [path.dirname(DIST)], {
    env: { ...process.env, PORT: "0" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  server.stdout.setEncoding("utf8");
  let said = "";
  while (!said.includes("\n")) {
    said += (await once(server.stdout, "data"))[0];
  }
  return {
    address: `http://127.0.0.1:${/port (\d+)/.exec(said)?.[1]}/${path.basename(DIST)}/`,
    stop: () => server.kill(),
  };
}

/** @param {string[]} args */
export function launch(...args) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...args] });
}

export class Game {
  /** @type {string[]} */
  log = [];
  /** Console errors, uncaught exceptions, and requests to anywhere else. @type {string[]} */
  errors = [];
  /** How much of the log there was before the latest input. */
  seen = 0;

  /**
   * A page in a fresh profile.
   *
   * @param {import("playwright-core").Browser} browser
   * @param {string} address
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  static async create(browser, address, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1024, height: 600 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    return new Game(await context.newPage(), address, options.hasTouch ?? false);
  }

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address
   * @param {boolean} hasTouch
   */
  constructor(page, address, hasTouch) {
    this.page = page;
    this.address = address;
    this.hasTouch = hasTouch;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => {
      const text = message.text();
      this.log.push(text);
      if (message.type() === "error" || text.includes("%cERROR")) {
        this.errors.push(text);
      }
    });
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("request", (request) => {
      if (!request.url().startsWith(address) && !request.url().startsWith("blob:")) {
        this.errors.push(`a request to ${request.url()}`);
      }
    });
  }

  /** Loads the page afresh. */
  async open(code = "") {
    await this.page.goto("about:blank");
    this.log = [];
    this.seen = 0;
    await this.page.goto(`${this.address}?log${code && "#" + code}`);
    await this.page.waitForSelector("#cover", { state: "hidden" });
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }

  forgetLog() {
    this.seen = this.log.length;
  }

  /**
   * @param {string} what
   * @param {() => boolean | Promise<boolean>} holds
   */
  async waitUntil(what, holds) {
    const start = Date.now();
    while (!(await holds())) {
      assert.deepEqual(this.errors, []);
      assert.ok(Date.now() - start < PATIENCE_MS, `waited in vain for ${what}:\n${this.log.slice(-25).join("\n")}`);
      await sleep(25);
    }
  }

  /** Waits for `text` to be logged since the latest input. @param {string} text */
  waitFor(text) {
    return this.waitUntil(text, () => this.log.slice(this.seen).some((line) => line.includes(text)));
  }

  /** Waits for `text`, and then for the game to have nothing more to do. @param {string} text */
  async settleAfter(text) {
    await this.waitFor(text);
    await this.waitUntil("rest", () => this.log.at(-1)?.includes(" idle ") ?? false);
  }

  /** The latest value that was logged as `name=value`. @param {string} name */
  latest(name) {
    return this.log
      .findLast((line) => line.includes(` ${name}=`))
      ?.split(` ${name}=`)[1]
      .split(" ")[0];
  }

  /** @param {string} keys with spaces between */
  async keys(keys) {
    this.forgetLog();
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
    }
  }

  /** @param {number} count */
  async frames(count) {
    for (let frame = 0; frame < count; frame++) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  /** Clicks or taps the button with this name. @param {string} name */
  async press(name) {
    const prefix = `button "${name}" at `;
    const line = () => this.log.findLast((line) => line.includes(prefix));
    await this.waitUntil(prefix, () => line() !== undefined);
    // A new panel takes a few frames to find its place.
    await this.frames(8);
    const [x, y] = (line() ?? "").split(prefix)[1].split(" ").map(Number);
    await this.clickAt({ x, y });
  }

  /** The middle of a tile, as of the last time that the game fell idle. @param {number} x @param {number} y */
  tile(x, y) {
    const [left, top, zoom] = ["left", "top", "zoom"].map((name) => Number(this.latest(name)));
    return { x: left + (x + 0.5) * zoom, y: top + (y + 0.5) * zoom };
  }

  /** @param {{ x: number, y: number }} at @param {"left" | "right"} button */
  async clickAt({ x, y }, button = "left") {
    this.forgetLog();
    if (this.hasTouch) {
      await this.page.touchscreen.tap(x, y);
    } else {
      await this.page.mouse.move(x, y);
      await this.frames(2);
      await this.page.mouse.click(x, y, { button });
    }
    await this.frames(2);
  }

  /** Drags each finger from its first point to its second. @param {{ x: number, y: number }[][]} fingers */
  async swipe(...fingers) {
    this.forgetLog();
    const session = await this.page.context().newCDPSession(this.page);
    const steps = 4;
    for (let step = 0; step <= steps; step++) {
      const touchPoints = fingers.map(([from, to], id) => ({
        id,
        x: from.x + ((to.x - from.x) * step) / steps,
        y: from.y + ((to.y - from.y) * step) / steps,
      }));
      await session.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
      await this.frames(1);
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.frames(2);
  }

  /** @param {string} name */
  stored(name) {
    return this.page.evaluate((key) => localStorage.getItem(key) ?? "", `braincell/${name}`);
  }
}
