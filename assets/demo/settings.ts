// The settings page, and the languages on the title screen.

import { LOCALES, options } from "./state";

export default class Settings implements ScriptBehavior {
  onStart({ ui }: ScriptApi): void {
    for (const name of ["Open settings", "Pause settings"]) {
      ui.onClick(name, () => ui.showScreen("Settings") && ui.play("Settings card", "pop"));
    }
    ui.onClick("Close settings", () => ui.hideScreen("Settings"));

    const speak = (index: number) => {
      ui.setLocale(LOCALES[index]);
      ui.setValue("Language", index);
      ui.setValue(`Language ${LOCALES[index]}`, true);
    };
    ui.onChange("Language", ({ value }) => speak(Number(value)));
    LOCALES.forEach((locale, index) => ui.onChange(`Language ${locale}`, () => speak(index)));

    // Not while it is held, or the slider would move from under the pointer.
    const resize = () => !ui.state("UI size").held && (ui.size = Number(ui.value("UI size")) / 100);
    ui.onChange("UI size", ({ value }) => ui.setText("UI size value", `${value}%`) && resize());
    ui.on("UI size", "released", resize);

    ui.onChange("Player name", ({ value }) => (options.name = String(value).trim()));
    ui.onChange("Show hints", ({ value }) => (options.hints = value === true));
    ui.onChange("Show gains", ({ value }) => (options.gains = value === true));
    for (const [name, weather] of Object.entries({ calm: 0.5, windy: 1, storm: 2 })) {
      ui.onChange(`Weather ${name}`, () => (options.weather = weather));
    }
  }
}
