//! Finds each `dbg!` that is left in a submission.
//!
//! It writes to stderr, unbuffered, in a release build too. No verdict here shows that, since
//! samples are small, but on a large input it can take most of the time limit.

use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{Body, Origin, Token, Tokens};

pub fn warnings(code: &Body, sources: &Sources) -> Vec<String> {
    // A macro of the user's by that name is usually there to print nothing on the judge.
    let mut is_redefined = false;
    code.tokens.visit(&mut |list, index| {
        // A library's exported macro gets a name of its own, and is imported as `dbg`.
        is_redefined |= starts_with(&list[index..], &["macro_rules", "!", "dbg"])
            || starts_with(&list[index..], &["as", "dbg"]);
    });
    let mut calls = Vec::new();
    if !is_redefined {
        find_calls(&code.tokens, &mut calls);
    }
    calls.dedup();
    let cause = "`dbg!` also prints on the judge, where it can cost the time limit; \
        remove it, or put it under `if cfg!(debug_assertions)`";
    calls
        .into_iter()
        .map(|origin| sources.message(origin, cause))
        .collect()
}

/// Code under a `cfg` is passed over: its author has thought of the judge.
fn find_calls(tokens: &[Token], calls: &mut Vec<Origin>) {
    let mut is_guarded = false;
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        let inner = token.body.as_ref().map_or(&[][..], |body| &body.tokens);
        is_guarded |= starts_with(rest, &["cfg", "!"])
            || starts_with(rest, &["if", "false"])
            || token.text == "[" && starts_with(inner, &["cfg"]);
        if is_guarded {
            is_guarded = !matches!(token.text, "{" | ";");
            continue;
        }
        if starts_with(rest, &["dbg", "!"]) && rest.get(2).is_some_and(|it| it.body.is_some()) {
            calls.push(token.origin);
        }
        find_calls(inner, calls);
    }
}

fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens
        .iter()
        .take(texts.len())
        .map(|token| token.text)
        .eq(texts.iter().copied())
}

#[cfg(test)]
mod tests {
    use super::find_calls;
    use crate::bundle::syntax::lexer::lex;

    #[test]
    fn only_a_call_that_the_judge_would_run_counts() {
        let code = "fn main() {
            if cfg!(debug_assertions) { dbg!(2); }
            #[cfg(not(ONLINE_JUDGE))] dbg!(3);
            let dbg = \"dbg!(4)\"; // dbg!(4)
            println!(\"{}\", std::dbg!(5));
        }";
        let mut calls = Vec::new();
        find_calls(&lex(code, 1).unwrap_or_default().tokens, &mut calls);
        assert_eq!(calls.iter().map(|it| it.line).collect::<Vec<_>>(), [5]);
    }
}
