//! Turns a Fluent pattern and its arguments into text.
//!
//! fluent-bundle is not used for this: it has its own, outdated, plural rules, and no limit on the text that it makes.

use std::borrow::Cow;

use fixed_decimal::Decimal;
use fluent_syntax::ast;
use fluent_syntax::ast::{PatternElement, VariantKey};
use fluent_syntax::unicode::unescape_unicode_to_string;
use hudlight_core::component::Args;
use hudlight_core::spelling::did_you_mean;

use super::file::{File, Pattern};
use super::translations::Translations;
use crate::locale::{NumberFormat, NumberOptions, PluralRules};
use crate::text::{Expansion, TooLong, plain};

pub(super) type Expression = ast::Expression<String>;
pub(super) type Inline = ast::InlineExpression<String>;
type CallArguments = ast::CallArguments<String>;
type Variant = ast::Variant<String>;

/// Placeables, variants and options that one message may go through, with those of all that it refers to.
const MAX_STEPS: usize = 10_000;
const MAX_DEPTH: usize = 100;

/// Why a message was given up on.
#[derive(Debug, thiserror::Error)]
pub(super) enum ResolveError {
    #[error(transparent)]
    Length(#[from] TooLong),
    #[error("with all that it refers to, it has more than 10,000 placeables and variants")]
    Steps,
    #[error("it refers to itself, or its references and placeables go more than 100 deep")]
    Depth,
}

/// The type of [`resolve`].
pub(super) type Resolve =
    fn(&Translations, (&File, &Pattern), &Args, Expansion) -> Result<(String, Option<String>), ResolveError>;

/// The text of `pattern`, and the first fault that left a gap in it.
pub(super) fn resolve(
    translations: &Translations,
    (file, pattern): (&File, &Pattern),
    args: &Args,
    output: Expansion,
) -> Result<(String, Option<String>), ResolveError> {
    let mut resolver = Resolver { translations, args, output, steps: 0, fault: None };
    resolver.write_pattern(pattern, Scope { file, parameters: None, is_alone: true, depth: 0 })?;
    Ok((resolver.output.finish(), resolver.fault))
}

struct Resolver<'a> {
    translations: &'a Translations,
    args: &'a Args,
    output: Expansion,
    steps: usize,
    fault: Option<String>,
}

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Scope<'a> {
    file: &'a File,
    /// Inside a term, what it was called with. A term does not see the message's arguments.
    parameters: Option<&'a [ast::NamedArgument<String>]>,
    /// Whether it is the whole of the message.
    is_alone: bool,
    depth: usize,
}

enum Value<'a> {
    Text(Cow<'a, str>),
    Number(Number<'a>),
    Missing,
}

struct Number<'a> {
    /// The number as a program would write it.
    text: Cow<'a, str>,
    decimal: Decimal,
    options: NumberOptions,
}

impl<'a> Value<'a> {
    fn number(text: Cow<'a, str>, options: NumberOptions) -> Self {
        match Decimal::try_from_str(&text) {
            Ok(decimal) => Self::Number(Number { text, decimal, options }),
            Err(_) => Self::Text(text),
        }
    }
}

impl<'a> Resolver<'a> {
    fn take_steps(&mut self, count: usize) -> Result<(), ResolveError> {
        self.steps += count;
        if self.steps > MAX_STEPS { Err(ResolveError::Steps) } else { Ok(()) }
    }

