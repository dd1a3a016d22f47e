// The chat box. The boats' lines are markup, and what the player types is only ever text.

import { options } from "./state";

const MOST_LINES = 100;
const REPLIES = 4;

export default class Chat implements ScriptBehavior {
  private ui!: UiApi;
  private lines: Entity[] = [];
  private replies = 0;

  onStart({ ui }: ScriptApi): void {
    this.ui = ui;
    ui.onClick("Open chat", () => {
      ui.toggleScreen("Chat");
      if (ui.focus("Chat field") && this.replies === 0) [0, 1].forEach(() => this.reply());
    });
    ui.on("Chat field", "submitted", ({ value }) => {
      const words = String(value).trim();
      ui.setText("Chat field", "");
      if (!words) return ui.blur();
      this.say("#ffc247", options.name || (ui.translate("keeper") ?? ""), "{words}", words);
      setTimeout(() => this.reply(), 900);
    });
  }

  private reply(): void {
    const { ui } = this;
    const [speaker, color] = this.replies % 2 ? ["ferry", "#ff8fb8"] : ["harbour", "#6fe9ff"];
    this.say(color, ui.translate(speaker) ?? "", ui.translate(`line-${this.replies++ % REPLIES}`) ?? "");
  }

  private say(color: string, name: string, markup: string, words = ""): void {
    const { ui } = this;
    const line = ui.instantiate("Chat line", "", { "": { textOpacity: 0 } }, "Chat log");
    ui.setRichText(line, `<color=${color}><weight=600>{name}</weight></color>  ${markup}`, { name, words });
    ui.tween(line, { textOpacity: 1 }, 0.25);
    if (this.lines.push(line) > MOST_LINES) ui.destroy(this.lines.shift() ?? null);
  }
}
