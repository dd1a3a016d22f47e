// What the runtime's `web` module exports. An export has wasm-bindgen's `runtime.js` in place of this file.
import type { Page } from "./page.js";

export default function init(options: { module_or_path: Response }): Promise<unknown>;
export function openDevice(canvas: HTMLCanvasElement, allowsWebGpu: boolean): Promise<Device>;
export class Device {
  free(): void;
}
export class Player {
  constructor(page: Page, pack: Uint8Array);
  setDevice(device: Device): void;
  loseDevice(): void;
  setVisible(isVisible: boolean): void;
  resize(width: number, height: number, dpr: number, safeArea: Float32Array, keyboard: number): void;
  draw(): void;
  settle(): number | undefined;
  pointer(kind: string, touch: number | undefined, x: number, y: number): void;
  mouseButton(button: number, isDown: boolean): void;
  wheel(x: number, y: number): void;
  key(key: string, code: string, isDown: boolean, isRepeat: boolean, modifiers: string): boolean;
  text(text: string): void;
  edit(text: string, anchor: number, caret: number, compositionStart: number, compositionEnd: number): void;
  selectedText(): string | undefined;
  blur(): void;
  padButton(pad: number, index: number, value: number): void;
  padAxis(pad: number, index: number, tilt: number): void;
  removePad(pad: number): void;
}