    fn enter(&mut self, scope: Scope<'a>) -> Result<Scope<'a>, ResolveError> {
        self.take_steps(1)?;
        if scope.depth < MAX_DEPTH { Ok(Scope { depth: scope.depth + 1, ..scope }) } else { Err(ResolveError::Depth) }
    }

    fn note(&mut self, fault: impl ToString) {
        self.fault.get_or_insert_with(|| fault.to_string());
    }

    fn write_pattern(&mut self, pattern: &'a Pattern, scope: Scope<'a>) -> Result<(), ResolveError> {
        let scope = Scope { is_alone: scope.is_alone && pattern.elements.len() == 1, ..scope };
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.output.push(value)?,
                PatternElement::Placeable { expression } => self.write_expression(expression, scope)?,
            }
        }
        Ok(())
    }

    fn write_expression(&mut self, expression: &'a Expression, scope: Scope<'a>) -> Result<(), ResolveError> {
        let scope = self.enter(scope)?;
        match expression {
            Expression::Inline(inline) => self.write_inline(inline, scope),
            Expression::Select { selector, variants } => match self.select(selector, variants, scope)? {
                Some(variant) => self.write_pattern(&variant.value, scope),
                None => Ok(()),
            },
        }
    }

    fn write_inline(&mut self, inline: &'a Inline, scope: Scope<'a>) -> Result<(), ResolveError> {
        if let Some((id, attribute)) = reference(inline) {
            let Some((file, pattern)) = self.translations.follow(scope.file, &id, attribute) else {
                if self.fault.is_none() {
                    self.note(unknown_reference(self.translations, &id, attribute));
                }
                return self.write_gap(inline);
            };
            let parameters = match inline {
                Inline::TermReference { arguments, .. } => Some(arguments.as_ref().map_or(&[][..], |it| &it.named)),
                _ => scope.parameters,
            };
            return self.write_pattern(pattern, Scope { file, parameters, ..scope });
        }
        if let Inline::Placeable { expression } = inline {
            return self.write_expression(expression, scope);
        }
        let is_authors = matches!(inline, Inline::StringLiteral { .. }) || scope.parameters.is_some();
        match self.evaluate(inline, scope)? {
            Value::Text(text) if is_authors => self.output.push(&text)?,
            Value::Text(text) => self.output.push_argument(&text, scope.is_alone)?,
            // Markup reads no language's digits.
            Value::Number(number) if self.output.is_in_tag() => self.output.push(&number.text)?,
            Value::Number(Number { text, decimal, options }) => {
                match NumberFormat::for_locale(self.translations.number_locale(scope.file), &options) {
                    Ok(format) => self.output.push_argument(&format.format_decimal(decimal), scope.is_alone)?,
                    Err(fault) => {
                        self.note(fault);
                        self.output.push_argument(&text, scope.is_alone)?;
                    }
                }
            }
            Value::Missing => self.write_gap(inline)?,
        }
        Ok(())
    }

    /// Shows the name of what is missing.
    fn write_gap(&mut self, inline: &Inline) -> Result<(), ResolveError> {
        let name = match inline {
            Inline::VariableReference { id } => format!("${}", id.name),
            Inline::FunctionReference { id, .. } => format!("{}()", id.name),
            _ => reference(inline).map(|(id, attribute)| key(&id, attribute)).unwrap_or_default(),
        };
        Ok(self.output.push(&format!("{{{name}}}"))?)
    }

    fn evaluate(&mut self, inline: &'a Inline, scope: Scope<'a>) -> Result<Value<'a>, ResolveError> {
        match inline {
            Inline::StringLiteral { value } => Ok(Value::Text(unescape_unicode_to_string(value))),
            Inline::NumberLiteral { value } => {
                self.output.spend(value.len())?;
                let mut options = NumberOptions::default();
                if let Some((_, fraction)) = value.split_once('.')
                    && let Err(fault) = options.set("minimumFractionDigits", &fraction.len().to_string())
                {
                    self.note(fault);
                }
                Ok(Value::number(value.into(), options))
            }
            Inline::VariableReference { id } => self.variable(&id.name, scope),
            Inline::FunctionReference { id, arguments } => self.call(&id.name, arguments, scope),
            _ => {
                let (start, scope) = (self.output.position(), self.enter(scope)?);
                self.write_inline(inline, Scope { is_alone: true, ..scope })?;
                Ok(Value::Text(self.output.take_from(start).into()))
            }
        }
    }

    fn variable(&mut self, name: &str, scope: Scope<'a>) -> Result<Value<'a>, ResolveError> {
        if let Some(parameters) = scope.parameters {
            self.take_steps(parameters.len())?;
            // A term's parameters are optional.
            return match parameters.iter().find(|parameter| parameter.name.name == name) {
                Some(parameter) => self.evaluate(&parameter.value, Scope { parameters: Some(&[]), ..scope }),
                None => Ok(Value::Missing),
            };
        }
        let Some(value) = self.args.get(name) else {
            if self.fault.is_none() {
                let hint = did_you_mean(name, self.args.keys().map(|name| name.as_str()));
                self.note(format!("it needs an argument named {name:?}{hint}"));
            }
            return Ok(Value::Missing);
        };
        let text = plain(value);
        if value.is_array() || value.is_object() {
            self.output.spend(text.len())?;
        }
        Ok(if value.is_number() { Value::number(text, NumberOptions::default()) } else { Value::Text(text) })
    }

    fn call(
        &mut self,
        function: &str,
        arguments: &'a CallArguments,
        scope: Scope<'a>,
    ) -> Result<Value<'a>, ResolveError> {
        let scope = self.enter(scope)?;
        self.take_steps(arguments.named.len())?;
        let value = match number_operand(function, arguments) {
            // Its options replace the count of digits that it was written with.
            Ok(Inline::NumberLiteral { value }) => {
                self.output.spend(value.len())?;
                Value::number(value.into(), NumberOptions::default())
            }
            Ok(operand) => self.evaluate(operand, scope)?,
            Err(fault) => {
                self.note(fault);
                Value::Missing
            }
        };
        match value {
            Value::Number(mut number) => {
                if let Some(fault) = set_options(&mut number.options, arguments) {
                    self.note(fault);
                }
                Ok(Value::Number(number))
            }
            Value::Text(_) => {
                self.note("NUMBER was given a text, and not a number");
                Ok(value)
            }
            Value::Missing => Ok(value),
        }
    }

    /// The variant with exactly the selector's value, or else with its plural form, or else the default one.
    fn select(
        &mut self,
        selector: &'a Inline,
        variants: &'a [Variant],
        scope: Scope<'a>,
    ) -> Result<Option<&'a Variant>, ResolveError> {
        self.take_steps(variants.len())?;
        let named = |wanted: &str| {
            variants.iter().find(|variant| matches!(&variant.key, VariantKey::Identifier { name } if name == wanted))
        };
        let chosen = match self.evaluate(selector, scope)? {
            Value::Text(text) => named(&text),
            Value::Number(Number { text, decimal, options }) => {
                let exact = variants.iter().find(|variant| {
                    matches!(&variant.key, VariantKey::NumberLiteral { value } if value.parse::<f64>() == text.parse())
                });
                exact.or_else(|| {
                    let rules = PluralRules::for_locale(scope.file.language.locale(), &options);
                    named(rules.map_err(|fault| self.note(fault)).ok()?.select_decimal(decimal))
                })
            }
            Value::Missing => None,
        };
        Ok(chosen.or_else(|| variants.iter().find(|variant| variant.default)))
    }
}

