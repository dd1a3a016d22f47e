// An exported page in Chromium, on WebGPU and on WebGL2. `.ci/web` builds what this needs.
import assert from "node:assert/strict";
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const { chromium } = createRequire(new URL("../../.ci/package.json", import.meta.url))("playwright-core");
const { HUDLIGHT, HUDLIGHT_RUNTIME, HUDLIGHT_DEMO, HUDLIGHT_EXAMPLE } = process.env;
const [RED, GREEN, BLUE, BLACK] = ["255,0,0", "0,255,0", "0,0,255", "0,0,0"];
const FLAGS = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"];
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const scratch = mkdtempSync(join(tmpdir(), "hudlight-web-"));
const servers = [];

async function serve(name, ...source) {
  const options = ["-o", join(scratch, name), "--runtime", HUDLIGHT_RUNTIME, "--serve=127.0.0.1:0"];
  const server = spawn(HUDLIGHT, ["export", "web", ...source, ...options], { stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  let printed = "";
  while (!printed.includes("Ctrl+C")) {
    const [chunk] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    assert.ok(Buffer.isBuffer(chunk), "the export failed");
    printed += chunk;
  }
  return printed.match(/http:\S+/)[0];
}

// naga allows a derivative inside a branch that differs between pixels, and WebGPU does not.
writeFileSync(join(scratch, "edge.wgsl"), "fn paint(in: Fragment) -> vec4f { if in.uv.x > 0.5 { return vec4(0.0, 0.0, 1.0, 1.0 + fwidth(in.uv.y)); } return vec4(1.0); }");
writeFileSync(join(scratch, "shaded.json"), JSON.stringify({
  uiShaders: [{ id: "edge", src: "edge.wgsl" }],
  entities: [{ components: { UIShader: { shader: "edge" }, UINode: { kind: "panel", text: "", x: 0, y: 0, w: 100, h: 100, bg: "red", opacity: 1 } } }],
}));
const scene = fileURLToPath(new URL("game/scene.json", import.meta.url));
const [game, selfTest, shaded] = await Promise.all([serve("game", scene), serve("self-test", "--self-test"), serve("shaded", join(scratch, "shaded.json"))]);
const browser = await chromium.launch({ executablePath, args: FLAGS });
after(async () => {
  await browser.close();
  for (const server of servers) server.kill();
  rmSync(scratch, { recursive: true });
});

/** A page of its own for one test, with what it has logged. */
async function open(t, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 600, height: 400 }, ...options });
  t.after(() => context.close());
  const [page, log] = [await context.newPage(), []];
  page.on("console", (message) => log.push(message.text()));
  page.on("pageerror", (error) => log.push(`uncaught ${error}`));
  const until = async (what, isSo, seconds = 30) => {
    for (const deadline = Date.now() + seconds * 1000; !(await isSo()); await sleep(50)) {
      assert.ok(Date.now() < deadline, `waited in vain until ${what}\n${log.join("\n")}`);
    }
  };
  const pixel = async (x, y) => page.evaluate(async ([png, x, y]) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(picture, -x, -y);
    return context.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }, [(await page.screenshot()).toString("base64"), x, y]);
  const devtools = await context.newCDPSession(page);
  await prepare?.(page);
  await page.goto(url);
  return {
    page, log, pixel, until, devtools,
    logs: (text, seconds) => until(`${text} is logged`, () => log.some((line) => line.includes(text)), seconds),
    shows: (x, y, color) => until(`${x}, ${y} is ${color}`, async () => (await pixel(x, y)) === color),
  };
}

async function play(t, query = "", options = {}) {
  const opened = await open(t, game + query, options);
  await opened.logs("ready in this century");
  await opened.shows(50, 50, RED);
  return opened;
}

