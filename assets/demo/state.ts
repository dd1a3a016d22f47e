// What the demo's scripts share.

export const LOCALES = ["en", "es", "ru", "ja", "ar"];
export const UPGRADES = ["Magnet", "Prism", "Oil"] as const;
export type Upgrade = (typeof UPGRADES)[number];

export const options = { name: "", weather: 1, hints: true, gains: true };
/** The upgrades that the charms being worn add. */
export const charms: Record<Upgrade, number> = { Magnet: 0, Prism: 0, Oil: 0 };
