import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import path from "node:path";
import { after, test } from "node:test";
import { Game, ROOT, braincell, launch, serve } from "./support.js";

const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
const CAMPAIGN = path.join(ROOT, "levels/campaign");

const server = await serve();
const browser = await launch();
after(async () => {
  await browser.close();
  server.stop();
});

/**
 * @param {string} name
 * @param {(game: Game) => Promise<void>} play
 * @param {import("playwright-core").BrowserContextOptions} options
 */
function gameTest(name, play, options = {}) {
  test(name, async () => {
    const game = await Game.create(browser, server.address, options);
    try {
      await play(game);
    } finally {
      await game.close();
    }
  });
}

gameTest("level 1 is won by mouse, with sound, and its stars outlive a reload", async (game) => {
  await game.page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      console.log(`sound peak=${Math.max(...(this.buffer?.getChannelData(0).slice(0, 1000) ?? []))}`);
      start.call(this);
    };
  });
  await game.open();
  await game.press("Play");
  await game.settleAfter("name=First steps");
  await game.clickAt(game.tile(2, 2));
  await game.clickAt(game.tile(19, 5), "right");
  await game.keys("Space");
  await game.settleAfter("finished won");
  assert.ok(Number(game.latest("peak")) > 0.01);

  await game.open();
  assert.match(await game.stored("progress.ron"), /"01-first-steps": 3/);
  await game.press("Continue");
  await game.waitFor("name=The U");
});

gameTest(
  "level 1 is won by touch on a phone, with a pinch, a box and a rewind",
  async (game) => {
    await game.open();
    await game.press("Play");
    await game.settleAfter("name=First steps");

    const zoom = Number(game.latest("zoom"));
    const at = (/** @type {number} */ x) => ({ x, y: 200 });
    await game.swipe([at(200), at(230)], [at(400), at(390)]);
    await game.settleAfter(" idle ");
    assert.ok(Math.abs(Number(game.latest("zoom")) / zoom - 0.8) < 0.02, game.latest("zoom"));

    await game.swipe([game.tile(1, 1), game.tile(3, 3)]);
    await game.settleAfter("selection=[0]");
    await game.clickAt(game.tile(9, 4));
    await game.press("Send");
    await game.settleAfter("moves=1");
    await game.press("Rewind");
    await game.settleAfter("moves=0");

    await game.clickAt(game.tile(19, 5));
    await game.settleAfter("snapshot");
    assert.equal(game.latest("moves"), "0");
    await game.press("Send");
    await game.press("Run");
    await game.settleAfter("finished won");
    assert.match(await game.stored("progress.ron"), /"01-first-steps": 3/);
    await game.press("Next level");
    await game.waitFor("name=The U");
  },
  PHONE,
);

gameTest("a level is drawn, recovered, saved and shared, and won from its link in a fresh profile", async (game) => {
  await game.open();
  await game.press("Make a level");
  await game.settleAfter("name=My level");
  await game.keys("1");
  await game.clickAt(game.tile(3, 6));
  await game.keys("2");
  await game.clickAt(game.tile(23, 6));
  await game.settleAfter("recovery copy written");

  await game.open();
  await game.press("Restore them");
  await game.settleAfter("name=My level");
  await game.press("Save");
  await game.press("Save it");
  await game.settleAfter("notice Saved");
  const text = await game.stored("levels/my-level.ron");
  assert.match(text, /at: \(3, 6\)/);
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.press("Download")]);
  assert.deepEqual(
    [download.suggestedFilename(), await readFile(await download.path(), "utf8")],
    ["my-level.ron", text],
  );

  await game.open();
  await game.press("Open a level");
  await game.press("my-level.ron");
  await game.settleAfter("name=My level");
  await game.press("Menu");
  await game.press("Copy link");
  await game.settleAfter("notice Copied");
  const link = await game.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${game.address}#`), link);

  const friend = await Game.create(browser, server.address);
  await friend.open(link.split("#")[1]);
  await friend.settleAfter("name=My level");
  await friend.keys("+ + Space");
  await friend.settleAfter("finished won");
  assert.equal(friend.latest("digest"), JSON.parse(braincell("run", link, "--json")).digest);
  await friend.close();
});

gameTest("every campaign proof gives the native digest", async (game) => {
  const proofs = (await readdir(CAMPAIGN)).filter((name) => name.endsWith(".replay.ron"));
  assert.ok(proofs.length >= 12);
  await game.open();
  for (const proof of proofs) {
    const args = [proof.replace(".replay.ron", ""), "--replay", path.join(CAMPAIGN, proof)];
    game.forgetLog();
    await game.page.evaluate((code) => (location.hash = code), braincell("share", ...args));
    await game.waitFor("level shown");
    const shown = game.seen;
    await game.keys("+ + + + + +");
    game.seen = shown;
    await game.waitFor("finished won");
    assert.equal(game.latest("digest"), JSON.parse(braincell("run", ...args, "--json")).digest, proof);
  }
});

gameTest("files are picked and dropped, text is pasted, and a cut link is refused", async (game) => {
  const code = braincell("share", "02-the-u");
  await game.open(code.slice(0, -9));
  await game.waitFor("cut short");
  await game.keys("Escape");

  await game.press("Open a level");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.press("Choose a file")]);
  await chooser.setFiles(path.join(CAMPAIGN, "01-first-steps.ron"));
  await game.settleAfter("name=First steps");

  const replay = await readFile(path.join(CAMPAIGN, "01-first-steps.replay.ron"), "utf8");
  await game.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "a.replay (1).ron"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, replay);
  await game.settleAfter("finished won");

  await game.page.evaluate((text) => navigator.clipboard.writeText(text), code);
  await game.keys("Control+v");
  await game.settleAfter("name=The U");

  await game.keys("e t");
  await game.settleAfter('button "text view"');
  await game.clickAt({ x: 300, y: 300 });
  await game.page.evaluate(() => navigator.clipboard.writeText('Level(name: "<b>typed</b>", map: ["P.E"])'));
  await game.keys("Control+a");
  await game.frames(4);
  await game.keys("Control+v");
  await game.settleAfter("name=<b>typed</b>");
  await game.keys("x");
  await game.waitFor("text has an error");
});

for (const [name, reason] of [
  ["QuotaExceededError", "storage is full"],
  ["SecurityError", "refuses storage"],
]) {
  gameTest(`the game says "${reason}", and goes on`, async (game) => {
    await game.page.addInitScript((name) => {
      const fail = () => {
        throw new DOMException("", name);
      };
      if (name === "SecurityError") {
        Object.defineProperty(window, "localStorage", { get: fail });
      } else {
        Storage.prototype.setItem = fail;
      }
    }, name);
    await game.open();
    await game.keys("Enter g + + + Space");
    await game.settleAfter(reason);
    await game.keys("Enter");
    await game.waitFor("name=The U");
  });
}

test("without WebGL2 the page says so", async () => {
  const without = await launch("--disable-webgl2");
  try {
    const page = await without.newPage();
    await page.goto(server.address);
    await page.getByText("has no WebGL2").waitFor();
  } finally {
    await without.close();
  }
});

test("on a dense screen the canvas fills the window at the screen's own pixels", async () => {
  const dense = await launch("--force-device-scale-factor=2");
  try {
    const game = await Game.create(dense, server.address, { ...PHONE, deviceScaleFactor: 2 });
    await game.open(braincell("share", "01-first-steps"));
    await game.settleAfter("name=First steps");
    const size = await game.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(size, [1688, 780]);
    await game.clickAt(game.tile(2, 2));
    await game.waitFor("selection=[0]");
    await game.close();
  } finally {
    await dense.close();
  }
});
