// What Hudlight's scripts can use. `hudlight typings DIR` writes the copy that matches your version.

/** The default export of a module that a `Script` component names. Each entity with that script gets one instance. */
interface ScriptBehavior {
  /** Called once, before the first `onUpdate`. */
  onStart?(api: ScriptApi): void;
  /** Called on every frame, in scene order. `dt` is `api.dt`. */
  onUpdate?(api: ScriptApi, dt: number): void;
}

interface ScriptApi {
  readonly ui: UiApi;
  readonly input: InputApi;
  readonly texture: TextureApi;
  /** The functions and values that the game offers. */
  readonly host: HostApi;

  /** The entity that this script is on. */
  readonly entity: Entity;
  /** That entity's name. */
  readonly name: string;

  /** This frame's step in seconds, multiplied by `timeScale`. */
  readonly dt: number;
  /** This frame's step in real seconds. */
  readonly unscaledDt: number;
  /** The sum of every `dt` so far. */
  readonly time: number;
  /** How fast the game runs; 0 pauses it. UI clips and timers do not follow it. */
  timeScale: number;

  /** Reads a field of this script's entity, or of `target`. `undefined` if that has no such component. */
  getField<C extends keyof Components, K extends keyof Components[C]>(
    component: C, field: K, target?: Target): Components[C][K] | undefined;
  /** Sets a field of this script's entity, or of `target`. Returns whether that has such a component. */
  setField<C extends keyof Components, K extends keyof Components[C]>(
    component: C, field: K, value: Components[C][K], target?: Target): boolean;

  /** Sends the game an event. `data` is anything that JSON can hold. */
  emit(name: string, data?: unknown): void;
  /**
   * Replaces the scene once the running scripts return, with the file at a path relative to this scene. Handlers and
   * timers are cleared. Modules keep their variables.
   */
  loadScene(path: string): void;
}

/** Add your game's own with `declare global { interface HostApi { health: number } }`. */
interface HostApi {}

/** One entity. Its number is never used for another. */
type Entity = number;
/** Every entity with a name, or one entity. */
type Target = string | Entity;

/** A verb that returns a boolean says whether it found anything to act on. Positions are CSS px in the view. */
interface UiApi {
  setText(target: Target, text: string | number): boolean;
  /** Shows the UI image or texture with this id. */
  setImage(target: Target, id: string): boolean;
  /** If its screen is hidden, this warns once. */
  show(target: Target): boolean;
  hide(target: Target): boolean;
  /** Plays a clip from its start. */
  play(target: Target, clip: string): boolean;
  /** Freezes the clip where it is. */
  stop(target: Target): boolean;
  /** Reads a field of the first such element. */
  get<K extends keyof UINode>(target: Target, field: K): UINode[K] | undefined;
  /** Sets any fields of an element. */
  set(target: Target, fields: Partial<UINode>): boolean;

  /** Adds an element that follows its parent, with an editor's defaults for its kind: opaque, and with no text. */
  spawn(name: string, fields: Partial<UINode>, parent?: Target): Entity;
  /** Adds an entity and its children, as a scene file would list them. */
  spawn(entity: EntityData, parent?: Target): Entity;
  /** Removes it and everything under it. */
  destroy(target: Target): boolean;

  showScreen(screen: Target): boolean;
  hideScreen(screen: Target): boolean;
  toggleScreen(screen: Target): boolean;
  /** Shows it, and hides every other screen that is not pinned. An unknown name does nothing. */
  switchScreen(screen: Target): boolean;
  /** Whether it is showing at the view's size. */
  screenVisible(screen: Target): boolean;
  /** Gets its images and text ready on another thread, and keeps them until `releaseScreen`. */
  preloadScreen(name: string): boolean;
  releaseScreen(name: string): void;

  /** For a click on a button with this name. There is one handler for each name and kind: the last. */
  onClick(name: string, handler: (event: UiEvent) => void): void;
  /** For a pointer going down on any element with this name, which then takes presses. */
  onPress(name: string, handler: (event: UiEvent) => void): void;
  /** For a click on any element with this name, which then takes presses. */
  onPointer(name: string, handler: (event: UiEvent) => void): void;
  /** For Escape or a gamepad's back button, when no button is marked `back`. */
  onBack(handler: () => void): void;
  removeHandlers(name: string): void;
  /** Runs the `onClick` handler for this name, once the running script returns. Returns whether there is one. */
  fire(name: string): boolean;

  /** The name of the topmost element there that takes presses. */
  hitTest(x: number, y: number): string | null;
  /** Its bounds after transforms, or `null` while it is hidden. */
  rect(target: Target): Rect | null;
  /** Its UI scale. Divide a position in the view by this to get an `x` and `y`. */
  scale(target: Target): number;
  /** The name of the element that the mouse would press. */
  hovered(): string | null;
  /** The name of the button that has focus. */
  focused(): string | null;
  focus(target: Target): boolean;
  blur(): void;

