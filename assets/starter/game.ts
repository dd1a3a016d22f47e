// Save this file or scene.json while `hudlight play` is running, and the window follows.

export default class Game implements ScriptBehavior {
  private collected = 0;

  onStart({ ui }: ScriptApi): void {
    ui.onClick("Start", () => {
      this.collected = 0;
      ui.switchScreen("HUD");
    });
    ui.onClick("Collect", () => this.collected++);
    ui.onClick("Quit", () => ui.switchScreen("Menu"));
  }

  onUpdate({ ui }: ScriptApi): void {
    ui.setText("Score", `Score: ${this.collected}`);
  }
}
