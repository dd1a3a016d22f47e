//! A game's own component and widget. Declaring them is all that it takes for a program to know them.

use hudlight_engine::widget::{NaturalSize, Widget, WidgetCx, WidgetFlags, WidgetStyle};
use hudlight_engine::{SmolStr, component, keyword};

keyword! {
    /// It has the name of one of the engine's keywords, which it must not be taken for.
    Kind {
        Weapon = "weapon",
        Potion = "potion",
    }
}

component! {
    /// What a shop pays and asks.
    Price: Record {
        /// In coins.
        asked: u32 = 10, in 0.0..=999.0;
        /// Whether the player may haggle.
        is_fixed: bool = false;
    }
}

component! {
    /// What an inventory slot holds. The game reads it.
    Loot {
        /// The item's id.
        item: SmolStr = SmolStr::new_inline("");
        /// Which bag it goes in.
        sort: Kind = Kind::Weapon;
        /// How worn it is.
        wear: f32 = 0.0, in 0.0..=1.0;
        /// What it costs.
        price: Price = Price::default();
    }
}

component! {
    /// Shows how many lives are left.
    Lives: Widget {
        /// How many there are.
        count: u32 = 3, in 0.0..=9.0;
        /// How wide each is.
        spacing: f32 = 60.0;
    }
}

impl Widget for Lives {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::HAS_BOX;

    fn style(&self, (): &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.is_boxed = true;
        style.text = Some(format!("{} lives", self.count).into());
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize::px(self.spacing * self.count as f32, 40.0)
    }
}
