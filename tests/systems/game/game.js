// Logs what reaches the game, for the tests of each system to read.
export default class {
  onStart({ ui }) {
    for (const name of ["Go", "Next"]) ui.onClick(name, () => console.log(`clicked ${name}`));
    ui.addListener("Go", "clicked", () => ui.set("Box", { bg: "blue" }));
    for (const name of ["Field", "Secret", "Notes"]) ui.onChange(name, ({ value }) => console.log(`${name} ${JSON.stringify(value)}`));
    ui.addListener("Field", "composition", ({ text }) => console.log(`composing "${text}"`));
    ui.addListener("Field", "submitted", () => console.log("submitted"));
    ui.addListener("Next", "contextMenu", () => console.log("context menu"));
    ui.addListener("Next", "wheel", () => console.log("wheel"));
    ui.addListener("Go", "keyDown", (event) => {
      if (event.key === "r") this.recurse();
      while (event.key === "l");
    });
    console.log(`ready in ${new Date().getFullYear() > 2000 ? "this century" : "the past"}`);
  }

  recurse() {
    const deeper = (depth) => 1 + [depth].map(deeper)[0];
    try {
      deeper(0);
    } catch (error) {
      console.log(`caught ${error.name}`);
    }
  }
}
