//! Picks out of a module what may name another file.

use oxc::ast::ast::{
    Argument, BinaryExpression, CallExpression, ExportAllDeclaration, ExportFromDeclaration, Expression,
    ImportDeclaration, ImportExpression, ObjectProperty, StringLiteral, TemplateLiteral,
};
use oxc::ast_visit::{Visit, walk};

use crate::bundle::{Mentions, names_scene};
use crate::modules::names_code;

impl Mentions {
    /// For the end of a string that is joined to others.
    fn note_ending(&mut self, text: &str) {
        self.computes_scripts |= names_code(text);
        self.computes_scenes |= names_scene(text);
    }
}

fn literal<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression {
        Expression::StringLiteral(literal) => Some(literal.value.as_str()),
        Expression::TemplateLiteral(template) => template.single_quasi().map(|text| text.as_str()),
        _ => None,
    }
}

impl<'a> Visit<'a> for Mentions {
    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        self.imports.insert(import.source.value.as_str().into());
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        self.imports.insert(export.source.value.as_str().into());
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        self.imports.insert(export.source.value.as_str().into());
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        match literal(&import.source) {
            Some(specifier) => drop(self.imports.insert(specifier.into())),
            None => self.computes_scripts = true,
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if call.callee_name() == Some("loadScene") {
            match call.arguments.first().and_then(Argument::as_expression).and_then(literal) {
                Some(path) => drop(self.scenes.insert(path.into())),
                None => self.computes_scenes = true,
            }
        }
        walk::walk_call_expression(self, call);
    }

    /// A `Script`'s `src` needs no extension.
    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if property.key.is_specific_static_name("src") {
            self.scripts.extend(literal(&property.value).map(String::from));
        }
        walk::walk_object_property(self, property);
    }

    fn visit_string_literal(&mut self, literal: &StringLiteral<'a>) {
        self.note(literal.value.as_str());
    }

    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        match template.single_quasi() {
            Some(text) => self.note(text.as_str()),
            None => self.note_ending(template.quasis.last().map_or("", |last| last.value.raw.as_str())),
        }
        walk::walk_template_literal(self, template);
    }

    fn visit_binary_expression(&mut self, sum: &BinaryExpression<'a>) {
        if sum.operator.is_arithmetic() {
            self.note_ending(literal(&sum.right).unwrap_or(""));
        }
        walk::walk_binary_expression(self, sum);
    }
}
