//! Counts what an SVG comes to with its references followed, before usvg makes any of it. A `<use>`, a marker, a pattern, a
//! clip, a mask and a filter each copy elements, and those can refer to more.

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashMap;

use super::cascade::Cascade;
use super::{MAX_DEPTH, cascade, css, index_ids, is_svg_element, linked_id, too_deep};

pub(super) const MAX_ELEMENTS: u64 = 500_000;
/// The limit on the bytes of attributes, styles and text.
pub(super) const MAX_BYTES: u64 = 64 << 20;
/// Each letter becomes a path, so it counts as this many bytes.
const BYTES_PER_LETTER: u64 = 256;
/// Each style rule is tried on each element, and on the ancestors and siblings that it names.
pub(super) const MAX_MATCHES: u64 = 50_000_000;

/// The properties that can name an element. The first five are inherited.
const REFERENCES: [&str; 8] =
    ["fill", "stroke", "marker-start", "marker-mid", "marker-end", "clip-path", "mask", "filter"];
const INHERITED: usize = 5;

pub(super) fn too_many_elements() -> String {
    format!("with its copies, markers and patterns, it comes to over {MAX_ELEMENTS} elements")
}

pub(super) fn too_many_bytes() -> String {
    format!("with its copies and variables written out, it comes to over {} MB", MAX_BYTES >> 20)
}

pub(super) fn too_many_rules() -> String {
    format!("its style rules take over {MAX_MATCHES} steps to match")
}

/// The totals for a file and any SVGs inside it.
#[derive(Default)]
pub(super) struct Expansion {
    elements: u64,
    bytes: u64,
    matches: u64,
}

impl Expansion {
    pub fn add(&mut self, document: &Document) -> Result<(), String> {
        let sheet = cascade::style_sheet(document);
        let (cascade, ids) = (Cascade::new(&sheet), index_ids(document));
        let mut walk = Walk { totals: self, cascade, ids, known: FxHashMap::default(), path: Vec::new() };
        walk.visit(document.root_element(), [None; INHERITED], 1)
    }
}

/// What one element counts for, and what it sets each of [`REFERENCES`] to, if it does.
#[derive(Clone, Copy)]
struct Own<'a, 'input> {
    bytes: u64,
    matches: u64,
    /// About how many a marker is drawn at.
    vertices: u64,
    references: [Option<Option<Node<'a, 'input>>>; REFERENCES.len()],
}

type Inherited<'a, 'input> = [Option<Node<'a, 'input>>; INHERITED];

struct Walk<'a, 'input> {
    totals: &'a mut Expansion,
    cascade: Cascade<'a>,
    ids: FxHashMap<&'a str, Node<'a, 'input>>,
    /// What is known of the elements that have been reached through a reference, and so may be again.
    known: FxHashMap<NodeId, Box<Own<'a, 'input>>>,
    /// The elements that are being visited.
    path: Vec<NodeId>,
}

impl<'a, 'input> Walk<'a, 'input> {
    /// Counts `node`, and all that it holds or refers to, `times` over.
    fn visit(
        &mut self,
        node: Node<'a, 'input>,
        mut inherited: Inherited<'a, 'input>,
        times: u64,
    ) -> Result<(), String> {
        // usvg drops a reference that makes a cycle.
        if !is_svg_element(&node) || self.path.contains(&node.id()) {
            return Ok(());
        }
        let own = self.own(node);
        self.count(&own, times)?;
        self.path.push(node.id());
        inherit(&mut inherited, &own);

        let name = node.tag_name().name();
        let takes_markers = matches!(name, "path" | "line" | "polyline" | "polygon" | "rect" | "circle" | "ellipse");
        let is_painted = takes_markers || matches!(name, "text" | "tspan" | "textPath");
        for (index, property) in REFERENCES.into_iter().enumerate() {
            let (target, copies) = match property {
                "fill" | "stroke" => (inherited[index].filter(|it| is_painted && it.has_tag_name("pattern")), 1),
                "marker-start" | "marker-end" => (inherited[index].filter(|_| takes_markers), 1),
                "marker-mid" => (inherited[index].filter(|_| takes_markers), own.vertices),
                _ => (own.references[index].flatten(), 1),
            };
            if let Some(target) = target {
                // Unlike what a `<use>` shows, it inherits from where it is written.
                let around = self.inherited_at(target);
                self.visit(target, around, times.saturating_mul(copies))?;
            }
        }
        if matches!(name, "use" | "feImage" | "pattern" | "filter" | "tref" | "textPath")
            && let Some(target) = linked_id(node).and_then(|id| self.ids.get(id).copied())
        {
            let around = if name == "use" { inherited } else { self.inherited_at(target) };
            self.visit(target, around, times)?;
        }
        for child in node.children() {
            self.visit(child, inherited, times)?;
        }
        self.path.pop();
        Ok(())
    }

