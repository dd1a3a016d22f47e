// The components that go beside a UINode, as CSS to add to that of style.js. Pure, as that is.

export const EXTRA_DEFAULTS = {
  UIContainer: {
    layout: "vstack", gap: 0, lineGap: null, padding: 0, align: "auto", justifyItems: "auto", justify: "start", wrap: false,
    columns: 0, columnWidths: [], rowHeight: 0, mirror: true,
  },
  UILayoutItem: {
    fill: 0, align: "auto", justifySelf: "auto", columnSpan: 1, rowSpan: 1, ignore: false, offset: [0, 0], minW: 0, minH: 0, maxW: 0, maxH: 0,
  },
  RectTransform: { anchorMin: [0.5, 0.5], anchorMax: [0.5, 0.5], offsetMin: [-50, -50], offsetMax: [50, 50], pivot: [0.5, 0.5] },
  SafeArea: { applyTop: true, applyRight: true, applyBottom: true, applyLeft: true },
  UIScroll: { horizontal: false, vertical: true, x: 0, y: 0 },
  UIGroup: { opacity: 1, clip: false, mask: false },
  UIBoxStyle: { borderWidth: 0, borderColor: [1, 1, 1], borderOpacity: 1, corners: null, gradient: [], angle: 180, radial: false },
  UISpriteStyle: { region: null, slices: null, tile: false, nearest: false },
  UITextStyle: {
    outline: 0, outlineColor: [0, 0, 0], letterSpacing: 0, lineHeight: 1.2, italic: false, overflow: "visible", padding: null,
    underline: false, strikethrough: false, features: [], wordBreak: "normal",
  },
  UIRichText: { markup: "" },
  UIProgress: { value: 0, direction: "right", startAngle: 0 },
  UIPath: {
    d: "", viewBox: null, stroke: [1, 1, 1], strokeOpacity: 1, strokeWidth: 2, cap: "round", join: "round", dash: [0, 0],
    fill: null, fillOpacity: 1, evenOdd: false,
  },
};

const DECORATION = "text-decoration-skip-ink:none;";

const rgba = (color, alpha = 1) => `rgb(${color.map((c) => c * 255).join(" ")} / ${alpha})`;
const lengths = (sides, scale) => [sides].flat().map((side) => `${side * scale}px`).join(" ");
const chosen = (...alignments) => alignments.find((alignment) => alignment !== "auto") ?? "auto";
const swapped = (word) => word.replace(/left|right/, (side) => (side === "left" ? "right" : "left"));

/** The node that style.js is to draw. `outer` is the container that places it, if one does. */
export function plainNode(node, { UIContainer, UIScroll, UIRichText, UIPath }, { outer, mirrored }) {
  const plain = { ...node };
  if (UIContainer || UIScroll || UIPath) plain.text = "";
  if (UIRichText) plain.text = UIRichText.markup;
  if (outer && node.kind === "text" && node.textAlign === "auto") plain.textAlign = "left";
  if (mirrored) {
    Object.assign(plain, { anchor: swapped(node.anchor), textAlign: swapped(plain.textAlign) });
    if (plain.anchor === node.anchor) plain.x = -node.x;
  }
  return plain;
}

