//! Expressions.

use oxc::ast::ast::{
    Argument, ArrayExpressionElement, BinaryOperator, CallExpression, ChainElement, Expression, IdentifierReference,
    LogicalOperator, MemberExpression, ObjectExpression, ObjectPropertyKind, PropertyKey, PropertyKind, StringLiteral,
    UnaryOperator,
};
use oxc::ast_visit::walk;
use oxc::semantic::SymbolId;
use oxc::span::{GetSpan, Span};

use super::{Context, Lowering};
use crate::bundle::flow::{Args, Shape, Site, Value, Var};
use crate::bundle::pattern::{ANY, is_exact};

impl Lowering<'_> {
    pub(super) fn site(&self, span: Span) -> Site {
        Site { module: Some(self.module), offset: span.start, function: self.context.function }
    }

    pub(super) fn import(&mut self, source: &StringLiteral) -> Var {
        let path = self.graph.literal(source.value.as_str());
        self.graph.import(self.site(source.span), path)
    }

    pub(super) fn optional(&mut self, expression: Option<&Expression>) -> Var {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.graph.null(),
        }
    }

    pub(super) fn expression(&mut self, expression: &Expression) -> Var {
        if let Some(member) = expression.as_member_expression() {
            return self.load(member);
        }
        match expression {
            Expression::StringLiteral(literal) => self.graph.literal(literal.value.as_str()),
            Expression::NumericLiteral(_) | Expression::BigIntLiteral(_) | Expression::BooleanLiteral(_) => {
                self.graph.number()
            }
            Expression::NullLiteral(_) => self.graph.null(),
            Expression::RegExpLiteral(_) => self.graph.constant(Value::Host),
            Expression::TemplateLiteral(template) => {
                let mut texts = template.quasis.iter().map(|it| it.value.cooked.as_ref().map_or("", |it| it.as_str()));
                let mut sum = self.graph.literal(texts.next().unwrap_or_default());
                for (part, text) in template.expressions.iter().zip(texts) {
                    let (part, text) = (self.expression(part), self.graph.text(text));
                    sum = self.graph.concat(sum, part);
                    sum = self.graph.concat(sum, text);
                }
                sum
            }
            Expression::TaggedTemplateExpression(tagged) => {
                let tag = self.expression(&tagged.tag);
                let mut positional = vec![self.graph.unknown()];
                positional.extend(tagged.quasi.expressions.iter().map(|part| self.expression(part)));
                self.graph.call(self.site(tagged.span), tag, None, Args { positional, rest: None })
            }
            Expression::Identifier(identifier) => self.identifier(identifier),
            Expression::ThisExpression(_) => self.context.this,
            Expression::Super(_) => self.context.parent.map_or(self.context.this, |(_, members)| members),
            Expression::ArrayExpression(array) => self.array(&array.elements),
            Expression::ObjectExpression(object) => self.object(object),
            Expression::FunctionExpression(function) => self.function(function),
            Expression::ArrowFunctionExpression(arrow) => self.arrow(arrow, false),
            Expression::ClassExpression(class) => self.class(class),
            Expression::AssignmentExpression(assignment) => self.assignment(assignment),
            Expression::UpdateExpression(update) => {
                let number = self.graph.number();
                self.assign(update.argument.as_assignment_target(), number);
                number
            }
            Expression::BinaryExpression(binary) => {
                let (left, right) = (self.expression(&binary.left), self.expression(&binary.right));
                match binary.operator {
                    BinaryOperator::Addition => self.graph.concat(left, right),
                    _ => self.graph.number(),
                }
            }
            Expression::UnaryExpression(unary) => {
                self.expression(&unary.argument);
                match unary.operator {
                    UnaryOperator::Void => self.graph.null(),
                    UnaryOperator::Typeof => self.graph.text(ANY),
                    _ => self.graph.number(),
                }
            }
            Expression::LogicalExpression(logical) => {
                let (mut left, right) = (self.expression(&logical.left), self.expression(&logical.right));
                if logical.operator == LogicalOperator::And {
                    // Only a left side that is falsy is the result.
                    left = self.graph.map_text(left, |text| (text.is_empty() || !is_exact(text)).then(String::new));
                }
                self.graph.union(&[left, right])
            }
            Expression::ConditionalExpression(conditional) => {
                self.expression(&conditional.test);
                let branches = [self.expression(&conditional.consequent), self.expression(&conditional.alternate)];
                self.graph.union(&branches)
            }
            Expression::SequenceExpression(sequence) => {
                let nothing = self.graph.null();
                sequence.expressions.iter().fold(nothing, |_, part| self.expression(part))
            }
            Expression::ParenthesizedExpression(inner) => self.expression(&inner.expression),
            Expression::AwaitExpression(awaited) => self.expression(&awaited.argument),
            Expression::YieldExpression(yielded) => {
                let value = self.optional(yielded.argument.as_ref());
                let value = if yielded.delegate { self.graph.iterate(value) } else { value };
                self.graph.connect(value, self.context.result);
                self.graph.unknown()
            }
            Expression::CallExpression(call) => self.call(call),
            Expression::NewExpression(new) => {
                let (callee, args) = (self.expression(&new.callee), self.args(&new.arguments));
                self.graph.construct(self.site(new.span), callee, args)
            }
            Expression::ChainExpression(chain) => match &chain.expression {
                ChainElement::CallExpression(call) => self.call(call),
                other => match other.as_member_expression() {
                    Some(member) => self.load(member),
                    None => self.graph.unknown(),
                },
            },
            Expression::ImportExpression(import) => {
                let paths = self.expression(&import.source);
                self.graph.import(self.site(import.source.span()), paths)
            }
            _ => {
                walk::walk_expression(self, expression);
                self.graph.unknown()
            }
        }
    }

    pub(super) fn symbol(&mut self, symbol: SymbolId) -> Var {
        let symbols = match &mut self.copied {
            Some((span, own)) if span.contains_inclusive(self.scoping.symbol_span(symbol)) => own,
            _ => &mut self.symbols,
        };
        *symbols.entry(symbol).or_insert_with(|| self.graph.var())
    }

    pub(super) fn declared(&mut self, identifier: &IdentifierReference) -> Option<Var> {
        let symbol = self.scoping.get_reference(identifier.reference_id.get()?).symbol_id()?;
        Some(self.symbol(symbol))
    }

    pub(super) fn identifier(&mut self, identifier: &IdentifierReference) -> Var {
        if let Some(var) = self.declared(identifier) {
            return self.read(var);
        }
        match (identifier.name.as_str(), self.context.arguments) {
            ("arguments", Some(function)) => {
                let fresh = self.graph.var();
                let all = self.graph.with_function(function, |function| *function.arguments.get_or_insert(fresh));
                self.graph.array_of(all.unwrap_or(fresh))
            }
            (name, _) => self.graph.global(name),
        }
    }

    /// A number that is written out is one key, though as a value it is any number.
    fn computed_key(&mut self, key: &Expression) -> Var {
        match key {
            Expression::NumericLiteral(number) => self.graph.text(&number.value.to_string()),
            _ => self.expression(key),
        }
    }

    pub(super) fn key(&mut self, key: &PropertyKey) -> Var {
        match key {
            PropertyKey::StaticIdentifier(name) => self.graph.text(name.name.as_str()),
            PropertyKey::PrivateIdentifier(name) => self.graph.text(&format!("#{}", name.name)),
            _ => self.computed_key(key.to_expression()),
        }
    }

    /// Lowers a member expression to its object and its key.
    pub(super) fn member(&mut self, member: &MemberExpression) -> (Var, Var) {
        let object = self.expression(member.object());
        let key = match member {
            MemberExpression::StaticMemberExpression(it) => self.graph.text(it.property.name.as_str()),
            MemberExpression::PrivateFieldExpression(it) => self.graph.text(&format!("#{}", it.field.name)),
            MemberExpression::ComputedMemberExpression(it) => self.computed_key(&it.expression),
        };
        (object, key)
    }

    fn load(&mut self, member: &MemberExpression) -> Var {
        let (object, key) = self.member(member);
        self.graph.load(object, key)
    }

    fn array(&mut self, elements: &[ArrayExpressionElement]) -> Var {
        let array = self.graph.new_object(Shape::Array);
        let mut has_spread = false;
        for (index, element) in elements.iter().enumerate() {
            let value = match element {
                ArrayExpressionElement::SpreadElement(spread) => {
                    has_spread = true;
                    let iterable = self.expression(&spread.argument);
                    self.graph.iterate(iterable)
                }
                _ => self.optional(element.as_expression()),
            };
            if has_spread {
                self.graph.push(array, value);
            } else {
                self.graph.store_field(array, &index.to_string(), value);
            }
        }
        array
    }

    fn object(&mut self, literal: &ObjectExpression) -> Var {
        let object = self.graph.new_object(Shape::Plain);
        for property in &literal.properties {
            match property {
                ObjectPropertyKind::SpreadProperty(spread) => {
                    let source = self.expression(&spread.argument);
                    self.graph.assign(source, object);
                }
                ObjectPropertyKind::ObjectProperty(property) => {
                    let (key, value) = (self.key(&property.key), self.expression(&property.value));
                    match property.kind {
                        PropertyKind::Init => self.graph.store(object, key, value),
                        kind => self.accessor(property.span, kind == PropertyKind::Get, object, key, value),
                    }
                }
            }
        }
        object
    }

    /// A getter is taken to write its field, and a setter to be given what is written there.
    pub(super) fn accessor(&mut self, span: Span, is_getter: bool, object: Var, key: Var, function: Var) {
        let args = if is_getter { Args::default() } else { Args::of(&[self.graph.load(object, key)]) };
        let result = self.graph.call(self.site(span), function, Some(object), args);
        self.graph.store(object, key, result);
    }

    fn args(&mut self, arguments: &[Argument]) -> Args {
        let mut args = Args::default();
        for argument in arguments {
            let value = match argument {
                Argument::SpreadElement(spread) => {
                    args.rest.get_or_insert_with(|| self.graph.var());
                    let iterable = self.expression(&spread.argument);
                    self.graph.iterate(iterable)
                }
                Argument::ArrowFunctionExpression(arrow) => self.arrow(arrow, true),
                _ => self.expression(argument.to_expression()),
            };
            match args.rest {
                Some(rest) => self.graph.connect(value, rest),
                None => args.positional.push(value),
            }
        }
        args
    }

    /// For `[folder, name].join("/")`, which is a sum in all but spelling.
    fn joined(&mut self, call: &CallExpression) -> Option<Var> {
        let member = call.callee.as_member_expression().filter(|it| it.static_property_name() == Some("join"))?;
        let (Expression::ArrayExpression(array), [separator]) = (member.object(), &call.arguments[..]) else {
            return None;
        };
        let parts: Vec<_> = array.elements.iter().map(|part| part.as_expression()).collect::<Option<_>>()?;
        let (first, others) = parts.split_first()?;
        let separator = self.expression(separator.as_expression()?);
        let (empty, first) = (self.graph.text(""), self.expression(first));
        let mut sum = self.graph.concat(empty, first);
        for part in others {
            let part = self.expression(part);
            sum = self.graph.concat(sum, separator);
            sum = self.graph.concat(sum, part);
        }
        Some(sum)
    }

    fn call(&mut self, call: &CallExpression) -> Var {
        if let Some(sum) = self.joined(call) {
            return sum;
        }
        let (site, args) = (self.site(call.span), self.args(&call.arguments));
        let Context { this, parent, .. } = self.context;
        let callee = call.callee.without_parentheses();
        match (callee.as_member_expression(), parent) {
            (None, Some((class, _))) if callee.is_super() => self.graph.call(site, class, Some(this), args),
            (None, _) => {
                let callee = self.expression(callee);
                self.graph.call(site, callee, None, args)
            }
            (Some(member), _) if member.object().is_super() => {
                let method = self.load(member);
                self.graph.call(site, method, Some(this), args)
            }
            (Some(member), _) => {
                let (object, key) = self.member(member);
                match member.static_property_name() {
                    Some(name) => self.graph.call_method(site, object, name, args),
                    None => {
                        let method = self.graph.load(object, key);
                        self.graph.call(site, method, Some(object), args)
                    }
                }
            }
        }
    }
}
