export default class Game implements ScriptBehavior {
  private collected = 0;
  private left = 10;

  onStart(api: ScriptApi): void {
    api.ui.onClick("Start", () => {
      [this.collected, this.left] = [0, 10];
      api.ui.switchScreen("HUD");
    });
    api.ui.onClick("Collect", () => this.collected++);
    api.ui.onClick("Quit", () => api.ui.switchScreen("Menu"));
    api.ui.onClick("Resume", () => api.ui.hideScreen("Pause"));
  }

  onUpdate({ ui, input }: ScriptApi, dt: number): void {
    if (!ui.screenVisible("HUD") || ui.screenVisible("Pause")) return;
    if (input.keyPressed("p")) ui.showScreen("Pause");
    this.left -= dt;
    ui.setValue("Time", Math.max(this.left, 0) / 10);
    ui.setText("Score", `Score: ${this.collected}`);
    if (this.left > 0) return;
    ui.setText("Title", `You got ${this.collected}`);
    ui.switchScreen("Menu");
  }
}
