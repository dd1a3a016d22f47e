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
  readonly data: DataApi;
  readonly input: InputApi;
  readonly sound: SoundApi;
  readonly storage: StorageApi;
  readonly texture: TextureApi;
  readonly world: WorldApi;
  readonly screen: ScreenApi;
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

  /** Where a point in the world is seen, in CSS px. `null` if it is behind the camera. */
  worldToScreen(...point: Vector): { x: number; y: number } | null;
  /** The point at this `z` in the world, 0 by default, that is seen there. `null` if the camera does not look that way. */
  screenToWorld(...position: Vector): Point3 | null;

  /** Sends the game an event. `data` is anything that JSON can hold. */
  emit(name: string, data?: unknown): void;
  /**
   * Replaces the scene once the running scripts return, with the file at a path relative to this scene. Handlers,
   * timers and what the scripts were awaiting are cleared. Modules keep their variables.
   */
  loadScene(path: string): void;
}

/**
 * Add your game's own with `declare global { interface HostApi { health: number } }`. Reading a name that is nearly one of
 * them is reported, and `"name" in api.host` never is.
 */
interface HostApi {}

/** The game's data, which `UIBind` and `UIRepeat` follow. A path is written as `party.2.hp`, and `""` is all of it. */
interface DataApi {
  /** A copy of what is there. Changing the copy does nothing until it is `set`. */
  get<T = unknown>(path?: string): T;
  /** Only what differs costs anything more than a comparison. At `""`, it sets each key of an object and leaves the others. */
  set(path: string, value: unknown): void;
  /** The item of the `UIRepeat` row that this is in. */
  item<T = unknown>(target: Target): Item<T> | null;
  /** Calls `listener` after what is there has changed, until the function that this returns is called or the script ends. */
  watch<T = unknown>(path: string, listener: (value: T) => void): () => void;
}

interface Item<T = unknown> {
  /** Its key, or else its index. */
  key: string | number;
  /** Where it is in the data. Empty if an expression made it. */
  path: string;
  /** A copy of it, or `null` if it has gone since the event. */
  value: T;
}

/** Up to 4 MB of what JSON can hold, kept from one run to the next. Bindings can read it as `$storage`. */
interface StorageApi {
  get<T = unknown>(key: string): T | undefined;
  set(key: string, value: unknown): void;
  remove(key: string): void;
  keys(): string[];
}

interface SoundApi {
  /** Plays one of the scene's `uiSounds`, or asks the game for one of its own. A `volume` of 1 is its usual one. */
  play(id: string, volume?: number): void;
  /** From 0 to 1. `bus` is `"master"`, `"effects"`, or the `bus` of one of the scene's sounds. */
  volume(bus: string): number;
  setVolume(bus: string, volume: number): void;
}

/** One entity. Its number is never used for another. */
type Entity = number;
/** Every entity with a name, or one entity. `null` is none. */
type Target = string | Entity | null;

/**
 * A verb that returns a boolean says whether it found anything to act on, and a name that matches nothing is reported once.
 * Ask whether something exists with `find`. Positions are CSS px in the view.
 */
interface UiApi {
  /** Sets a label, or a text field's value. It is never read as markup. */
  setText(target: Target, text: string | number): boolean;
  /** Shows markup. Each `{name}` in it is replaced from `args`, as text: pass what a player wrote there. */
  setRichText(target: Target, markup: string, args?: Args): boolean;
  /** Shows the UI image or texture with this id. */
  setImage(target: Target, id: string): boolean;
  /** If its screen is hidden, this warns once. */
  show(target: Target): boolean;
  /** In the world, it hides all that is under a `Transform`. */
  hide(target: Target): boolean;
  /** Plays a clip from its start. */
  play(target: Target, clip: string): boolean;
  /** Freezes its clip and its tweens where they are. */
  stop(target: Target): boolean;
  /** Reads a field of the first such element. */
  get<K extends keyof Fields>(target: Target, field: K): Fields[K] | undefined;
  /** Sets any fields of an element. A component that a field needs is added. */
  set(target: Target, fields: Written<Fields>): boolean;
  /** Gives an element a component, in place of any of that kind. */
  add<C extends keyof Extras>(target: Target, component: C, fields?: Written<Extras[C]>): boolean;
  remove(target: Target, component: keyof Extras): boolean;
  /** Moves fields, such as `x`, `bg` or `"UIGroup.opacity"`, to these values. The default is `"ease-out"`. */
  tween(target: Target, goals: Goals, seconds: number, ease?: Ease): boolean;
  /**
   * Runs steps one after another. With `children`, it moves the target's children, and `stagger` starts each element that many
   * seconds after the last. The promise gives whether it ran to its end, and was not stopped or replaced.
   */
  animate(target: Target, steps: TweenStep | TweenStep[], options?: { stagger?: number; children?: boolean }): RunningTween;
  /** The first entity with this name, or the first in `within`, which tells a template's copies apart. */
  find(name: string, within?: Target): Entity | null;
  /** Every entity with this name, in scene order. */
  findAll(name: string): Entity[];
  /** The entity above it, or `null` at the top. */
  parent(target: Target): Entity | null;
  /** Its children in order, without a list's rows or a widget's default parts. With no argument, the entities at the top. */
  children(target?: Target): Entity[];
  /** Where it is among its parent's `children`. */
  childIndex(target: Target): number | null;

  /**
   * Adds an element that follows its parent, with an editor's defaults for its kind: opaque, and with no text. With a
   * `class`, that takes their place. It goes at `index` among the parent's children, or else last.
   */
  spawn(name: string, fields: Written<UINode> & OwnHandlers, parent?: Target, index?: number): Entity;
  /** Adds an entity and its children, as a scene file would list them. */
  spawn(entity: EntityData, parent?: Target, index?: number): Entity;
  /** Adds a copy of a template. With an empty `name`, it has the template's. */
  instantiate(template: string, name: string, overrides?: Overrides, parent?: Target, index?: number): Entity;
  /** Makes it a child of `parent`, or with `null` puts it at the top. It goes at `index`, or else last. */
  setParent(entity: Target, parent: Target | null, index?: number): void;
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

  /** What a widget holds. A dropdown's is the index of its option. */
  value(target: Target): Value | undefined;
  /** It fires no `onChange`. A dropdown also takes one of its options. */
  setValue(target: Target, value: Value): boolean;
  /** `clicked` and `changed` are since the last frame. */
  state(target: Target): Record<"hovered" | "held" | "focused" | "disabled" | "clicked" | "changed", boolean>;
  /** Whether a text field is taking the keys, which the game should then leave alone. */
  readonly isTyping: boolean;
  /** Scrolls the views around it as little as brings it into sight. */
  scrollTo(target: Target): boolean;
  scrollToRow(list: Target, row: number): boolean;
  /** Has `onRow` fill in a list's rows again, as after the data has changed. */
  refreshRows(list: Target): boolean;

  /**
   * Listens for what happens to an entity or to anything under it, as the event bubbles up, or with `capture` as it goes
   * down. A name stands for the entities that have it now. The listener lasts until the function that this returns is
   * called, the entity goes or the script ends. One for presses, clicks, the wheel or a menu makes its element take presses.
   */
  addListener(target: Target, kind: EventKind, listener: Listener, options?: { capture?: boolean }): () => void;
  /** Listens for events that have bubbled to the top, and for those with no target, such as a press on the world. */
  addGlobalListener(kind: EventKind, listener: Listener): () => void;
  /** Sends a pointer's events to `target` until it is let go. Returns false if it is not down, or is scrolling. */
  capturePointer(target: Target, pointer: number | null): boolean;
  releasePointer(pointer: number | null): void;
  /** The entity that has a pointer captured. */
  pointerCaptor(pointer: number | null): Entity | null;

