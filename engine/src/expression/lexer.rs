//! Reads the words, numbers, strings and signs of an expression, as the parser asks for them.

/// The longer first, so that `===` is not read as `==`.
const SIGNS: &[&str] = &[
    "===", "!==", "=>", "==", "!=", "<=", ">=", "&&", "||", "??", "?.", "**", "++", "--", "+=", "-=", "*=", "/=", "+",
    "-", "*", "/", "%", "<", ">", "=", "!", "?", ":", ".", ",", ";", "(", ")", "[", "]", "{", "}", "`",
];

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    source: &'a str,
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, rest: source }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    pub fn peek_sign(&self) -> Option<&'static str> {
        let rest = self.rest.trim_start();
        // In `a?.5:1`, the point is a number's.
        let is_number =
            |sign: &str| sign.ends_with('.') && rest[sign.len()..].starts_with(|it: char| it.is_ascii_digit());
        SIGNS.iter().copied().find(|sign| rest.starts_with(sign) && !is_number(sign))
    }

    /// Takes `sign`, if that comes next.
    pub fn eat(&mut self, sign: &str) -> bool {
        let is_next = self.peek_sign() == Some(sign);
        if is_next {
            self.rest = &self.rest.trim_start()[sign.len()..];
        }
        is_next
    }

    pub fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.eat(sign) { Ok(()) } else { Err(format!("{}, where it needs {sign}", self.unexpected())) }
    }

    /// Says that what comes next does not belong there.
    pub fn unexpected(&self) -> String {
        let rest = self.rest.trim_start();
        let column = self.source[..self.source.len() - rest.len()].chars().count() + 1;
        let hint = if self.peek_sign() == Some("=") { "; to compare, write ==" } else { "" };
        match self.peek_sign().or({ *self }.word()).or(rest.get(..rest.ceil_char_boundary(1))) {
            None | Some("") => "it ends too soon".into(),
            Some(next) => format!("it has {next} at column {column}{hint}"),
        }
    }

    /// Takes a name or a keyword, if one comes next.
    pub fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let end = rest.find(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | '$')).unwrap_or(rest.len());
        let word = Some(&rest[..end]).filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))?;
        self.rest = &rest[end..];
        Some(word)
    }

    /// Takes the word `keyword`, if that comes next.
    pub fn eat_word(&mut self, keyword: &str) -> bool {
        let is_next = { *self }.word() == Some(keyword);
        if is_next {
            self.word();
        }
        is_next
    }

    pub fn number(&mut self) -> Option<f64> {
        let rest = self.rest.trim_start();
        if !rest.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        if let Some(digits) = rest.strip_prefix("0x") {
            let end = digits.find(|it: char| !it.is_ascii_hexdigit()).unwrap_or(digits.len());
            let number = u64::from_str_radix(&digits[..end], 16).ok()?;
            self.rest = &digits[end..];
            return Some(number as f64);
        }
        // The longest start that is a number: `1e-7` is one, and `1-7` is not.
        let most = rest.find(|it: char| !it.is_ascii_digit() && !".eE+-".contains(it)).unwrap_or(rest.len());
        let (end, number) = (1..=most.min(64)).rev().find_map(|end| Some((end, rest[..end].parse().ok()?)))?;
        self.rest = &rest[end..];
        Some(number)
    }

    /// Takes a string in quotes, if one comes next.
    pub fn string(&mut self) -> Result<Option<String>, String> {
        let Some(quote) = ["'", "\""].into_iter().find(|quote| self.rest.trim_start().starts_with(quote)) else {
            return Ok(None);
        };
        self.rest = &self.rest.trim_start()[1..];
        self.text_until(&[quote]).map(|(text, _)| Some(text))
    }

    /// Takes the inside of a string up to one of `ends`, and returns it with that end.
    pub fn text_until(&mut self, ends: &[&'static str]) -> Result<(String, &'static str), String> {
        let mut text = String::new();
        loop {
            if let Some((end, after)) = ends.iter().find_map(|end| Some((*end, self.rest.strip_prefix(end)?))) {
                self.rest = after;
                return Ok((text, end));
            }
            text.push(match self.letter()? {
                '\\' => self.escape()?,
                letter => letter,
            });
        }
    }

    fn letter(&mut self) -> Result<char, String> {
        let mut letters = self.rest.chars();
        let letter = letters.next().ok_or("a string is not closed")?;
        self.rest = letters.as_str();
        Ok(letter)
    }

    fn escape(&mut self) -> Result<char, String> {
        Ok(match self.letter()? {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => {
                let split =
                    self.rest.strip_prefix('{').map_or(self.rest.split_at_checked(4), |rest| rest.split_once('}'));
                let letter = |(digits, after)| Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, after));
                let (letter, after) =
                    split.and_then(letter).ok_or(r"\u needs a code point, as in \u00e9 or \u{1f48e}")?;
                self.rest = after;
                letter
            }
            other => other,
        })
    }
}
