// An on-screen stick. Its value is [x, y], each from -1 to 1, with y down.

/** A screen reader works it as a dial, from the centre and then clockwise. */
const DIRECTIONS = ["centre", "up", "up right", "right", "down right", "down", "down left", "left", "up left"];
const ARROWS: Partial<Record<Navigation, Pair>> = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

const round = (number: number) => Math.round(number * 1000) / 1000;

function withinCircle(x: number, y: number): Pair {
  const length = Math.max(1, Math.hypot(x, y));
  return [round(x / length), round(y / length)];
}

function disc(size: number, bg: Color, opacity: number): Partial<UINode> {
  return { kind: "panel", text: "", anchor: "top-left", x: 0, y: 0, w: size, h: size, cornerRadius: 10000, bg, opacity };
}

const stick = defineWidget({
  name: "Stick",
  doc: "An on-screen stick, which springs back when it is let go.",
  fields: {
    tilt: { type: "vector", default: [0, 0], min: -1, max: 1, doc: "Its value: how far right and down it leans." },
    step: { type: "number", default: 0.25, min: 0.01, max: 1, doc: "How far one press of a key or a pad tilts it." },
    accent: { type: "color", default: "#4d8dff", doc: "The colour of the default thumb." },
  },
  // Keys and pads steer only after a click, so that the arrows can still move focus past it.
  state: { pointer: null as number | null, isSteering: false },

  parts: ({ fields }) => [{
    // Right stays right in every language, so it is not mirrored.
    components: {
      UIPart: { role: "track" }, UINode: disc(1, "#1a1e2a", 1), UIContainer: { layout: "absolute", mirror: false },
      UIBoxStyle: { borderWidth: 2, borderColor: "#5a6380" },
    },
    children: [{ components: { UIPart: { role: "thumb" }, UINode: disc(0.4, fields.accent, 1), UIStates: { held: { bg: "#fff" } } } }],
  }],
  sync({ fields: { tilt: [x, y] }, stylePart }) {
    stylePart("thumb", { slide: { x: (x + 1) / 2, y: (y + 1) / 2 } });
  },
  style: ({ state }) => ({ hidesText: true, cursor: "grab", states: { held: state.isSteering || state.pointer !== null } }),
  measure: () => ({ width: 140, height: 140 }),
  hitShape: () => "ellipse",

  event({ fields, state }, event) {
    const arrow = event.navigation && ARROWS[event.navigation];
    if (event.kind === "pointerDown" && event.button === 0 && state.pointer === null) {
      // No scroll view takes a captured pointer.
      event.capturePointer();
      state.pointer = event.pointer;
    }
    if (event.pointer !== null && event.pointer === state.pointer) {
      // The thumb's middle travels across 0.6 of the box.
      if (event.kind === "pointerDown" || event.kind === "pointerMove") fields.tilt = withinCircle((event.u - 0.5) / 0.3, (event.v - 0.5) / 0.3);
      if (event.kind === "lostPointerCapture") [fields.tilt, state.pointer] = [[0, 0], null];
    } else if (event.kind === "clicked" && event.pointer === null) {
      [fields.tilt, state.isSteering] = [[0, 0], !state.isSteering];
    } else if (state.isSteering && event.kind === "navigate" && arrow) {
      fields.tilt = withinCircle(fields.tilt[0] + arrow[0] * fields.step, fields.tilt[1] + arrow[1] * fields.step);
      event.preventDefault();
    } else if (state.isSteering && (event.kind === "blurred" || event.navigation === "back")) {
      [fields.tilt, state.isSteering] = [[0, 0], false];
      event.preventDefault();
    }
  },

  value: ({ tilt }) => tilt,
  setValue(fields, value) {
    if (typeof value === "number") {
      const angle = (Math.round(value) - 1) * Math.PI / 4;
      fields.tilt = value < 0.5 ? [0, 0] : withinCircle(Math.sin(angle), -Math.cos(angle));
    } else if (typeof value === "object") {
      fields.tilt = withinCircle(...value);
    } else {
      return false;
    }
  },
  accessibility({ fields: { tilt: [x, y] } }) {
    const value = x === 0 && y === 0 ? 0 : 1 + (Math.round(Math.atan2(x, -y) / (Math.PI / 4)) + 8) % 8;
    return { role: "slider", value, min: 0, max: 8, step: 1, valueText: DIRECTIONS[value] };
  },
});
export default stick;

declare global {
  interface Extras { Stick: FieldsOf<typeof stick> }
}
