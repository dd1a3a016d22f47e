//! Which of an SVG's style rules apply to an element.

use std::cell::Cell;

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::css;
use super::css::Declaration;
use super::expansion::MAX_MATCHES;

/// simplecss has no `:root`. This attribute selector is as specific, and only the root matches it.
const ROOT_ATTRIBUTE: &str = "hudlight-root";

/// The text of all its `<style>` elements, ready for [`Cascade::new`].
pub(super) fn style_sheet(document: &Document) -> String {
    let is_css =
        |node: &Node| node.attribute("type").is_none_or(|it| it.is_empty() || it.eq_ignore_ascii_case("text/css"));
    let styles = document.descendants().filter(|node| node.has_tag_name("style")).filter(is_css);
    let text: String =
        styles.flat_map(|style| style.children().filter(Node::is_text)).filter_map(|it| it.text()).collect();
    css::without_comments(&text).replace(":root", &format!("[{ROOT_ATTRIBUTE}]"))
}

pub(super) fn uses_root(sheet: &str) -> bool {
    sheet.contains(ROOT_ATTRIBUTE)
}

pub(super) struct Cascade<'a> {
    /// The rules from the least specific to the most, each with its block of declarations.
    rules: Vec<(Selector<'a>, &'a str)>,
    /// How often a selector has been tried on an element. One with descendant combinators can backtrack without end.
    matches: Cell<u64>,
}

impl<'a> Cascade<'a> {
    pub fn new(sheet: &'a str) -> Self {
        let mut rules = Vec::new();
        for (selectors, block) in css::rules(sheet) {
            rules.extend(css::split(selectors, b',').filter_map(Selector::parse).map(|selector| (selector, block)));
        }
        rules.sort_by_cached_key(|(selector, _)| selector.specificity());
        Self { rules, matches: Cell::new(0) }
    }

    /// The work so far. Past [`MAX_MATCHES`], matching gives up and its answers are wrong.
    pub fn matches(&self) -> u64 {
        self.matches.get()
    }

    /// The blocks of the rules that match `node`, from the weakest to the strongest.
    pub fn blocks(&self, node: Node) -> Vec<&'a str> {
        self.matches.set(self.matches() + self.rules.len() as u64);
        let element = Element(node, &self.matches);
        self.rules.iter().filter(|(selector, _)| selector.matches(&element)).map(|(_, block)| *block).collect()
    }
}

/// What an element's `blocks` and its `style` attribute declare, from the weakest to the strongest.
pub(super) fn declarations<'a>(blocks: &[&'a str], style: &'a str) -> Vec<Declaration<'a>> {
    let mut all: Vec<_> = blocks.iter().copied().chain([style]).flat_map(css::declarations).collect();
    all.sort_by_key(|declaration| declaration.is_important);
    all
}

/// An element for selectors to match, with the counter in [`Cascade::matches`].
struct Element<'a, 'input>(Node<'a, 'input>, &'a Cell<u64>);

impl<'a, 'input> Element<'a, 'input> {
    fn step_to(&self, node: Option<Node<'a, 'input>>) -> Option<Self> {
        self.1.set(self.1.get() + 1);
        node.filter(|_| self.1.get() <= MAX_MATCHES).map(|node| Self(node, self.1))
    }
}

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.0.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.0.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        if name == ROOT_ATTRIBUTE {
            return self.0.parent_element().is_none();
        }
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
