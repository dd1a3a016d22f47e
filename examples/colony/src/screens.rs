//! The UI. It is built once, and from then on follows the data that `show` hands over.

use std::sync::mpsc::{Receiver, channel};

use hudlight_engine::prelude::*;
use serde_json::json;

use super::colony::{Colony, Job, Order};

const WINDOWS: [&str; 3] = ["Settlers", "Stores", "Harvest"];
const JOBS: [(&str, Job); 4] =
    [("Farm", Job::Farmer), ("Fell trees", Job::Logger), ("Mine", Job::Miner), ("Rest", Job::Idle)];

/// Returns where the player's orders will arrive.
pub fn build(ui: &mut Ui) -> Result<Receiver<Order>, UiError> {
    ui.add_theme("colony", json!({"--accent": "#2f8f6b", "--widget-fill": "#141c1b", "--widget-header": "#22302d", "--widget-border": "#46605a"}))?;
    ui.add_style(
        "cell",
        json!({"fontSize": 15, "fontWeight": 400, "textShadow": false, "color": "var(--widget-text)"}),
    )?;
    ui.add_style("number", json!({"textAlign": "right", "UITextStyle.features": ["tnum"]}))?;
    ui.add_style(
        "row",
        json!({"kind": "button", "text": "", "bg": "white", "opacity": 0, "cornerRadius": 0, "UIStates.hovered": {"opacity": 0.08}}),
    )?;
    ui.add_style("picked", json!({"bg": "var(--accent)", "opacity": 0.5, "UIStates.hovered": {"opacity": 0.6}}))?;
    // What the player has open and has picked is the UI's own affair, so the game has no field for it.
    ui.set_data("view", &json!({"Settlers": true, "Stores": true, "Harvest": true, "picked": null}))?;

    ui.add_template(settler_row());
    ui.add_template(stock_row());
    let ground = UINode::panel().at(Anchor::TopLeft, 0.0, 0.0).size(1.0, 1.0).corner_radius(0.0).opacity(1.0);
    ui.spawn(Element::new("Ground", ground.bg(Color::new(0.16, 0.22, 0.17))));
    ui.spawn(Element::screen("Colony", UIScreen::new()).children([
        toolbar(),
        settlers(),
        stores(),
        harvest(),
        job_menu(),
    ]));

    let (sender, orders) = channel();
    for (name, job) in JOBS {
        let sender = sender.clone();
        ui.on_click(name, move |ui, _| {
            if let Some(settler) = ui.data("view.picked").and_then(|id| id.as_u64()) {
                // Nobody listens once the game has ended.
                _ = sender.send(Order { settler: settler as u32, job });
            }
        });
    }
    Ok(orders)
}

/// Hands over the whole state. Only what differs from the last time is worked on.
pub fn show(ui: &mut Ui, colony: &Colony) -> Result<(), UiError> {
    ui.set_data("", colony)
}

fn cell(class: &str, text: &str) -> Element {
    Element::new("", UINode::styled(class)).with(UIBind::new("text", text))
}

fn window(title: &str, place: UINode, content: Element) -> Element {
    Element::new(format!("{title} window"), place)
        .with(UIWindow::default().title(title).closable(true))
        .with(UIContainer::vstack(0.0).padding(1.0))
        .with(UIBind::new("value", format!("view.{title}")))
        .child(content.with(UILayoutItem::default().fill(1.0)))
}

fn toolbar() -> Element {
    let toggle = |title: &str| {
        Element::new(format!("Show {title}"), UINode::styled("cell").text(title))
            .with(UICheckbox::default())
            .with(UIBind::new("value", format!("view.{title}")))
    };
    Element::new("Toolbar", UINode::styled("widget-popup").kind(Kind::Panel).at(Anchor::Bottom, 0.0, 8.0).z(1000.0))
        .with(UIContainer::hstack(16.0).padding([8.0, 14.0]))
        .children(WINDOWS.map(toggle))
}

fn settler_row() -> Element {
    let mood = Element::new("", UINode::label("").h(8.0).accessible_label("Mood")).with(UIProgress::default());
    Element::new("Settler", UINode::styled("row"))
        .with(UIPopoverTarget::default().popover("Jobs").on(PopoverTrigger::ContextMenu))
        .with(UIBind::new("class.picked", "view.picked == item.id"))
        .with(UIOn::new("focused", "view.picked = item.id").and("contextMenu", "view.picked = item.id"))
        .children([cell("cell", "item.name"), cell("cell", "item.job"), cell("cell number", "item.age")])
        .child(mood.with(UIBind::new("value", "item.mood")))
}

fn settlers() -> Element {
    let columns = [
        TableColumn::new("Name", "name", 140.0),
        TableColumn::new("Job", "job", 100.0),
        TableColumn::new("Age", "age", 80.0).align(TextAlign::Right),
        TableColumn::new("Mood", "mood", 120.0),
    ];
    let table = Element::group("Settlers")
        .with(UITable::default().columns(columns).row_height(30.0))
        .with(UIRepeat::new("settlers", "Settler").key("id"));
    window("Settlers", UINode::label("").at(Anchor::TopLeft, 16.0, 50.0).size(520.0, 0.7), table)
}

fn job_menu() -> Element {
    let item = |(name, _): (&str, Job)| Element::new(name, UINode::styled("widget-menu-item").text(name));
    Element::group("Jobs").with(UIPopover::default().menu(true)).children(JOBS.map(item))
}

fn stock_row() -> Element {
    Element::new("Stock", UINode::styled("row"))
        .with(UIContainer::hstack(8.0).padding(Insets::new(0.0, 16.0, 0.0, 4.0)).align(Alignment::Center))
        .children([
            cell("cell", "item.name").with(UILayoutItem::default().fill(1.0)),
            cell("cell number", "item.amount"),
        ])
}

fn stores() -> Element {
    let tree = Element::group("Stores")
        .with(UITree::default().row_height(28.0).open_depth(1))
        .with(UIRepeat::new("stores", "Stock").key("name").children("kinds"));
    window("Stores", UINode::label("").at(Anchor::TopRight, 16.0, 50.0).size(280.0, 0.4), tree)
}

fn harvest() -> Element {
    let gold = Color::new(0.95, 0.78, 0.35);
    let graph = Element::new("Harvest", UINode::label("").accessible_label("Food gathered"))
        .with(UIPath::default().range([0.0, 1200.0]).stroke(gold).stroke_width(1.5).fill(gold).fill_opacity(0.15))
        .with(UIBind::new("UIPath.values", "harvests"))
        .child(
            Element::new("Latest", UINode::styled("cell number").at(Anchor::TopRight, 10.0, 6.0))
                .with(UIBind::new("text", "`${harvests.at(-1).toFixed(0)} food a day`")),
        );
    window("Harvest", UINode::label("").at(Anchor::BottomRight, 16.0, 60.0).size(420.0, 0.25), graph)
}
