//! Turns a module's JavaScript into the sets, edges and rules of the [data-flow graph](crate::bundle::flow).

mod expressions;
mod functions;
mod patterns;
mod variables;

use oxc::allocator::{Allocator, ArenaVec};
use oxc::ast::ast::{
    CatchParameter, Declaration, ExportDefaultDeclarationKind, Expression, ForInStatement, ForOfStatement,
    ImportDeclarationSpecifier, ModuleDeclaration, ModuleExportName, ReturnStatement, Statement, ThrowStatement,
    VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::Parser;
use oxc::semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc::span::{SourceType, Span};
use rustc_hash::FxHashMap;
use variables::Versions;

use crate::bundle::flow::{Graph, ObjectId, Shape, Var};

/// Adds the module with this number to `graph`, and gives the namespace of its exports.
pub(crate) fn lower(code: &str, module: usize, graph: &mut Graph) -> Option<Var> {
    super::with_deep_stack(code, || {
        let allocator = Allocator::default();
        let program = Parser::new(&allocator, code, SourceType::mjs()).parse().program;
        let scoping = SemanticBuilder::new_compiler().build(&program).semantic.into_scoping();
        let (exports, nothing) = (graph.new_object(Shape::Plain), graph.null());
        let context = Context { function: None, this: nothing, parent: None, result: graph.var(), arguments: None };
        let (symbols, versions) = (FxHashMap::default(), Versions::default());
        Lowering { graph, scoping: &scoping, module, exports, symbols, versions, copied: None, context }
            .visit_program(&program);
        exports
    })
}

/// What the code being lowered is inside.
#[derive(Clone, Copy)]
struct Context {
    function: Option<ObjectId>,
    this: Var,
    /// The class that is extended, and where `super.name` looks.
    parent: Option<(Var, Var)>,
    /// Takes what is returned, or in a generator, yielded.
    result: Var,
    /// The function whose `arguments` are in scope.
    arguments: Option<ObjectId>,
}

struct Lowering<'g> {
    graph: &'g mut Graph,
    scoping: &'g Scoping,
    module: usize,
    exports: Var,
    symbols: FxHashMap<SymbolId, Var>,
    versions: Versions,
    /// The function of which a copy is being lowered, and that copy's own variables.
    copied: Option<(Span, FxHashMap<SymbolId, Var>)>,
    context: Context,
}

/// Statements. Those that move no value are only walked.
impl<'a> Visit<'a> for Lowering<'_> {
    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        self.block(statements);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.expression(expression);
    }

    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        match declaration {
            Declaration::FunctionDeclaration(function) => _ = self.function(function),
            Declaration::ClassDeclaration(class) => _ = self.class(class),
            _ => walk::walk_declaration(self, declaration),
        }
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        let value = self.optional(declarator.init.as_ref());
        self.bind(&declarator.id, value);
    }

    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        let value = self.optional(statement.argument.as_ref());
        self.graph.connect(value, self.context.result);
    }

    fn visit_throw_statement(&mut self, statement: &ThrowStatement<'a>) {
        let thrown = self.expression(&statement.argument);
        self.graph.escape(thrown);
    }

    fn visit_catch_parameter(&mut self, parameter: &CatchParameter<'a>) {
        let thrown = self.graph.unknown();
        self.bind(&parameter.pattern, thrown);
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        let iterable = self.expression(&statement.right);
        let elements = self.graph.iterate(iterable);
        self.loop_variable(&statement.left, elements);
        self.visit_statement(&statement.body);
    }

    fn visit_for_in_statement(&mut self, statement: &ForInStatement<'a>) {
        let object = self.expression(&statement.right);
        let keys = self.graph.keys_of(object);
        self.loop_variable(&statement.left, keys);
        self.visit_statement(&statement.body);
    }

    fn visit_module_declaration(&mut self, declaration: &ModuleDeclaration<'a>) {
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) => {
                let namespace = self.import(&import.source);
                for specifier in import.specifiers.iter().flatten() {
                    let value = match specifier {
                        ImportDeclarationSpecifier::ImportSpecifier(named) => {
                            self.graph.load_field(namespace, named.imported.name().as_str())
                        }
                        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {
                            self.graph.load_field(namespace, "default")
                        }
                        ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => namespace,
                    };
                    self.declare(Some(specifier.local()), value);
                }
            }
            ModuleDeclaration::ExportAllDeclaration(export) => {
                let namespace = self.import(&export.source);
                match &export.exported {
                    Some(name) => self.graph.store_field(self.exports, name.name().as_str(), namespace),
                    None => self.graph.assign(namespace, self.exports),
                }
            }
            ModuleDeclaration::ExportFromDeclaration(export) => {
                let namespace = self.import(&export.source);
                for specifier in &export.specifiers {
                    let value = self.graph.load_field(namespace, specifier.local.name().as_str());
                    self.graph.store_field(self.exports, specifier.exported.name().as_str(), value);
                }
            }
            ModuleDeclaration::ExportNamedDeclaration(export) => {
                for specifier in &export.specifiers {
                    let ModuleExportName::IdentifierReference(local) = &specifier.local else { continue };
                    // An export follows its variable, so it has every value.
                    let Some(value) = self.declared(local) else { continue };
                    self.graph.store_field(self.exports, specifier.exported.name().as_str(), value);
                }
            }
            ModuleDeclaration::ExportDeclaration(export) => {
                self.visit_declaration(&export.declaration);
                let names: Vec<_> = match &export.declaration {
                    Declaration::VariableDeclaration(variables) => {
                        variables.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
                    }
                    other => other.id().into_iter().collect(),
                };
                for name in names {
                    let value = self.symbol(name.symbol_id());
                    self.graph.store_field(self.exports, name.name.as_str(), value);
                }
            }
            ModuleDeclaration::ExportDefaultDeclaration(export) => {
                let value = match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => self.function(function),
                    ExportDefaultDeclarationKind::ClassDeclaration(class) => self.class(class),
                    other => self.optional(other.as_expression()),
                };
                self.graph.store_field(self.exports, "default", value);
            }
            _ => {}
        }
    }
}