function container(it, scale, mirrors) {
  const [gap, lineGap] = [it.gap, it.lineGap ?? it.gap].map((length) => length * scale);
  const justify = it.justify.startsWith("space") ? it.justify : `safe ${it.justify}`;
  const padding = mirrors && it.padding.length === 4 ? [0, 3, 2, 1].map((side) => it.padding[side]) : it.padding;
  const css = `box-sizing:border-box;padding:${lengths(padding, scale)};direction:${mirrors ? "rtl" : "ltr"};`;
  if (it.layout === "absolute") return `${css}display:grid;grid-template:100%/100%;justify-content:normal;`;
  if (it.layout === "grid") {
    const widths = it.columnWidths.length ? it.columnWidths : [1];
    const track = (width) => (width === 0 ? "auto" : width <= 1 ? `${width * 1024}fr` : `${width * scale}px`);
    const columns = it.columns === 0 && widths.length === 1 && widths[0] > 1
      ? `repeat(auto-fill,${track(widths[0])})`
      : Array.from({ length: it.columns || widths.length }, (_, index) => track(widths[index % widths.length])).join(" ");
    return `${css}display:grid;grid-template-columns:${columns};grid-auto-rows:${it.rowHeight ? `${it.rowHeight * scale}px` : "max-content"};` +
      `gap:${lineGap}px ${gap}px;place-items:${chosen(it.align, "stretch")} ${chosen(it.justifyItems, it.align, "stretch")};place-content:start ${justify};`;
  }
  const isRow = it.layout === "hstack";
  return `${css}flex-flow:${isRow ? "row" : "column"} ${it.wrap ? "wrap" : "nowrap"};gap:${lengths(isRow ? [lineGap, gap] : [gap, lineGap], 1)};` +
    `align-items:${it.align !== "auto" ? it.align : isRow ? "center" : "stretch"};align-content:${it.wrap ? "start" : "normal"};` +
    `justify-content:${justify};`;
}

function item(node, parts, { outer, outerScrolls, scale, mirrored }) {
  const { fill, align, justifySelf, columnSpan, rowSpan } = parts.UILayoutItem ?? EXTRA_DEFAULTS.UILayoutItem;
  const auto = `${node.w <= 0 ? "width:auto;" : ""}${node.h <= 0 ? "height:auto;" : ""}`;
  const css = `position:relative;inset:auto;max-width:none;${auto}`;
  if (outer.layout === "absolute") {
    const along = (near, far, offset, flips) => {
      const edge = node.anchor.includes(near) ? near : node.anchor.includes(far) ? far : "center";
      const self = edge === "center" ? edge : (edge === near) !== flips ? "start" : "end";
      const margin = edge === "center" ? `translate:var(--x,0) var(--y,0);--${near === "top" ? "y" : "x"}` : `margin-${edge}`;
      return [self, `${margin}:${offset * scale}px;`];
    };
    const [[across, x], [down, y]] = [along("left", "right", node.x, mirrored), along("top", "bottom", node.y, false)];
    return `${css}grid-area:1/1;--x:0;--y:0;${x}${y}place-self:${down} ${across};`;
  }
  if (outer.layout === "grid") {
    const place = fill > 0 ? "stretch" : `${align} ${chosen(justifySelf, outer.justifyItems, align)}`;
    return `${css}place-self:${place};grid-area:span ${rowSpan}/span ${columnSpan};`;
  }

  const [side, size] = outer.layout === "hstack" ? ["width", node.w] : ["height", node.h];
  const yields = parts.UIScroll || (parts.UITextStyle?.overflow ?? "visible") !== "visible";
  const shrinks = size <= 0 && (side === "width" || yields) && !outerScrolls?.[side === "width" ? "horizontal" : "vertical"];
  return `${css}align-self:${align};flex:${fill * 1024} ${Number(Boolean(shrinks))} ${fill > 0 ? "0px" : "auto"};${yields ? `min-${side}:0;` : ""}`;
}

function placement(node, parts, context) {
  const { scale, safeArea, outer } = context;
  const { UIContainer, UILayoutItem, RectTransform, SafeArea } = parts;
  let css = outer ? item(node, parts, context) : UIContainer && node.w <= 0 && !UILayoutItem?.maxW ? "max-width:100%;min-width:min-content;" : "";
  if (RectTransform && !outer) {
    const { anchorMin, anchorMax, offsetMin, offsetMax, pivot } = RectTransform;
    const edge = (anchor, offset) => `calc(${anchor * 100}% + ${offset * scale}px)`;
    const [across, down] = [0, 1].map((axis) =>
      [edge(anchorMin[axis], offsetMin[axis]), edge(anchorMax[axis] - anchorMin[axis], offsetMax[axis] - offsetMin[axis])]);
    css += `inset:${down[0]} auto auto ${across[0]};width:${across[1]};height:${down[1]};place-self:auto;max-width:none;` +
      `transform-origin:${pivot[0] * 100}% ${pivot[1] * 100}%;`;
  }
  if (SafeArea) {
    const inset = (side) => (SafeArea[`apply${side}`] ? safeArea[side.toLowerCase()] : 0);
    css += `inset:${lengths(["Top", "Right", "Bottom", "Left"].map(inset), 1)};width:auto;height:auto;place-self:stretch;`;
  }
  for (const [field, property] of [["minW", "min-width"], ["minH", "min-height"], ["maxW", "max-width"], ["maxH", "max-height"]]) {
    if (UILayoutItem?.[field]) css += `${property}:${UILayoutItem[field] * scale}px;`;
  }
  return css;
}