  /**
   * Runs a handler after this has happened to any element with a name, now or later, or to one entity. Events do not bubble
   * to handlers. There is one for each name or entity and each kind: the last. An entity's runs in place of its name's.
   */
  on(target: string | Entity, kind: HandlerKind, handler: Listener): void;
  /** For the player's changes to a widget's value. */
  onChange(target: string | Entity, handler: Listener): void;
  /** To fill in each row of a list as it is made. The event's `source` is the row, and `row` its number. */
  onRow(target: string | Entity, handler: (event: UiEvent & { row: number; source: Entity }) => void): void;
  /** For a click on a button or another control. */
  onClick(target: string | Entity, handler: Listener): void;
  /** For a pointer going down on any element, which then takes presses. */
  onPress(target: string | Entity, handler: Listener): void;
  /** For a click on any element, which then takes presses. */
  onPointer(target: string | Entity, handler: Listener): void;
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
  /** The name of the control that has focus. Each local player, counted from 0, has their own. */
  focused(player?: number): string | null;
  focus(target: Target, player?: number): boolean;
  blur(): void;

  /** Sets the language, as a tag such as `ja-JP`. It picks the translation and mirrors containers if need be. */
  setLocale(locale: string): void;
  readonly locale: string;
  /** Has an element show a Fluent message, in whatever the language is at the time. */
  localize(target: Target, key: string, args?: Args): boolean;
  /** A message in the current language. `key` is its id, or `id.attribute`. */
  translate(key: string, args?: Args): string | undefined;
  /** Whether there is such a message. Unlike `translate`, it reports nothing if there is not. */
  hasMessage(key: string): boolean;
  readonly view: { width: number; height: number; dpr: number };
  /** What the safe area and the showing screens' insets leave to the game. */
  readonly gameArea: Rect;
  /** The player's UI size setting, from 0.1 to 10. It multiplies every UI scale. */
  size: number;

  readonly theme: string;
  /** The scene's, and then the built-in ones. */
  readonly themes: string[];
  setTheme(name: string): void;
  /** The value of a variable such as `--accent` in the theme in use. */
  variable(name: string): unknown;
  /** While it is on, tweens and transitions move and resize nothing gradually. Fades stay. */
  reducedMotion: boolean;
}

type Variable = `var(--${string})`;
type Size = `${number}px` | `${number}%`;
/** Fields as they may be written: any as a theme's variable, and a size with its unit. */
type Written<T> = { [K in keyof T]?: T[K] | Variable | (K extends "w" | "h" ? Size : never) };
/** Numbers, colours, sizes and variables, by the paths of their fields. */
type Goals = Record<string, number | string | readonly number[]>;
/** `duration` and `delay` are in seconds. */
interface TweenStep { to?: Goals; duration: number; delay?: number; ease?: Ease }
interface RunningTween extends Promise<boolean> {
  /** Stops it where it is. */
  cancel(): void;
}

interface Rect { x: number; y: number; w: number; h: number }

type Listener = (event: UiEvent) => void;
/** Handlers that are one entity's own, whatever its name. */
interface OwnHandlers { onClick?: Listener; onChange?: Listener }

interface UiEvent {
  kind: EventKind | WidgetEventKind;
  /** The target's name. */
  name: string;
  /** The target: the element that it happened to. */
  entity: Entity | null;
  /** The entity whose listener or widget has it now: the target, or one above it. */
  currentTarget: Entity | null;
  /** The element that it began at, which may be one of a widget's default parts. */
  part: Entity | null;
  /** A finger's id, -1 for the mouse, or `null` for a key, a pad or `fire`. */
  pointer: number | null;
  /** Where in the view. */
  x: number;
  y: number;
  /** Where in the current target, from 0 at its left and top to 1. */
  u: number;
  v: number;
  /** Where in the current target, in the px that its own `w` and `h` are in. */
  offsetX: number;
  offsetY: number;
  /** In CSS px: how far a pointer has moved since its last event, or for a pan since it went down, or how far a wheel turned. */
  deltaX: number;
  deltaY: number;
  /** 0 for the main button or a finger, 1 for the middle button and 2 for the right. */
  button: number;
  /** How many presses have come in quick succession at this place, counting this one. */
  clickCount: number;
  shiftKey: boolean;
  ctrlKey: boolean;
  altKey: boolean;
  metaKey: boolean;
  /** For a pointer that goes down or starts to pan: whether a scroll view may take it unless it is captured. */
  wouldScroll: boolean;
  /** Whether the target has the pointer captured. */
  isCaptured: boolean;
  /** What a key means, such as `"w"` or `"Enter"`, and where it is, such as `"KeyW"`. Both are empty if there is no key. */
  key: string;
  code: string;
  /** Whether the system is repeating a key that is held. */
  repeat: boolean;
  /** What a key or a pad asked for, if that led to this event. */
  navigation: Navigation | null;
  /** What was typed, or what an input method has so far. */
  text: string;
  /** Where an input method has its caret in `text`. */
  caret: number | null;
  /** The widget's value, or for a drag and a drop, the data. */
  value: Value | undefined;
  /** The row of a list that the element is in. */
  row: number | null;
  /** What was dropped, or the row or tooltip that was shown. */
  source: Entity | null;
  /** The row that what was dropped is in. */
  sourceRow: number | null;
  /** For `dragMoved`, the target that would take a drop now. For `dragEnded`, the one that took it, if any did. */
  dropTarget: Entity | null;
  /** The item of the nearest `UIRepeat` whose row the element is in. */
  item: Item | null;
  /** The local player who caused it, counted from 0. */
  player: number;

  readonly defaultPrevented: boolean;
  /** Keeps widgets, scrolling and focus from acting on it. These four work in a listener or a widget, before any `await`. */
  preventDefault(): void;
  /** Keeps it from the listeners of further entities. */
  stopPropagation(): void;
  /** Also keeps it from this entity's later listeners. */
  stopImmediatePropagation(): void;
  /** Sends all of this pointer's events to the current target until it is let go. No scroll view takes it. */
  capturePointer(): void;
}

type HandlerKind = "pressed" | "released" | "clicked" | "doubleClick" | "contextMenu" | "entered" | "left" | "focused" | "blurred"
  | "changed" | "submitted" | "dragStarted" | "dragMoved" | "dropped" | "dragEnded" | "rowShown" | "tooltipShown"
  | "actionPressed" | "actionReleased" | "inputCaptured" | "tweenEnded" | "transitionEnded" | "toggled"
  | "linkClicked" | "linkEntered" | "linkLeft";
type EventKind = HandlerKind | "back" | "pointerDown" | "pointerMove" | "pointerUp" | "pointerCancel" | "lostPointerCapture"
  | "panStart" | "longPress" | "wheel" | "keyDown" | "keyUp" | "navigate" | "stickMoved" | "textInput" | "composition";
/** These go only to a widget with the flag `takesInterest`: the mouse or focus has come to rest on it, or has moved on. */
type WidgetEventKind = "interestGained" | "interestLost";
type Navigation = "next" | "previous" | "up" | "down" | "left" | "right" | "activate" | "press" | "release" | "grab" | "pageUp"
  | "pageDown" | "start" | "end" | "back" | "contextMenu" | "nextTab" | "previousTab";
type Pair = readonly [x: number, y: number];
type Value = boolean | number | string | Pair;
type Args = Record<string, string | number>;
type Ease = "linear" | "step" | "ease" | "ease-in" | "ease-out" | "ease-in-out" | "back-in" | "back-out" | "bounce" | "elastic"
  | readonly [x1: number, y1: number, x2: number, y2: number];

type ExtraField = {
  [C in keyof Extras]: { [K in keyof Extras[C] & string]: [`${C}.${K}`, Extras[C][K]] }[keyof Extras[C] & string];
}[keyof Extras];
/** A `UINode`'s fields by their names, and those of the components beside it as in `"UISlider.max"`. */
type Fields = UINode & { [F in ExtraField as F[0]]: F[1] };
/** For each named element of a template, or `""` for its root: new values for its fields. */
type Overrides = Record<string, Written<Fields>>;

interface InputApi {
  /** What a local player, or the first, is doing with one of the scene's `uiActions`. It has no input that the UI took. */
  action(name: string, player?: number): ActionState;
  /** Has an action read as at rest until it is next pressed. Returns whether it was not. */
  consume(name: string, player?: number): boolean;
  /** Runs a handler when a player begins an action, unless the UI takes the input. There is one for each action: the last. */
  onAction(name: string, handler: Listener): void;
  /** Adds an action, or replaces its controls, such as `["Space", "mouse:left", "pad:south"]`. */
  bind(name: string, controls: string[]): void;
  /**
   * Waits for the next key or button, which then does nothing else, and binds it to the action, if one is named. It gives the
   * name of that control, or `null` for Escape.
   */
  rebind(name?: string): Promise<string | null>;
  /** What a player last pressed something on. */
  readonly device: "keyboard" | "touch" | "gamepad";
  /** What to tell the player to press for an action on that device, such as `E` or `RT`. */
  prompt(name: string): string | null;
  /** How many people play on this screen, from 1 to 8. Each pad goes to the first who has none. */
  players: number;
  assignPad(pad: number, player: number): void;

