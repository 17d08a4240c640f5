//! Lays out an expansion where its call stood.

use crate::bundle::syntax::item::Item;
use crate::bundle::syntax::token::{keep, Token};

/// The margin of the line that a token with this lead starts, if it starts one.
pub fn margin(lead: &str) -> Option<&str> {
    let (_, line) = lead.rsplit_once('\n')?;
    Some(&line[..line.len() - line.trim_start().len()])
}

/// Starts each item on a line of its own.
pub fn start_lines(tokens: &mut [Token]) {
    let mut start = 0;
    while start < tokens.len() {
        if !tokens[start].lead.contains('\n') {
            tokens[start].lead = "\n";
        }
        start += Item::first(&tokens[start..]).tokens.len();
    }
}

/// An expansion has the margins of its macro's rules, so they are set anew by depth.
pub fn indent(tokens: &mut [Token], margin: &str) {
    let at_margin = |trivia: &'static str| match trivia.split_once('\n') {
        None => trivia,
        Some((first, rest)) => {
            let lines = rest
                .split('\n')
                .map(|line| format!("\n{margin}{}", line.trim_start()));
            keep(
                first.to_owned()
                    + &lines
                        .collect::<String>()
                        .replace(&format!("\n{margin}\n"), "\n\n"),
            )
        }
    };
    for token in tokens {
        token.lead = at_margin(token.lead);
        if let Some(body) = token.body.as_mut().filter(|body| !body.indented) {
            indent(&mut body.tokens, &format!("{margin}    "));
            body.tail = at_margin(body.tail);
        }
    }
}
