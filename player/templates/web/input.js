// Passes the DOM's pointers, keys and pads to the game.

/** @typedef {import("./page.js").Page} Page */

/** The bit in `buttons` for each value of `button`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
const WHEEL_LINE = 40;
/** The code of a key that an input method has taken. */
const IME_KEY_CODE = 229;

/** @param {Page} page */
export function listenToPointers(page) {
  const { canvas } = page;
  const pass = (/** @type {PointerEvent} */ event) => page.call((player) => {
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    if (event.pointerType === "touch") {
      if (event.type !== "pointerleave") player.pointer(event.type, event.pointerId, x, y);
    } else if (event.button < 0 || event.type === "pointercancel" || event.type === "pointerleave") {
      player.pointer(event.type, undefined, x, y);
    } else {
      // A button that changes while another is held comes as a move.
      const isDown = (event.buttons & BUTTON_BITS[event.button]) !== 0;
      player.pointer(event.button > 0 ? "pointermove" : isDown ? "pointerdown" : "pointerup", undefined, x, y);
      if (event.button > 0) player.mouseButton(event.button, isDown);
    }
  });
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (!page.textBox.isShown) canvas.focus();
  });
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"])) {
    canvas.addEventListener(type, pass);
  }
  // The first would take focus from the text box, and the second would open the browser's menu.
  for (const type of ["mousedown", "contextmenu"]) canvas.addEventListener(type, (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const unit = [1, WHEEL_LINE, canvas.clientHeight][event.deltaMode];
    page.call((player) => player.wheel(event.deltaX * unit, event.deltaY * unit));
  }, { passive: false });
  window.addEventListener("blur", () => page.call((player) => player.blur()));
}

/** @param {Page} page */
export function listenToKeys(page) {
  const pass = (/** @type {KeyboardEvent} */ event) => {
    const { key, code, repeat, target } = event;
    const isTyping = page.textBox.isShown;
    const isOurs = target === page.canvas || target === document.body || isTyping;
    if (!isOurs || event.isComposing || event.keyCode === IME_KEY_CODE) return;
    // Control with Alt is how Windows reports AltGr.
    const isShortcut = (event.ctrlKey || event.metaKey) && !(event.ctrlKey && event.altKey);
    const letter = isShortcut ? (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase() : "";
    // Only the browser may read the clipboard, so it cuts and pastes in the text box itself.
    if (isTyping && (letter === "v" || letter === "x" || key === "Insert")) return;

    const isDown = event.type === "keydown";
    const isText = !isShortcut && ([...key].length === 1 || key === "Dead");
    const modifiers = ["Shift", "Control", "Alt", "Meta"].filter((name) => event.getModifierState(name)).join(" ");
    const isTaken = page.call((player) => {
      const isTaken = player.key(key, code, isDown, repeat, modifiers);
      if (isDown && isText && !isTyping && key !== "Dead") player.text(key);
      return isTaken;
    });
    // The browser keeps typing, copying, and the shortcuts and function keys that the UI has no use for.
    const isBrowsers = (isText && isTyping) || letter === "c" || (!isTaken && (isShortcut || event.altKey || /^(F\d+|Tab)$/.test(key)));
    if (!isBrowsers) event.preventDefault();
  };
  document.addEventListener("keydown", pass);
  document.addEventListener("keyup", pass);
  document.addEventListener("copy", (event) => {
    const text = page.call((player) => player.selectedText());
    if (text === undefined) return;
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  });
}

/**
 * Pads send no events for their buttons, so they are read in each frame while there are any.
 * @param {Page} page
 */
export function listenToGamepads(page) {
  let frame = 0;
  /** @type {Map<number, { buttons: number[], axes: number[] }>} */
  const last = new Map();
  const poll = () => {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    frame = pads.length > 0 ? requestAnimationFrame(poll) : 0;
    for (const { index, buttons, axes } of pads.filter((pad) => pad.mapping === "standard")) {
      const [before, now] = [last.get(index), { buttons: buttons.map((it) => it.value || Number(it.pressed)), axes: [...axes] }];
      last.set(index, now);
      now.buttons.forEach((value, at) => value !== (before?.buttons[at] ?? 0) && page.call((player) => player.padButton(index, at, value)));
      now.axes.forEach((tilt, at) => tilt !== (before?.axes[at] ?? 0) && page.call((player) => player.padAxis(index, at, tilt)));
    }
  };
  window.addEventListener("gamepadconnected", () => (frame ||= requestAnimationFrame(poll)));
  window.addEventListener("gamepaddisconnected", ({ gamepad }) => {
    last.delete(gamepad.index);
    page.call((player) => player.removePad(gamepad.index));
  });
  frame = requestAnimationFrame(poll);
}