  // The rest is the keyboard, the mouse and touches as they are, whether or not the UI took their input.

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
  /** Likewise, those that went down since the last frame, even if they are up again. */
  readonly buttonsPressed: number;
  readonly buttonsReleased: number;
  /** How far the wheel has turned since the last frame, in CSS px. */
  readonly wheelX: number;
  readonly wheelY: number;
  /** Every finger that is down. */
  readonly touches: Contact[];
  /** Every press by a finger or by any button of the mouse since the last frame. */
  readonly presses: Contact[];

  /** The places of the keys that are down: `"KeyW"`, `"Space"`, `"ArrowUp"`. */
  readonly keys: string[];
  /** The places of the keys that went down since the last frame, in order, even if they are up again. */
  readonly keysPressed: string[];
  readonly keysReleased: string[];
  /** Takes a key's place, `"KeyW"`, or its meaning, `"w"`, in any letter case. */
  keyDown(key: string): boolean;
  /** Whether it went down since the last frame, even if it is up again. */
  keyPressed(key: string): boolean;
  keyReleased(key: string): boolean;
  /** What was typed since the last frame. */
  readonly text: string;
}

interface ActionState {
  held: boolean;
  /** Whether it began since the last frame, even if it has ended again. */
  pressed: boolean;
  released: boolean;
  /** From 0 to 1: how far a stick is tilted or a trigger is pulled. */
  value: number;
}

interface Contact {
  /** A finger's id, or -1 for the mouse. */
  id: number;
  x: number;
  y: number;
  /** Whether the UI took the press. */
  onUi: boolean;
  /** As in a browser: 0 for the main button or a finger, 1 for the middle button and 2 for the right. */
  button: number;
}

interface Point3 { x: number; y: number; z: number }
/** Two or three numbers, or a list or an object of them. */
type Vector = [x: number, y: number, z?: number] | [readonly number[] | { x: number; y: number; z?: number }];

/**
 * Entities in the world, where y is up. These read and set `Transform`, and add one where it is missing. The rest of
 * `api.ui` works on them too: `spawn`, `destroy`, `set`, `tween` and `play`.
 */
interface WorldApi {
  /** Within its parent. `null` if it has no `Transform`. */
  position(target: Target): Point3 | null;
  /** With the transforms above it applied. */
  worldPosition(target: Target): Point3 | null;
  /** With no `z`, it keeps the one that it has. */
  setPosition(target: Target, ...position: Vector): boolean;
  /** In degrees counterclockwise. One number turns it about z. */
  setRotation(target: Target, ...degrees: Vector | [z: number]): boolean;
  setScale(target: Target, ...factors: Vector | [all: number]): boolean;
  /** Turns its -z axis, along which a camera looks, toward a point in its parent's space. */
  lookAt(target: Target, ...point: Vector): boolean;
  /** The nearest entity whose sprite, shape or surface is drawn at this point of the view. */
  pick(x: number, y: number): Entity | null;
  name(entity: Entity | null): string | null;
}

type Orientation = "portrait" | "landscape";
type ScaleMode = "fixed-width" | "fixed-height" | "expand" | "shrink" | "match" | "show-all" | "no-border";
interface ScreenScaling { designWidth: number; designHeight: number; scaleMode: ScaleMode | null; matchWidthOrHeight: number }

interface ScreenApi {
  /** Of the view, in CSS px. */
  readonly width: number;
  readonly height: number;
  readonly dpr: number;
  /** `"landscape"` while the view is wider than it is high. */
  readonly orientation: Orientation;
  /** The scene's `display.orientation`, or else that of its design resolution. */
  readonly shippedOrientation: Orientation;
  /** A copy of the project's fit. Assign the fields to change; a `scaleMode` of `null` turns it off. */
  scaling: Partial<ScreenScaling>;
  /** Listens until the function that it returns is called, or the script ends. */
  on(event: "resize", listener: (width: number, height: number) => void): () => void;
  on(event: "orientationchange", listener: (orientation: Orientation) => void): () => void;
}

interface TextureApi {
  /** Makes or replaces a texture, from rows of sRGB bytes with straight alpha. Returns `id`. It outlasts the scene. */
  create(id: string, width: number, height: number, rgba: ArrayLike<number>): string;
  remove(id: string): boolean;
}

interface EntityData extends OwnHandlers {
  name?: string;
  template?: string;
  overrides?: Overrides;
  components?: { [C in keyof Components]?: Written<Components[C]> };
  children?: EntityData[];
}

/** Add your game's own, as for `HostApi`, to read and set their fields. */
interface Components extends Extras {
  UINode: UINode;
  UIScreen: UIScreen;
  UIAnimator: UIAnimator;
  /** Other keys are the script's own settings. */
  Script: { src: string; [setting: string]: unknown };
}

/** Makes the default export of a module in a scene's `uiWidgets`: a component that is only data. */
declare function defineComponent<const F extends FieldSpecs>(definition: ComponentDefinition<F>): Defined<F>;
/** Like `defineComponent`, for a component with behaviour. */
declare function defineWidget<const F extends FieldSpecs, S extends object = Record<never, never>>(
  definition: WidgetDefinition<F, S>): Defined<F>;

interface Defined<F extends FieldSpecs> { readonly name: string; readonly fields: F }
/** The fields of a definition. Tell scripts of them with `declare global { interface Extras { Stick: FieldsOf<typeof stick> } }`. */
type FieldsOf<D extends Defined<FieldSpecs>> = FieldValues<D["fields"]>;

interface FieldTypes { number: number; boolean: boolean; string: string; color: Color; vector: Pair; strings: readonly string[] }
/** A field's `type` is one of `FieldTypes`, or a list of the words that it may be. */
type FieldSpec = { doc?: string; min?: number; max?: number }
  & ({ [T in keyof FieldTypes]: { type: T; default: FieldTypes[T] } }[keyof FieldTypes] | { type: readonly string[]; default: string });
type FieldSpecs = Record<string, FieldSpec>;
type FieldValue<T> = T extends keyof FieldTypes ? FieldTypes[T] : T extends readonly (infer Word)[] ? Word : never;
type FieldValues<F extends FieldSpecs> = { -readonly [K in keyof F]: FieldValue<F[K]["type"]> };

interface ComponentDefinition<F extends FieldSpecs> {
  /** What scene files call it: up to 28 ASCII letters and digits, as are the names of its fields. */
  name: string;
  /** What the inspector says of it. */
  doc?: string;
  /** What is saved. */
  fields: F;
}

/** Hooks run apart from the game's scripts, with no `api`, and keep nothing between calls but `fields` and `state`. */
interface WidgetDefinition<F extends FieldSpecs, S> extends ComponentDefinition<F> {
  /** The default is `control`, which is pressed and clicked as a whole, and `focusable`. */
  flags?: ("control" | "focusable" | "focusableWhenEmpty" | "takesInterest")[];
  /** What each element starts with and does not save. JSON must be able to hold it. */
  state?: S;
  /** The elements that it is made of. One with a `UIPart` is left out if the scene has its own with that role. */
  parts?(widget: WidgetView<F, S>): PartData[];
  /** Places its parts. It runs before layout, when the widget is new and whenever a field or its state has changed. */
  sync?(widget: WidgetSync<F, S>): void;
  /** How its own element is drawn. */
  style?(widget: WidgetView<F, S>): WidgetStyle;
  /** Its size in px, where its node's `w` or `h` is 0. A side that is left out fits the label. */
  measure?(fields: Readonly<FieldValues<F>>): { width?: number; height?: number };
  /** The part of its box that pointers hit. A ring's hole and a polygon's corners are in fractions of the box. */
  hitShape?(fields: Readonly<FieldValues<F>>): "box" | "ellipse" | { ring: number } | { polygon: readonly Pair[] };
  /** Handles an event at its element or under it, unless a listener has prevented that. A new `value` emits `changed`. */
  event?(widget: WidgetControl<F, S>, event: UiEvent): void;
  /** Runs once for each `requestAnimationFrame`, with the frame's seconds, and once for each `setTimeout`, with 0. */
  tick?(widget: WidgetControl<F, S>, seconds: number): void;
  /** What it holds, for `api.ui.value` and for its events. */
  value?(fields: Readonly<FieldValues<F>>): Value;
  /** Takes a value from the game or a screen reader. Return `false` for one that it cannot hold. */
  setValue?(fields: FieldValues<F>, value: Value): void | boolean;
  /** What a screen reader is told. Given a `value` and a `step`, it can raise and lower that, through `setValue`. */
  accessibility?(widget: WidgetView<F, S>): WidgetAccessibility;
}

