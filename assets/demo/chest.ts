// The inventory: a list of slots, and three more for charms. The scene shows them, and this only moves their stacks.

import { THINGS, type Thing, describe, worn } from "./state";

type Stack = { id: Thing; count: number };

const FOUND: [slot: number, Thing, count: number][] = [
  [0, "magnet", 1], [1, "gem", 24], [2, "leaf", 7], [3, "key", 1], [4, "oil", 1], [6, "moon", 3], [7, "gem", 99], [8, "prism", 1],
  [10, "leaf", 12], [13, "key", 2], [15, "moon", 1], [20, "gem", 5], [27, "oil", 1], [33, "leaf", 2], [46, "magnet", 1],
];

export default class Chest implements ScriptBehavior {
  onStart({ ui, data }: ScriptApi): void {
    data.set("slots", Array(48).fill(null));
    for (const [slot, id, count] of FOUND) data.set(`slots.${slot}`, { ...describe(ui, id), count });
    data.watch<(Stack | null)[]>("charms", (charms) => worn.splice(0, Infinity, ...charms.flatMap((stack) => stack?.id ?? [])));

    // Stacks of one keepsake merge, and anything else swaps.
    ui.addListener("Chest", "dropped", ({ source, entity }) => {
      const [from, to] = [data.item<Stack | null>(source), data.item<Stack | null>(entity)];
      if (!from?.value || !to || from.path === to.path) return;
      const isKeepsake = to.value && !THINGS[to.value.id].isCharm;
      if (isKeepsake && from.path.startsWith("charms")) return;
      const merged = isKeepsake && to.value?.id === from.value.id ? to.value.count : 0;
      data.set(from.path, merged ? null : to.value);
      data.set(to.path, { ...from.value, count: from.value.count + merged });
    });
  }
}
