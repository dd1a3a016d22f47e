//! One pass over a scene's tokens, for the faults that must be found before it is read, or that reading would hide.

use std::borrow::Cow;

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;

use super::Scene;
use crate::jsonc::is_comment_key;

const MAX_FILE_BYTES: usize = 128 << 20;
pub(crate) const MAX_ENTITIES: usize = 1_000_000;

/// A byte offset, and what is wrong there.
pub(super) type Fault = (usize, String);

/// Returns whether the file lists entities. Faults of syntax are left to the parser.
pub(super) fn prevalidate(text: &str) -> Result<bool, Fault> {
    if text.len() > MAX_FILE_BYTES {
        return Err((0, format!("it is larger than {} MB, the most that a scene file may be", MAX_FILE_BYTES >> 20)));
    }
    let mut scanner = Scanner::new(text, &Default::default());
    // The keys of the objects that are open, with their offsets. For each open bracket: where its own keys begin, and
    // whether it lists elements.
    let (mut keys, mut open) = (Vec::<(Cow<str>, usize)>::new(), Vec::<(usize, bool)>::new());
    let (mut string, mut entities, mut has_entities, mut repeated) = (None, 0, false, None);
    let mut is_blank = true;
    while let Some(token) = scanner.scan().inspect_err(|_| is_blank = false).ok().flatten() {
        is_blank &= matches!(token, Token::CommentLine(_) | Token::CommentBlock(_));
        let key = keys.last().map_or("", |(key, _)| key);
        match token {
            Token::String(text) => string = Some((text, scanner.token_start())),
            Token::Colon => keys.extend(string.take()),
            Token::OpenBracket => {
                has_entities |= open.len() == 1 && key == "entities";
                open.push((keys.len(), matches!(key, "entities" | "templates" | "children")));
            }
            Token::OpenBrace => {
                entities += usize::from(open.last().is_some_and(|(_, lists_elements)| *lists_elements));
                if entities > MAX_ENTITIES {
                    return Err((scanner.token_start(), format!("a scene may have at most {MAX_ENTITIES} entities")));
                }
                open.push((keys.len(), false));
            }
            Token::CloseBrace | Token::CloseBracket => {
                let Some((first, _)) = open.pop() else { break };
                repeated = repeated.or_else(|| repeated_key(&mut keys[first..]));
                keys.truncate(first);
            }
            // A later version explains whatever else is strange.
            Token::Number(number) if open.len() == 1 && key == "version" => {
                let fault = number.parse().ok().and_then(version_fault);
                fault.map_or(Ok(()), |fault| Err((scanner.token_start(), fault)))?;
            }
            _ => {}
        }
    }
    if is_blank {
        return Err((0, r#"the file is empty; a scene with nothing in it is {"entities": []}"#.into()));
    }
    repeated.map_or(Ok(has_entities), Err)
}

fn repeated_key(keys: &mut [(Cow<str>, usize)]) -> Option<Fault> {
    keys.sort_unstable_by(|(a, at), (b, other)| (a.len(), a, at).cmp(&(b.len(), b, other)));
    let pair = keys.windows(2).find(|pair| pair[0].0 == pair[1].0 && !is_comment_key(&pair[0].0))?;
    Some((pair[1].1, format!("{:?} is given twice", pair[1].0)))
}

pub(super) fn version_fault(version: f64) -> Option<String> {
    let newest = f64::from(Scene::VERSION);
    if version > newest {
        Some(format!("this is a version {version} scene; update Hudlight, which reads up to {newest}"))
    } else {
        (version < 1.0).then(|| format!("there is no scene version {version}; the first is 1"))
    }
}