  /** Sets the language of the text, as a tag such as `ja-JP`. */
  setLocale(locale: string): void;
  readonly view: { width: number; height: number; dpr: number };
  /** What the safe area and the showing screens' insets leave to the game. */
  readonly gameArea: Rect;
  /** The player's UI size setting, from 0.1 to 10. It multiplies every UI scale. */
  size: number;
}

interface Rect { x: number; y: number; w: number; h: number }

interface UiEvent {
  name: string;
  entity: Entity | null;
  /** A finger's id, -1 for the mouse, or `null` for a key, a pad or `fire`. */
  pointer: number | null;
  /** Where in the view. */
  x: number;
  y: number;
  /** Where in the element, from 0 at its left and top to 1. */
  u: number;
  v: number;
}

/** Everything that the player does arrives here, whether or not the UI took it. */
interface InputApi {
  /** What a notch or a home indicator covers, in CSS px. */
  readonly safeArea: { top: number; right: number; bottom: number; left: number };
  /** Where the mouse or the first finger is. */
  readonly pointerX: number;
  readonly pointerY: number;
  /** Whether the main button or the first finger is down. */
  readonly pointerDown: boolean;
  /** Whether it went down since the last frame, even if it is up again. */
  readonly pointerPressed: boolean;
  readonly pointerReleased: boolean;
  /** Those that are down, added up: 1 for the main button, 2 for the right and 4 for the middle. */
  readonly buttons: number;
  /** How far the wheel has turned since the last frame, in CSS px. */
  readonly wheelX: number;
  readonly wheelY: number;
  /** Every finger that is down. */
  readonly touches: Contact[];
  /** Every press by the mouse or a finger since the last frame. */
  readonly presses: Contact[];

  /** The places of the keys that are down: `"KeyW"`, `"Space"`, `"ArrowUp"`. */
  readonly keys: string[];
  /** Takes a key's place, `"KeyW"`, or its meaning, `"w"`, in any letter case. */
  keyDown(key: string): boolean;
  /** Whether it went down since the last frame, even if it is up again. */
  keyPressed(key: string): boolean;
  keyReleased(key: string): boolean;
  /** What was typed since the last frame. */
  readonly text: string;
}

interface Contact {
  /** A finger's id, or -1 for the mouse. */
  id: number;
  x: number;
  y: number;
  /** Whether the UI took the press. */
  onUi: boolean;
}

interface TextureApi {
  /** Makes or replaces a texture, from rows of sRGB bytes with straight alpha. Returns `id`. It outlasts the scene. */
  create(id: string, width: number, height: number, rgba: ArrayLike<number>): string;
  remove(id: string): boolean;
}

interface EntityData {
  name?: string;
  components?: { [C in keyof Components]?: Partial<Components[C]> };
  children?: EntityData[];
}

/** Add your game's own, as for `HostApi`, to read and set their fields. */
interface Components {
  UINode: UINode;
  UIScreen: UIScreen;
  UIAnimator: UIAnimator;
  UINavigation: UINavigation;
  /** Other keys are the script's own settings. */
  Script: { src: string; [setting: string]: unknown };
}

/** A CSS colour with no alpha, or `[r, g, b]` from 0 to 1, which is how it reads back. */
type Color = string | readonly number[];

/** These write to standard error, or where the game sends them. */
declare const console: Record<"debug" | "info" | "log" | "warn" | "error", (...values: unknown[]) => void>;
/** Timers run in real time, at the start of a frame. */
declare function setTimeout(callback: CallableFunction, milliseconds?: number): number;
declare function setInterval(callback: () => void, milliseconds?: number): number;
declare function clearTimeout(id: number | undefined): void;
declare function clearInterval(id: number | undefined): void;

// The rest is generated from the components.

