// The manual's TypeScript, word for word, for tsc to check.
/* eslint-disable @typescript-eslint/no-unused-vars */

declare const api: ScriptApi, score: number, scores: number[], playerName: string, x: number, y: number;

api.screen.scaling = { designWidth: 1280, designHeight: 720, scaleMode: "expand" };
const stop = api.screen.on("orientationchange", (way) => api.ui.set("Rotate hint", { visible: way === "portrait" }));
api.screen.on("resize", (width, height) => console.log(width, height));

const quit = api.ui.instantiate("Button", "Quit", { "": { text: "Quit" }, Icon: { image: "door" } }, "Menu");
api.ui.set(api.ui.find("Icon", quit), { tint: "red" });

api.ui.localize("Loot", "coins", { count: 21 });
api.ui.setLocale("ru"); // Every localised element changes now.

api.ui.onRow("Scores", ({ source, row }) => api.ui.setText(api.ui.find("Points", source), scores[row]));
api.ui.onClick("Score", ({ row }) => console.log("picked", row));

declare global {
  interface HostApi { health: number; buy(item: string, count: number): boolean }
}

api.ui.set("Health bar", { "UIProgress.value": api.host.health / 100 });
if (api.host.buy("potion", 1)) api.emit("drank", { item: "potion" });

api.ui.setRichText("Feed", "<color=gold><b>{name}</b></color> found 12 <icon=coin>", { name: playerName });
  api.ui.on("Feed", "linkClicked", ({ value }) => console.log("followed", value));

api.ui.onChange("Volume", ({ value }) => api.emit("volume", value));
api.ui.on("Name", "submitted", ({ value }) => api.ui.setText("Greeting", `Hello, ${value}`));
api.ui.setValue("Music", false);
api.ui.set("Quality", { disabled: true });

api.ui.on("Slot", "dropped", ({ entity, source }) => api.ui.setParent(source!, entity));

api.world.setPosition("Ball", x, y);
api.ui.tween("Flag", { "Transform.rotationZ": 90, "Shape2D.fillOpacity": 0 }, 0.5);
const tapped = api.world.name(api.world.pick(api.input.pointerX, api.input.pointerY));

api.ui.setText("Gold", (1234567).toLocaleString()); // "1,234,567", or in German "1.234.567"
api.ui.setText("Hit chance", new Intl.NumberFormat(undefined, { style: "percent" }).format(0.85));
api.ui.setText("Title", playerName.toLocaleUpperCase()); // In Turkish, "i" becomes "İ".
const slots = ["Slot 10", "Slot 2"].sort(new Intl.Collator(undefined, { numeric: true }).compare);
const form = new Intl.PluralRules("en", { type: "ordinal" }).select(22); // "two", as in "22nd"

api.ui.addListener("Window", "pointerDown", (event) => event.capturePointer());
api.ui.addListener("Window", "pointerMove", ({ name, isCaptured, deltaX, deltaY }) => {
  const left = api.ui.get("Window", "x")!, top = api.ui.get("Window", "y")!, scale = api.ui.scale("Window");
  if (isCaptured && name === "Window") api.ui.set("Window", { x: left + deltaX / scale, y: top + deltaY / scale });
});
const remove = api.ui.addListener("Bag", "contextMenu", ({ x, y }) => api.ui.set("Item menu", { x, y, visible: true }));

for (const member of ["Ash", "Bo", "Cy"]) {
  api.ui.spawn("Kick", { kind: "button", text: `Kick ${member}`, onClick: () => api.emit("kick", member) }, "Party");
}

api.ui.onChange("Food", ({ value }) => api.emit("rated", value));
api.ui.tween("Food", { "Rating.stars": 5 }, 0.5);

export {};

api.data.set("gold", api.data.get<number>("gold") + 5);
api.data.watch<number>("gold", (gold) => console.log(gold));
api.ui.onClick("Member", ({ item }) => console.log(item?.key, item?.path, item?.value));

api.storage.set("best", Math.max(score, api.storage.get<number>("best") ?? 0));

api.ui.setTheme("night");
api.ui.spawn("Reward", { class: "card", text: "50 gold" });

api.ui.tween("Toast", { y: 40, "UIGroup.opacity": 1 }, 0.3, "back-out");

await api.ui.animate("Toast", [
  { to: { y: 40, bg: "gold" }, duration: 0.3, ease: "back-out" },
  { to: { "UIGroup.opacity": 0 }, duration: 0.5, delay: 2 },
]);
api.ui.destroy("Toast");
await api.ui.animate("Menu", { to: { scaleX: 1 }, duration: 0.2 }, { children: true, stagger: 0.05 });

api.input.onAction("jump", ({ player }) => console.log("jump", player));
const speed = api.input.action("forward").value;

api.sound.play("coin");
