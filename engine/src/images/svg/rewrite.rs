//! Rewrites an SVG that has CSS which usvg would draw black or skip: custom properties, `:root` and modern colours. In the
//! new one, each element has its computed values in its own attributes, and there is no style sheet.

use std::rc::Rc;

use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node, NodeId};
use rustc_hash::FxHashMap;

use super::cascade::Cascade;
use super::css::{Declaration, Function};
use super::expansion::{MAX_BYTES, MAX_MATCHES, too_many_bytes, too_many_rules};
use super::{
    MAX_DEPTH, SVG_NAMESPACE, XLINK_NAMESPACE, cascade, color, css, index_ids, is_svg_element, linked_id, too_deep,
};

/// How long a chain of custom properties and fallbacks may be.
const MAX_SUBSTITUTION_DEPTH: usize = 64;

pub(super) fn is_needed(document: &Document) -> bool {
    let has_modern_value = |text: &str| css::find_function(text, &["var"]).is_some() || color::has_modern_color(text);
    let has_modern_css = |text: &str| text.contains("--") || has_modern_value(text);
    let sheet = cascade::style_sheet(document);
    let mut attributes = document.descendants().flat_map(|node| node.attributes());
    cascade::uses_root(&sheet)
        || has_modern_css(&sheet)
        || attributes.any(|attribute| match attribute.name() {
            "style" => has_modern_css(attribute.value()),
            name => takes_css(name) && has_modern_value(attribute.value()),
        })
}

/// Whether an attribute's value can be CSS. The others hold names, or are long and so slow to search.
fn takes_css(attribute: &str) -> bool {
    !matches!(attribute, "id" | "class" | "href" | "d" | "points" | "result" | "in" | "in2")
}

pub(super) fn rewrite(document: &Document) -> Result<String, String> {
    let sheet = cascade::style_sheet(document);
    let mut writer = Writer {
        cascade: Cascade::new(&sheet),
        ids: index_ids(document),
        text: String::new(),
        work: 0,
        copy_numbers: FxHashMap::default(),
        copies: Vec::new(),
        ancestors: Vec::new(),
    };
    writer.element(document.root_element(), &Rc::default(), Role::Root)?;
    Ok(writer.text)
}

/// The custom properties that an element sets, over those that it inherits.
#[derive(Default)]
struct Scope {
    /// `None` for one that is not valid, which hides an inherited one too.
    own: FxHashMap<String, Option<Rc<str>>>,
    outer: Option<Rc<Scope>>,
}

impl Scope {
    fn get(&self, name: &str) -> Option<Rc<str>> {
        std::iter::successors(Some(self), |scope| scope.outer.as_deref()).find_map(|scope| scope.own.get(name))?.clone()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Root,
    Original,
    /// What a `<use>` shows, written again to inherit that one's custom properties.
    Copy(usize),
    InsideCopy,
}

/// A copy that a `<use>` links to.
struct UseCopy<'a, 'input> {
    target: Node<'a, 'input>,
    scope: Rc<Scope>,
    /// The `<use>` and all that it is inside, through other copies too.
    ancestors: Vec<NodeId>,
}

struct Writer<'a, 'input> {
    cascade: Cascade<'a>,
    ids: FxHashMap<&'a str, Node<'a, 'input>>,
    text: String,
    /// The bytes that have been read or made, beside those of `text`.
    work: u64,
    /// An index into `copies`, by the target and the address of the scope.
    copy_numbers: FxHashMap<(NodeId, usize), usize>,
    copies: Vec<Rc<UseCopy<'a, 'input>>>,
    ancestors: Vec<NodeId>,
}

impl<'a, 'input> Writer<'a, 'input> {
    fn element(&mut self, node: Node<'a, 'input>, inherited: &Rc<Scope>, role: Role) -> Result<(), String> {
        if self.ancestors.len() > MAX_DEPTH {
            return Err(too_deep());
        }
        self.ancestors.push(node.id());
        let scope = self.start_tag(node, inherited, role)?;
        let inner = if matches!(role, Role::Root | Role::Original) { Role::Original } else { Role::InsideCopy };
        for child in node.children() {
            if child.is_text() {
                escape(child.text().unwrap_or_default(), &mut self.text);
            } else if is_svg_element(&child) && !child.has_tag_name("style") {
                self.element(child, &scope, inner)?;
            }
        }
        self.ancestors.pop();
        if role == Role::Root {
            self.write_copies()?;
        }
        self.text.extend(["</", node.tag_name().name(), ">"]);
        Ok(())
    }