interface WidgetView<F extends FieldSpecs, S> {
  readonly fields: Readonly<FieldValues<F>>;
  readonly state: Readonly<S>;
  /** That of its node. */
  readonly fontSize: number;
}

interface WidgetSync<F extends FieldSpecs, S> extends WidgetView<F, S> {
  readonly fields: FieldValues<F>;
  readonly state: S;
  /** Places, turns or hides each part with this role, in place of any earlier style. */
  stylePart(role: string, style: PartStyle): void;
  /** Has `tick` run in the next frame. */
  requestAnimationFrame(): void;
  /** Has `tick` run later, in place of any earlier timeout. `null` cancels that. */
  setTimeout(milliseconds: number | null): void;
}

interface WidgetControl<F extends FieldSpecs, S> extends WidgetSync<F, S> {
  /** Its width and height, in its own px. */
  readonly size: Pair;
  /** Whether its parts are mirrored, for a right-to-left locale. */
  readonly isMirrored: boolean;
  readonly isFocused: boolean;
  focus(): void;
  /** Emits `submitted`. */
  submit(): void;
}

interface PartData {
  name?: string;
  components?: { [C in keyof RustComponents]?: Written<RustComponents[C]> };
  children?: PartData[];
}
type RustComponents = RustExtras & { UINode: UINode; UIAnimator: UIAnimator };

interface PartStyle {
  /** It keeps its size, and slides from one side of its parent, at 0, to the other, at 1. */
  slide?: { x?: number; y?: number };
  /** It covers a stretch of its parent, within 0 to 1. */
  span?: { from: number; to: number; vertical?: boolean };
  /** It has this box in its parent, in px. */
  rect?: Rect;
  /** Added to its rotation, in degrees clockwise. */
  rotation?: number;
  hidden?: boolean;
  /** Whether it is pressed by itself, as a scrollbar's thumb is. Its events still go to the widget. */
  handle?: boolean;
}

interface WidgetStyle {
  /** Shown in place of the node's text. */
  text?: string;
  hidesText?: boolean;
  textAlign?: UINode["textAlign"];
  textVAlign?: UINode["textVAlign"];
  cursor?: "default" | "pointer" | "text" | "grab" | "grabbing" | "ewResize" | "nsResize" | "nwseResize" | "neswResize";
  /** Turns the looks of `UIStates` on or off, whatever pointers and focus say. */
  states?: Partial<Record<"checked" | "focused" | "accepting" | "hovered" | "held" | "disabled", boolean>>;
}

interface WidgetAccessibility {
  /** As in ARIA. */
  role: "button" | "checkbox" | "group" | "img" | "link" | "meter" | "progressbar" | "radio" | "slider" | "spinbutton" | "status"
    | "switch" | "tab" | "timer";
  value?: number;
  min?: number;
  max?: number;
  step?: number;
  /** What is said for its value. */
  valueText?: string;
  checked?: boolean;
  vertical?: boolean;
  description?: string;
}

/** The components that go beside a `UINode`. A widget's module adds its own. */
interface Extras extends RustExtras {}

/** A CSS colour with no alpha, or `[r, g, b]` from 0 to 1, which is how it reads back. */
type Color = string | readonly number[];
/** One number, `[vertical, horizontal]` or `[top, right, bottom, left]`, which is how it reads back. */
type Insets = number | readonly number[];
type Stop = Color | { color: Color; at?: number; opacity?: number };

/** These write to standard error, or where the game sends them. */
declare const console: Record<"debug" | "info" | "log" | "warn" | "error", (...values: unknown[]) => void>;
// TypeScript's own library declares `Intl.NumberFormat`, `Intl.PluralRules`, `Intl.Collator`, `toLocaleString`, `localeCompare`,
// `toLocaleUpperCase` and `toLocaleLowerCase`. With no locale given, they follow `api.ui.locale`. The rest of `Intl` is absent.

/** Timers run in real time, at the start of a frame, and end with the script that set them. */
declare function setTimeout(callback: CallableFunction, milliseconds?: number, ...args: unknown[]): number;
declare function setInterval(callback: CallableFunction, milliseconds?: number, ...args: unknown[]): number;
declare function clearTimeout(id: number | undefined): void;
declare function clearInterval(id: number | undefined): void;

// The rest is generated from the components.

interface RustExtras {
  UIContainer: UIContainer;
  UILayoutItem: UILayoutItem;
  RectTransform: RectTransform;
  SafeArea: SafeArea;
  UIScroll: UIScroll;
  UIGroup: UIGroup;
  UIBoxStyle: UIBoxStyle;
  UISpriteStyle: UISpriteStyle;
  UITextStyle: UITextStyle;
  UIRichText: UIRichText;
  UILocalized: UILocalized;
  UIStates: UIStates;
  UIPart: UIPart;
  UINavigation: UINavigation;
  UIShader: UIShader;
  UIFollow: UIFollow;
  UISurface: UISurface;
  Canvas: Canvas;
  Transform: Transform;
  Camera: Camera;
  Sprite: Sprite;
  Shape2D: Shape2D;
  UITransition: UITransition;
  UIBind: UIBind;
  UIRepeat: UIRepeat;
  UIOn: UIOn;
  UISound: UISound;
  UICheckbox: UICheckbox;
  UIDraggable: UIDraggable;
  UIDropTarget: UIDropTarget;
  UIDropdown: UIDropdown;
  UIList: UIList;
  UIPanZoom: UIPanZoom;
  UIPath: UIPath;
  UIPopover: UIPopover;
  UIPopoverTarget: UIPopoverTarget;
  UIProgress: UIProgress;
  UIRadialMenu: UIRadialMenu;
  UISlider: UISlider;
  UIStick: UIStick;
  UITable: UITable;
  UITabs: UITabs;
  UITextField: UITextField;
  UITooltip: UITooltip;
  UITree: UITree;
  UIWindow: UIWindow;
}

interface UIScreen {
  /** The component's enable checkbox. Off hides the screen, and no verb turns it on. Default: `true`. */
  enabled: boolean;
  /** What the screen verbs set. Default: `true`. */
  visible: boolean;
  /** Whether it stays up when another screen is switched to. Default: `false`. */
  pinned: boolean;
  /** Whether, while it shows, it is on top, and nothing outside it takes presses or focus or is read out. Default: `false`. */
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
  /** Width. 0 fits the label, and up to 1 is a fraction of the view or parent. It may name its unit, as `"0.5px"` or `"10%"`. Default: `0`. */
  w: number;
  /** Height. 0 fits the label, and up to 1 is a fraction of the view or parent. It may name its unit too. Default: `0`. */
  h: number;
  /** Among the elements in one box, higher draws on top. Ties go by scene order. Default: `0`. */
  z: number;
  /** The label. Newlines and spaces are kept. Default: `"Text"`. */
  text: string;
  /** The label's em size. Default: `24`. */
  fontSize: number;
  /** The label's colour. Default: `"#ffffff"`. */
  color: Color;
  /** The fill of a panel or button with no skin. Default: `"#000000"`. */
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
  /** Multiplies the sprite's colours. Default: `"#ffffff"`. */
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
  /** The drop shadow's colour. Default: `"#000000"`. */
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
  /** Whether it and everything under it are darkened, and ignore the player. Default: `false`. */
  disabled: boolean;
  /** What a screen reader says for it, in place of its text. An image without one is not read out. Default: `""`. */
  label: string;
  /** The names of styles in the scene's `uiStyles`, separated by spaces. Later ones win, and the element's own fields win over all. Default: `""`. */
  class: string;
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
  /** Whether the clip starts again each time its element or screen is shown, as an entrance does. Default: `false`. */
  restartOnShow: boolean;
}

