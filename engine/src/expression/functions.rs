//! The functions and methods of JavaScript that expressions have. Strings are counted in code points.

use std::ops::Range;

use hudlight_core::spelling::did_you_mean;
use hudlight_core::widget::MAX_TEXT;

use super::evaluate::{Evaluated, too_long};
use super::value::join;
use super::{Evaluator, Expr, Val};

const METHODS: &str = "at concat endsWith every filter find findIndex includes indexOf join localeCompare map padEnd padStart \
    reduce repeat replace replaceAll reverse slice some sort split startsWith toFixed toLowerCase toReversed toSorted toString \
    toUpperCase trim";

/// `Ok` if some kind of value has such a method.
pub(crate) fn is_method(name: &str) -> Result<(), String> {
    match METHODS.split(' ').any(|known| known == name) {
        true => Ok(()),
        false => Err(format!("there is no method {name}{}", did_you_mean(name, METHODS.split(' ')))),
    }
}

pub(crate) fn is_built_in(name: &str) -> bool {
    call_built_in(name, &[]).is_some()
}

/// `None` if there is no such function.
pub(super) fn call_built_in<'a>(name: &str, arguments: &[Val<'a>]) -> Option<Val<'a>> {
    let first = arguments.first().unwrap_or(&Val::Undefined);
    let [x, y] = [0, 1].map(|index| arguments.get(index).map_or(f64::NAN, Val::to_number));
    let extreme = |start: f64, pick: fn(f64, f64) -> f64| {
        arguments
            .iter()
            .map(Val::to_number)
            .fold(start, |best, it| if it.is_nan() || best.is_nan() { f64::NAN } else { pick(best, it) })
    };
    let of_entries = |pick: fn(Val<'a>, Val<'a>) -> Val<'a>| {
        let entries = first.entries().unwrap_or_default();
        Some(Val::Array(entries.iter().map(|(key, value)| pick(key.to_string().into(), value.clone())).collect()))
    };
    Some(Val::Number(match name {
        "String" => return Some(first.to_text().into_owned().into()),
        // It matters only to a binding of markup, which leaves its result unescaped.
        "markup" => return Some(first.clone()),
        "Boolean" => return Some(Val::Bool(first.is_truthy())),
        "Object.keys" => return of_entries(|key, _| key),
        "Object.values" => return of_entries(|_, value| value),
        "Object.entries" => return of_entries(|key, value| Val::Array([key, value].into())),
        "Number" => x,
        "Math.abs" => x.abs(),
        "Math.atan2" => x.atan2(y),
        "Math.ceil" => x.ceil(),
        "Math.cos" => x.cos(),
        "Math.exp" => x.exp(),
        "Math.floor" => x.floor(),
        "Math.hypot" => x.hypot(y),
        "Math.log" => x.ln(),
        "Math.log10" => x.log10(),
        "Math.max" => extreme(f64::NEG_INFINITY, f64::max),
        "Math.min" => extreme(f64::INFINITY, f64::min),
        "Math.pow" => x.powf(y),
        "Math.round" => (x + 0.5).floor(),
        "Math.sign" if x == 0.0 => 0.0,
        "Math.sign" => x.signum(),
        "Math.sin" => x.sin(),
        "Math.sqrt" => x.sqrt(),
        "Math.trunc" => x.trunc(),
        _ => return None,
    }))
}

/// The first of `arguments` is what it is called on. If that is missing, so is the result, as with `?.`.
pub(super) fn call_method<'a>(evaluator: &mut Evaluator<'a>, name: &str, arguments: &'a [Expr]) -> Evaluated<'a> {
    let (this, arguments) = (evaluator.evaluate(&arguments[0])?, &arguments[1..]);
    // Its function would be refused before its name was.
    if arguments.iter().any(|argument| matches!(argument, Expr::Arrow(..))) {
        is_method(name)?;
    }
    let value = match (&this, this.items()) {
        (Val::Undefined | Val::Null, _) => Some(Val::Undefined),
        _ if name == "toString" => Some(evaluator.built(this.clone())?.to_text().into_owned().into()),
        (_, Some(items)) => {
            evaluator.spend(items.len())?;
            of_array(evaluator, &items, name, arguments)?
        }
        (Val::Number(number), _) if name == "toFixed" => Some(to_fixed(*number, evaluator.all(arguments)?.first())),
        _ => match this.as_str() {
            Some(text) => {
                evaluator.spend(text.len() / 8)?;
                of_string(text, name, &evaluator.all(arguments)?)?.map(|value| evaluator.built(value)).transpose()?
            }
            None => None,
        },
    };
    value.ok_or_else(|| {
        is_method(name).err().unwrap_or_else(|| format!("{:.40} has no method {name}", this.to_json().to_string()))
    })
}