    fn write_copies(&mut self) -> Result<(), String> {
        self.text.push_str("<defs>");
        // Each may call for more.
        let mut number = 0;
        while let Some(copy) = self.copies.get(number).cloned() {
            self.ancestors.clone_from(&copy.ancestors);
            self.element(copy.target, &copy.scope, Role::Copy(number))?;
            number += 1;
        }
        self.text.push_str("</defs>");
        Ok(())
    }

    /// Returns the scope that its children inherit.
    fn start_tag(&mut self, node: Node<'a, 'input>, inherited: &Rc<Scope>, role: Role) -> Result<Rc<Scope>, String> {
        let (blocks, style) =
            (self.cascade.blocks(node), css::without_comments(node.attribute("style").unwrap_or_default()));
        self.work += blocks.iter().map(|block| block.len() as u64).sum::<u64>() + style.len() as u64;
        if self.cascade.matches() > MAX_MATCHES {
            return Err(too_many_rules());
        }
        let declarations = cascade::declarations(&blocks, &style);
        let scope = self.scope(&declarations, inherited);
        let properties = self.properties(&declarations, &scope);

        self.text.extend(["<", node.tag_name().name()]);
        match role {
            Role::Root => self.text += &format!(r#" xmlns="{SVG_NAMESPACE}" xmlns:xlink="{XLINK_NAMESPACE}""#),
            Role::Copy(number) => self.attribute("", "id", &copy_id(number)),
            _ => {}
        }
        let copy = node.has_tag_name("use").then(|| self.copy_for(node, &scope)).flatten();
        if let Some(number) = copy {
            self.attribute("", "href", &format!("#{}", copy_id(number)));
        }
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            let prefix = match attribute.namespace() {
                None => "",
                Some(XLINK_NAMESPACE) => "xlink:",
                Some(NS_XML_URI) => "xml:",
                Some(_) => continue,
            };
            let is_replaced = match name {
                "style" => true,
                "id" => matches!(role, Role::Copy(_) | Role::InsideCopy),
                "href" => copy.is_some(),
                _ => properties.iter().any(|(property, value)| *property == name && value.is_none()),
            };
            if is_replaced {
                continue;
            }
            if !takes_css(name) {
                self.attribute(prefix, name, value);
            } else if let Some(value) = self.compute(name, value, &scope) {
                self.attribute(prefix, name, &value);
            }
        }
        // usvg would skip all the declarations after one that it cannot read.
        let is_readable = |text: &String| simplecss::DeclarationTokenizer::from(&*format!("{text}a:b")).count() == 2;
        let written = properties.iter().filter_map(|(name, value)| Some(format!("{name}:{};", value.as_ref()?)));
        let style: String = written.filter(is_readable).collect();
        if !style.is_empty() {
            self.attribute("", "style", &style);
        }
        self.text.push('>');
        if self.is_too_large() { Err(too_many_bytes()) } else { Ok(scope) }
    }

    fn is_too_large(&self) -> bool {
        self.work.max(self.text.len() as u64) > MAX_BYTES
    }

    fn attribute(&mut self, prefix: &str, name: &str, value: &str) {
        self.text.extend([" ", prefix, name, "=\""]);
        escape(value, &mut self.text);
        self.text.push('"');
    }

    /// The number of the copy that a `<use>` shows. One that is inside its own target keeps its link, which usvg drops.
    fn copy_for(&mut self, node: Node<'a, 'input>, scope: &Rc<Scope>) -> Option<usize> {
        let target =
            *self.ids.get(linked_id(node)?).filter(|it| is_svg_element(it) && !self.ancestors.contains(&it.id()))?;
        Some(*self.copy_numbers.entry((target.id(), Rc::as_ptr(scope).addr())).or_insert_with(|| {
            self.work += size_of_val(&self.ancestors[..]) as u64 + size_of::<Scope>() as u64;
            self.copies.push(Rc::new(UseCopy { target, scope: Rc::clone(scope), ancestors: self.ancestors.clone() }));
            self.copies.len() - 1
        }))
    }

