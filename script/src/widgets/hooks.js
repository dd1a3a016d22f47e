// Calls a widget's hooks. All that goes in and comes out is JSON, so no hook can reach the engine while it runs.
(() => {
  const { parse, stringify } = JSON;
  const kinds = new WeakMap();
  for (const [name, kind] of [["defineComponent", "component"], ["defineWidget", "widget"]]) {
    globalThis[name] = (definition) => (kinds.set(definition, kind), definition);
  }

  // Unlike `stringify` alone, this can be interrupted.
  const write = (value) => stringify(value, (key, value) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new RangeError(`${value} is not a finite number`);
  });
  const changes = (old, fields) => Object.entries(fields).filter(([key, value]) => write(value) !== write(old[key]));

  return {
    describe(definition) {
      const kind = kinds.get(definition);
      if (!kind) throw new TypeError("its default export must come from defineWidget or defineComponent");
      const entries = Object.entries(definition), isHook = ([, value]) => typeof value === "function";
      return write({
        isWidget: kind === "widget",
        hooks: entries.filter(isHook).map(([name]) => name),
        data: { ...Object.fromEntries(entries.filter((entry) => !isHook(entry))), fields: Object.entries(definition.fields ?? {}) },
      });
    },

    derive(definition, _, json) {
      const fields = Object.freeze(parse(json));
      return write({ value: definition.value?.(fields), size: definition.measure?.(fields), shape: definition.hitShape?.(fields) });
    },

    read(definition, hook, json, state, context) {
      const widget = { ...parse(context), fields: Object.freeze(parse(json)), state: Object.freeze(parse(state)) };
      return write(definition[hook](widget) ?? null);
    },

    setValue(definition, _, json, _state, _context, value) {
      const fields = parse(json);
      return write(definition.setValue(fields, value) === false ? null : changes(parse(json), fields));
    },

    change(definition, hook, json, state, context, argument) {
      const commands = [];
      const widget = {
        ...parse(context),
        fields: parse(json),
        state: parse(state),
        stylePart: (role, style) => void commands.push({ stylePart: [role, style] }),
        requestAnimationFrame: () => void commands.push("requestAnimationFrame"),
        setTimeout: (milliseconds) => void commands.push({ setTimeout: milliseconds ?? null }),
      };
      if (hook !== "sync") {
        widget.focus = () => void commands.push("focus");
        widget.submit = () => void commands.push("submit");
      }
      definition[hook](widget, argument);
      return write({ fields: changes(parse(json), widget.fields), state: write(widget.state), commands });
    },
  };
})();
