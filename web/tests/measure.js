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

const times = [];
for (let load = 0; load < LOADS; load++) {
  const game = await Game.create(browser, server.address, WINDOW);
  await game.page.goto(server.address);
  await game.page.waitForSelector("#cover", { state: "hidden" });
  times.push(await game.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime / 1000));
  await game.close();
}
times.sort((a, b) => a - b);
console.log(`First frame, in seconds: ${times.map((time) => time.toFixed(2)).join(", ")}`);

const game = await Game.create(browser, server.address, WINDOW);
await game.open(braincell("share", "breakout"));
await game.settleAfter("level shown");
await game.keys("Space");
await game.waitFor("tick=1 ");
const start = performance.now();
const firstTick = Number(game.latest("tick"));
await sleep(WATCHED_SECONDS * 1000);
const rate = (Number(game.latest("tick")) - firstTick) / ((performance.now() - start) / 1000);
console.log(`breakout: ${rate.toFixed(1)} ticks a second`);
await game.close();

await browser.close();
server.stop();
