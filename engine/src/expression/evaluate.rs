//! Works an expression out.

use std::cmp::Ordering;

use hudlight_core::widget::MAX_TEXT;
use serde_json::Value;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Expr, Operator, Val, functions};
use crate::data::{Key, Path};

/// Where an expression's names come from.
pub(crate) trait Scope {
    fn lookup(&self, name: &str) -> Val<'_>;

    /// Calls one of the host's functions.
    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, String>;
}

pub(super) type Evaluated<'a> = Result<Val<'a>, String>;

pub(crate) struct Evaluator<'a> {
    scope: &'a dyn Scope,
    /// The parameters of the arrow functions that are running, the innermost last.
    locals: Vec<(&'a SmolStr, Val<'a>)>,
    steps_left: usize,
}

/// Enough to sort 100,000 items. Arrow functions inside each other could otherwise run for years.
const MAX_STEPS: usize = 20_000_000;

impl<'a> Evaluator<'a> {
    pub fn new(scope: &'a dyn Scope) -> Self {
        Self { scope, locals: Vec::new(), steps_left: MAX_STEPS }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), String> {
        let left = self.steps_left.checked_sub(steps);
        self.steps_left = left.ok_or_else(|| format!("it takes over {MAX_STEPS} steps"))?;
        Ok(())
    }

