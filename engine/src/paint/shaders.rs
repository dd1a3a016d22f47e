//! Users' WGSL: checked on its own, so that a fault has its line, and then joined to the UI's.

use std::hash::BuildHasher;
use std::sync::{Arc, LazyLock};

use hudlight_core::spelling::did_you_mean;
use hudlight_draw_list::Shader;
use hudlight_shaders::{CUSTOM_INTERFACE, CUSTOM_UI};
use naga::front::wgsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smol_str::SmolStr;

/// Far more than is written by hand. The compilers behind wgpu slow down badly on a vast function.
const MAX_SOURCE_BYTES: usize = 256 << 10;
/// How many binary operators an expression may string together, or `else`s an `if`.
const MAX_CHAIN: u32 = 200;

pub(crate) struct Compiled {
    wgsl: String,
    /// Whether it reads the time, and so needs frames to keep coming.
    is_timed: bool,
}

pub(crate) struct Fault {
    pub message: String,
    pub position: Option<[u32; 2]>,
}

impl Fault {
    fn at_word(source: &str, word: &str, message: &str) -> Self {
        Self::at(source, word.as_ptr().addr() - source.as_ptr().addr(), message.into())
    }
    fn at(source: &str, offset: usize, message: String) -> Self {
        Self { message, position: Some(crate::problem::Problem::position_in(source, offset)) }
    }
}

#[derive(Default)]
pub(crate) struct Shaders {
    /// Each shader's index in `list`, and whether it is timed. One that did not compile has neither.
    by_id: FxHashMap<SmolStr, Option<(u32, bool)>>,
    pub list: Vec<Arc<Shader>>,
}

impl Shaders {
    /// Returns whether there is one to draw with.
    pub fn insert(&mut self, id: SmolStr, compiled: Option<Compiled>) -> bool {
        if let Some((gone, _)) = self.by_id.remove(&id).flatten() {
            self.list.remove(gone as usize);
            for (index, _) in self.by_id.values_mut().flatten() {
                *index -= u32::from(*index > gone);
            }
        }
        let entry = compiled.map(|Compiled { wgsl, is_timed }| {
            self.list.push(Arc::new(Shader { id: id.to_string(), hash: FxBuildHasher.hash_one(&wgsl), wgsl }));
            (self.list.len() as u32 - 1, is_timed)
        });
        self.by_id.insert(id, entry);
        entry.is_some()
    }

    pub fn get(&self, id: &str) -> Result<Option<(u32, bool)>, String> {
        let hint = || did_you_mean(id, self.by_id.keys().map(SmolStr::as_str));
        let found = self.by_id.get(id).copied().or(id.is_empty().then_some(None));
        found.ok_or_else(|| format!("no shader has the id {id:?}{}", hint()))
    }
}

pub(crate) fn compile(source: &str) -> Result<Compiled, Fault> {
    let refuse = |message: &str| Err(Fault { message: message.into(), position: None });
    let source = source.trim_start_matches('\u{feff}');
    if source.len() > MAX_SOURCE_BYTES {
        return refuse("it is longer than 256 KiB");
    }
    let is_barred =
        |pair: &[&str; 2]| matches!(pair, ["@", "vertex" | "fragment" | "compute" | "group"] | ["override", _]);
    if let Some([word, _]) = pairs(source).find(is_barred) {
        let message = "it may have no entry points, bindings or overrides: `paint` is a plain function, and values come in `UIShader.params`";
        return Err(Fault::at_word(source, word, message));
    }
    if let Some(word) = too_deep(source) {
        let message =
            format!("this statement chains or nests over {MAX_CHAIN} operators or `else`s; split it into several");
        return Err(Fault::at_word(source, word, &message));
    }
    let module = validate(source, CUSTOM_INTERFACE)?;
    let paint = module.functions.iter().find(|(_, function)| function.name.as_deref() == Some("paint"));
    let vec4 = naga::TypeInner::Vector { size: naga::VectorSize::Quad, scalar: naga::Scalar::F32 };
    if !paint.is_some_and(|(_, paint)| {
        paint.arguments.iter().map(|it| module.types[it.ty].name.as_deref()).eq([Some("Fragment")])
            && paint.result.as_ref().is_some_and(|result| module.types[result.ty].inner == vec4)
    }) {
        return refuse("it needs a function `fn paint(in: Fragment) -> vec4f`");
    }

    // Its names must not meet ours, or hide a built-in function that we call.
    static OURS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let called = pairs(CUSTOM_UI).filter(|[_, next]| *next == "(").map(|[name, _]| name);
        called.chain(declared(CUSTOM_UI)).filter(|name| *name != "paint").collect()
    });
    let clashes: FxHashSet<_> = declared(source).filter(|name| OURS.contains(name)).collect();
    let renamed: String =
        words(source).flat_map(|word| [word, if clashes.contains(word) { "_of_user" } else { "" }]).collect();
    validate(&renamed, CUSTOM_UI)?;

    let wgsl = joined(&renamed, CUSTOM_UI);
    let is_timed = pairs(source).any(|pair| pair == [".", "time"]);
    Ok(Compiled { wgsl, is_timed })
}

/// The user's comes first, so that its lines keep their numbers.
fn joined(source: &str, ours: &str) -> String {
    format!("{source}\n{ours}")
}

