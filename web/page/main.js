// Loads the game, and says how far that has got.

import init from "./braincell.js";
import { showFailure, showProgress } from "./platform.js";

/** `web/build` fills this in. A host that compresses the file does not say how long it is. */
const WASM_BYTES = Number("@WASM_BYTES@");

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function fetchWithProgress() {
  const response = await fetch("braincell_bg.wasm");
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      showProgress(received / WASM_BYTES);
      output.enqueue(chunk);
    },
  });
  // With this type it is compiled as it arrives, whatever type the host gave it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  if (!hasWebGl2()) {
    showFailure("this browser has no WebGL2, or it is switched off");
    return;
  }
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) {
      showFailure("it crashed or ran out of memory; reload the page, and any unsaved edits will be offered");
    }
  });
  document.getElementById("game")?.addEventListener("webglcontextlost", () => {
    showFailure("the graphics device was lost; reload the page, and any unsaved edits will be offered");
  });
  try {
    await init({ module_or_path: fetchWithProgress() });
  } catch (error) {
    showFailure(`it could not be loaded (${error instanceof Error ? error.message : String(error)})`);
  }
}

await start();