function fill(node, { UIBoxStyle, UISpriteStyle, UIProgress }, { scale, sprite }) {
  let css = "";
  if (UIBoxStyle?.gradient.length && !sprite) {
    const stop = (it) => (Array.isArray(it) ? stop({ color: it })
      : `${rgba(it.color, (it.opacity ?? 1) * node.opacity)} ${it.at === undefined ? "" : `${it.at * 100}%`}`);
    css += `background:${UIBoxStyle.radial ? "radial-gradient(" : `linear-gradient(${UIBoxStyle.angle}deg,`}${UIBoxStyle.gradient.map(stop)});`;
  }
  if (UISpriteStyle && sprite) {
    const { region, slices, tile, nearest } = UISpriteStyle;
    const texel = node.sliceScale * scale;
    if (slices || node.slice > 0) {
      const insets = [slices ?? node.slice].flat();
      css += `background:none;border-image:url("${sprite.src}") ${insets.join(" ")} fill / ${lengths(insets, texel)} ${tile ? "round" : "stretch"};`;
    } else if (tile) {
      css += `background:url("${sprite.src}") 0 0 / ${lengths(sprite.size, texel)} repeat;`;
    } else if (region) {
      // Stretched, which is the only fit that a background can crop to.
      const [across, down] = [0, 1].map((axis) =>
        [`${(100 * region[axis]) / (sprite.size[axis] - region[axis + 2] || 1)}%`, `${(100 * sprite.size[axis]) / region[axis + 2]}%`]);
      css += `background:url("${sprite.src}") ${across[0]} ${down[0]} / ${across[1]} ${down[1]} no-repeat;`;
    }
    if (nearest) css += "image-rendering:pixelated;";
  }
  if (UIProgress) {
    const { value, direction, startAngle } = UIProgress;
    const side = ["up", "right", "down", "left"].indexOf(direction);
    const from = direction === "clockwise" ? startAngle : startAngle - value * 360;
    const rim = [0, 1, 2, 3, 4].map((step) => from + value * 90 * step).map((at) => `calc(50% + sin(${at}deg) * 9999px) calc(50% - cos(${at}deg) * 9999px)`);
    css += side < 0 ? `clip-path:polygon(50% 50%,${rim});`
      : `clip-path:inset(${[0, 1, 2, 3].map((edge) => `${edge === side ? (1 - value) * 100 : 0}%`).join(" ")});`;
  }
  return css;
}

function label(node, { UITextStyle: it }, { scale, outer }) {
  let css = outer && node.wrap ? "width:fit-content;" : "";
  if (!it) return css;
  css += `letter-spacing:${it.letterSpacing * scale}px;line-height:${it.lineHeight};font-style:${it.italic ? "italic" : "normal"};`;
  const lines = [it.underline && "underline", it.strikethrough && "line-through"].filter(Boolean);
  if (lines.length) css += `text-decoration:${lines.join(" ")};${DECORATION}`;
  if (it.features.length) css += `font-feature-settings:${it.features.map((feature) => feature.replace(/(\w+)=?/, '"$1" '))};`;
  css += `word-break:${it.wordBreak};`;
  if (it.padding !== null) css += `padding:${lengths(it.padding, scale)};`;
  if (it.outline > 0) css += `paint-order:stroke;-webkit-text-stroke:${2 * it.outline * scale}px ${rgba(it.outlineColor)};`;
  if (it.overflow === "ellipsis") {
    const lines = Math.floor(node.h / (node.fontSize * it.lineHeight));
    css += "max-width:100%;overflow:clip;text-overflow:ellipsis;";
    if (node.wrap) css += `display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:${lines};`;
  }
  return css;
}

/** More CSS for a node's box, its fill or sprite, and its label; and that of its border. */
export function extraStyle(node, parts, context) {
  const { UIContainer, UIScroll, UIGroup, UIBoxStyle } = parts;
  const { scale, shown, mirrors, mirrored, sprite } = context;
  const corners = UIBoxStyle?.corners && (mirrored || mirrors ? [1, 0, 3, 2].map((corner) => UIBoxStyle.corners[corner]) : UIBoxStyle.corners);
  const isFilled = (node.kind === "panel" || node.kind === "button") && !sprite;
  const radius = `border-radius:${lengths(corners ?? (isFilled ? node.cornerRadius : 0), scale)};`;
  const clips = UIScroll || UIGroup?.clip;
  // A sprite that is stretched, and opaque where it draws, is the only mask here.
  const mask = UIGroup?.mask && `mask:url("${sprite.src}") 0 0 / 100% 100% no-repeat;`;
  return {
    box: `direction:ltr;${UIContainer ? container(UIContainer, scale, mirrors) : ""}${placement(node, parts, context)}${radius}` +
      (UIScroll ? "overflow:hidden;pointer-events:auto;" : clips ? "overflow:clip;" : "") +
      (UIGroup ? `opacity:${UIGroup.opacity};` : "") + (mask || "") + (shown ? "" : "display:none;"),
    paint: `;${fill(node, parts, context)}${clips ? "border-radius:0;" : radius}${mask ? "display:none;" : ""}`,
    label: `;${label(node, parts, context)}`,
    border: UIBoxStyle?.borderWidth
      ? `position:absolute;inset:0;z-index:-2147483647;${radius}` +
        `border:${UIBoxStyle.borderWidth * scale}px solid ${rgba(UIBoxStyle.borderColor, UIBoxStyle.borderOpacity)}`
      : "display:none",
  };
}

/** A UIPath as an SVG element that covers its node's box. */
export function pathAsSvg(it, scale) {
  const paint = `fill:${it.fill ? rgba(it.fill, it.fillOpacity) : "none"};fill-rule:${it.evenOdd ? "evenodd" : "nonzero"};` +
    `stroke:${rgba(it.stroke, it.strokeOpacity)};stroke-width:${it.strokeWidth * scale}px;stroke-linecap:${it.cap};stroke-linejoin:${it.join};` +
    `stroke-dasharray:${lengths(it.dash, scale)};vector-effect:non-scaling-stroke`;
  const [fit, transform] = it.viewBox ? [`viewBox="${it.viewBox}" preserveAspectRatio="none"`, ""] : ["", `transform="scale(${scale})"`];
  return `<svg ${fit} style="position:absolute;inset:0;width:100%;height:100%;overflow:visible"><path d="${it.d}" ${transform} style="${paint}"/></svg>`;
}

/** Rich text's markup as HTML. `source` gives an image's URL. */
export function markupAsHtml(markup, scale, source) {
  const styles = {
    b: () => "font-weight:800", i: () => "font-style:italic", color: (color) => `color:${color}`,
    weight: (weight) => `font-weight:${weight}`, size: (size) => `font-size:${size * scale}px`,
    // Another family does not change the height of its line.
    font: (family) => `font-family:'${family}';line-height:0`,
    u: () => `text-decoration:underline;${DECORATION}`, s: () => "text-decoration:line-through",
  };
  return markup.replace(/<(\/?)(\w+)=?([^>]*)>/g, (_, closes, tag, value) => {
    if (tag === "icon") return `<img src="${source(value)}" style="height:1em;vertical-align:-0.125em">`;
    return closes ? "</span>" : `<span style="${styles[tag](value)}">`;
  });
}
