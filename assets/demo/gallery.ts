// The little in the gallery that needs a script.

import { LOCALES } from "./state";

const BOATS = ["Gull", "Marlin", "Petrel", "Skua", "Tern", "Puffin", "Heron"];

export default class Gallery implements ScriptBehavior {
  onStart({ ui, texture }: ScriptApi): void {
    const levels = Array.from({ length: 10_000 }, (_, index) => `Level ${index + 1}`);
    ui.set("Level", { "UIDropdown.options": levels, "UIDropdown.selected": levels.length });
    ui.on("Socket", "dropped", ({ entity, source }) => source && !ui.find("Token", entity) && ui.setParent(source, entity));

    ui.onRow("Scores", ({ source, row }) => {
      ui.setText(ui.find("Rank", source), row + 1);
      ui.setText(ui.find("Boat", source), BOATS[(row * 5) % BOATS.length]);
      ui.setText(ui.find("Points", source), 999_990 - row * 9);
    });

    const heart = [..." ## ## ", ..."#+#####", ..."#######", ..." ##### ", ..."  ###  ", ..."   #   "];
    const colors: Record<string, number[]> = { " ": [0, 0, 0, 0], "#": [255, 90, 120, 255], "+": [255, 255, 255, 255] };
    ui.setImage("Pixel art", texture.create("heart", 7, 6, heart.flatMap((texel) => colors[texel])));
    ui.onClick("Toss", () => {
      const isHome = ui.get("Tossed", "x") === 0;
      ui.tween("Tossed", { x: isHome ? 200 : 0, rotation: isHome ? 360 : 0, tint: isHome ? "var(--gold)" : "var(--crystal)" }, 0.7, "back-out");
    });

    ui.onChange("Locale", ({ value }) => ui.setLocale(LOCALES[Number(value)]));
  }
}
