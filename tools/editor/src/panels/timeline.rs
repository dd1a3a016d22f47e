//! The Clips tab: key, scrub and preview.

use egui::{
    Align2, Button, Color32, ComboBox, DragValue, FontId, Pos2, Rect, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2,
};
use hudlight_engine::{Prop, Track, UIClip, UIGroup};
use serde_json::json;

use super::ACCENT;
use crate::document::{Document, Id, number};
use crate::fields::{Choices, edit, fields_of, text_on_commit};
use crate::workspace::{ClipPreview, Workspace};

/// The width of the names and values to the left of the keys.
const GUTTER: f32 = 290.0;
const ROW: f32 = 22.0;

#[derive(Default)]
pub struct Timeline {
    clip: Option<usize>,
    time: f32,
    is_playing: bool,
    /// The selected key, as its track's index and its own.
    key: Option<[usize; 2]>,
}

/// Converts between a clip's time and x on screen.
#[derive(Clone, Copy)]
struct Ruler {
    across: egui::Rangef,
    duration: f32,
}

impl Ruler {
    fn x(self, time: f32) -> f32 {
        egui::remap(time, 0.0..=self.duration, self.across)
    }

    /// The time at `x`, rounded to a hundredth of a second.
    fn time(self, x: f32) -> f32 {
        ((egui::remap_clamp(x, self.across, 0.0..=self.duration) * 100.0).round() / 100.0).min(self.duration)
    }
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let clips = workspace.document.clips();
        self.clip.take_if(|index| *index >= clips.len());
        let open = self.clip.map(|index| (index, &clips[index]));
        let player = open.and_then(|(_, clip)| player_of(workspace, clip));
        ui.horizontal(|ui| {
            self.choose(ui, workspace, &clips);
            open.inspect(|(index, clip)| self.settings(ui, workspace, *index, clip, player));
        });
        let Some((index, clip)) = open else {
            ui.weak("Pick a clip, or select an element and make one for it.");
            return;
        };

