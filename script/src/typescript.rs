//! TypeScript to JavaScript, through oxc. Enums and parameter properties need more than erasing.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::diagnostics::Diagnostics;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};

use crate::modules::{Compiled, position_of};

/// Where a fault is, and what.
type SyntaxError = (Option<[u32; 2]>, String);

pub(crate) fn compile(source: &str) -> Result<Compiled, SyntaxError> {
    // oxc recurses as deeply as the code nests, and the caller's stack may be small.
    let thread = std::thread::Builder::new().stack_size((source.len() * 4096).clamp(4 << 20, 512 << 20));
    let joined = std::thread::scope(|scope| thread.spawn_scoped(scope, || strip(source)).ok()?.join().ok());
    joined.unwrap_or_else(|| Err((None, "the TypeScript could not be read".into())))
}

fn strip(source: &str) -> Result<Compiled, SyntaxError> {
    let check = |diagnostics: &Diagnostics| match diagnostics.errors().next() {
        Some(error) => {
            let position = error.labels.first().map(|label| position_of(source, label.offset() as usize));
            Err((position, format!("SyntaxError: {}", error.message)))
        }
        None => Ok(()),
    };
    let (allocator, path) = (Allocator::default(), Path::new("script.ts"));
    let mut parsed = Parser::new(&allocator, source, SourceType::ts().with_module(true)).parse();
    check(&parsed.diagnostics)?;
    let analysed =
        SemanticBuilder::new_compiler().with_enum_eval(true).with_check_syntax_error(true).build(&parsed.program);
    check(&analysed.diagnostics)?;
    let scoping = analysed.semantic.into_scoping();
    let transformer = Transformer::new(&allocator, path, &TransformOptions::default());
    check(&transformer.build_with_scoping(scoping, &mut parsed.program).diagnostics)?;

    let options = CodegenOptions { source_map_path: Some(path.into()), ..CodegenOptions::default() };
    let generated = Codegen::new().with_options(options).build(&parsed.program);
    let tokens = generated.map.iter().flat_map(|map| map.get_tokens());
    let positions = tokens.map(|token| {
        let output = [token.get_dst_line() + 1, token.get_dst_col() + 1];
        (output, [token.get_src_line() + 1, token.get_src_col() + 1])
    });
    Ok(Compiled { positions: positions.collect(), code: generated.code })
}
