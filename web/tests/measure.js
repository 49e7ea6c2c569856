// The figures in docs/browser.md: the download, the first frame, and the speed of `breakout`.

import { readFile, readdir } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { DIST, Game, braincell, launch, serve } from "./support.js";

const WINDOW = { viewport: { width: 1280, height: 720 } };
const LOADS = 5;
const WATCHED_SECONDS = 30;

let bytes = 0;
for (const name of await readdir(DIST)) {
  bytes += gzipSync(await readFile(path.join(DIST, name))).length;
}
console.log(`Gzipped: ${(bytes / 1e6).toFixed(2)} MB`);

const server = await serve();
const browser = await launch();

const session = await browser.newBrowserCDPSession();

/** The CPU seconds so far of the page's process, and of the one that stands in for a GPU. */
async function cpuSeconds() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const of = (/** @type {string} */ type) =>
    processInfo.filter((info) => info.type === type).reduce((sum, info) => sum + info.cpuTime, 0);
  return { page: of("renderer"), gpu: of("GPU") };
}

/** @param {{ page: number, gpu: number }} before @param {number} divisor */
async function cpuSince(before, divisor) {
  const now = await cpuSeconds();
  const [page, gpu] = [now.page - before.page, now.gpu - before.gpu].map((time) => (time / divisor).toFixed(3));
  return `${page} s of CPU in the page and ${gpu} s in the GPU process`;
}

for (let load = 0; load < LOADS; load++) {
  const game = await Game.create(browser, server.address, WINDOW);
  const before = await cpuSeconds();
  await game.page.goto(server.address);
  await game.page.waitForSelector("#cover", { state: "hidden" });
  const cpu = await cpuSince(before, 1);
  const time = await game.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime / 1000);
  console.log(`First frame: ${time.toFixed(2)} s, with ${cpu}`);
  await game.close();
}

const game = await Game.create(browser, server.address, WINDOW);
await game.open(braincell("share", "breakout"));
await game.settleAfter("level shown");
await game.keys("Space");
await game.waitFor("tick=1 ");
const before = await cpuSeconds();
const start = performance.now();
const firstTick = Number(game.latest("tick"));
await sleep(WATCHED_SECONDS * 1000);
const ticks = Number(game.latest("tick")) - firstTick;
const rate = ticks / ((performance.now() - start) / 1000);
console.log(`breakout: ${rate.toFixed(1)} ticks a second, each with ${await cpuSince(before, ticks)}`);
await game.close();

await browser.close();
server.stop();
