// Runs the game in a canvas: its frames, its timers, its size and its GPU.
import { openDevice, Player } from "./runtime.js";
import { Speaker } from "./speaker.js";
import { TextBox } from "./text-box.js";

const allowsWebGpu = new URLSearchParams(location.search).get("backend") !== "webgl2";

/** The runtime calls the methods that have no `#`. */
export class Page {
  #player;
  #showFailure;
  /** Whether the player is in a call. It cannot take another, though moving focus sends events at once. */
  #isBusy = false;
  #hasFailed = false;
  #isFramePending = false;
  #timer = 0;
  /** @type {ResizeObserverSize | undefined} */
  #pixels;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Uint8Array} pack
   * @param {(text: string) => void} showFailure
   */
  constructor(canvas, pack, showFailure) {
    this.canvas = canvas;
    this.speaker = new Speaker();
    this.textBox = new TextBox(this);
    this.#showFailure = showFailure;
    this.#player = new Player(this, pack);
  }

  start() {
    const showOrHide = () => this.call((player) => player.setVisible(!document.hidden));
    const resize = () => this.#resize();
    const observer = new ResizeObserver(([entry]) => {
      this.#pixels = entry.devicePixelContentBoxSize?.[0];
      resize();
    });
    observer.observe(this.canvas);
    window.visualViewport?.addEventListener("resize", resize);
    window.visualViewport?.addEventListener("scroll", resize);
    // A phone that is turned over keeps its size, and has its notch on the other side.
    screen.orientation?.addEventListener("change", resize);
    this.#watchDensity();
    document.addEventListener("visibilitychange", showOrHide);
    // Without this the browser would not restore the context.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => this.call((player) => player.loseDevice()));
    resize();
    showOrHide();
  }

  /**
   * Gives the player an event, and then lets it do what is due.
   * @template T
   * @param {(player: Player) => T} act
   * @returns {T | undefined}
   */
  call(act) {
    if (this.#isBusy || this.#hasFailed) return undefined;
    this.#isBusy = true;
    try {
      const result = act(this.#player);
      const delay = this.#player.settle();
      clearTimeout(this.#timer);
      // A longer delay would overflow, and fire at once.
      if (delay !== undefined) this.#timer = setTimeout(() => this.call(() => {}), Math.min(Math.ceil(delay), 2 ** 30));
      return result;
    } catch (error) {
      this.fail(`${error}`);
      return undefined;
    } finally {
      this.#isBusy = false;
    }
  }

  requestFrame() {
    if (this.#isFramePending) return;
    this.#isFramePending = true;
    requestAnimationFrame(() => {
      this.#isFramePending = false;
      this.call((player) => player.draw());
    });
  }

  /** @returns {Promise<boolean>} Whether there is a GPU to draw with. */
  async requestDevice() {
    try {
      const device = await openDevice(this.canvas, allowsWebGpu);
      this.call((player) => player.setDevice(device));
      return true;
    } catch (error) {
      console.error(error);
      this.#hasFailed = true;
      this.#showFailure("This game needs WebGPU or WebGL2, and this browser offers neither.\nTurn on hardware acceleration, or try another browser.");
      return false;
    }
  }

  /** @param {string} name */
  setCursor(name) {
    this.canvas.style.cursor = name;
  }

  /** @param {string} text */
  copy(text) {
    // A page that is not secure has no such clipboard, and there the `copy` event does it.
    navigator.clipboard?.writeText(text).catch(() => {});
  }

  /**
   * @param {string} appId
   * @returns {string | undefined}
   */
  stored(appId) {
    try {
      return localStorage.getItem(`hudlight:${appId}`) ?? undefined;
    } catch {
      // A browser may refuse a page any storage. `store` says so, if the game needs it.
      return undefined;
    }
  }

  /**
   * @param {string} appId
   * @param {string} text
   */
  store(appId, text) {
    try {
      localStorage.setItem(`hudlight:${appId}`, text);
    } catch (error) {
      console.error(`the game's data cannot be stored: ${error}`);
    }
  }

  /** @param {string} cause */
  fail(cause) {
    this.#hasFailed = true;
    this.#showFailure(`The game has stopped. Reload the page to start it again.\n${cause}`);
  }

  #watchDensity() {
    const changed = () => {
      this.#watchDensity();
      this.#resize();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  #resize() {
    const [box, dpr, style] = [this.canvas.getBoundingClientRect(), devicePixelRatio, getComputedStyle(this.canvas)];
    // The observer's size is exact at a fractional dpr. Safari has none, and it is wrong while a device is emulated.
    const fit = (/** @type {number} */ length, /** @type {number | undefined} */ exact) =>
      exact !== undefined && Math.abs(exact - length * dpr) <= 1 ? exact : Math.round(length * dpr);
    const [width, height] = [fit(box.width, this.#pixels?.inlineSize), fit(box.height, this.#pixels?.blockSize)];
    const edges = [style.scrollMarginTop, style.scrollMarginRight, style.scrollMarginBottom, style.scrollMarginLeft];
    const safeArea = Float32Array.from(edges, (edge) => (parseFloat(edge) || 0) * dpr);
    const visible = window.visualViewport;
    const keyboard = visible?.scale === 1 ? Math.max(0, box.bottom - visible.offsetTop - visible.height) : 0;
    this.call((player) => player.resize(width, height, dpr, safeArea, keyboard * dpr));
  }
}
