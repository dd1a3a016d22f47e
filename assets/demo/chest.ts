// The inventory: a scrolling list of slots, and three for charms. The data is here, and the UI only shows it.

import { UPGRADES, charms } from "./state";

const THINGS = {
  magnet: { image: "magnet", tint: "#ff8fb8", upgrade: "Magnet" },
  prism: { image: "star", tint: "#6fe9ff", upgrade: "Prism" },
  oil: { image: "drop", tint: "#ffc247", upgrade: "Oil" },
  gem: { image: "gem", tint: "#b9a7ff", upgrade: null },
  key: { image: "key", tint: "#e0a070", upgrade: null },
  moon: { image: "moon", tint: "#fff3d6", upgrade: null },
  leaf: { image: "leaf", tint: "#7be3a1", upgrade: null },
} as const;
type Stack = { thing: keyof typeof THINGS; count: number };

/** Slots below 0 are the charms'. */
const slots = new Map<number, Stack>();
const FOUND: [number, Stack["thing"], number][] = [
  [0, "magnet", 1], [1, "gem", 24], [2, "leaf", 7], [3, "key", 1], [4, "oil", 1], [6, "moon", 3], [7, "gem", 99], [8, "prism", 1],
  [10, "leaf", 12], [13, "key", 2], [15, "moon", 1], [20, "gem", 5], [27, "oil", 1], [33, "leaf", 2], [46, "magnet", 1],
];
for (const [slot, thing, count] of FOUND) slots.set(slot, { thing, count });

export default class Chest implements ScriptBehavior {
  private ui!: UiApi;

  onStart({ ui }: ScriptApi): void {
    this.ui = ui;
    ui.onRow("Slots", ({ source, row }) => this.showSlot(source, row));
    this.connect("Slot", (event) => event.row ?? 0);
    for (const index of [0, 1, 2]) this.connect(`Charm ${index}`, () => -1 - index);
    this.showAll();
  }

  private connect(name: string, slotOf: (event: UiEvent) => number): void {
    const { ui } = this;
    ui.on(name, "dropped", (event) => this.move(Number(event.value), slotOf(event)));
    ui.on(name, "tooltipShown", (event) => {
      const thing = slots.get(slotOf(event))?.thing ?? "gem";
      ui.localize(ui.find("Tip name", event.source), `${thing}-name`);
      ui.localize(ui.find("Tip about", event.source), THINGS[thing].upgrade ? `${thing}-about` : "keepsake");
    });
  }

  /** Stacks of one keepsake merge, and anything else swaps. */
  private move(from: number, to: number): void {
    const [moved, other] = [slots.get(from), slots.get(to)];
    if (!moved || from === to || (from < 0 && other && !THINGS[other.thing].upgrade)) return;
    slots.delete(from);
    if (other?.thing === moved.thing && !THINGS[moved.thing].upgrade) moved.count += other.count;
    else if (other) slots.set(from, other);
    slots.set(to, moved);
    this.showAll();
  }

  private showAll(): void {
    const { ui } = this;
    const worn = [...slots].filter(([slot]) => slot < 0).map(([, stack]) => THINGS[stack.thing].upgrade);
    for (const upgrade of UPGRADES) charms[upgrade] = worn.filter((it) => it === upgrade).length;
    for (const index of [0, 1, 2]) ui.findAll(`Charm ${index}`).forEach((element) => this.showSlot(element, -1 - index));
    ui.refreshRows("Slots");
    ui.localize("Chest count", "chest-count", { count: [...slots.values()].reduce((sum, stack) => sum + stack.count, 0) });
  }

  private showSlot(element: Entity, slot: number): void {
    const { ui } = this;
    const stack = slots.get(slot);
    ui.setText(ui.find("Count", element), stack && stack.count > 1 ? stack.count : "");
    if (!stack) {
      ui.hide(ui.find("Item", element));
      ui.remove(element, "UIDraggable");
      ui.remove(element, "UITooltip");
      return;
    }
    const { image, tint, upgrade } = THINGS[stack.thing];
    ui.set(ui.find("Item", element), { visible: true, image, tint, label: ui.translate(`${stack.thing}-name`) });
    ui.add(element, "UIDraggable", { kind: upgrade ? "charm" : "keepsake", data: String(slot) });
    ui.add(element, "UITooltip", { template: "Item tip", delay: 0.25 });
  }
}
