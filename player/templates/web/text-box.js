// The hidden box that keyboards and input methods type into. The runtime keeps it the same as the game's focused field.

export class TextBox {
  #page;
  /** @type {HTMLInputElement | HTMLTextAreaElement | undefined} */
  #element;
  /** @type {{start: number, length: number} | undefined} */
  #composition;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.#page = page;
    // A phone's keyboard can move the caret with no key and no edit.
    document.addEventListener("selectionchange", () => this.#composition ?? this.#send());
  }

  get isShown() {
    return this.#element !== undefined;
  }

  /**
   * @param {boolean} isPassword
   * @param {boolean} isMultiline
   */
  show(isPassword, isMultiline) {
    const [old, type] = [this.#element, isMultiline ? "textarea" : isPassword ? "password" : "text"];
    const element = old?.type === type ? old : this.#create(type);
    this.#element = element;
    // iOS brings its keyboard up only for focus that moves during a tap.
    element.blur();
    element.focus({ preventScroll: true });
    if (old !== element) old?.remove();
  }

  /**
   * @param {string} text
   * @param {number} anchor
   * @param {number} caret
   */
  setText(text, anchor, caret) {
    const element = this.#element;
    if (!element) return;
    // The input method must forget text that the game has committed, or it would type that again.
    if (this.#composition) {
      element.blur();
      element.focus({ preventScroll: true });
      this.#composition = undefined;
    }
    element.value = text;
    element.setSelectionRange(Math.min(anchor, caret), Math.max(anchor, caret), caret < anchor ? "backward" : "forward");
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  moveCaret(x, y, height) {
    const { left, top } = this.#page.canvas.getBoundingClientRect();
    if (this.#element) Object.assign(this.#element.style, { left: `${left + x}px`, top: `${top + y}px`, height: `${height}px` });
  }

  hide() {
    const element = this.#element;
    this.#element = undefined;
    if (document.activeElement === element) this.#page.canvas.focus();
    element?.remove();
    this.#composition = undefined;
  }

  /** @param {string} type */
  #create(type) {
    const element = type === "textarea" ? document.createElement("textarea") : Object.assign(document.createElement("input"), { type });
    Object.assign(element, { className: "text-box", autocomplete: "off", autocapitalize: "none", spellcheck: false, tabIndex: -1 });
    if (type !== "textarea") element.enterKeyHint = "go";
    let update = "";
    element.addEventListener("compositionstart", () => (this.#composition = { start: element.selectionStart ?? 0, length: 0 }));
    element.addEventListener("compositionupdate", (event) => (update = /** @type {CompositionEvent} */ (event).data));
    element.addEventListener("compositionend", () => {
      this.#composition = undefined;
      this.#send();
    });
    element.addEventListener("input", () => {
      // No event says where a composition is. It is the copy of its text that has the caret, and is nearest to where it started.
      if (this.#composition) {
        const earliest = Math.max(0, (element.selectionEnd ?? 0) - update.length);
        const { start } = this.#composition;
        const isInPlace = start >= earliest && element.value.startsWith(update, start);
        const found = isInPlace ? start : element.value.indexOf(update, earliest);
        this.#composition = found < 0 ? { start, length: 0 } : { start: found, length: update.length };
      }
      this.#send();
    });
    document.body.append(element);
    return element;
  }

  #send() {
    const element = this.#element;
    if (!element) return;
    const ends = [element.selectionStart ?? 0, element.selectionEnd ?? 0];
    const [anchor, caret] = element.selectionDirection === "backward" ? ends.reverse() : ends;
    const { start, length } = this.#composition ?? { start: 0, length: 0 };
    this.#page.call((player) => player.edit(element.value, anchor, caret, start, start + length));
  }
}
