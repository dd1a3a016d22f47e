//! The dialect of JSON that scene files are written in.

use jsonc_parser::ParseOptions;
use jsonc_parser::ast::Value;

/// JSON as people save it: with comments and trailing commas, and nothing that could hide a mistake.
pub(crate) const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// `None` for a vast file, whose tree would take many times its size.
pub(crate) fn syntax_tree(text: &str) -> Option<Value<'_>> {
    let text = Some(text).filter(|text| text.len() <= 8 << 20)?;
    jsonc_parser::parse_to_ast(text, &Default::default(), &DIALECT).ok()?.value
}

/// JSON has no comments, so people write them as keys.
pub(crate) fn is_comment_key(key: &str) -> bool {
    key.starts_with(['/', '_', '#']) || key == "comment"
}
