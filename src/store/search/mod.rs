//! A search as people type it, turned into PostgreSQL's `tsquery`.
//!
//! `websearch_to_tsquery` will not do: its `or` binds last, it knows one dash and no `NOT`, and a run of hyphens
//! overflows its stack.

mod spelling;
#[cfg(test)]
mod tests;
mod tokens;

use tokens::Token;

use crate::document::Text;

/// The arguments of the SQL function `search_query`. No word of the user's is ever read as an operator.
#[derive(Debug, Default, PartialEq)]
pub struct Query {
    /// A `tsquery` with `%L` for each word; empty if there is none.
    pub outline: String,
    pub words: Vec<String>,
}

impl Query {
    /// Any text is a query. What has no meaning, such as a lone bracket, is passed over.
    pub fn parse(text: &str) -> Self {
        let mut tokens = tokens::read(&Text::new(text, None)).into_iter();
        let mut groups = Vec::new();
        while tokens.len() > 0 {
            groups.push(group(&mut tokens));
        }
        Self::join(groups, " & ")
    }

    fn phrase(words: &[String]) -> Self {
        let word = |spelling| Self { outline: "%L".into(), words: vec![spelling] };
        Self::join(words.iter().map(|typed| Self::join(spelling::all(typed).into_iter().map(word), " | ")), " <-> ")
    }

    fn join(parts: impl IntoIterator<Item = Self>, operator: &str) -> Self {
        let (outlines, words): (Vec<_>, Vec<_>) =
            parts.into_iter().filter(|part| !part.words.is_empty()).map(|part| (part.outline, part.words)).unzip();
        let outline = outlines.join(operator);
        Self { outline: if outlines.len() > 1 { format!("({outline})") } else { outline }, words: words.concat() }
    }

    fn excluded(self) -> Self {
        Self { outline: format!("!({})", self.outline), ..self }
    }
}

/// Up to a closing bracket. `or` joins the terms beside it, and an exclusion holds for all of the group.
fn group(tokens: &mut impl Iterator<Item = Token>) -> Query {
    let (mut choices, mut exclusions): (Vec<Vec<Query>>, Vec<Query>) = Default::default();
    let (mut exclusion, mut last_exclusion, mut after_or) = (None, None, false);
    while let Some(token) = tokens.next() {
        let term = match token {
            Token::Close => break,
            Token::Open => group(tokens),
            Token::Phrase(words) => Query::phrase(&words),
            Token::Or => {
                after_or = true;
                continue;
            }
            Token::Minus | Token::Not => {
                exclusion = Some(token);
                continue;
            }
        };
        let is_alternative = std::mem::take(&mut after_or);
        // "Not coal or oil" excludes both, while a dash is on one term.
        last_exclusion = exclusion.take().or(last_exclusion.filter(|last| is_alternative && *last == Token::Not));
        match choices.last_mut() {
            _ if last_exclusion.is_some() => exclusions.push(term.excluded()),
            Some(choice) if is_alternative => choice.push(term),
            _ => choices.push(vec![term]),
        }
    }
    Query::join(choices.into_iter().map(|choice| Query::join(choice, " | ")).chain(exclusions), " & ")
}