for (const [backend, query] of [["BrowserWebGpu", ""], ["Gl", "?backend=webgl2"]]) describe(backend, () => {
  test("every conformance case matches", async (t) => {
    const { log, logs } = await open(t, selfTest + query);
    await logs("cases match Chromium", 900);
    const report = log.filter((line) => line.startsWith("self-test:")).join("\n");
    t.diagnostic(report);
    assert.match(report, new RegExp(`^self-test: ${backend}\\b[^]*PASSED: (\\d{3}) of \\1`));
  });

  test("the mouse works it, it follows its window, and it draws nothing while idle", async (t) => {
    const { page, log, logs, shows } = await play(t, query);
    assert.equal(await page.title(), "Comet <&> Co");
    await page.mouse.click(170, 20);
    await shows(50, 50, BLUE);
    assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.style.cursor), "pointer");
    await page.mouse.click(170, 70, { button: "right" });
    await page.mouse.wheel(0, 50);
    await Promise.all([logs("context menu"), logs("wheel")]);
    await page.setViewportSize({ width: 701, height: 333 });
    await shows(690, 320, GREEN);
    const frames = await page.evaluate(async () => {
      let count = 0;
      const request = window.requestAnimationFrame;
      window.requestAnimationFrame = (draw) => (count++, request(draw));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return count;
    });
    assert.equal(frames, 0);
    assert.deepEqual(log.filter((line) => /uncaught|error/i.test(line)), []);
  });

  test("a phone gets its density, its safe area and its touches", async (t) => {
    const { page, pixel, shows, devtools } = await play(t, query, { deviceScaleFactor: 2.5, hasTouch: true, isMobile: true });
    assert.deepEqual([await pixel(249, 100), await pixel(250, 100)], [RED, BLACK]);
    await page.touchscreen.tap(170, 20);
    await shows(50, 50, BLUE);
    await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 40, bottom: 20 } });
    await page.setViewportSize({ width: 640, height: 400 });
    await shows(349, 100, BLUE);
    assert.deepEqual([await pixel(99, 100), await pixel(1590, 940), await pixel(1590, 960)], [BLACK, GREEN, BLACK]);
  });

  test("a lost GPU is replaced", async (t) => {
    const prepare = (page) => page.addInitScript(() => {
      const { requestDevice } = window.GPUAdapter.prototype;
      window.GPUAdapter.prototype.requestDevice = async function (options) {
        return (window.device = await requestDevice.call(this, options));
      };
    });
    const { page, shows } = await play(t, query, { prepare });
    await page.evaluate(async () => {
      const extension = document.querySelector("canvas").getContext("webgl2")?.getExtension("WEBGL_lose_context");
      extension?.loseContext();
      window.device?.destroy();
      await new Promise((resolve) => setTimeout(resolve, 300));
      extension?.restoreContext();
    });
    await page.mouse.click(170, 20);
    await shows(50, 50, BLUE);
  });

  test("a shader that naga takes is drawn", async (t) => {
    const { shows } = await open(t, shaded + query);
    await shows(75, 50, BLUE);
  });
});

test("keys navigate, and a runaway script is stopped", async (t) => {
  const { page, logs } = await play(t);
  await page.keyboard.press("r");
  await logs("caught RangeError");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await logs("clicked Next");
  for (const key of ["Shift+Tab", "l"]) await page.keyboard.press(key);
  await logs("game.js:");
  assert.ok(await page.locator("#status").isHidden());
});

test("fields take typing, composition and the clipboard", async (t) => {
  const { page, log, logs, devtools } = await play(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  const compose = (text) => devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await page.mouse.click(200, 125);
  await press("a b x Backspace ArrowLeft");
  for (const text of ["に", "にほん", "日本"]) await compose(text);
  await logs('composing "日本"');
  await page.keyboard.insertText("日本");
  await logs('Field "a日本b"');

  // A press commits what is unfinished, and the input method must not type it again.
  await compose("語");
  await page.mouse.click(300, 125);
  await press("! Enter");
  await Promise.all([logs('Field "a日本語b!"'), logs("submitted")]);

  await press("Control+a Control+c");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "a日本語b!");
  await press("Control+x");
  await page.evaluate(() => navigator.clipboard.writeText("😀 é"));
  await press("Control+v Tab p w Tab");
  await press("1 Enter Control+v");
  await Promise.all([logs('Field ""'), logs('Field "😀 é"'), logs('Secret "pw"'), logs('Notes "1\\n😀 é"')]);
  assert.equal(log.filter((line) => line === "submitted").length, 1);
  await press("Escape");
  assert.equal(await page.locator(".text-box").count(), 0);
});

