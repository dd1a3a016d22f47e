//! Assignments, and the patterns that take values apart.

use oxc::ast::ast::{
    AssignmentExpression, AssignmentOperator, AssignmentTarget, AssignmentTargetMaybeDefault, AssignmentTargetProperty,
    BindingIdentifier, BindingPattern, Expression, ForStatementLeft, IdentifierReference,
};

use super::Lowering;
use crate::bundle::flow::Var;

impl Lowering<'_> {
    pub(super) fn declare(&mut self, name: Option<&BindingIdentifier>, value: Var) {
        if let Some(name) = name {
            let symbol = self.symbol(name.symbol_id());
            self.graph.connect(value, symbol);
        }
    }

    pub(super) fn with_default(&mut self, value: Var, default: Option<&Expression>) -> Var {
        let Some(default) = default else { return value };
        let default = self.expression(default);
        self.graph.union(&[value, default])
    }

    fn rest_of_array(&mut self, array: Var) -> Var {
        let elements = self.graph.iterate(array);
        self.graph.array_of(elements)
    }

    pub(super) fn bind(&mut self, pattern: &BindingPattern, value: Var) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => self.declare(Some(name), value),
            BindingPattern::AssignmentPattern(pattern) => {
                let value = self.with_default(value, Some(&pattern.right));
                self.bind(&pattern.left, value);
            }
            BindingPattern::ObjectPattern(pattern) => {
                for property in &pattern.properties {
                    let key = self.key(&property.key);
                    let field = self.graph.load(value, key);
                    self.bind(&property.value, field);
                }
                if let Some(rest) = &pattern.rest {
                    self.bind(&rest.argument, value);
                }
            }
            BindingPattern::ArrayPattern(pattern) => {
                let value = self.graph.indexable(value);
                for (index, element) in pattern.elements.iter().enumerate() {
                    let Some(element) = element else { continue };
                    let field = self.graph.load_field(value, &index.to_string());
                    self.bind(element, field);
                }
                if let Some(rest) = &pattern.rest {
                    let others = self.rest_of_array(value);
                    self.bind(&rest.argument, others);
                }
            }
        }
    }

    pub(super) fn loop_variable(&mut self, left: &ForStatementLeft, value: Var) {
        match left {
            ForStatementLeft::VariableDeclaration(variables) => {
                for declarator in &variables.declarations {
                    self.bind(&declarator.id, value);
                }
            }
            _ => self.assign(left.to_assignment_target(), value),
        }
    }

    pub(super) fn assignment(&mut self, assignment: &AssignmentExpression) -> Var {
        let right = self.expression(&assignment.right);
        if assignment.operator == AssignmentOperator::Assign {
            self.assign(&assignment.left, right);
            return right;
        }
        // The target is lowered once, since it may hold a function.
        let member = assignment.left.as_member_expression().map(|member| self.member(member));
        let old = match (&assignment.left, member) {
            (_, Some((object, key))) => self.graph.load(object, key),
            (AssignmentTarget::AssignmentTargetIdentifier(name), _) => self.identifier(name),
            _ => self.graph.unknown(),
        };
        let new = self.combine(assignment.operator, old, right);
        match member {
            Some((object, key)) => self.graph.store(object, key, new),
            None => self.assign(&assignment.left, new),
        }
        new
    }

    /// What an assignment leaves in a target that held `old`.
    pub(super) fn combine(&mut self, operator: AssignmentOperator, old: Var, right: Var) -> Var {
        match operator {
            AssignmentOperator::Assign => right,
            AssignmentOperator::Addition => self.graph.concat(old, right),
            _ if operator.is_logical() => self.graph.union(&[old, right]),
            _ => self.graph.number(),
        }
    }

    fn assign_name(&mut self, name: &IdentifierReference, value: Var) {
        match self.declared(name) {
            Some(variable) => self.write(variable, value),
            None => {
                let globals = self.graph.global("globalThis");
                self.graph.store_field(globals, name.name.as_str(), value);
            }
        }
    }

    pub(super) fn assign(&mut self, target: &AssignmentTarget, value: Var) {
        match target {
            AssignmentTarget::AssignmentTargetIdentifier(name) => self.assign_name(name, value),
            AssignmentTarget::ArrayAssignmentTarget(pattern) => {
                let value = self.graph.indexable(value);
                for (index, element) in pattern.elements.iter().enumerate() {
                    let Some(element) = element else { continue };
                    let field = self.graph.load_field(value, &index.to_string());
                    self.assign_with_default(element, field);
                }
                if let Some(rest) = &pattern.rest {
                    let others = self.rest_of_array(value);
                    self.assign(&rest.target, others);
                }
            }
            AssignmentTarget::ObjectAssignmentTarget(pattern) => {
                for property in &pattern.properties {
                    match property {
                        AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(property) => {
                            let field = self.graph.load_field(value, property.binding.name.as_str());
                            let field = self.with_default(field, property.init.as_ref());
                            self.assign_name(&property.binding, field);
                        }
                        AssignmentTargetProperty::AssignmentTargetPropertyProperty(property) => {
                            let key = self.key(&property.name);
                            let field = self.graph.load(value, key);
                            self.assign_with_default(&property.binding, field);
                        }
                    }
                }
                if let Some(rest) = &pattern.rest {
                    self.assign(&rest.target, value);
                }
            }
            _ => {
                if let Some(member) = target.as_member_expression() {
                    let (object, key) = self.member(member);
                    self.graph.store(object, key, value);
                }
            }
        }
    }

    fn assign_with_default(&mut self, target: &AssignmentTargetMaybeDefault, value: Var) {
        match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(target) => {
                let value = self.with_default(value, Some(&target.init));
                self.assign(&target.binding, value);
            }
            _ => self.assign(target.to_assignment_target(), value),
        }
    }
}