/// The id and attribute that a reference to a message or a term names.
pub(super) fn reference(inline: &Inline) -> Option<(Cow<'_, str>, Option<&str>)> {
    let (id, attribute) = match inline {
        Inline::MessageReference { id, attribute } => (Cow::from(&id.name), attribute),
        Inline::TermReference { id, attribute, .. } => (format!("-{}", id.name).into(), attribute),
        _ => return None,
    };
    Some((id, attribute.as_ref().map(|attribute| attribute.name.as_str())))
}

/// A message's id, with its attribute if there is one.
pub(super) fn key(id: &str, attribute: Option<&str>) -> String {
    attribute.map_or_else(|| id.into(), |attribute| format!("{id}.{attribute}"))
}

pub(super) fn unknown_reference(translations: &Translations, id: &str, attribute: Option<&str>) -> String {
    let hint = translations.nearest_key(id, attribute);
    format!("it refers to {:?}, which its language does not have{hint}", key(id, attribute))
}

/// What a call formats, if it is a call of `NUMBER`, which is the only function.
pub(super) fn number_operand<'a>(function: &str, arguments: &'a CallArguments) -> Result<&'a Inline, String> {
    match (function, arguments.positional.as_slice()) {
        ("NUMBER", [operand]) => Ok(operand),
        ("NUMBER", _) => Err("NUMBER takes one number, and then options by name".into()),
        _ => Err(format!("{function}() is not supported; the only function is NUMBER()")),
    }
}

/// Sets each of a call's options that is valid, and returns the fault in the first that is not.
pub(super) fn set_options(options: &mut NumberOptions, arguments: &CallArguments) -> Option<String> {
    let mut fault = None;
    for ast::NamedArgument { name: ast::Identifier { name }, value } in &arguments.named {
        let outcome = match value {
            Inline::StringLiteral { value } | Inline::NumberLiteral { value } => {
                options.set(name, value).map_err(|error| error.to_string())
            }
            _ => Err(format!("{name} must be a number, or a word in quotes")),
        };
        fault = fault.or(outcome.err());
    }
    fault.map(|fault| format!("in NUMBER, {fault}"))
}