interface UIContainer {
  /** How they are placed. Default: `"vstack"`. */
  layout: "absolute" | "vstack" | "hstack" | "grid";
  /** Between children. Default: `0`. */
  gap: number;
  /** Between the rows of a grid, or the lines of a stack that wraps, in place of `gap`. Default: `null`. */
  lineGap: number | null;
  /** Inside its edges. Default: `[0,0,0,0]`. */
  padding: Insets;
  /** Where children sit across a stack, or in their cells. Default: `"auto"`. */
  align: "auto" | "start" | "center" | "end" | "stretch";
  /** Where children sit across their cells in a grid, in place of `align`, which then only places them down. Default: `"auto"`. */
  justifyItems: "auto" | "start" | "center" | "end" | "stretch";
  /** Where spare room goes along a stack, or between a grid's columns. Default: `"start"`. */
  justify: "start" | "center" | "end" | "space-between" | "space-around" | "space-evenly";
  /** Whether a stack that is full starts another line. Default: `false`. */
  wrap: boolean;
  /** How many a grid has. With 0, one for each of `columnWidths`, or as many as fit if that is one length. Default: `0`. */
  columns: number;
  /** Repeated across a grid. 0 fits the widest child, and up to 1 is a share of what is left. With none, all share. Default: `[]`. */
  columnWidths: readonly number[];
  /** Of a grid's rows. 0 fits each row's tallest child. Default: `0`. */
  rowHeight: number;
  /** Whether left and right swap inside it in a right-to-left locale. Default: `true`. */
  mirror: boolean;
}

interface UILayoutItem {
  /** Its share of a stack's spare length, against its siblings' shares. In a grid, any share fills the cell. Default: `0`. */
  fill: number;
  /** Where it sits across a stack, or in its cell. Default: `"auto"`. */
  align: "auto" | "start" | "center" | "end" | "stretch";
  /** Where it sits across its cell in a grid, in place of `align`, which then only places it down. Default: `"auto"`. */
  justifySelf: "auto" | "start" | "center" | "end" | "stretch";
  /** How many of a grid's columns it covers. Default: `1`. */
  columnSpan: number;
  /** How many of a grid's rows it covers. Default: `1`. */
  rowSpan: number;
  /** Whether the container leaves it to its own anchor, takes no room for it, and does not scroll it. Default: `false`. */
  ignore: boolean;
  /** Moves it from where it is placed, and moves nothing else. Default: `[0,0]`. */
  offset: readonly number[];
  /** The least width. Default: `0`. */
  minW: number;
  /** The least height. Default: `0`. */
  minH: number;
  /** The greatest width. Default: `0`. */
  maxW: number;
  /** The greatest height. Default: `0`. */
  maxH: number;
}

interface RectTransform {
  /** What its top left corner is pinned to, in fractions of the parent's box. Default: `[0.5,0.5]`. */
  anchorMin: readonly number[];
  /** What its bottom right corner is pinned to. Default: `[0.5,0.5]`. */
  anchorMax: readonly number[];
  /** From `anchorMin` to its top left corner. Default: `[-50,-50]`. */
  offsetMin: readonly number[];
  /** From `anchorMax` to its bottom right corner. Default: `[50,50]`. */
  offsetMax: readonly number[];
  /** What it turns and scales about, in fractions of its own box. Default: `[0.5,0.5]`. */
  pivot: readonly number[];
  /** Whether its width is its content's instead, growing about its pivot. Default: `false`. */
  autoWidth: boolean;
  /** Whether its height is its content's, growing about its pivot. Default: `false`. */
  autoHeight: boolean;
}

interface SafeArea {
  /** Whether it keeps clear of the top edge's inset. Default: `true`. */
  applyTop: boolean;
  /** Whether it keeps clear of the right edge's inset. Default: `true`. */
  applyRight: boolean;
  /** Whether it keeps clear of the bottom edge's inset. Default: `true`. */
  applyBottom: boolean;
  /** Whether it keeps clear of the left edge's inset. Default: `true`. */
  applyLeft: boolean;
}

interface UIScroll {
  /** Whether it scrolls sideways. Default: `false`. */
  horizontal: boolean;
  /** Whether it scrolls up and down. Default: `true`. */
  vertical: boolean;
  /** How far it is scrolled from the side where reading starts. It is kept within the content. Default: `0.0`. */
  x: number;
  /** How far it is scrolled from the top. It is kept within the content. Default: `0.0`. */
  y: number;
  /** Whether it glides on after a drag. Default: `true`. */
  inertia: boolean;
  /** Whether it gets the default scrollbars, where it has no such parts of its own. Default: `true`. */
  scrollbar: boolean;
  /** Whether it stays at the bottom as content is added, unless the player has scrolled away. Default: `false`. */
  stickToEnd: boolean;
  /** Where it comes to rest after the player has scrolled it. The wheel and keys then go from one child to the next. Default: `"none"`. */
  snap: "none" | "start" | "center" | "end";
  /** Whether a finger can pull its content past the ends, from where that springs back. Default: `false`. */
  overscroll: boolean;
}

interface UIGroup {
  /** The alpha of that picture, so that overlapping parts do not show through each other. Default: `1`. */
  opacity: number;
  /** Whether its label and followers are cut off at its box, rounded corners included. Presses are too. Default: `false`. */
  clip: boolean;
  /** Whether its own sprite, fill and label are not drawn, and their alpha masks its followers instead. It clips too. Default: `false`. */
  mask: boolean;
  /** Whether pointers pass through it and its followers, as with CSS's `pointer-events: none`. Default: `false`. */
  clickThrough: boolean;
  /** Whether its own box stops pointers from reaching what is behind it. They go to the nearest control that it is in. Default: `false`. */
  solid: boolean;
  /** Moves that picture rightward and downward, and moves nothing else. On a screen, it slides the whole screen. Default: `[0,0]`. */
  offset: readonly number[];
  /** Scales that picture about its centre. Default: `1`. */
  scale: number;
}

interface UIBoxStyle {
  /** It lies inside the box, and moves nothing. Default: `0`. */
  borderWidth: number;
  /** The border's colour. Default: `"#ffffff"`. */
  borderColor: Color;
  /** The border's alpha. Default: `1`. */
  borderOpacity: number;
  /** Four radii, clockwise from the top left, in place of `cornerRadius`. They round a sprite too. Default: `null`. */
  corners: readonly number[] | null;
  /** Colours that fill the box in place of `bg`. Default: `[]`. */
  gradient: readonly Stop[];
  /** The way the gradient runs, in degrees clockwise from up. Default: `180`. */
  angle: number;
  /** Whether the gradient runs from the centre to the corners instead. Default: `false`. */
  radial: boolean;
  /** The σ of a blur of all that is behind the box, the game included. Default: `0`. */
  backdropBlur: number;
}

interface UISpriteStyle {
  /** The `[x, y, w, h]` of a sprite in a sheet, in source pixels. Default: `null`. */
  region: readonly number[] | null;
  /** The 9-slice inset on each side, in place of `slice`. Default: `null`. */
  slices: Insets | null;
  /** Whether it repeats at `sliceScale` times its size. A 9-slice repeats its edges and middle a whole number of times. Default: `false`. */
  tile: boolean;
  /** Whether texels stay sharp squares, for pixel art. Default: `false`. */
  nearest: boolean;
}