    fn count(&mut self, own: &Own, times: u64) -> Result<(), String> {
        let totals = &mut *self.totals;
        totals.elements = totals.elements.saturating_add(times);
        totals.bytes = totals.bytes.saturating_add(own.bytes.saturating_mul(times));
        totals.matches += own.matches;
        if self.path.len() > MAX_DEPTH {
            Err(too_deep())
        } else if totals.elements > MAX_ELEMENTS {
            Err(too_many_elements())
        } else if totals.bytes > MAX_BYTES {
            Err(too_many_bytes())
        } else if totals.matches.max(self.cascade.matches()) > MAX_MATCHES {
            Err(too_many_rules())
        } else {
            Ok(())
        }
    }

    fn inherited_at(&mut self, node: Node<'a, 'input>) -> Inherited<'a, 'input> {
        let ancestors: Vec<_> = node.ancestors().skip(1).filter(Node::is_element).take(MAX_DEPTH).collect();
        let mut inherited = [None; INHERITED];
        for ancestor in ancestors.into_iter().rev() {
            inherit(&mut inherited, &self.own(ancestor));
        }
        inherited
    }

    fn own(&mut self, node: Node<'a, 'input>) -> Box<Own<'a, 'input>> {
        if let Some(own) = self.known.get(&node.id()) {
            return own.clone();
        }
        let matches_before = self.cascade.matches();
        let (blocks, style) =
            (self.cascade.blocks(node), css::without_comments(node.attribute("style").unwrap_or_default()));
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        let declared = cascade::declarations(&blocks, &style).into_iter().map(|it| (it.name, it.value));
        let matches = self.cascade.matches() - matches_before;
        let mut own = Box::new(Own { bytes: 0, matches, vertices: 0, references: [None; REFERENCES.len()] });
        for (name, value) in attributes.chain(declared) {
            own.bytes += (name.len() + value.len()) as u64;
            if matches!(name, "d" | "points") {
                own.vertices = count_numbers(value) / 2;
            }
            for (property, reference) in REFERENCES.into_iter().zip(&mut own.references) {
                if (name == property || (name == "marker" && property.starts_with("marker"))) && value != "inherit" {
                    let url = css::find_function(value, &["url"])
                        .map(|url| url.arguments.trim_matches([' ', '"', '\'', '#']));
                    *reference = Some(url.and_then(|id| self.ids.get(id).copied()));
                }
            }
        }
        if matches!(node.tag_name().name(), "text" | "tspan" | "textPath") {
            let letters: usize = node
                .children()
                .filter(Node::is_text)
                .filter_map(|it| it.text())
                .map(|it| it.trim().chars().count())
                .sum();
            own.bytes += letters as u64 * BYTES_PER_LETTER;
        }
        // A rect, a circle or a line has a few, with no list of them.
        own.vertices = own.vertices.max(4);
        let is_where_written = self.path.last().copied() == node.parent_element().map(|parent| parent.id());
        if !is_where_written || self.path.last().is_some_and(|parent| self.known.contains_key(parent)) {
            self.known.insert(node.id(), own.clone());
        }
        own
    }
}

fn inherit<'a, 'input>(inherited: &mut Inherited<'a, 'input>, own: &Own<'a, 'input>) {
    for (value, own) in inherited.iter_mut().zip(own.references) {
        *value = own.unwrap_or(*value);
    }
}

fn count_numbers(data: &str) -> u64 {
    // In `.5.5`, only the second point parts two numbers.
    let runs = data.split(|letter: char| !letter.is_ascii_digit() && letter != '.').filter(|run| !run.is_empty());
    runs.map(|run| run.matches('.').count().max(1) as u64).sum()
}
