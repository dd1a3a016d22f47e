// Loads the game, and shows how far that has come, or why it cannot run.
import { listenToGamepads, listenToKeys, listenToPointers } from "./input.js";
import { Page } from "./page.js";
import init from "./runtime.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const message = /** @type {HTMLElement} */ (status.querySelector("p"));
const progress = /** @type {HTMLProgressElement} */ (status.querySelector("progress"));

/** @param {string} text */
function showFailure(text) {
  console.error(text);
  message.textContent = text;
  progress.hidden = true;
  status.hidden = false;
}

/**
 * Fetches a file, and moves the bar as it comes. The bar counts unpacked bytes, so it is right whether or not the server compresses.
 * @param {string} name
 * @param {string} type
 * @returns {Promise<Response>}
 */
async function download(name, type) {
  // The files of an export go together, so a cached one is checked before it is used.
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${name} is missing (${response.status})`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
}

async function start() {
  if (typeof WebAssembly === "undefined") return showFailure("This game needs WebAssembly, which this browser lacks or has turned off.");
  const [pack] = await Promise.all([
    download("game.hudpack", "application/zip").then((response) => response.arrayBuffer()),
    download("runtime.wasm", "application/wasm").then((response) => init({ module_or_path: response })),
  ]);
  const page = new Page(canvas, new Uint8Array(pack), showFailure);
  if (!(await page.requestDevice())) return;
  listenToPointers(page);
  listenToKeys(page);
  listenToGamepads(page);
  status.hidden = true;
  canvas.focus();
  page.start();
}

start().catch((error) => showFailure(`This game could not be loaded.\n${error.message}`));
