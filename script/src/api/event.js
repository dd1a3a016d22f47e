// The class of the events that listeners, handlers and widgets are given. `event.rs` passes its fields in this order, and
// reads back the bits of `requests`.
(class UiEvent {
  #requests;

  constructor(
    requests, kind, name, entity, currentTarget, part, pointer, x, y, u, v, offsetX, offsetY, deltaX, deltaY, button, clickCount,
    shiftKey, ctrlKey, altKey, metaKey, wouldScroll, isCaptured, key, code, repeat, navigation, text, caret, value, row, source,
    sourceRow, dropTarget, item, player,
  ) {
    this.#requests = requests;
    Object.assign(this, {
      kind, name, entity, currentTarget, part, pointer, x, y, u, v, offsetX, offsetY, deltaX, deltaY, button, clickCount,
      shiftKey, ctrlKey, altKey, metaKey, wouldScroll, isCaptured, key, code, repeat, navigation, text, caret, value, row, source,
      sourceRow, dropTarget, item, player,
    });
  }

  get requests() { return this.#requests; }
  get defaultPrevented() { return (this.#requests & 1) !== 0; }
  preventDefault() { this.#requests |= 1; }
  stopPropagation() { this.#requests |= 2; }
  stopImmediatePropagation() { this.#requests |= 4; }
  capturePointer() { this.#requests |= 8; }
});