interface UINode {
  /** What it draws. Default: `"text"`. */
  kind: "text" | "panel" | "button" | "image";
  /** What it is pinned to. Default: `"top-left"`. */
  anchor: "top-left" | "top" | "top-right" | "left" | "center" | "right" | "bottom-left" | "bottom" | "bottom-right";
  /** Whether an edge anchor measures from the view's edge, and not the safe area's. Default: `false`. */
  ignoreSafeArea: boolean;
  /** Distance inward from the anchor's edge; rightward from a centred anchor. Default: `20`. */
  x: number;
  /** Distance inward from the anchor's edge; downward from a centred anchor. Default: `20`. */
  y: number;
  /** Width. 0 fits the label, and up to 1 is a fraction of the view or parent. Default: `0`. */
  w: number;
  /** Height. 0 fits the label, and up to 1 is a fraction of the view or parent. Default: `0`. */
  h: number;
  /** Among the elements in one box, higher draws on top. Ties go by scene order. Default: `0`. */
  z: number;
  /** The label. Newlines and spaces are kept. Default: `"Text"`. */
  text: string;
  /** The label's em size. Default: `24`. */
  fontSize: number;
  /** The label's colour. Default: `[1,1,1]`. */
  color: Color;
  /** The fill of a panel or button with no skin. Default: `[0,0,0]`. */
  bg: Color;
  /** The alpha of the fill or sprite. It reaches neither the label nor the children. Default: `0.5`. */
  opacity: number;
  /** Whether it shows and takes presses. Elements that follow it hide with it. Default: `true`. */
  visible: boolean;
  /** The id of a UI image or texture: an image's sprite, or the skin of a panel or button. Default: `""`. */
  image: string;
  /** How an unsliced sprite fills the box. Default: `"contain"`. */
  fit: "contain" | "cover" | "stretch";
  /** The 9-slice inset in source pixels, or 0 for none. Default: `0`. */
  slice: number;
  /** The drawn border is `slice` times this. Default: `1`. */
  sliceScale: number;
  /** Multiplies the sprite's colours. Default: `[1,1,1]`. */
  tint: Color;
  /** Degrees clockwise about the centre. Default: `0`. */
  rotation: number;
  /** Horizontal scale about the centre. Default: `1`. */
  scaleX: number;
  /** Vertical scale about the centre. Default: `1`. */
  scaleY: number;
  /** A font family, or empty for the embedded Inter. Default: `""`. */
  font: string;
  /** How far down the drop shadow falls, or 0 for none. On a text node it replaces the default shadow. Default: `0`. */
  shadow: number;
  /** The drop shadow's softness. Default: `0`. */
  shadowBlur: number;
  /** The drop shadow's colour. Default: `[0,0,0]`. */
  shadowColor: Color;
  /** The drop shadow's alpha. Default: `0.5`. */
  shadowOpacity: number;
  /** Whether it is laid out inside the nearest element above it, and moves and hides with that. Default: `false`. */
  followParent: boolean;
  /** Whether the label breaks into lines that fit the width. Default: `false`. */
  wrap: boolean;
  /** Where lines sit across the box. Default: `"auto"`. */
  textAlign: "auto" | "left" | "center" | "right";
  /** Where the label sits down the box. Default: `"auto"`. */
  textVAlign: "auto" | "top" | "middle" | "bottom";
  /** From 100, thin, to 900, black. Default: `600`. */
  fontWeight: number;
  /** The alpha of the label and its shadow. Default: `1`. */
  textOpacity: number;
  /** Whether a text node, or a label on a skin, gets the default shadow. Default: `true`. */
  textShadow: boolean;
  /** The radius of a fill's corners. Default: `8`. */
  cornerRadius: number;
  /** The name of a button that this element is pressed in with. Default: `""`. */
  pressWith: string;
  /** What a screen reader says for it, in place of its text. An image without one is not read out. Default: `""`. */
  label: string;
}

interface UIScreen {
  /** The component's enable checkbox. Off hides the screen, and no verb turns it on. Default: `true`. */
  enabled: boolean;
  /** What the screen verbs set. Default: `true`. */
  visible: boolean;
  /** Whether it stays up when another screen is switched to. Default: `false`. */
  pinned: boolean;
  /** Whether, while it shows, nothing outside it takes presses or focus or is read out. Default: `false`. */
  modal: boolean;
  /** The least view height it is for, in CSS px. Default: `0`. */
  minHeight: number;
  /** The greatest view height it is for, in CSS px. Default: `0`. */
  maxHeight: number;
  /** The least view width over height it is for. Default: `0`. */
  minAspect: number;
  /** The greatest view width over height it is for. Default: `0`. */
  maxAspect: number;
  /** How much of the top edge it keeps out of the game area. Default: `0`. */
  insetTop: number;
  /** How much of the right edge it keeps out of the game area. Default: `0`. */
  insetRight: number;
  /** How much of the bottom edge it keeps out of the game area. Default: `0`. */
  insetBottom: number;
  /** How much of the left edge it keeps out of the game area. Default: `0`. */
  insetLeft: number;
  /** The view width it was laid out for. Default: `0`. */
  designWidth: number;
  /** The view height it was laid out for. Default: `0`. */
  designHeight: number;
  /** Whether it shows only while the screen above it shows and no element above it is hidden. Default: `false`. */
  followParent: boolean;
}

interface UIAnimator {
  /** The clip's name. Default: `""`. */
  clip: string;
  /** Off freezes it. Default: `true`. */
  playing: boolean;
  /** Clip seconds per second. Negative plays backwards. Default: `1`. */
  speed: number;
  /** The playhead, in seconds. Default: `0`. */
  time: number;
}

interface UINavigation {
  /** Off keeps focus from this entity and everything under it. Default: `true`. */
  focusable: boolean;
  /** Whether it takes focus when it appears and nothing has focus, or when its modal screen opens. Default: `false`. */
  autofocus: boolean;
  /** Whether the back action clicks it. Default: `false`. */
  back: boolean;
  /** The name of the button that up leads to. Default: `""`. */
  up: string;
  /** The name of the button that down leads to. Default: `""`. */
  down: string;
  /** The name of the button that left leads to. Default: `""`. */
  left: string;
  /** The name of the button that right leads to. Default: `""`. */
  right: string;
}