interface UITextStyle {
  /** The width of a line around each glyph. Default: `0`. */
  outline: number;
  /** The outline's colour. Default: `"#000000"`. */
  outlineColor: Color;
  /** Added after each letter. Default: `0`. */
  letterSpacing: number;
  /** As a multiple of the font size. Default: `1.2`. */
  lineHeight: number;
  /** From the family's italic face, or else slanted. Default: `false`. */
  italic: boolean;
  /** Whether a line is drawn under it. Default: `false`. */
  underline: boolean;
  /** Whether a line is drawn through it. Default: `false`. */
  strikethrough: boolean;
  /** OpenType features to turn on or off, such as `tnum` for digits of one width, `liga=0` or `salt=2`. Default: `[]`. */
  features: readonly string[];
  /** Where a line may end in Chinese, Japanese and Korean. Default: `"normal"`. */
  wordBreak: "normal" | "keep-all";
  /** Whether letters are drawn on whole pixels with no smoothing, as a pixel font needs. Default: `false`. */
  pixelated: boolean;
  /** What becomes of a label that is too large for its box. Default: `"visible"`. */
  overflow: "visible" | "ellipsis" | "shrink";
  /** The least that `shrink` goes to. Default: `8`. */
  minFontSize: number;
  /** Around the label, in place of what its kind has. Default: `null`. */
  padding: Insets | null;
  /** The share of its characters that are drawn. The rest keep their room. Default: `1`. */
  reveal: number;
  /** Whether the player can select and copy it. Default: `false`. */
  selectable: boolean;
}

interface UIRichText {
  /** Text with tags, such as `<b>`, `<color=gold>`, `<icon=coin>`, `<link=id>` and `<wave>`. Default: `""`. */
  markup: string;
  /** What each `{name}` in it stands for. These are only ever text. Default: `{}`. */
  args: Args;
}

interface UILocalized {
  /** The message's id. Default: `""`. */
  key: string;
  /** The message's variables. These are only ever text or numbers. Default: `{}`. */
  args: Args;
  /** Whether the message is markup. Default: `false`. */
  rich: boolean;
}

interface UIStates {
  /** While a checkbox is checked, or for a dropdown's selected option. Default: `{}`. */
  checked: Partial<StateLook>;
  /** While it shows that it has focus. Default: `{}`. */
  focused: Partial<StateLook>;
  /** While something that it accepts is being dragged. Default: `{}`. */
  accepting: Partial<StateLook>;
  /** While the mouse, or something that it accepts, is over it. Default: `{}`. */
  hovered: Partial<StateLook>;
  /** While it is held down or being dragged. Default: `{}`. */
  held: Partial<StateLook>;
  /** While it is disabled, in place of being darkened. Default: `{}`. */
  disabled: Partial<StateLook>;
  /** How many seconds a change of state takes. Default: `0.12`. */
  duration: number;
}

interface UIPart {
  /** What the widget does with it: track, fill, thumb, mark, scrollbar, horizontal-scrollbar, or a role of a game's widget. Default: `"track"`. */
  role: string;
  /** The name of its widget, if it is not under that. Of several, the nearest in the hierarchy counts. Default: `""`. */
  of: string;
}

interface UINavigation {
  /** Off keeps focus from this entity and everything under it. Default: `true`. */
  focusable: boolean;
  /** Whether it takes focus when it appears and nothing has focus, or when its modal screen opens. Default: `false`. */
  autofocus: boolean;
  /** Whether the back action clicks it. Default: `false`. */
  back: boolean;
  /** The name of one of the game's actions that clicks it, while it is within reach. Default: `""`. */
  action: string;
  /** The one local player, counted from 0, whose focus can go to this entity and what is under it. Default: `null`. */
  player: number | null;
  /** The name of the control that up leads to. Default: `""`. */
  up: string;
  /** The name of the control that down leads to. Default: `""`. */
  down: string;
  /** The name of the control that left leads to. Default: `""`. */
  left: string;
  /** The name of the control that right leads to. Default: `""`. */
  right: string;
}

interface UIShader {
  /** The id of one of the scene's `uiShaders`. Default: `""`. */
  shader: string;
  /** Four numbers for it. Default: `[0,0,0,0]`. */
  params: readonly number[];
  /** Four more. Default: `[0,0,0,0]`. */
  extra: readonly number[];
  /** A colour for it. Default: `"#ffffff"`. */
  accent: Color;
}

interface UIFollow {
  /** The name of the entity to follow. With none, its own `Transform` or the nearest above it. Default: `""`. */
  target: string;
  /** Added to that entity's position, along the world's axes. Default: `[0,0,0]`. */
  offset: number | readonly number[];
  /** Out of sight, `over` hides, `held` waits at the view's edge, and `pointer` appears there and points. Default: `"over"`. */
  mode: "over" | "held" | "pointer";
  /** How far inside the safe area it is held. Default: `12`. */
  margin: number;
}

interface UISurface {
  /** The width and height that the screen is laid out for, in CSS px. Default: `[512,512]`. */
  size: readonly number[];
  /** Texels to each of those. It is lowered as far as it takes to keep the texture within 4096 a side. Default: `1`. */
  dpr: number;
  /** The light that its white gives in a scene that is yet to be tone mapped. Default: `1`. */
  brightness: number;
}

interface Canvas {
  /** The width and height that the scene was made for. Default: `[1920,1080]`. */
  designResolution: readonly number[];
  /** World units to a metre, for a game's physics. Nothing is drawn differently for it. Default: `100`. */
  pixelsPerUnit: number;
  /** How that is fitted to the view. Default: `"fixed-height"`. */
  scaleMode: "fixed-width" | "fixed-height" | "expand" | "shrink" | "match";
  /** For `match`: 0 fits the width, and 1 the height. Default: `0.5`. */
  matchWidthOrHeight: number;
  /** What is behind the world outside the design box. Unless it is set, the camera's `background` runs on. Default: `"#000000ff"`. */
  backgroundColor: Color;
}

interface Transform {
  /** `[x, y]` or `[x, y, z]`. y is up, and z comes toward a camera that has not been turned. Default: `[0,0,0]`. */
  position: number | readonly number[];
  /** Degrees counterclockwise about z, then x, then y, as `[x, y, z]`. One number is z, and four are a quaternion. Default: `[0,0,0]`. */
  rotation: number | readonly number[];
  /** Along each of its axes, or one number for all. Default: `[1,1,1]`. */
  scale: number | readonly number[];
  /** Off hides the sprites, shapes and screens in the world at and under it, and the elements that follow them. Default: `true`. */
  visible: boolean;
}

interface Camera {
  /** Whether it may be used. Default: `true`. */
  enabled: boolean;
  /** How it flattens the world. Default: `"orthographic"`. */
  projection: "orthographic" | "perspective";
  /** Half the height that an orthographic one shows, unless a `Canvas` or the project's fit decides that. Default: `540`. */
  orthoSize: number;
  /** Enlarges the picture, after any fit. Default: `1`. */
  zoom: number;
  /** The degrees that a perspective one shows from bottom to top. Default: `60`. */
  fov: number;
  /** The least distance that a perspective one sees. Default: `0.1`. */
  near: number;
  /** The greatest distance that it sees. An orthographic one sees as far behind it. Default: `10000`. */
  far: number;
  /** Whether an orthographic one moves by whole pixels only, and puts the corners of sprites on them. Default: `false`. */
  pixelPerfect: boolean;
  /** With `contain`, its picture is kept whole, and clear of the safe area and of the screens' insets. Default: `"none"`. */
  fit: "none" | "contain";
  /** The width over the height of the picture that is kept whole. With 0, that of the design resolution. Default: `0`. */
  aspect: number;
  /** Lays the picture on its side while the view is higher than it is wide. Default: `"none"`. */
  turn: "none" | "clockwise" | "counterclockwise";
  /** What is behind the world. Default: `null`. */
  background: Color | null;
}

interface Sprite {
  /** The id of a UI image or a texture. Default: `""`. */
  image: string;
  /** Its width and height. With none, one unit to each source pixel. Default: `null`. */
  size: readonly number[] | null;
  /** The point that is at its position, in fractions from its bottom left corner. Default: `[0.5,0.5]`. */
  pivot: readonly number[];
  /** The `[x, y, w, h]` of a sprite in a sheet, in source pixels from the top left. Default: `null`. */
  region: readonly number[] | null;
  /** Multiplies its colours. Default: `"#ffffff"`. */
  tint: Color;
  /** Its alpha. Default: `1`. */
  opacity: number;
  /** Whether texels stay sharp squares, for pixel art. Default: `false`. */
  nearest: boolean;
  /** Whether it is drawn. Default: `true`. */
  visible: boolean;
}