    /// The winning value of each ordinary property. It is `None` where a `var()` gave nothing, which unsets the property.
    fn properties<'b>(&mut self, declarations: &[Declaration<'b>], scope: &Scope) -> Vec<(&'b str, Option<String>)> {
        let mut winners = FxHashMap::default();
        for (index, &Declaration { name, value, .. }) in
            declarations.iter().enumerate().filter(|(_, it)| !it.name.starts_with("--"))
        {
            let computed = self.compute(name, value, scope);
            // One that is wrong as written leaves the last in force.
            if computed.is_some() || css::find_function(value, &["var"]).is_some() {
                winners.insert(name, (index, computed));
            }
        }
        // Shorthands depend on the order.
        let mut winners: Vec<_> = winners.into_iter().collect();
        winners.sort_by_key(|(_, (index, _))| *index);
        winners.into_iter().map(|(name, (_, value))| (name, value)).collect()
    }

    fn compute(&mut self, name: &str, value: &str, scope: &Scope) -> Option<String> {
        let value = self.substitute(value, 0, &mut |_, name, _| scope.get(name))?;
        if color::is_color_property(name) { color::to_hex(value.trim()) } else { Some(value) }
    }

    fn scope(&mut self, declarations: &[Declaration], inherited: &Rc<Scope>) -> Rc<Scope> {
        let custom = declarations.iter().filter(|it| it.name.starts_with("--"));
        let mut declared: FxHashMap<_, _> = custom.map(|it| (it.name, it.value)).collect();
        declared.retain(|_, value| !matches!(*value, "inherit" | "unset"));
        if declared.is_empty() {
            return Rc::clone(inherited);
        }
        let mut scope = Scope { own: FxHashMap::default(), outer: Some(Rc::clone(inherited)) };
        for name in declared.keys() {
            self.resolve(name, &declared, &mut scope, 0);
        }
        Rc::new(scope)
    }

    /// The value of a custom property, for an element that has `declared` some which are not all in its `scope` yet.
    fn resolve(
        &mut self,
        name: &str,
        declared: &FxHashMap<&str, &str>,
        scope: &mut Scope,
        depth: usize,
    ) -> Option<Rc<str>> {
        if let Some(value) = declared.get(name).filter(|_| !scope.own.contains_key(name)) {
            // It is not valid meanwhile, which ends a cycle.
            scope.own.insert(name.into(), None);
            let value =
                self.substitute(value, depth, &mut |writer, name, depth| writer.resolve(name, declared, scope, depth));
            scope.own.insert(name.into(), value.filter(|value| value != "initial").map(Rc::from));
        }
        scope.get(name)
    }

    /// `value` with each `var()` replaced, or `None` if one has neither a value nor a fallback.
    fn substitute(&mut self, mut value: &str, depth: usize, lookup: &mut Lookup<Self>) -> Option<String> {
        let mut result = String::new();
        while let Some(Function { before, arguments, after, .. }) = css::find_function(value, &["var"]) {
            if depth > MAX_SUBSTITUTION_DEPTH || self.is_too_large() {
                return None;
            }
            let (name, fallback) =
                css::split_once(arguments, b',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
            let found = match lookup(self, name.trim(), depth + 1) {
                Some(found) => found,
                None => self.substitute(fallback?.trim(), depth + 1, lookup)?.into(),
            };
            self.work += found.len() as u64;
            result.extend([before, &found]);
            value = after;
        }
        Some(result + value)
    }
}

/// From a custom property's name, and how deep the substitution is, to its value.
type Lookup<'a, W> = dyn FnMut(&mut W, &str, usize) -> Option<Rc<str>> + 'a;

fn copy_id(number: usize) -> String {
    format!("hudlight-copy-{number}")
}

fn escape(text: &str, into: &mut String) {
    for letter in text.chars() {
        match letter {
            '&' => into.push_str("&amp;"),
            '<' => into.push_str("&lt;"),
            '>' => into.push_str("&gt;"),
            '"' => into.push_str("&quot;"),
            _ => into.push(letter),
        }
    }
}