fn to_fixed<'a>(number: f64, digits: Option<&Val>) -> Val<'a> {
    let digits = digits.map_or(0.0, Val::to_number).clamp(0.0, 100.0) as usize;
    // Rust rounds an exact half to even, and JavaScript away from zero.
    let nudged = if (number * 2_f64.powi(digits as i32 + 1)).abs() % 2.0 == 1.0 {
        number * (1.0 + f64::EPSILON)
    } else {
        number
    };
    if number.is_finite() {
        format!("{:.digits$}", nudged + 0.0).into()
    } else {
        Val::Number(number).to_text().into_owned().into()
    }
}

/// What `slice(start, end)` takes of so many items. Negative numbers count from the end.
fn range(len: usize, arguments: &[Val]) -> Range<usize> {
    let [start, end] = [(0, 0), (1, len)].map(|(index, default)| match arguments.get(index).map(Val::to_number) {
        Some(number) if number <= -1.0 => len.saturating_sub(-number as usize),
        Some(number) => len.min(number as usize),
        None => default,
    });
    start..end.max(start)
}

fn index_or_minus_one<'a>(index: Option<usize>) -> Val<'a> {
    Val::Number(index.map_or(-1.0, |index| index as f64))
}

fn of_string<'a>(text: &str, name: &str, arguments: &[Val<'a>]) -> Result<Option<Val<'a>>, String> {
    let [first, second] = [0, 1].map(|index| arguments.get(index).map(Val::to_text));
    let (pattern, count) =
        (first.as_deref().unwrap_or_default(), arguments.first().map_or(0.0, Val::to_number) as usize);
    let limit = |bytes: usize| if bytes > MAX_TEXT { Err(too_long()) } else { Ok(()) };
    Ok(Some(match name {
        "includes" => Val::Bool(text.contains(pattern)),
        "startsWith" => Val::Bool(text.starts_with(pattern)),
        "endsWith" => Val::Bool(text.ends_with(pattern)),
        "indexOf" => index_or_minus_one(text.find(pattern).map(|at| text[..at].chars().count())),
        "localeCompare" => Val::Number(f64::from(text.to_lowercase().cmp(&pattern.to_lowercase()) as i8)),
        "toLowerCase" => text.to_lowercase().into(),
        "toUpperCase" => text.to_uppercase().into(),
        "trim" => text.trim().to_owned().into(),
        "slice" | "at" => {
            let taken = range(text.chars().count(), arguments);
            text.chars().skip(taken.start).take(if name == "at" { 1 } else { taken.len() }).collect::<String>().into()
        }
        "split" if pattern.is_empty() => Val::Array(text.chars().map(|letter| letter.to_string().into()).collect()),
        "split" => Val::Array(text.split(pattern).map(|piece| piece.to_owned().into()).collect()),
        "repeat" => limit(text.len().saturating_mul(count)).map(|()| text.repeat(count))?.into(),
        "replace" | "replaceAll" => {
            let (new, most) = (second.unwrap_or_default(), if name == "replace" { 1 } else { usize::MAX });
            limit(text.matches(pattern).take(most).count().saturating_mul(new.len()))?;
            text.replacen(pattern, &new, most).into()
        }
        "padStart" | "padEnd" => {
            limit(count)?;
            let letters = second.as_deref().unwrap_or(" ").chars().cycle();
            let padding: String = letters.take(count.saturating_sub(text.chars().count())).collect();
            if name == "padStart" { padding + text } else { text.to_owned() + &padding }.into()
        }
        _ => return Ok(None),
    }))
}

