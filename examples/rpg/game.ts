// Stands in for the game. It changes the data, and the screens follow.

interface Item {
  id: number;
  count: number;
  price: number;
  health?: number;
  mana?: number;
}

interface Hero {
  health: number;
  mana: number;
  gold: number;
  x: number;
  y: number;
}

/** In the minimap's px: how far the hero walks in a second, and how far the land reaches. */
const [SPEED, REACH] = [50, 140];
const MANA_PER_SECOND = 0.04;
const LETTERS_PER_SECOND = 60;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

/** Takes one of the picked item out of the bag, if `spend` finds a use for it. */
function take(api: ScriptApi, spend: (item: Item, hero: Hero) => boolean) {
  const [bag, hero] = [api.data.get<Item[]>("bag"), api.data.get<Hero>("hero")];
  const item = bag.find(({ id }) => id === api.data.get<number>("picked"));
  if (!item || !spend(item, hero)) return;
  item.count -= 1;
  api.data.set("hero", hero);
  api.data.set("bag", bag.filter(({ count }) => count > 0));
}

function drink({ health = 0, mana = 0 }: Item, hero: Hero): boolean {
  hero.health = Math.min(hero.health + health, 1);
  hero.mana = Math.min(hero.mana + mana, 1);
  return health + mana > 0;
}

function sell({ price }: Item, hero: Hero): boolean {
  hero.gold += price;
  return true;
}

function speak(api: ScriptApi) {
  const { text } = api.data.get<{ text: string }>(`lines.${api.data.get<string>("line")}`);
  api.ui.set("Speech", { "UITextStyle.reveal": 0 });
  api.ui.tween("Speech", { "UITextStyle.reveal": 1 }, text.length / LETTERS_PER_SECOND, "linear");
}

export default class Game implements ScriptBehavior {
  onStart(api: ScriptApi) {
    api.ui.onClick("Use", () => take(api, drink));
    api.ui.onClick("Sell", () => take(api, sell));
    api.ui.on("Quick items", "submitted", () => take(api, drink));
    api.ui.on("Slot", "dropped", ({ row, sourceRow }) => {
      const bag = api.data.get<Item[]>("bag");
      bag.splice(row!, 0, ...bag.splice(sourceRow!, 1));
      api.data.set("bag", bag);
    });
    api.ui.onClick("Talk", () => speak(api));
    api.data.watch("line", () => speak(api));
  }

  onUpdate(api: ScriptApi, dt: number) {
    if (api.data.get<string>("open")) return;
    const [hero, stick] = [api.data.get<Hero>("hero"), api.data.get<number[]>("stick")];
    const axis = (back: string, on: string) => api.input.action(on).value - api.input.action(back).value;
    hero.x = clamp(hero.x + (axis("left", "right") + stick[0]) * SPEED * dt, -REACH, REACH);
    hero.y = clamp(hero.y + (axis("up", "down") + stick[1]) * SPEED * dt, -REACH, REACH);
    hero.mana = Math.min(hero.mana + MANA_PER_SECOND * dt, 1);
    api.data.set("hero", hero);
    api.data.get<{ wait: number }[]>("abilities").forEach(({ wait }, index) => {
      api.data.set(`abilities.${index}.wait`, Math.max(wait - dt, 0));
    });
  }
}
