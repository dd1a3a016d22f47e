// What the demo's scripts share.

export const LOCALES = ["en", "es", "ru", "ja", "ar"];

/** What can be bought or found. A charm adds a level of the upgrade with its id while it is worn. */
export const THINGS = {
  magnet: { image: "magnet", tint: "#ff8fb8", isCharm: true },
  prism: { image: "star", tint: "#6fe9ff", isCharm: true },
  oil: { image: "drop", tint: "#ffc247", isCharm: true },
  gem: { image: "gem", tint: "#b9a7ff", isCharm: false },
  key: { image: "key", tint: "#e0a070", isCharm: false },
  moon: { image: "moon", tint: "#fff3d6", isCharm: false },
  leaf: { image: "leaf", tint: "#7be3a1", isCharm: false },
};
export type Thing = keyof typeof THINGS;

/** A thing as the scene's bindings read it. Its name is for screen readers. */
export function describe(ui: UiApi, id: Thing) {
  return { id, name: ui.translate(`${id}-name`), ...THINGS[id] };
}

/** The charms that are being worn. */
export const worn: Thing[] = [];
