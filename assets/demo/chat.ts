// The chat box. The boats' lines are markup, and what the player types is only ever text.

const MOST_LINES = 100;
const REPLIES = 4;

type Message = { color: string; name?: string; line?: string; words?: string };

export default class Chat implements ScriptBehavior {
  private api!: ScriptApi;
  private messages: (Message & { id: number })[] = [];
  private replies = 0;

  onStart(api: ScriptApi): void {
    this.api = api;
    const { ui, data } = api;
    ui.onClick("Open chat", () => {
      ui.toggleScreen("Chat");
      if (ui.focus("Chat field") && this.replies === 0) [0, 1].forEach(() => this.reply());
    });
    ui.on("Chat field", "submitted", ({ value }) => {
      const words = String(value).trim();
      ui.setText("Chat field", "");
      if (!words) return ui.blur();
      this.say({ color: "#ffc247", name: data.get<string>("options.name").trim() || ui.translate("keeper"), words });
      setTimeout(() => this.reply(), 900);
    });
  }

  private reply(): void {
    const { ui } = this.api;
    const [speaker, color] = this.replies % 2 ? ["ferry", "#ff8fb8"] : ["harbour", "#6fe9ff"];
    this.say({ color, name: ui.translate(speaker), line: ui.translate(`line-${this.replies++ % REPLIES}`) });
  }

  private say(message: Message): void {
    const id = (this.messages[this.messages.length - 1]?.id ?? 0) + 1;
    this.messages = [...this.messages, { id, ...message }].slice(-MOST_LINES);
    this.api.data.set("chat", this.messages);
  }
}