        let ruler = Ruler {
            across: (ui.max_rect().left() + GUTTER..=ui.max_rect().right() - 20.0).into(),
            duration: clip.duration.max(0.01),
        };
        if self.is_playing {
            self.time += ui.input(|input| input.stable_dt).min(0.1);
            self.is_playing = clip.looping || self.time < ruler.duration;
            self.time %= if clip.looping { ruler.duration } else { f32::INFINITY };
            ui.ctx().request_repaint();
        }
        self.time = self.time.min(ruler.duration);
        let top = ui.cursor().top();
        ui.horizontal(|ui| {
            self.key_fields(ui, workspace, index, clip);
            self.scrub(ui, ruler, top);
        });
        ScrollArea::vertical().id_salt("tracks").auto_shrink(false).show(ui, |ui| {
            for (place, track) in clip.tracks.iter().enumerate() {
                ui.push_id(place, |ui| ui.horizontal(|ui| self.track(ui, workspace, [index, place], track, ruler)));
            }
        });
        ui.painter().vline(ruler.x(self.time), top..=ui.max_rect().bottom(), Stroke::new(1.5, ACCENT));
        // At its very end, a loop would show its start.
        let time = if clip.looping { self.time.min(ruler.duration * 0.9999) } else { self.time };
        workspace.clip_preview = player.map(|player| ClipPreview { player, clip: clip.name.to_string(), time });
    }

    fn choose(&mut self, ui: &mut Ui, workspace: &mut Workspace, clips: &[UIClip]) {
        let before = self.clip;
        ComboBox::from_id_salt("clip")
            .selected_text(self.clip.map_or("(no clip)", |index| &clips[index].name))
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.clip, None, "(no clip)");
                for (index, clip) in clips.iter().enumerate() {
                    ui.selectable_value(&mut self.clip, Some(index), &*clip.name);
                }
            });
        if ui.button("New clip").clicked() {
            self.clip = workspace.run(Document::add_clip);
            let still =
                workspace.selection.last().copied().filter(|id| !workspace.document.has_component(*id, "UIAnimator"));
            still.zip(workspace.document.clips().pop()).inspect(|(id, clip)| assign(workspace, *id, clip));
        }
        if self.clip != before {
            *self = Self { clip: self.clip, ..Self::default() };
        }
    }

    fn settings(&mut self, ui: &mut Ui, workspace: &mut Workspace, index: usize, clip: &UIClip, player: Option<Id>) {
        if let Some(name) = text_on_commit(ui, &clip.name, 90.0) {
            workspace.run(|document| document.rename_clip(index, &name));
        }
        let (step, mut duration, mut looping) = (index.to_string(), clip.duration, clip.looping);
        if ui
            .add(
                DragValue::new(&mut duration)
                    .range(0.01..=3600.0)
                    .clamp_existing_to_range(false)
                    .speed(0.02)
                    .suffix(" s"),
            )
            .changed()
        {
            workspace.run(|document| document.set(Id::SCENE, &["uiClips", &step, "duration"], Some(number(duration))));
        }
        if ui.checkbox(&mut looping, "Loop").changed() {
            workspace
                .run(|document| document.set(Id::SCENE, &["uiClips", &step, "loop"], looping.then_some(true.into())));
        }
        if ui.toggle_value(&mut self.is_playing, "Preview").clicked() && self.time >= clip.duration {
            self.time = 0.0;
        }
        let selected = workspace.selection.last().copied();
        // A track finds its target by name, unless the target is the element that plays the clip.
        let subject = selected.zip(player).filter(|(id, player)| {
            id == player
                || (workspace.document.tree().is_within(*id, *player) && !workspace.document.name(*id).is_empty())
        });
        ui.add_enabled_ui(subject.is_some(), |ui| {
            let menu =
                ui.menu_button("+ Track", |ui| subject.map(|subject| self.add_track(ui, workspace, index, subject)));
            menu.response.on_disabled_hover_text("Select the element that plays the clip, or a named one under it");
        });
        if let Some(id) = selected.filter(|id| {
            ui.add_enabled(!plays(&workspace.document, *id, clip), Button::new("Play it on the selection")).clicked()
        }) {
            assign(workspace, id, clip);
        }
        if ui.button("Delete clip").clicked() {
            workspace.run(|document| document.set(Id::SCENE, &["uiClips", &step], None));
            self.clip = None;
        }
    }

    fn add_track(&mut self, ui: &mut Ui, workspace: &mut Workspace, clip: usize, (id, player): (Id, Id)) {
        let mut components = workspace.document.element(id).components;
        let target = if id == player { "" } else { workspace.document.name(id) }.to_owned();
        // A clip adds a `UIGroup` when it fades a whole element, so its properties are offered too.
        components.get_or_default::<UIGroup>();
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            let props: Vec<_> =
                workspace.document.props().filter_map(|prop| Some((prop, prop.of_components(&components)?))).collect();
            for (prop, value) in props {
                if ui.button(prop.to_string()).clicked() {
                    self.key = workspace.run(|document| document.set_key(clip, (&target, prop), self.time, value));
                }
            }
        });
    }

    /// Shows the selected key's ease and its Delete button.
    fn key_fields(&mut self, ui: &mut Ui, workspace: &mut Workspace, index: usize, clip: &UIClip) {
        ui.label(format!("{:.2} s", self.time));
        let Some(([track, place], key)) = self.key.and_then(|at| Some((at, clip.tracks.get(at[0])?.keys.get(at[1])?)))
        else {
            return;
        };
        let Some(field) = fields_of("Key").iter().find(|field| field.key == "ease") else { return };
        let eased = ui.allocate_ui(vec2(110.0, ROW), |ui| {
            edit(ui, "ease", &field.control, &json!(key.ease), &Choices(&workspace.document))
        });
        if let Some(ease) = eased.inner {
            let [clip, track, place] = [index, track, place].map(|step| step.to_string());
            let path = ["uiClips", &clip, "tracks", &track, "keys", &place, "ease"];
            workspace.run(|document| document.set_unless_default(Id::SCENE, &path, Some(ease)));
        }
        if ui.button("Delete key").clicked() {
            let [clip, track, place] = [index, track, place].map(|step| step.to_string());
            workspace
                .run(|document| document.set(Id::SCENE, &["uiClips", &clip, "tracks", &track, "keys", &place], None));
            self.key = None;
        }
    }

    fn scrub(&mut self, ui: &mut Ui, ruler: Ruler, top: f32) {
        let rect = Rect::from_x_y_ranges(ruler.across, top..=top + ROW).expand2(vec2(6.0, 0.0));
        if let Some(pointer) =
            ui.interact(rect, ui.make_persistent_id("ruler"), Sense::click_and_drag()).interact_pointer_pos()
        {
            self.time = ruler.time(pointer.x);
            self.is_playing = false;
        }
        ui.painter().rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        let step = [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0, 30.0, 300.0]
            .into_iter()
            .find(|step| ruler.x(*step) - ruler.x(0.0) > 44.0)
            .unwrap_or(ruler.duration);
        for time in (0..).map(|count| count as f32 * step).take_while(|time| *time < ruler.duration - step / 2.0) {
            ui.painter().vline(
                ruler.x(time),
                rect.center().y..=rect.bottom(),
                Stroke::new(1.0, Color32::from_gray(90)),
            );
            ui.painter().text(
                pos2(ruler.x(time) + 4.0, rect.center().y),
                Align2::LEFT_CENTER,
                number(time),
                FontId::proportional(10.0),
                ui.visuals().text_color(),
            );
        }
    }

    /// Shows a track's row. Changing its value sets a key at the playhead.
    fn track(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        [clip, place]: [usize; 2],
        track: &Track,
        ruler: Ruler,
    ) {
        if ui.small_button("×").on_hover_text("Remove the track").clicked() {
            workspace.run(|document| {
                document.set(Id::SCENE, &["uiClips", &clip.to_string(), "tracks", &place.to_string()], None)
            });
            return;
        }
        let (name, _) = ui.allocate_exact_size(vec2(140.0, ROW), Sense::hover());
        let title = format!("{} {}", track.target, track.prop);
        ui.painter_at(name).text(
            name.left_center(),
            Align2::LEFT_CENTER,
            title.trim(),
            FontId::proportional(12.0),
            ui.visuals().text_color(),
        );
        let mut value = track.sample(self.time).unwrap_or(0.0);
        let speed = if track.keys.iter().all(|key| key.v.abs() <= 2.0)
            && ![Prop::X, Prop::Y, Prop::ROTATION].contains(&track.prop)
        {
            0.01
        } else {
            0.5
        };
        if ui.add_sized([58.0, 20.0], DragValue::new(&mut value).speed(speed).max_decimals(3)).changed()
            | ui.small_button("Key").clicked()
        {
            self.key = workspace.run(|document| document.set_key(clip, (&track.target, track.prop), self.time, value));
        }

        let middle = name.center().y;
        ui.painter().hline(ruler.across, middle, Stroke::new(1.0, Color32::from_gray(58)));
        // The whole row has one response, since a key's index changes as it is dragged past another.
        let row = ui.interact(
            Rect::from_x_y_ranges(ruler.across, name.y_range()).expand2(vec2(8.0, 0.0)),
            ui.make_persistent_id("keys"),
            Sense::click_and_drag(),
        );
        let grabbed = ui
            .input(|input| input.pointer.press_origin())
            .or(row.interact_pointer_pos())
            .filter(|_| row.drag_started() || row.clicked());
        if let Some(pointer) = grabbed {
            let key = track.keys.iter().position(|key| (ruler.x(key.t) - pointer.x).abs() < 7.0);
            self.key = key.map(|key| [place, key]);
            self.is_playing = false;
            self.time = key.map_or(ruler.time(pointer.x), |key| track.keys[key].t);
        } else if let Some(pointer) = row.interact_pointer_pos().filter(|_| row.dragged()) {
            self.time = ruler.time(pointer.x);
            let moved = self.key.and_then(|[_, key]| {
                workspace.run(|it| it.edit_key([clip, place, key], |key| key["t"] = number(self.time)))
            });
            self.key = moved.map(|key| [place, key]);
        }
        for (index, key) in track.keys.iter().enumerate() {
            let points = [[0.0, -6.0], [6.0, 0.0], [0.0, 6.0], [-6.0, 0.0]]
                .map(|[x, y]| Pos2::new(ruler.x(key.t) + x, middle + y));
            let color = if self.key == Some([place, index]) {
                Color32::from_rgb(255, 200, 87)
            } else {
                Color32::from_gray(200)
            };
            ui.painter().add(Shape::convex_polygon(points.into(), color, Stroke::NONE));
        }
    }
}

fn plays(document: &Document, id: Id, clip: &UIClip) -> bool {
    document.get(id, &["components", "UIAnimator", "clip"]).is_some_and(|played| *played == *clip.name)
}

/// The element to preview `clip` on: the nearest that plays it among the selection and its ancestors, or else any that
/// plays it, or else the selection.
fn player_of(Workspace { document, selection, .. }: &Workspace, clip: &UIClip) -> Option<Id> {
    let around = selection.last().into_iter().flat_map(|selected| document.tree().ancestors(*selected));
    around.chain(document.elements()).find(|id| plays(document, *id, clip)).or(selection.last().copied())
}

fn assign(workspace: &mut Workspace, id: Id, clip: &UIClip) {
    workspace.run(|document| document.set_field(id, "UIAnimator", "clip", Some(clip.name.as_str().into())));
}
