// What the game needs of the browser. `src/storage/browser.rs` calls these.

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  element("progress").setAttribute("value", String(share));
  element("status").textContent = share < 1 ? `Loading: ${Math.round(100 * share)}%` : "Starting…";
}

let hasFailed = false;

export function showGame() {
  performance.mark("first frame");
  element("cover").hidden = !hasFailed;
  element("game").focus();
}

/** @param {string} reason */
export function showFailure(reason) {
  if (!hasFailed) {
    hasFailed = true;
    element("cover").hidden = false;
    element("progress").hidden = true;
    element("status").textContent = `The game cannot run: ${reason}.`;
  }
}

// Even reading `localStorage` throws where the player or an embedding page has refused it.

/** @param {string} key */
export function getItem(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {string | undefined} why it failed
 */
export function setItem(key, text) {
  try {
    localStorage.setItem(key, text);
    return undefined;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "this browser's storage is full" : "this browser refuses storage";
  }
}

/** @param {string} key */
export function removeItem(key) {
  if (getItem(key) !== null) {
    localStorage.removeItem(key);
  }
}

export function keys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const picker = document.createElement("input");
picker.type = "file";

export function pickFile() {
  picker.value = "";
  picker.click();
}

/**
 * Passes on each file that is picked or dropped, and the page's address whenever it has a fragment.
 *
 * @param {number} maxBytes a larger file is not read
 * @param {(name: string, size: number, bytes?: Uint8Array) => void} onFile
 * @param {(address: string) => void} onLink
 */
export function listen(maxBytes, onFile, onLink) {
  /** @param {File | undefined} file */
  async function open(file) {
    if (file) {
      const buffer = file.size <= maxBytes ? await file.arrayBuffer().catch(() => undefined) : undefined;
      onFile(file.name, file.size, buffer && new Uint8Array(buffer));
    }
  }
  picker.addEventListener("change", () => void open(picker.files?.[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files[0]);
  });

  function openLink() {
    if (location.hash.length > 1) {
      onLink(location.href);
    }
  }
  addEventListener("hashchange", openLink);
  openLink();

  // The game cancels every key's default, which would stop copying, pasting and reloading too.
  addEventListener(
    "keydown",
    (event) => {
      const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
      if ((event.ctrlKey || event.metaKey) && /^[cxvrl]$/i.test(letter)) {
        event.preventDefault = () => {};
      }
    },
    { capture: true },
  );
}

export function pageAddress() {
  return location.origin + location.pathname;
}

/** Takes the fragment off the address, so that a reload does not go back to the level in it. */
export function forgetLink() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} text */
export function copyText(text) {
  // The clipboard is missing on plain HTTP, and a page that embeds the game may refuse it.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .catch(() => prompt("The browser would not copy the link. Copy it from here:", text));
}

export function isMac() {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}

export function wantsLog() {
  return new URLSearchParams(location.search).has("log");
}

/** @type {AudioContext | undefined} */
let audio;

// A browser lets sound start only in answer to the player.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(
    type,
    () => {
      if (navigator.userActivation?.isActive ?? true) {
        audio ??= new AudioContext();
        void audio.resume();
      }
    },
    { capture: true },
  );
}

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function playSound(samples, sampleRate) {
  if (audio?.state === "running") {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  }
}