    /// Counts the work of building a value, and of later writing all of it out.
    pub(super) fn built(&mut self, value: Val<'a>) -> Evaluated<'a> {
        if value.as_str().is_some_and(|text| text.len() > MAX_TEXT) {
            return Err(too_long());
        }
        self.spend(value.size(self.steps_left * 8) / 8).map(|()| value)
    }

    pub fn evaluate(&mut self, expression: &'a Expr) -> Evaluated<'a> {
        self.spend(1)?;
        match expression {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Path(name, keys) => {
                let local = self.locals.iter().rfind(|(own, _)| *own == name).map(|(_, value)| value.clone());
                Ok(keys.iter().fold(local.unwrap_or_else(|| self.scope.lookup(name)), |value, key| value.member(key)))
            }
            Expr::Member(pair) => Ok(self.evaluate(&pair[0])?.member(&self.key(&pair[1])?)),
            Expr::Not(inner) => Ok(Val::Bool(!self.evaluate(inner)?.is_truthy())),
            Expr::Binary(operator, pair) => self.binary(*operator, pair),
            Expr::Conditional(parts) => {
                let branch = if self.evaluate(&parts[0])?.is_truthy() { 1 } else { 2 };
                self.evaluate(&parts[branch])
            }
            _ => self.build(expression),
        }
    }

    /// The expressions that make new values. They are apart from the others to keep the stack frame of those small.
    #[inline(never)]
    fn build(&mut self, expression: &'a Expr) -> Evaluated<'a> {
        let value = match expression {
            Expr::Array(items) => Val::Array(self.all(items)?.into_iter().collect()),
            Expr::Object(fields) => {
                let fields = fields.iter().map(|(key, value)| Ok((key.clone(), self.evaluate(value)?)));
                Val::Object(fields.collect::<Result<_, String>>()?)
            }
            Expr::Concatenation(parts) => self.all(parts)?.iter().map(Val::to_text).collect::<String>().into(),
            Expr::Call(name, arguments) => {
                let arguments = self.all(arguments)?;
                match functions::call_built_in(name, &arguments) {
                    Some(value) => value,
                    None => {
                        Val::owned(&self.scope.call(name, &arguments.iter().map(Val::to_json).collect::<Vec<_>>())?)
                    }
                }
            }
            Expr::Method(name, arguments) => return functions::call_method(self, name, arguments),
            _ => return Err("an arrow function can only be given to a method such as filter".into()),
        };
        self.built(value)
    }

    pub(super) fn all(&mut self, expressions: &'a [Expr]) -> Result<SmallVec<[Val<'a>; 3]>, String> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn key(&mut self, expression: &'a Expr) -> Result<Key, String> {
        Ok(Key::new(&*self.evaluate(expression)?.to_text()))
    }

    /// The name and the keys of a [place](Expr::is_place).
    pub fn place(&mut self, expression: &'a Expr) -> Result<(&'a SmolStr, Path), String> {
        match expression {
            Expr::Path(name, keys) => Ok((name, keys.clone())),
            Expr::Member(pair) => {
                let (name, mut keys) = self.place(&pair[0])?;
                keys.push(self.key(&pair[1])?);
                Ok((name, keys))
            }
            _ => Err("it is not a path in the data".into()),
        }
    }

    /// Calls an arrow function.
    pub(super) fn apply(&mut self, function: Option<&'a Expr>, arguments: &[Val<'a>]) -> Evaluated<'a> {
        let Some(Expr::Arrow(parameters, body)) = function else {
            return Err("it needs an arrow function, such as item => item.count > 0".into());
        };
        let outer = self.locals.len();
        self.locals.extend(parameters.iter().zip(arguments.iter().cloned().chain(std::iter::repeat(Val::Undefined))));
        let value = self.evaluate(body);
        self.locals.truncate(outer);
        value
    }

    fn binary(&mut self, operator: Operator, [left, right]: &'a [Expr; 2]) -> Evaluated<'a> {
        let left = self.evaluate(left)?;
        let needs_right = match operator {
            Operator::Coalesce => left.is_nullish(),
            Operator::Or => !left.is_truthy(),
            Operator::And => left.is_truthy(),
            _ => {
                let value = combine(operator, &left, &self.evaluate(right)?);
                return if value.as_str().is_some() { self.built(value) } else { Ok(value) };
            }
        };
        if needs_right { self.evaluate(right) } else { Ok(left) }
    }
}

pub(super) fn too_long() -> String {
    "it makes a text of over 1 MB".into()
}

/// Strings by their letters, and all else as numbers.
fn compare(left: &Val, right: &Val) -> Option<Ordering> {
    match left.as_str().zip(right.as_str()) {
        Some((left, right)) => Some(left.cmp(right)),
        None => left.to_number().partial_cmp(&right.to_number()),
    }
}

#[inline(never)]
fn combine<'a>(operator: Operator, left: &Val<'a>, right: &Val<'a>) -> Val<'a> {
    let is_ordered = |test: fn(Ordering) -> bool| Val::Bool(compare(left, right).is_some_and(test));
    let arithmetic = |work: fn(f64, f64) -> f64| Val::Number(work(left.to_number(), right.to_number()));
    let adds_as_number = |value: &Val| matches!(value, Val::Undefined | Val::Null | Val::Bool(_) | Val::Number(_));
    match operator {
        Operator::Equal => Val::Bool(left.equals(right)),
        Operator::NotEqual => Val::Bool(!left.equals(right)),
        Operator::LooselyEqual => Val::Bool(left.loosely_equals(right)),
        Operator::LooselyNotEqual => Val::Bool(!left.loosely_equals(right)),
        Operator::Less => is_ordered(Ordering::is_lt),
        Operator::LessOrEqual => is_ordered(Ordering::is_le),
        Operator::Greater => is_ordered(Ordering::is_gt),
        Operator::GreaterOrEqual => is_ordered(Ordering::is_ge),
        Operator::Add if adds_as_number(left) && adds_as_number(right) => arithmetic(|left, right| left + right),
        Operator::Add => [left.to_text(), right.to_text()].concat().into(),
        Operator::Subtract => arithmetic(|left, right| left - right),
        Operator::Multiply => arithmetic(|left, right| left * right),
        Operator::Divide => arithmetic(|left, right| left / right),
        Operator::Remainder => arithmetic(|left, right| left % right),
        Operator::Power => arithmetic(f64::powf),
        Operator::Coalesce | Operator::Or | Operator::And => right.clone(),
    }
}
