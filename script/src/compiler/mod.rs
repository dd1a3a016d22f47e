//! Makes a module ready for QuickJS, through oxc. Enums and parameter properties need more than erasing types.

mod lower;

use std::path::Path;

pub(crate) use lower::lower;
use oxc::allocator::Allocator;
use oxc::ast::ast::{AccessorProperty, Decorator, Expression};
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc::diagnostics::Diagnostics;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::{SourceType, Span};
use oxc::transformer::{TransformOptions, Transformer};

use crate::modules::Compiled;

/// An error's line and column, and its message.
type SyntaxError = (Option<[u32; 2]>, String);

pub(crate) fn compile(source: &str, is_typed: bool) -> Result<Compiled, SyntaxError> {
    with_deep_stack(source, || translate(source, is_typed))
        .unwrap_or_else(|| Err((None, "the script could not be compiled".into())))
}

/// oxc recurses as deeply as `source` nests, and the caller's stack may be small.
fn with_deep_stack<T: Send>(source: &str, work: impl FnOnce() -> T + Send) -> Option<T> {
    let thread = std::thread::Builder::new().stack_size((source.len() * 4096).clamp(4 << 20, 512 << 20));
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).ok()?.join().ok())
}

fn translate(source: &str, is_typed: bool) -> Result<Compiled, SyntaxError> {
    let check = |diagnostics: &Diagnostics| match diagnostics.errors().next() {
        Some(error) => {
            // Earlier labels are for context, such as where a bracket opened.
            let position = error
                .labels
                .iter()
                .map(|label| hudlight_engine::Problem::position_in(source, label.offset() as usize))
                .max();
            Err((position, format!("SyntaxError: {}", error.message)))
        }
        None => Ok(()),
    };
    let (allocator, path) = (Allocator::default(), Path::new("script.ts"));
    let language = if is_typed { SourceType::ts() } else { SourceType::mjs() };
    let mut parsed = Parser::new(&allocator, source, language.with_module(true)).parse();
    check(&parsed.diagnostics)?;
    let analysed =
        SemanticBuilder::new_compiler().with_enum_eval(true).with_check_syntax_error(true).build(&parsed.program);
    check(&analysed.diagnostics)?;
    let scoping = analysed.semantic.into_scoping();
    let transformer = Transformer::new(&allocator, path, &TransformOptions::default());
    check(&transformer.build_with_scoping(scoping, &mut parsed.program).diagnostics)?;

    let mut fitter = QuickJsFixups { builder: AstBuilder::new(&allocator), unsupported: None };
    fitter.visit_program(&mut parsed.program);
    if let Some(span) = fitter.unsupported {
        return Err((
            Some(hudlight_engine::Problem::position_in(source, span.start as usize)),
            "decorators and `accessor` are not supported".into(),
        ));
    }

    // Licence comments stay.
    let comments = CommentOptions { normal: false, jsdoc: false, ..CommentOptions::default() };
    let options = CodegenOptions { source_map_path: Some(path.into()), comments, ..CodegenOptions::default() };
    let generated = Codegen::new().with_options(options).build(&parsed.program);
    let tokens = generated.map.iter().flat_map(|map| map.get_tokens());
    let positions = tokens.map(|token| {
        let output = [token.get_dst_line() + 1, token.get_dst_col() + 1];
        (output, [token.get_src_line() + 1, token.get_src_col() + 1])
    });
    Ok(Compiled { positions: positions.collect(), code: generated.code })
}

/// Rewrites the syntax tree to work around what QuickJS lacks.
struct QuickJsFixups<'a> {
    builder: AstBuilder<'a>,
    unsupported: Option<Span>,
}

impl<'a> VisitMut<'a> for QuickJsFixups<'a> {
    /// QuickJS notes its place at each identifier but not at `this`, so an error in `this.a.b` would be reported on an
    /// earlier line. `(undefined, this)` has it noted.
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        let Expression::ThisExpression(this) = expression else { return walk_mut::walk_expression(self, expression) };
        let (span, builder) = (this.span, &self.builder);
        let parts =
            [Expression::new_identifier(span, "undefined", builder), Expression::new_this_expression(span, builder)];
        *expression = Expression::new_sequence_expression(span, parts, builder);
    }

    fn visit_decorator(&mut self, decorator: &mut Decorator<'a>) {
        self.unsupported.get_or_insert(decorator.span);
    }

    fn visit_accessor_property(&mut self, property: &mut AccessorProperty<'a>) {
        self.unsupported.get_or_insert(property.span);
    }
}
