//! Recognises threads that are started only for their stack, which C output can do without.

use crate::bundle::syntax::token::{Token, Tokens};

/// Whether the code has a `spawn`, and each is followed by `join` with nothing run in between.
pub fn are_joined_at_once(code: &[Token]) -> bool {
    let mut verdicts = Vec::new();
    code.visit(&mut |list, index| {
        let is_spawn = matches!(list.at(index), "spawn" | "spawn_scoped");
        let is_definition = list.before(index) == "fn";
        if is_spawn && !is_definition {
            verdicts.push(list.at(index + 1) == "(" && opens_with_join(&list[index + 2..]));
        }
    });
    !verdicts.is_empty() && verdicts.into_iter().all(|is_joined| is_joined)
}

/// Accepts `.unwrap().join()`, and `.unwrap(); let answer = handle.join()`.
fn opens_with_join(mut rest: &[Token]) -> bool {
    loop {
        rest = match [rest.at(0), rest.at(1)] {
            [".", "join"] => return true,
            [".", "unwrap" | "expect"] => rest.get(3..).unwrap_or_default(),
            ["?", _] => &rest[1..],
            [";", "let"] => {
                return joins_a_name(rest.get(rest.find(0, "=") + 1..).unwrap_or_default())
            }
            [";", _] => return joins_a_name(&rest[1..]),
            _ => return false,
        };
    }
}

fn joins_a_name(statement: &[Token]) -> bool {
    let start = usize::from(matches!(statement.at(0), "match" | "return"));
    [1, 2, 3].map(|step| statement.at(start + step)) == [".", "join", "("]
        && statement.inner_at(start + 3).is_empty()
}