interface Shape2D {
  /** Its outline, centred on its position, unless it has a `path`. Default: `"rect"`. */
  shape: "rect" | "ellipse";
  /** The width and height of its `shape`. Default: `[100,100]`. */
  size: readonly number[];
  /** The radius of a rect's corners. Default: `0`. */
  cornerRadius: number;
  /** SVG path data, such as `"M 0 0 L 40 0 L 20 30 Z"`, with y up. Default: `""`. */
  path: string;
  /** Whether every loop inside another is a hole, and not only one that winds the other way. Default: `false`. */
  evenOdd: boolean;
  /** The colour inside it. Default: `"#ffffff"`. */
  fill: Color;
  /** The fill's alpha. Default: `1`. */
  fillOpacity: number;
  /** The colour of a line that is centred on it. Default: `"#000000"`. */
  stroke: Color;
  /** The width of its stroke. Default: `0`. */
  strokeWidth: number;
  /** The alpha of its stroke. Default: `1`. */
  strokeOpacity: number;
  /** How its stroke turns a corner. Default: `"miter"`. */
  join: "miter" | "round" | "bevel";
  /** How its stroke ends. Default: `"butt"`. */
  cap: "butt" | "round" | "square";
  /** Whether it is drawn. Default: `true`. */
  visible: boolean;
}

interface UITransition {
  /** How many seconds a change, an entrance or an exit takes. Default: `0.2`. */
  duration: number;
  /** How many seconds a change or an entrance waits first. Default: `0`. */
  delay: number;
  /** How it gets from one value to the next. Default: `"ease-out"`. */
  ease: Ease;
  /** The paths of the fields to animate. With none, all numbers and colours are. Default: `[]`. */
  fields: readonly string[];
  /** The look that it comes from when it is added or shown, or when its screen is shown. Default: `null`. */
  enter: Partial<GroupLook> | null;
  /** The look that it goes to before it is removed or hidden, or before its screen is hidden. Default: `null`. */
  exit: Partial<GroupLook> | null;
  /** How many seconds more it waits for each sibling that began to enter before it in the same frame. Default: `0`. */
  stagger: number;
  /** Whether it glides to its new place when a container or a list moves it. Default: `true`. */
  glide: boolean;
}

interface UIBind {
  [key: string]: string;
}

interface UIRepeat {
  /** An expression that gives the array. Default: `""`. */
  items: string;
  /** The path in each item that tells it from the others, such as `id`, or `item` for the item itself. With none, its index does. Default: `""`. */
  key: string;
  /** The name of the template for a row. With none, a virtual list's own is used. Default: `""`. */
  template: string;
  /** What the expressions in a row call its item. Give an outer repeat another name, to reach its item from an inner one. Default: `"item"`. */
  as: string;
  /** The path in each item that the rows are sorted by. The array keeps its own order, and a table sets this by itself. Default: `""`. */
  sortBy: string;
  /** Whether the greatest comes first. Default: `false`. */
  descending: boolean;
  /** The path in each item of an array of more items, whose rows follow its own. A tree shows them inside it. Default: `""`. */
  children: string;
}

interface UIOn {
  [key: string]: string;
}

interface UISound {
  /** When the mouse comes over it. Default: `""`. */
  hover: string;
  /** When keys or a gamepad move focus to it. Default: `""`. */
  focus: string;
  /** When it is pressed down. Default: `""`. */
  press: string;
  /** When it is clicked. Default: `""`. */
  click: string;
  /** When the player changes its value. Default: `""`. */
  change: string;
  /** When Enter is pressed in its text. Default: `""`. */
  submit: string;
  /** When it is picked up. Default: `""`. */
  drag: string;
  /** When something is dropped on it. Default: `""`. */
  drop: string;
  /** When it is shown, or its menu opens. Default: `""`. */
  open: string;
  /** When it is hidden, or its menu closes. Default: `""`. */
  close: string;
}

interface UICheckbox {
  /** Its value. Default: `false`. */
  checked: boolean;
  /** Makes it a radio button: checking it clears the others with this group. Default: `""`. */
  group: string;
  /** What it draws beside its label, where it has no such parts of its own. Default: `"auto"`. */
  look: "auto" | "switch" | "none";
  /** The colour of that while it is checked. Default: `"#4d8dff"`. */
  accent: Color;
}

interface UIDraggable {
  /** What targets go by to accept it. Default: `""`. */
  kind: string;
  /** The value that a drop's event has. Default: `""`. */
  data: string;
}

interface UIDropTarget {
  /** The kinds that it takes. With none, it takes any. Default: `[]`. */
  accepts: readonly string[];
}

interface UIDropdown {
  /** What can be picked. Default: `[]`. */
  options: readonly string[];
  /** Its value: the index of an option. Past the last, none is selected. Default: `0`. */
  selected: number;
  /** What it shows while none is selected. Default: `""`. */
  placeholder: string;
  /** The name of a template for the list's box. Default: `""`. */
  listTemplate: string;
  /** The name of a template for each option. Its first label shows the option. Default: `""`. */
  optionTemplate: string;
  /** The colour of the selected option in the default list. Default: `"#4d8dff"`. */
  accent: Color;
}

interface UIList {
  /** How many rows there are. Default: `0`. */
  count: number;
  /** The name of the template that each is made from. Default: `""`. */
  template: string;
  /** The height of each, or `"auto"` for each to fit its content. Default: `40`. */
  rowHeight: number | "auto";
  /** How many stand side by side, sharing the width. Default: `1`. */
  columns: number;
  /** Between them. Default: `0`. */
  gap: number;
  /** Around them all. Default: `[0,0,0,0]`. */
  padding: Insets;
}

interface UIPanZoom {
  /** The point of the child that is at the side where reading starts, in the child's px. The child is kept in sight. Default: `0`. */
  x: number;
  /** The point of the child that is at the top. Default: `0`. */
  y: number;
  /** Its value: how much the child is enlarged. Default: `1`. */
  zoom: number;
  /** The least zoom. Default: `0.5`. */
  minZoom: number;
  /** The greatest zoom. Default: `2`. */
  maxZoom: number;
}

interface UIPath {
  /** SVG path data, such as `M0 0 C40 0 60 80 100 80`. Default: `""`. */
  d: string;
  /** Points to join with straight lines. Default: `[]`. */
  points: readonly (readonly number[])[];
  /** Whether the last of the points is joined to the first. Default: `false`. */
  closed: boolean;
  /** The `[x, y, w, h]` that is stretched over the box, for `d` and `points`. With none, they are in px from its corner. Default: `null`. */
  viewBox: readonly number[] | null;
  /** A graph: numbers that are spread evenly across the box, with greater ones higher. A fill goes down to the bottom. Default: `[]`. */
  values: readonly number[];
  /** The values at the bottom and the top of the box. With none, the least and the greatest. Default: `null`. */
  range: readonly number[] | null;
  /** The line's colour. Default: `"#ffffff"`. */
  stroke: Color;
  /** The line's alpha. Default: `1`. */
  strokeOpacity: number;
  /** The line's width, or 0 for none. It is never stretched. Default: `2`. */
  strokeWidth: number;
  /** The shape of the line's ends. Default: `"round"`. */
  cap: "butt" | "round" | "square";
  /** The shape of the line's corners. Round ones are the quickest to change. Default: `"round"`. */
  join: "miter" | "round" | "bevel";
  /** The length of each dash, and of the gap after it. Default: `[0,0]`. */
  dash: readonly number[];
  /** The colour of the inside, if it is filled. Default: `null`. */
  fill: Color | null;
  /** The fill's alpha. Default: `1`. */
  fillOpacity: number;
  /** Whether what is enclosed twice is left unfilled. Default: `false`. */
  evenOdd: boolean;
}

interface UIPopover {
  /** Its value: whether it shows. Default: `false`. */
  open: boolean;
  /** The name of what it goes next to. With none, that is what opened it, or else its parent. Default: `""`. */
  anchor: string;
  /** The side of that which it goes on, if there is room. Default: `"bottom"`. */
  side: "top" | "right" | "bottom" | "left";
  /** How it lines up along that side. Default: `"start"`. */
  align: "auto" | "start" | "center" | "end" | "stretch";
  /** Between the two. Default: `6`. */
  gap: number;
  /** Whether it takes focus, and closes on a press outside it or the back action. Otherwise only the game closes it. Default: `true`. */
  lightDismiss: boolean;
  /** Whether it is a menu, which closes when a button in it is clicked. Default: `false`. */
  menu: boolean;
}

