// The two settings that are more than data. The scene binds the widgets, and has their values stored.

import { LOCALES } from "./state";

export default class Settings implements ScriptBehavior {
  onStart({ ui, data }: ScriptApi): void {
    const speak = (index: number) => ui.setLocale(LOCALES[index]);
    // Not while it is held, or the slider would move from under the pointer.
    const resize = () => !ui.state("UI size").held && (ui.size = data.get<number>("options.uiSize") / 100);
    data.watch("options.language", speak);
    data.watch("options.uiSize", resize);
    ui.on("UI size", "released", resize);

    // What the player has not chosen is left to the command line.
    if (data.get("options.language") !== 0) speak(data.get("options.language"));
    if (data.get("options.uiSize") !== 100) resize();
  }
}
