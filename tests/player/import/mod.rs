//! The Unity importer, on files that the tests write.

mod clips;
mod controls;
mod files;
mod layout;
mod looks;
mod prefabs;
mod sprites;

use hudlight_import::{Options, import};

use crate::support::*;

pub const IMAGE: &str = "fe87c0e1cc204ed48ad3b37840f39efc";
const TEXT: &str = "5f7201a12d95ffc409449d95f23cf332";
const ROW: &str = "30649d3a9faa99c48a7b1166b86bf2a0";
const COLUMN: &str = "59f8146938fff824cb5fd77236b75775";
/// Any other is known by its fields.
pub const DERIVED: &str = "0123456789abcdef0123456789abcdef";

/// The text of a prefab or a scene. An object's id is that of its transform, and its GameObject's is one more.
#[derive(Default)]
pub struct Unity {
    /// Each one's parent, and its transform's fields.
    transforms: Vec<(i64, String)>,
    documents: String,
    count: i64,
}

impl Unity {
    /// `rect` is its top left corner and its size in its parent.
    pub fn object(&mut self, name: &str, parent: i64, [x, y, w, h]: [f32; 4]) -> i64 {
        let anchors = "m_AnchorMin: {x: 0, y: 1}; m_AnchorMax: {x: 0, y: 1}; m_Pivot: {x: 0, y: 1}";
        self.posed(
            name,
            parent,
            &format!("{anchors}; m_AnchoredPosition: {{x: {x}, y: {}}}; m_SizeDelta: {{x: {w}, y: {h}}}", -y),
        )
    }

    fn stretched(&mut self, name: &str, parent: i64) -> i64 {
        self.posed(name, parent, "m_AnchorMin: {x: 0, y: 0}; m_AnchorMax: {x: 1, y: 1}")
    }

    /// A name that starts with `-` is that of an inactive object.
    fn posed(&mut self, name: &str, parent: i64, fields: &str) -> i64 {
        self.transforms.push((parent, fields.into()));
        let id = self.transforms.len() as i64 * 10;
        self.document(
            1,
            &(id + 1).to_string(),
            &format!("m_Name: {}; m_IsActive: {}", name.trim_start_matches('-'), u8::from(!name.starts_with('-'))),
        );
        id
    }

    /// In raw pixels, unless it is given a scaler.
    pub fn canvas(&mut self, name: &str) -> i64 {
        let canvas = self.posed(name, 0, "m_LocalScale: {x: 0, y: 0, z: 0}");
        self.component(canvas, 223, "m_RenderMode: 0");
        canvas
    }

    /// `fields` have `; ` between them.
    pub fn document(&mut self, class: u32, id: &str, fields: &str) {
        self.documents += &format!("--- !u!{class} &{id}\nObject:\n  {}\n", fields.replace("; ", "\n  "));
    }

    pub fn component(&mut self, object: i64, class: u32, fields: &str) -> i64 {
        self.count += 1;
        self.document(
            class,
            &(100_000 + self.count).to_string(),
            &format!("m_GameObject: {{fileID: {}}}; {fields}", object + 1),
        );
        100_000 + self.count
    }

    pub fn script(&mut self, object: i64, guid: &str, fields: &str) -> i64 {
        self.component(object, 114, &format!("m_Script: {{fileID: 11500000, guid: {guid}, type: 3}}; {fields}"))
    }

    /// A plain rectangle.
    fn fill(&mut self, object: i64, [r, g, b, _]: [u8; 4]) -> i64 {
        self.script(object, IMAGE, &format!("m_Color: {{r: {}, g: {}, b: {}, a: 1}}", r / 255, g / 255, b / 255))
    }

    fn text(&mut self, object: i64, text: &str) -> i64 {
        self.script(object, TEXT, &format!("m_FontData: {{m_FontSize: 20, m_VerticalOverflow: 1}}; m_Text: {text}"))
    }

    pub fn finish(mut self) -> String {
        let transforms: Vec<_> = (1..).map(|number| number * 10).zip(std::mem::take(&mut self.transforms)).collect();
        for (id, (parent, fields)) in &transforms {
            let children = transforms
                .iter()
                .filter(|(_, (parent, _))| parent == id)
                .map(|(child, _)| format!("{{fileID: {child}}}"));
            let links =
                format!("m_Father: {{fileID: {parent}}}; m_Children: [{}]", children.collect::<Vec<_>>().join(", "));
            self.document(224, &id.to_string(), &format!("m_GameObject: {{fileID: {}}}; {links}; {fields}", id + 1));
        }
        format!("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n{}", self.documents)
    }
}

pub fn guid(number: u32) -> String {
    format!("{number:032}")
}

/// Writes an asset into the pack, with its `.meta`.
pub fn add(project: &Project, name: &str, number: u32, contents: impl AsRef<[u8]>, settings: &str) {
    project.write(&format!("pack/{name}"), contents);
    project.write(&format!("pack/{name}.meta"), format!("fileFormatVersion: 2\nguid: {}\n{settings}", guid(number)));
}

/// Imports `unity` as `Main.prefab`, with whatever else the pack has, and gives it in a view of 400 × 300, with the report.
fn imported_with(project: &Project, unity: Unity, flatten: bool) -> (Harness, String) {
    add(project, "Main.prefab", 999, unity.finish(), "");
    let report =
        import(&project.path("pack"), &project.path("out"), Options { flatten, overwrite: true }, &|_, _| {}).unwrap();
    let mut ui = Harness::open(project.path("out/Main.json")).with_view(View::new(400.0, 300.0));
    let errors: Vec<_> = ui.check().into_iter().filter(|problem| problem.severity == Severity::Error).collect();
    assert_eq!(messages(errors), "");
    (ui, report.notes.iter().map(|note| format!("{note}\n")).collect())
}

fn imported(unity: Unity) -> Harness {
    imported_with(&Project::with(&[]), unity, false).0
}