interface UIPopoverTarget {
  /** The popover's name. With none, it is the first child that is one. Default: `""`. */
  popover: string;
  /** What opens it. Default: `"click"`. */
  on: "click" | "context-menu";
}

interface UIProgress {
  /** Its value: the share that is drawn. Default: `0`. */
  value: number;
  /** The way it fills. Default: `"right"`. */
  direction: "right" | "left" | "up" | "down" | "clockwise" | "counterclockwise";
  /** Where a radial fill starts, in degrees clockwise from up. Default: `0`. */
  startAngle: number;
  /** How many degrees a radial fill covers at a value of 1. Default: `360`. */
  sweepAngle: number;
  /** What a radial fill turns about, in fractions of its box. Default: `[0.5,0.5]`. */
  origin: readonly number[];
  /** Whether a radial fill's angles stretch with its box, so that each corner is at a diagonal from `origin`, as in uGUI. Default: `false`. */
  stretchAngles: boolean;
  /** Leaves only a band this wide along the edge of a fill, or 0 for all of it. Default: `0`. */
  thickness: number;
  /** The colour, or the tint, of the whole shape under it. Default: `"#000000"`. */
  trackColor: Color;
  /** The alpha of that. Default: `0.45`. */
  trackOpacity: number;
}

interface UIRadialMenu {
  /** What can be picked. The one that is selected is named in the middle. Default: `[]`. */
  options: readonly string[];
  /** The id of an image for each option, to show in place of its text. Default: `[]`. */
  icons: readonly string[];
  /** Its value: the index of an option. Past the last, none is selected. Default: `0`. */
  selected: number;
  /** How wide the ring is. Default: `92`. */
  thickness: number;
  /** The name of a template for what is shown on each option. Its first label shows the option. Default: `""`. */
  optionTemplate: string;
}

interface UISlider {
  /** Its value. It is kept in range, and on a step or at `max`. Default: `0`. */
  value: number;
  /** The value at the start, or at the bottom. Default: `0`. */
  min: number;
  /** The value at the end. Default: `1`. */
  max: number;
  /** The least change, or 0 for any. Keys and pads move by this, or else by a twentieth of the range. Default: `0`. */
  step: number;
  /** Whether it stands upright. Default: `false`. */
  vertical: boolean;
  /** The size of the default thumb, or 0 for none. Default: `22`. */
  thumbSize: number;
  /** The colour of the default fill. Default: `"#4d8dff"`. */
  accent: Color;
}

interface UIStick {
  /** Its value: its tilt rightward and downward, at most 1 long. Default: `[0,0]`. */
  value: readonly number[];
  /** How far a pointer goes from the middle for a full tilt. Default: `60`. */
  radius: number;
  /** The share of that within which it is at rest. Default: `0.15`. */
  deadZone: number;
  /** Whether its middle moves to wherever in its box a pointer goes down. Default: `false`. */
  floating: boolean;
}

interface UITable {
  /** Its columns, in order. Resizing changes their widths. Default: `[]`. */
  columns: readonly ({ title?: string; key?: string; width?: number; minWidth?: number; align?: "auto" | "left" | "center" | "right" })[];
  /** How many rows there are. Default: `0`. */
  count: number;
  /** The name of the template that each is made from. Default: `""`. */
  template: string;
  /** The height of each, or `"auto"` for each to fit its content. Default: `32`. */
  rowHeight: number | "auto";
  /** The height of the header. Default: `34`. */
  headerHeight: number;
  /** At each side of each cell. Default: `10`. */
  cellPadding: number;
  /** The key of the column that it is sorted by. Its value is this, after a `-` if it is descending. Default: `""`. */
  sortBy: string;
  /** Whether the greatest comes first. Default: `false`. */
  descending: boolean;
  /** Whether the player can move the lines between columns. Default: `true`. */
  resizable: boolean;
}

interface UITabs {
  /** What each tab says. Default: `[]`. */
  options: readonly string[];
  /** Its value: the index of a tab. Default: `0`. */
  selected: number;
  /** The name of the element or the screen that each tab shows. The others are hidden. Default: `[]`. */
  pages: readonly string[];
  /** The name of a template for each tab. Its first label shows the option, and it is `checked` while it is selected. Default: `""`. */
  tabTemplate: string;
}

interface UITextField {
  /** Its value. Setting the element's text sets this. Default: `""`. */
  value: string;
  /** What it shows while it is empty. Default: `""`. */
  placeholder: string;
  /** Whether it shows dots, and cannot be copied. Default: `false`. */
  password: boolean;
  /** How many lines tall it is while its height is auto. With more than one it wraps, and Enter starts a line. Default: `1`. */
  lines: number;
  /** The most code points that the player can enter. A letter's marks each count as one. Default: `10000`. */
  maxLength: number;
  /** Whether it can only be selected and copied. Default: `false`. */
  readOnly: boolean;
  /** The colour of the selection. Default: `"#4d8dff"`. */
  accent: Color;
}

interface UITooltip {
  /** What it says. Default: `""`. */
  text: string;
  /** How many seconds it waits. Default: `0.5`. */
  delay: number;
  /** The name of a template to show. Its first label shows the text, if there is any. Default: `""`. */
  template: string;
  /** The side of the element that it goes on, if there is room. Default: `"top"`. */
  side: "top" | "right" | "bottom" | "left";
  /** How it lines up along that side. Default: `"center"`. */
  align: "auto" | "start" | "center" | "end" | "stretch";
}

interface UITree {
  /** Without a repeat: how many rows each row is inside. A row's children come straight after it. Default: `[]`. */
  depths: readonly number[];
  /** How many rows there are, open or not. A repeat or `depths` sets it. Default: `0`. */
  count: number;
  /** The name of the template that each is made from. Default: `""`. */
  template: string;
  /** The height of each, or `"auto"` for each to fit its content. Default: `32`. */
  rowHeight: number | "auto";
  /** How far in each level starts. Default: `20`. */
  indent: number;
  /** How many levels start open. Default: `0`. */
  openDepth: number;
  /** Around all the rows. Default: `[0,0,0,0]`. */
  padding: Insets;
}

interface UIWindow {
  /** What its title bar says. Default: `""`. */
  title: string;
  /** Its value: whether it shows. Default: `true`. */
  open: boolean;
  /** Whether its title bar drags it. Default: `true`. */
  movable: boolean;
  /** Whether its edges resize it, within the limits of any `UILayoutItem`. Default: `true`. */
  resizable: boolean;
  /** Whether it has a button that closes it, which the back action does too while focus is in it. Default: `false`. */
  closable: boolean;
  /** The height of the title bar, which stands above its box. Default: `34`. */
  titleHeight: number;
}

interface StateLook {
  /** The fill's colour. Default: `null`. */
  bg: Color | null;
  /** The label's colour. Default: `null`. */
  color: Color | null;
  /** The sprite's tint. Default: `null`. */
  tint: Color | null;
  /** The border's colour. Default: `null`. */
  borderColor: Color | null;
  /** The alpha of the fill or sprite. Default: `null`. */
  opacity: number | null;
  /** Multiplies both scales. Default: `null`. */
  scale: number | null;
  /** The sprite. It changes at once. Default: `null`. */
  image: string | null;
}

interface GroupLook {
  /** The alpha of it and all that follows it. Default: `0`. */
  opacity: number;
  /** How far it is from its place, rightward and downward. Default: `[0,0]`. */
  offset: readonly number[];
  /** Its scale about its centre. Default: `1`. */
  scale: number;
}

interface TableColumn {
  /** What its header says. Default: `""`. */
  title: string;
  /** The path in each item that it sorts by. With none, it does not sort. Default: `""`. */
  key: string;
  /** Its share of the table's width, against the other columns' shares. Default: `100`. */
  width: number;
  /** The narrowest that the player can make it, in px. Default: `40`. */
  minWidth: number;
  /** Where its title sits. Default: `"left"`. */
  align: "auto" | "left" | "center" | "right";
}
