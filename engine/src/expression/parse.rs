//! From an expression's text to its tree, by precedence climbing.

use smol_str::{SmolStr, format_smolstr};

use super::lexer::Lexer;
use super::{Expr, Operator, Statement, Val};
use crate::data::{Key, Path};

/// These bound the depth of the tree, and so the stack that parsing and evaluating take.
const MAX_TERMS: usize = 500;
const MAX_DEPTH: usize = 48;
const MAX_BYTES: usize = 16 << 10;

/// From the loosest to the tightest.
const OPERATORS: &[&[(&str, Operator)]] = &[
    &[("??", Operator::Coalesce), ("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[
        ("===", Operator::Equal),
        ("!==", Operator::NotEqual),
        ("==", Operator::LooselyEqual),
        ("!=", Operator::LooselyNotEqual),
    ],
    &[("<", Operator::Less), ("<=", Operator::LessOrEqual), (">", Operator::Greater), (">=", Operator::GreaterOrEqual)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
    &[("**", Operator::Power)],
];

type Parsed<T = Expr> = Result<T, String>;

pub(crate) fn parse(source: &str) -> Parsed {
    parse_all(source, Parser::expression)
}

pub(crate) fn parse_statements(source: &str) -> Parsed<Vec<Statement>> {
    parse_all(source, Parser::statements)
}

fn parse_all<'a, T>(source: &'a str, parse: impl FnOnce(&mut Parser<'a>) -> Parsed<T>) -> Parsed<T> {
    if source.len() > MAX_BYTES {
        return Err(format!("it is longer than {} KB", MAX_BYTES >> 10));
    }
    let mut parser = Parser { lexer: Lexer::new(source), terms: 0, depth: 0 };
    let parsed = parse(&mut parser)?;
    if parser.lexer.is_at_end() { Ok(parsed) } else { Err(parser.lexer.unexpected()) }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    terms: usize,
    depth: usize,
}

fn number(number: f64) -> Expr {
    Expr::Constant(Val::Number(number))
}

fn text(text: impl Into<String>) -> Expr {
    Expr::Constant(Val::from(text.into()))
}

fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new([left, right]))
}

/// A key that is known now makes the path longer, so that the binding depends on no more than it reads.
fn member(object: Expr, key: Expr) -> Expr {
    match (object, key) {
        (Expr::Path(name, mut keys), Expr::Constant(key)) => {
            keys.push(Key::new(&*key.to_text()));
            Expr::Path(name, keys)
        }
        (object, key) => Expr::Member(Box::new([object, key])),
    }
}

