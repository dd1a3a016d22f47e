//! Which of the values that a variable is given a read of it can see.
//!
//! A variable's own set has all of them. But a statement that declares a `let`, or assigns to one, hides the earlier values
//! from the rest of its block. Reads there see a [`Version`] of the variable.

use oxc::ast::ast::{AssignmentTarget, BindingPattern, Expression, Statement, VariableDeclarationKind};
use oxc::ast_visit::Visit;
use rustc_hash::FxHashMap;

use super::Lowering;
use crate::bundle::flow::{ObjectId, Var};

/// What a variable may hold from one statement to the next in that block that assigns to it.
struct Version {
    /// The function that declares the variable. Any other may run at any time, and so sees every value.
    function: Option<ObjectId>,
    values: Var,
}

#[derive(Default)]
pub(super) struct Versions {
    /// For each block that is being lowered, from the outermost in: the latest version of each variable, by its own set.
    blocks: Vec<FxHashMap<Var, Version>>,
    /// For each variable, what other functions assign to it. Every version has that too.
    captured_writes: FxHashMap<Var, Var>,
}

impl Lowering<'_> {
    pub(super) fn block(&mut self, statements: &[Statement]) {
        self.versions.blocks.push(FxHashMap::default());
        for statement in statements {
            self.statement(statement);
        }
        self.versions.blocks.pop();
    }

    /// What a read of `variable` gives here.
    pub(super) fn read(&self, variable: Var) -> Var {
        self.versions_of(variable).last().copied().unwrap_or(variable)
    }

    /// Records an assignment that may not run, and so hides no earlier value.
    pub(super) fn write(&mut self, variable: Var, value: Var) {
        let mut targets = self.versions_of(variable);
        if targets.is_empty() {
            targets.push(self.captured_writes(variable));
        }
        for target in targets.into_iter().chain([variable]) {
            self.graph.connect(value, target);
        }
    }

    /// The versions that this function has in the enclosing blocks. The innermost is last.
    fn versions_of(&self, variable: Var) -> Vec<Var> {
        let versions = self.versions.blocks.iter().filter_map(|block| block.get(&variable));
        versions.filter(|version| version.function == self.context.function).map(|version| version.values).collect()
    }

    fn captured_writes(&mut self, variable: Var) -> Var {
        *self.versions.captured_writes.entry(variable).or_insert_with(|| self.graph.var())
    }

    fn start_version(&mut self, variable: Var, value: Var) {
        let captured_writes = self.captured_writes(variable);
        let values = self.graph.union(&[value, captured_writes]);
        if let Some(block) = self.versions.blocks.last_mut() {
            block.insert(variable, Version { function: self.context.function, values });
        }
    }

    fn statement(&mut self, statement: &Statement) {
        if let Statement::VariableDeclaration(variables) = statement
            && variables.kind == VariableDeclarationKind::Let
        {
            for declarator in &variables.declarations {
                let value = self.optional(declarator.init.as_ref());
                self.bind(&declarator.id, value);
                if let BindingPattern::BindingIdentifier(name) = &declarator.id {
                    let variable = self.symbol(name.symbol_id());
                    self.start_version(variable, value);
                }
            }
        } else if let Statement::ExpressionStatement(statement) = statement
            && let Expression::AssignmentExpression(assignment) = &statement.expression
            && let AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left
            && let Some(variable) = self.declared(name)
            && !self.versions_of(variable).is_empty()
        {
            let (old, right) = (self.read(variable), self.expression(&assignment.right));
            let value = self.combine(assignment.operator, old, right);
            // The version is replaced first, so that the reads before this statement do not see the new value.
            self.start_version(variable, value);
            self.write(variable, value);
        } else {
            self.visit_statement(statement);
        }
    }
}