fn of_array<'a>(
    evaluator: &mut Evaluator<'a>,
    items: &[Val<'a>],
    name: &str,
    arguments: &'a [Expr],
) -> Result<Option<Val<'a>>, String> {
    let function = arguments.first();
    let call = |evaluator: &mut Evaluator<'a>, index: usize| {
        evaluator.apply(function, &[items[index].clone(), Val::Number(index as f64)])
    };
    let mut position = |wanted: bool| -> Result<_, String> {
        for index in 0..items.len() {
            if call(evaluator, index)?.is_truthy() == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    };
    Ok(Some(match name {
        "find" => position(true)?.map_or(Val::Undefined, |index| items[index].clone()),
        "findIndex" => index_or_minus_one(position(true)?),
        "some" => Val::Bool(position(true)?.is_some()),
        "every" => Val::Bool(position(false)?.is_none()),
        "filter" => {
            let kept =
                (0..items.len()).map(|index| Ok(call(evaluator, index)?.is_truthy().then(|| items[index].clone())));
            Val::Array(kept.filter_map(Result::transpose).collect::<Result<_, String>>()?)
        }
        "map" => {
            let mapped = (0..items.len()).map(|index| call(evaluator, index)).collect::<Result<_, _>>()?;
            evaluator.built(Val::Array(mapped))?
        }
        "reduce" => {
            let start = arguments.get(1).map(|start| evaluator.evaluate(start)).transpose()?;
            let mut values = start.into_iter().chain(items.iter().cloned());
            let first = values.next().unwrap_or(Val::Undefined);
            // Only a number, a flag or a text may be built up, so that no value is nested deeper than the expression is.
            values.try_fold(first, |sum, item| match evaluator.apply(function, &[sum, item])? {
                Val::Array(_) | Val::Object(_) => Err("reduce cannot build an array or an object".to_owned()),
                sum => Ok(sum),
            })?
        }
        "sort" | "toSorted" => Val::Array(sorted(evaluator, items, function)?.into()),
        "reverse" | "toReversed" => Val::Array(items.iter().rev().cloned().collect()),
        _ => {
            let arguments = evaluator.all(arguments)?;
            let first = arguments.first().unwrap_or(&Val::Undefined);
            match name {
                "includes" => Val::Bool(items.iter().any(|item| item.equals(first))),
                "indexOf" => index_or_minus_one(items.iter().position(|item| item.equals(first))),
                "at" => items.get(range(items.len(), &arguments).start).cloned().unwrap_or(Val::Undefined),
                "slice" => Val::Array(items[range(items.len(), &arguments)].into()),
                "concat" => {
                    let more =
                        arguments.iter().flat_map(|it| it.items().map_or_else(|| vec![it.clone()], |all| all.to_vec()));
                    evaluator.built(Val::Array(items.iter().cloned().chain(more).collect()))?
                }
                "join" => {
                    let separator = if arguments.is_empty() { ",".into() } else { first.to_text() };
                    evaluator.spend(separator.len().saturating_mul(items.len()))?;
                    evaluator.built(join(items, &separator).into())?
                }
                _ => return Ok(None),
            }
        }
    }))
}

/// A merge sort. The standard library's may panic if the function is not a true order, and cannot stop at an error.
fn sorted<'a>(
    evaluator: &mut Evaluator<'a>,
    items: &[Val<'a>],
    function: Option<&'a Expr>,
) -> Result<Vec<Val<'a>>, String> {
    if items.len() < 2 {
        return Ok(items.into());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (left, right) = (sorted(evaluator, left, function)?, sorted(evaluator, right, function)?);
    let (mut left, mut right, mut merged) = (&left[..], &right[..], Vec::with_capacity(items.len()));
    while let ([one, ..], [other, ..]) = (left, right) {
        let is_after = match function {
            Some(_) => evaluator.apply(function, &[one.clone(), other.clone()])?.to_number() > 0.0,
            None => evaluator.spend(1).map(|()| one.to_text() > other.to_text())?,
        };
        merged.extend((if is_after { &mut right } else { &mut left }).split_off_first().cloned());
    }
    Ok([merged, [left, right].concat()].concat())
}
