export default class Readout implements ScriptBehavior {
  onStart(api: ScriptApi) {
    api.ui.addListener("Move", "changed", () => {
      const [x, y] = api.ui.get("Move", "Stick.tilt") ?? [0, 0];
      api.ui.setText("Tilt", `${x.toFixed(2)}, ${y.toFixed(2)}`);
    });
  }
}
