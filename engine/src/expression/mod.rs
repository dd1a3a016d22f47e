//! The expressions of bindings: the part of JavaScript that has no loops and changes nothing, and simple assignments for events.

mod evaluate;
mod functions;
mod lexer;
mod parse;
mod value;

use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::data::{Key, Path};

pub(crate) use evaluate::{Evaluator, Scope};
pub(crate) use functions::{is_built_in, is_method};
pub(crate) use parse::{parse, parse_statements};
pub(crate) use value::Val;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Constant(Val<'static>),
    /// A name, and the keys after it that are known before it runs.
    Path(SmolStr, Path),
    /// Any other access to a member, with an expression for its key.
    Member(Box<[Expr; 2]>),
    Array(Vec<Expr>),
    Object(Vec<(SmolStr, Expr)>),
    /// The parts of a template string.
    Concatenation(Vec<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    /// A call of a function by its name, such as `Math.min` or one of the host's.
    Call(SmolStr, Vec<Expr>),
    /// A call of a method, whose first argument is the value that it is called on.
    Method(SmolStr, Vec<Expr>),
    /// It can only be an argument of a method such as `filter`.
    Arrow(Vec<SmolStr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Coalesce,
    Or,
    And,
    Equal,
    NotEqual,
    LooselyEqual,
    LooselyNotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Statement {
    Assign {
        place: Expr,
        value: Expr,
    },
    /// An expression that is there to call one of the host's functions.
    Evaluate(Expr),
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
}

impl Expr {
    /// One that holds all those of `statements`, to look them over together.
    pub fn of_statements(statements: &[Statement]) -> Self {
        let mut parts = Vec::new();
        statements.iter().for_each(|statement| statement.for_each_expression(&mut |part| parts.push(part.clone())));
        Self::Array(parts)
    }

    /// Visits it and each expression in it, but for the paths that start from an arrow function's parameter.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        self.walk_within(&mut SmallVec::new(), visit);
    }

    fn walk_within<'a>(&'a self, parameters: &mut SmallVec<[&'a SmolStr; 4]>, visit: &mut dyn FnMut(&'a Self)) {
        if !matches!(self, Self::Path(name, _) if parameters.contains(&name)) {
            visit(self);
        }
        let outer = parameters.len();
        let inner: &[Self] = match self {
            Self::Constant(_) | Self::Path(..) => &[],
            Self::Member(pair) | Self::Binary(_, pair) => &**pair,
            Self::Conditional(parts) => &**parts,
            Self::Array(all) | Self::Concatenation(all) | Self::Call(_, all) | Self::Method(_, all) => all,
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::Arrow(own, body) => {
                parameters.extend(own);
                std::slice::from_ref(body)
            }
            Self::Object(fields) => return fields.iter().for_each(|(_, value)| value.walk_within(parameters, visit)),
        };
        for expression in inner {
            expression.walk_within(parameters, visit);
        }
        parameters.truncate(outer);
    }

    /// Visits each path that it reads. Where a key is worked out, that is the path up to the key.
    pub fn for_each_path(&self, mut visit: impl FnMut(&SmolStr, &[Key])) {
        self.walk(&mut |expression| {
            if let Self::Path(name, keys) = expression {
                visit(name, keys);
            }
        });
    }

    /// Whether it names a place in the data, which can be assigned to.
    pub fn is_place(&self) -> bool {
        match self {
            Self::Path(..) => true,
            Self::Member(pair) => pair[0].is_place(),
            _ => false,
        }
    }
}

impl Statement {
    /// Visits each of its outermost expressions.
    fn for_each_expression<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match self {
            Self::Assign { place, value } => [place, value].into_iter().for_each(visit),
            Self::Evaluate(expression) => visit(expression),
            Self::If { condition, then, otherwise } => {
                visit(condition);
                then.iter().chain(otherwise).for_each(|inner| inner.for_each_expression(visit));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    struct Data(Value);

    impl Scope for Data {
        fn lookup(&self, name: &str) -> Val<'_> {
            self.0.get(name).into()
        }

        fn call(&self, name: &str, _: &[Value]) -> Result<Value, String> {
            Err(format!("there is no function {name}"))
        }
    }

    fn run(source: &str) -> Result<Value, String> {
        let party = json!([{"name": "Ash", "hp": 3}, {"name": "Bo", "hp": 0}, {"name": "Çelik", "hp": 7.5}]);
        let data = Data(json!({"gold": 12, "party": party, "none": null, "pick": 1}));
        Ok(Evaluator::new(&data).evaluate(&parse(source)?)?.to_json())
    }

    /// Each expected value is what JavaScript gives.
    #[test]
    fn expressions_give_what_javascript_does() {
        let cases = [
            ("1 + 2 * 3 - -4 / 8", json!(7.5)),
            ("2 ** 3 ** 2 % 500", json!(12)),
            ("gold >= 10 && gold < 20 ? 'rich' : \"poor\"", json!("rich")),
            ("`${gold} gold, ${party.length > 2 ? `${party[pick].name}!` : ''}`", json!("12 gold, Bo!")),
            ("gold + '%'", json!("12%")),
            ("'3' * '4' + true", json!(13)),
            (
                "[gold == '12', gold === '12', none == missing, none === missing, !none, 'a' < 'b']",
                json!([true, false, true, false, true, true]),
            ),
            ("none ?? missing?.deep ?? 0 ?? 1", json!(0)),
            ("'' || 0 || 'last'", json!("last")),
            ("party.filter(it => it.hp > 0).map((it, i) => i + it.name).join('|')", json!("0Ash|1Çelik")),
            ("party.toSorted((a, b) => b.hp - a.hp)[0].name.toUpperCase()", json!("ÇELIK")),
            ("party.reduce((sum, it) => sum + it.hp, 0)", json!(10.5)),
            ("[(2.5).toFixed(0), (1.005).toFixed(2), String(7).padStart(3, '0')]", json!(["3", "1.00", "007"])),
            (
                "[Math.round(-2.5), Math.max(1, gold), Math.floor(7 / 2), 1e3, .5, 0x10]",
                json!([-2, 12, 3, 1000, 0.5, 16]),
            ),
            ("({gold, 'a b': party.at(-1).name.slice(1, -1)})", json!({"gold": 12, "a b": "eli"})),
            ("'' + 1e21 + ' ' + 1e-7 + ' ' + 0 / 0 + ' ' + (0.1 + 0.2)", json!("1e+21 1e-7 NaN 0.30000000000000004")),
            ("'\\u00e9\\n\\''.length", json!(3)),
        ];
        for (source, expected) in cases {
            assert_eq!(run(source), Ok(expected), "{source}");
        }
    }

    #[test]
    fn a_mistake_is_described() {
        for (source, cause) in [
            ("gold +", "it ends too soon"),
            ("gold = 1", "to compare, write =="),
            ("'open", "a string is not closed"),
            ("gold gold", "column 6"),
            ("party.fitler(it => it)", "did you mean \"filter\""),
            ("'x'.repeat(1e9)", "1 MB"),
        ] {
            let fault = run(source).expect_err(source);
            assert!(fault.contains(cause), "{source}: {fault}");
        }
    }

    #[test]
    fn no_text_panics_or_runs_for_ever() {
        const PIECES: &[&str] = &[
            "gold", "party", "(", ")", "[", "]", "{", "}", ".", ",", "?", ":", "?.", "'", "`", "${", "=>", "it", "map",
            "slice", "é", "1", "-", "+", "!", "**", "\\", "length", "repeat", "toFixed", "1e99", " ", "==", "Math",
            "padEnd", "at", "sort",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let outcomes = (0..50_000).map(|_| {
            let source: String = (0..random.u8(1..9)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            _ = parse_statements(&source);
            run(&source)
        });
        assert!(outcomes.filter(Result::is_ok).count() > 1000);
        assert!(run(&"(".repeat(4000)).is_err());
        let nested = (0..8).fold("1".to_owned(), |inner, _| format!("'0123456789'.split('').map(it => {inner})"));
        assert!(run(&nested).expect_err("it is 10^8 steps").contains("steps"));
    }

    #[test]
    fn an_arrows_parameters_are_not_paths_in_the_data() {
        let mut names = Vec::new();
        let expression = parse("party.filter(it => it.hp > low.hp)[pick]").expect("it is valid");
        expression.for_each_path(|name, keys| names.push((name.clone(), keys.len())));
        assert_eq!(names, [("party".into(), 0), ("low".into(), 1), ("pick".into(), 0)]);
    }
}
