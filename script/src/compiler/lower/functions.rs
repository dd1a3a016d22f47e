//! Functions and classes.

use oxc::ast::ast::{ArrowFunctionExpression, Class, ClassElement, FormalParameters, Function, MethodDefinitionKind};
use oxc::ast_visit::Visit;
use oxc::span::Span;
use rustc_hash::FxHashMap;

use super::{Context, Lowering};
use crate::bundle::flow::{ObjectId, Shape, Value, Var};

/// How many copies a small function has, and how long its JavaScript may be.
const COPIES: usize = 7;
const MAX_COPIED_BYTES: u32 = 200;

impl Lowering<'_> {
    /// The context of the body of the function `id`.
    fn context_of(&mut self, id: ObjectId) -> Context {
        let own = self.graph.with_function(id, |function| (function.this, function.result));
        let (this, result) = own.unwrap_or((self.context.this, self.context.result));
        Context { function: Some(id), this, result, arguments: Some(id), ..self.context }
    }

    fn within<T>(&mut self, context: Context, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let lowered = lower(self);
        self.context = outer;
        lowered
    }

    fn params(&mut self, id: ObjectId, params: &FormalParameters) {
        let mut vars = Vec::new();
        for param in &params.items {
            let var = self.graph.var();
            let value = self.with_default(var, param.initializer.as_deref());
            self.bind(&param.pattern, value);
            vars.push(var);
        }
        let rest = params.rest.as_ref().map(|rest| {
            let elements = self.graph.var();
            let array = self.graph.array_of(elements);
            self.bind(&rest.rest.argument, array);
            elements
        });
        self.graph.with_function(id, |function| {
            function.params = vars;
            function.rest = rest;
        });
    }

    /// Lowers a small function several times over, so that each of its first calls has a copy to itself. A helper that is
    /// given labels in one place and paths in another then mixes neither into the other.
    fn copy(&mut self, id: ObjectId, params: &FormalParameters, end: u32, lower: impl Fn(&mut Self, ObjectId)) {
        let span = Span::new(params.span.start, end);
        if !params.has_parameter() || span.size() > MAX_COPIED_BYTES || self.copied.is_some() {
            return;
        }
        for _ in 0..COPIES {
            let copy = self.graph.function(self.site(span), None);
            self.copied = Some((span, FxHashMap::default()));
            let first_rule = self.graph.rule_count();
            lower(self, copy);
            self.graph.add_copy(id, copy, first_rule);
        }
        self.copied = None;
    }

    /// One that is written as an argument has few callers, and needs no [copies](Self::copy).
    pub(super) fn arrow(&mut self, arrow: &ArrowFunctionExpression, is_argument: bool) -> Var {
        let id = self.graph.function(self.site(arrow.span), None);
        self.arrow_body(id, arrow);
        if !is_argument {
            self.copy(id, &arrow.params, arrow.span.end, |this, copy| this.arrow_body(copy, arrow));
        }
        self.graph.constant(Value::Object(id))
    }

    fn arrow_body(&mut self, id: ObjectId, arrow: &ArrowFunctionExpression) {
        let context = Context { function: Some(id), result: self.context_of(id).result, ..self.context };
        self.within(context, |this| {
            this.params(id, &arrow.params);
            if let Some(body) = arrow.body.as_function_body() {
                this.visit_function_body(body);
            } else {
                let value = this.optional(arrow.body.as_expression());
                this.graph.connect(value, context.result);
            }
        });
    }

    pub(super) fn function(&mut self, function: &Function) -> Var {
        let id = self.graph.function(self.site(function.span), None);
        let (value, instance) = (self.graph.constant(Value::Object(id)), self.graph.new_object(Shape::Plain));
        self.graph.store_field(value, "prototype", instance);
        self.declare(function.id.as_ref(), value);
        self.function_body(id, function);
        self.copy(id, &function.params, function.span.end, |this, copy| this.function_body(copy, function));
        value
    }

    fn function_body(&mut self, id: ObjectId, function: &Function) {
        let mut context = self.context_of(id);
        if function.generator {
            let yielded = self.graph.var();
            let generator = self.graph.array_of(yielded);
            self.graph.connect(generator, context.result);
            context.result = yielded;
        }
        self.within(context, |this| {
            this.params(id, &function.params);
            if let Some(body) = &function.body {
                this.visit_function_body(body);
            }
        });
    }

    pub(super) fn class(&mut self, class: &Class) -> Var {
        let base = class.heritage_expression().map(|base| self.expression(base));
        let base_members = base.map(|base| self.graph.load_field(base, "prototype"));
        let id = self.graph.function(self.site(class.span), base);
        let (value, prototype) =
            (self.graph.constant(Value::Object(id)), self.graph.object(Shape::Plain, base_members));
        let prototype = self.graph.constant(Value::Object(prototype));
        self.graph.store_field(value, "prototype", prototype);
        self.graph.store_field(prototype, "constructor", value);
        self.declare(class.id.as_ref(), value);

        let of_instance = Context { parent: base.zip(base_members), ..self.context_of(id) };
        let of_class = Context { this: value, parent: base.zip(base), ..self.context };
        let mut forwards_to = base;
        for element in &class.body.body {
            let context = if element.r#static() || element.is_static_block() { of_class } else { of_instance };
            match element {
                ClassElement::MethodDefinition(method) if method.kind == MethodDefinitionKind::Constructor => {
                    forwards_to = None;
                    self.within(context, |this| this.function_body(id, &method.value));
                }
                ClassElement::MethodDefinition(method) => {
                    let key = self.key(&method.key);
                    let function = self.within(context, |this| this.function(&method.value));
                    match method.kind {
                        MethodDefinitionKind::Method => {
                            self.graph.store(if method.r#static { value } else { prototype }, key, function);
                        }
                        kind => {
                            self.accessor(method.span, kind == MethodDefinitionKind::Get, context.this, key, function)
                        }
                    }
                }
                ClassElement::PropertyDefinition(property) => {
                    let key = self.key(&property.key);
                    let initial = self.within(context, |this| this.optional(property.value.as_ref()));
                    self.graph.store(context.this, key, initial);
                }
                ClassElement::StaticBlock(block) => self.within(context, |this| this.visit_static_block(block)),
                _ => {}
            }
        }
        self.graph
            .with_function(id, |constructor| constructor.forwards_to = forwards_to.map(|base| (base, Vec::new())));
        value
    }
}