test("a pad navigates", async (t) => {
  const { page, logs } = await play(t);
  await page.evaluate(async () => {
    const pad = { index: 0, mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    const frames = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    navigator.getGamepads = () => [null, pad];
    window.dispatchEvent(new Event("gamepadconnected"));
    for (const [tilt, pressed] of [[1, false], [0, true], [0, false]]) {
      pad.axes[1] = tilt;
      pad.buttons[0].pressed = pressed;
      await frames();
    }
  });
  await logs("clicked Next");
});

test("a click is heard, and what is stored outlasts the page", async (t) => {
  const chime = readFileSync(new URL("../../assets/demo/sounds/chime.wav", import.meta.url), "base64");
  writeFileSync(join(scratch, "count.js"), `export default class { onStart({ ui, storage }) {
    console.log("stored " + storage.get("word")); ui.onClick("Go", () => storage.set("word", "hello")); } }`);
  writeFileSync(join(scratch, "chime.json"), JSON.stringify({
    uiSounds: [{ id: "chime", src: `data:audio/wav;base64,${chime}` }],
    entities: [{ name: "Go", components: { UINode: { kind: "button", w: 90, h: 90 }, UISound: { click: "chime" }, Script: { src: "count.js" } } }],
  }));
  const prepare = (page) => page.addInitScript(() => {
    AudioBufferSourceNode.prototype.start = function () { console.log(`playing for ${this.buffer.duration.toFixed(1)} s`); };
  });
  const { page, logs, until } = await open(t, await serve("chime", join(scratch, "chime.json")), { prepare });
  await logs("stored undefined");
  await page.mouse.click(50, 50);
  await logs("playing for 0.4 s");
  await until("it is stored", () => page.evaluate(() => Object.values(localStorage).join().includes("hello")));
  await page.reload();
  await logs("stored hello");
});

test("it shows progress, and says why it cannot run", async (t) => {
  const statusOf = async (url, prepare) => {
    const { page, until } = await open(t, url, { prepare });
    await until("it gives up", () => page.locator("progress").isHidden());
    return page.locator("#status p").first().innerText();
  };
  const withoutGpu = (page) => page.addInitScript(() => {
    delete Navigator.prototype.gpu;
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  assert.match(await statusOf(game, withoutGpu), /needs WebGPU or WebGL2/);
  assert.match(await statusOf(game, (page) => page.route("**/game.hudpack", (route) => route.fulfill({ status: 404 }))), /game.hudpack is missing/);
  assert.match(await statusOf(game, (page) => page.route("**/game.hudpack", (route) => route.fulfill({ body: "PK" }))), /game.hudpack/);
  assert.match(await statusOf(`file://${scratch}/game/index.html`), /from a web server/);

  const { page, until } = await open(t, game, { prepare: (page) => page.route("**/game.hudpack", () => {}) });
  await until("the bar moves", () => page.locator("progress").evaluate(({ position }) => position > 0.5 && position < 1));
});

test("without WebGPU it takes WebGL2 by itself", async (t) => {
  await play(t, "", { prepare: (page) => page.addInitScript(() => delete Navigator.prototype.gpu) });
});

test("the server gives only the export's own files", async () => {
  writeFileSync(join(scratch, "game/notes.txt"), "mine");
  for (const path of ["notes.txt", ".hudlight-export", "..%2fshaded.json"]) assert.equal((await fetch(game + path)).status, 404);
});

test("the demo's player is at most 4 MB compressed", (t) => {
  const names = ["runtime.wasm", "runtime.js", "main.js", "page.js", "input.js", "speaker.js", "text-box.js", "index.html"];
  const bytes = execFileSync("gzip", ["-9", "--stdout", ...names], { cwd: HUDLIGHT_DEMO, maxBuffer: 1 << 28 }).length;
  t.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes <= 4e6);
});

test("the engine and the renderer work in a wasm program of one's own", async (t) => {
  const prepare = (page) => page.route("**/own/*", (route) => {
    const name = route.request().url().split("/").pop().split("?")[0];
    if (name !== "index.html") return route.fulfill({ path: join(HUDLIGHT_EXAMPLE, name) });
    return route.fulfill({ contentType: "text/html", body: readFileSync(new URL("own-game/index.html", import.meta.url)) });
  });
  const { page, shows } = await open(t, `${game}own/index.html`, { prepare });
  await shows(50, 50, RED);
  await page.mouse.click(50, 50);
  await shows(50, 50, BLUE);
});