fn validate(source: &str, ours: &str) -> Result<naga::Module, Fault> {
    let wgsl = joined(source, ours);
    let fault = |message: String, spans: Vec<naga::Span>| {
        let start = spans.iter().filter_map(|span| Some(span.to_range()?.start)).find(|start| *start <= source.len());
        // naga names types by their numbers here.
        let is_of_return = message.contains("declared return type");
        let message =
            if is_of_return { "a `return` is missing, or its type is not the function's".into() } else { message };
        Fault::at(source, start.unwrap_or(source.trim_end().len()), message)
    };
    let depth: i32 = pairs(&wgsl).map(|[_, word]| i32::from(word == "{") - i32::from(word == "}")).sum();
    let options = wgsl::Options { capabilities: Capabilities::empty(), ..wgsl::Options::new() };
    let module = wgsl::Frontend::new_with_options(options).parse(&wgsl).map_err(|error| {
        // A brace that is left open shows only in our part.
        let message = if depth > 0 { "a `{` is not closed" } else { error.message() };
        fault(message.into(), error.labels().map(|(span, _)| span).collect())
    })?;
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |error| error.source());
        // The last span is the narrowest.
        let mut spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
        spans.reverse();
        fault(causes.last().map(ToString::to_string).unwrap_or_default(), spans)
    })?;
    Ok(module)
}

/// Where a chain of operators or of `else`s grows so long that naga, which recurses on each, could run out of stack.
fn too_deep(source: &str) -> Option<&str> {
    /// The tallest syntax tree allowed: the longest chain, with room for the brackets, fields and signs of its
    /// operands.
    const MAX_HEIGHT: u32 = MAX_CHAIN + 24;
    /// Inside one pair of brackets.
    #[derive(Default)]
    struct Level {
        /// The `else`s of the current item, and its binary operators since the last of those.
        elses: u32,
        chain: u32,
        /// The height of its current operand, and of its tallest.
        operand: u32,
        tallest_operand: u32,
        /// The height of the tallest item so far.
        height: u32,
        /// Whether the brackets are the `<` and `>` of a type.
        is_template: bool,
    }
    let is_name = |word: &str| word.starts_with(|first: char| first.is_alphanumeric() || first == '_');
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    let is_generic = |word: &str| {
        matches!(word, "vec2" | "vec3" | "vec4" | "array" | "bitcast" | "ptr" | "var")
            || matches!(word.as_bytes(), [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'])
    };
    let (mut level, mut outer, mut last) = (Level::default(), Vec::new(), "");
    pairs(source).find_map(|[word, next]| {
        let previous = std::mem::replace(&mut last, word);
        let is_template = word == "<" && is_generic(previous);
        if is_template || matches!(word, "(" | "[" | "{") {
            outer.push(std::mem::replace(&mut level, Level { is_template, ..Level::default() }));
        } else if matches!(word, ")" | "]" | "}") || (word == ">" && level.is_template) {
            let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
            level.operand = level.operand.max(closed.height) + 1;
        } else if word == "." {
            level.operand += u32::from(!is_number(previous) && !is_number(next));
        } else if word == "else" {
            level.elses += 1;
            level.chain = 0;
            level.operand = 0;
        } else if word.starts_with(|first| "+-*/%&|^<>!~".contains(first)) {
            // The sign in `1e-3` is no operator.
            let is_exponent = is_number(previous) && !previous.starts_with("0x") && previous.ends_with(['e', 'E']);
            if !is_exponent && (is_name(previous) || matches!(previous, ")" | "]" | ".")) {
                level.chain += 1;
                level.operand = 0;
            } else {
                level.operand += 1;
            }
        }
        level.tallest_operand = level.tallest_operand.max(level.operand);
        level.height = level.height.max(level.elses + level.chain + level.tallest_operand);
        let is_too_deep = level.chain.max(level.elses) > MAX_CHAIN || level.height > MAX_HEIGHT;
        if matches!(word, "," | ";") || (word == "}" && next != "else") {
            level = Level { height: level.height, is_template: level.is_template, ..Level::default() };
        }
        is_too_deep.then_some(word)
    })
}

/// The names that are declared outside any function.
fn declared(source: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_variable) = (0, false);
    pairs(source).filter_map(move |[word, next]| {
        depth += i32::from(word == "{") - i32::from(word == "}");
        // A variable's address space comes before its name.
        let declares =
            matches!(word, "fn" | "struct" | "const" | "override" | "alias" | "var") || (is_variable && word == ">");
        is_variable = (is_variable && !declares) || [word, next] == ["var", "<"];
        (depth == 0 && declares && next != "<").then_some(next)
    })
}

/// Each word with the next, past spaces and comments.
fn pairs(source: &str) -> impl Iterator<Item = [&str; 2]> {
    let mut words = code(source).flat_map(words).filter(|word| !word.trim().is_empty()).peekable();
    std::iter::from_fn(move || Some([words.next()?, *words.peek()?]))
}

/// What lies between comments. Block comments nest.
fn code(mut source: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let (rest, is_code) = (Some(source).filter(|rest| !rest.is_empty())?, depth == 0);
        let marks: [&[u8]; 2] = [b"/*", if is_code { b"//" } else { b"*/" }];
        let at = rest.as_bytes().windows(2).position(|pair| marks.contains(&pair)).unwrap_or(rest.len());
        source = rest.get(at + 2..).unwrap_or_default();
        match rest.get(at..at + 2) {
            Some("/*") => depth += 1,
            Some("*/") => depth -= 1,
            _ => source = source.split_once(['\n', '\r']).map_or("", |(_, after)| after),
        }
        Some(if is_code { &rest[..at] } else { "" })
    })
}

/// Identifiers and numbers whole, and all else a character at a time.
fn words(mut source: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = source.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(source.len());
        let word;
        (word, source) = source.split_at(end.max(source.chars().next()?.len_utf8()));
        Some(word)
    })
}
