import { format } from "./format";

export default class Timer implements ScriptBehavior {
  private left = 60;

  onStart(api: ScriptApi) {
    api.ui.onClick("Pause", () => {
      api.timeScale = 0;
      api.ui.showScreen("Paused");
    });
  }

  onUpdate(api: ScriptApi, dt: number) {
    this.left -= dt;
    api.ui.setText("Clock", format(this.left));
    if (this.left <= 0) api.loadScene("over.json");
  }
}