impl Parser<'_> {
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err("it is nested too deep".into());
        }
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn count_term(&mut self) -> Parsed<()> {
        self.terms += 1;
        if self.terms > MAX_TERMS { Err(format!("it has over {MAX_TERMS} terms")) } else { Ok(()) }
    }

    fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while !self.lexer.is_at_end() && self.lexer.peek_sign() != Some("}") {
            let statement = self.nested(Self::statement)?;
            let needs_semicolon = !matches!(statement, Statement::If { .. });
            statements.push(statement);
            if !self.lexer.eat(";") && needs_semicolon {
                break;
            }
        }
        Ok(statements)
    }

    fn block(&mut self) -> Parsed<Vec<Statement>> {
        if self.lexer.eat("{") {
            let statements = self.statements()?;
            return self.lexer.expect("}").map(|()| statements);
        }
        let statement = self.nested(Self::statement)?;
        self.lexer.eat(";");
        Ok(vec![statement])
    }

    fn statement(&mut self) -> Parsed<Statement> {
        if self.lexer.eat_word("if") {
            self.lexer.expect("(")?;
            let condition = self.expression()?;
            self.lexer.expect(")")?;
            let then = self.block()?;
            let otherwise = if self.lexer.eat_word("else") { self.block()? } else { Vec::new() };
            return Ok(Statement::If { condition, then, otherwise });
        }
        let place = self.expression()?;
        let operator = match self.lexer.peek_sign() {
            Some("=") => None,
            Some("+=" | "++") => Some(Operator::Add),
            Some("-=" | "--") => Some(Operator::Subtract),
            Some("*=") => Some(Operator::Multiply),
            Some("/=") => Some(Operator::Divide),
            _ => return Ok(Statement::Evaluate(place)),
        };
        if !place.is_place() {
            return Err("only a path in the data can be assigned to".into());
        }
        let sign = self.lexer.peek_sign().unwrap_or_default();
        self.lexer.eat(sign);
        let operand = if sign.ends_with('=') { self.expression()? } else { number(1.0) };
        let value = match operator {
            Some(operator) => binary(operator, place.clone(), operand),
            None => operand,
        };
        Ok(Statement::Assign { place, value })
    }

    fn expression(&mut self) -> Parsed {
        self.nested(|parser| {
            let condition = parser.operators(0)?;
            if !parser.lexer.eat("?") {
                return Ok(condition);
            }
            let then = parser.expression()?;
            parser.lexer.expect(":")?;
            Ok(Expr::Conditional(Box::new([condition, then, parser.expression()?])))
        })
    }

    /// An expression whose operators bind at least as tightly as those at `loosest` in [`OPERATORS`].
    fn operators(&mut self, loosest: usize) -> Parsed {
        let mut left = self.unary()?;
        loop {
            let sign = self.lexer.peek_sign().unwrap_or_default();
            let found = (loosest..OPERATORS.len())
                .find_map(|level| Some((level, OPERATORS[level].iter().find(|(own, _)| *own == sign)?.1)));
            let Some((level, operator)) = found else { return Ok(left) };
            self.lexer.eat(sign);
            // `**` groups from the right.
            let right = self.nested(|parser| parser.operators(level + usize::from(operator != Operator::Power)))?;
            left = binary(operator, left, right);
        }
    }

    fn unary(&mut self) -> Parsed {
        self.count_term()?;
        if self.lexer.eat("!") {
            return Ok(Expr::Not(self.nested(Self::unary)?.into()));
        }
        for (sign, factor) in [("-", -1.0), ("+", 1.0)] {
            if self.lexer.eat(sign) {
                return Ok(binary(Operator::Multiply, number(factor), self.nested(Self::unary)?));
            }
        }
        let mut value = self.primary()?;
        loop {
            let has_dot = self.lexer.eat(".") || self.lexer.eat("?.");
            if self.lexer.eat("[") {
                value = member(value, self.expression()?);
                self.lexer.expect("]")?;
            } else if has_dot {
                let name = self.lexer.word().ok_or_else(|| self.lexer.unexpected())?;
                value = match self.lexer.eat("(") {
                    true => Expr::Method(name.into(), [vec![value], self.list(")", Self::argument)?].concat()),
                    false => member(value, text(name)),
                };
            } else {
                return Ok(value);
            }
            self.count_term()?;
        }
    }

    /// Items with commas between them, up to and including `end`.
    fn list<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.lexer.eat(end) {
            items.push(item(self)?);
            if !self.lexer.eat(",") {
                self.lexer.expect(end)?;
                break;
            }
        }
        Ok(items)
    }

    /// An arrow function, or else an expression.
    fn argument(&mut self) -> Parsed {
        let start = self.lexer;
        let name = |parser: &mut Self| parser.lexer.word().map(SmolStr::new).ok_or_else(String::new);
        let parameters = if self.lexer.eat("(") { self.list(")", name) } else { name(self).map(|name| vec![name]) };
        match parameters {
            Ok(parameters) if self.lexer.eat("=>") => Ok(Expr::Arrow(parameters, self.expression()?.into())),
            _ => {
                self.lexer = start;
                self.expression()
            }
        }
    }

    fn primary(&mut self) -> Parsed {
        if let Some(value) = self.lexer.number() {
            Ok(number(value))
        } else if let Some(value) = self.lexer.string()? {
            Ok(text(value))
        } else if let Some(word) = self.lexer.word() {
            self.name(word)
        } else if self.lexer.eat("(") {
            let inner = self.expression()?;
            self.lexer.expect(")").map(|()| inner)
        } else if self.lexer.eat("[") {
            self.list("]", Self::expression).map(Expr::Array)
        } else if self.lexer.eat("{") {
            self.list("}", Self::property).map(Expr::Object)
        } else if self.lexer.eat("`") {
            self.template()
        } else {
            Err(self.lexer.unexpected())
        }
    }

    fn name(&mut self, word: &str) -> Parsed {
        let mut name = SmolStr::new(word);
        if matches!(word, "Math" | "Object") && self.lexer.eat(".") {
            name = format_smolstr!("{word}.{}", self.lexer.word().ok_or_else(|| self.lexer.unexpected())?);
        }
        Ok(match name.as_str() {
            "true" | "false" => Expr::Constant(Val::Bool(word == "true")),
            "null" => Expr::Constant(Val::Null),
            "undefined" => Expr::Constant(Val::Undefined),
            "Infinity" => number(f64::INFINITY),
            "NaN" => number(f64::NAN),
            "Math.PI" => number(std::f64::consts::PI),
            _ if self.lexer.eat("(") => Expr::Call(name, self.list(")", Self::expression)?),
            _ => Expr::Path(name, Path::new()),
        })
    }

    fn property(&mut self) -> Parsed<(SmolStr, Expr)> {
        let quoted = self.lexer.string()?.map(SmolStr::from);
        let key = quoted.or_else(|| self.lexer.word().map(Into::into)).ok_or_else(|| self.lexer.unexpected())?;
        let value = if self.lexer.eat(":") { self.expression()? } else { Expr::Path(key.clone(), Path::new()) };
        Ok((key, value))
    }

    fn template(&mut self) -> Parsed {
        let mut parts = Vec::new();
        loop {
            let (literal, end) = self.lexer.text_until(&["`", "${"])?;
            parts.push(text(literal));
            if end == "`" {
                return Ok(Expr::Concatenation(parts));
            }
            parts.push(self.expression()?);
            self.lexer.expect("}")?;
        }
    }
}
