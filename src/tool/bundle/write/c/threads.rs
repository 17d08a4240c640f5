//! Recognises threads that are started only for their stack, which C output can do without.

use crate::bundle::syntax::token::{Kind, Origin, Token, Tokens};

#[derive(Clone, Copy)]
pub enum Threads {
    None,
    /// Each `spawn` is followed by `join`, with nothing run in between.
    JoinedAtOnce,
    /// The first `spawn` that is not.
    Concurrent(Origin),
}

impl Threads {
    pub fn of(code: &[Token]) -> Threads {
        let mut threads = Threads::None;
        code.visit(&mut |list, index| {
            let is_spawn = matches!(list.at(index), "spawn" | "spawn_scoped");
            // An import names the function without using it, unless it renames it.
            let is_mention =
                matches!(list.at(index + 1), ";" | "," | "") && is_imported(code, &list[index]);
            let is_use = is_spawn && list.before(index) != "fn" && !is_mention;
            if is_use && !matches!(threads, Threads::Concurrent(_)) {
                threads = match list.at(index + 1) == "(" && opens_with_join(&list[index + 2..]) {
                    true => Threads::JoinedAtOnce,
                    false => Threads::Concurrent(list[index].origin),
                };
            }
        });
        threads
    }
}

pub fn has_spawn(code: &[Token]) -> bool {
    !matches!(Threads::of(code), Threads::None)
}

/// Whether this very token stands in a `use` item.
fn is_imported(code: &[Token], token: &Token) -> bool {
    let mut is_found = false;
    code.visit(&mut |list, start| {
        if list.at(start) == "use" && list.at(start + 1) != "<" {
            let item = &list[start..list.find(start, ";")];
            item.visit(&mut |list, index| is_found |= std::ptr::eq(&list[index], token));
        }
    });
    is_found
}

/// Accepts `.unwrap().join()`, and `.unwrap(); let answer = handle.join()`.
fn opens_with_join(mut rest: &[Token]) -> bool {
    loop {
        rest = match [rest.at(0), rest.at(1)] {
            [".", "join"] => return true,
            [".", "unwrap" | "expect"] => rest.get(3..).unwrap_or_default(),
            ["?", _] => &rest[1..],
            [";", _] => return first_joins(&rest[1..]),
            _ => return false,
        };
    }
}

/// Whether the first thing that a statement evaluates is `name.join()`.
fn first_joins(statement: &[Token]) -> bool {
    let from = |index: usize| statement.get(index..).unwrap_or_default();
    match [statement.at(0), statement.at(1)] {
        ["let" | "_", _] => {
            let sign = statement.find(0, "=");
            sign < statement.find(0, ";") && first_joins(from(sign + 1))
        }
        ["if" | "match" | "return" | "::", _] => first_joins(from(1)),
        [_, "."] => statement.at(2) == "join" && is_bare_call(statement, 2),
        // A format string, and the start of a path.
        [_, ","] if statement.is(0, Kind::Literal) => first_joins(from(2)),
        [_, "::"] => first_joins(from(2)),
        // The first argument, as in `exit(handle.join().unwrap())`.
        [_, "("] if statement[0].is_segment() => first_joins(statement.inner_at(1)),
        ["print" | "println" | "assert", "!"] => first_joins(statement.inner_at(2)),
        _ => false,
    }
}

/// Whether the name at `index` is called without arguments, unlike the `join` of slices.
fn is_bare_call(list: &[Token], index: usize) -> bool {
    list.at(index + 1) == "(" && list.inner_at(index + 1).is_empty()
}

/// Whether the `join` at `index` is that of a thread, and might not pass the thread's panic on.
pub fn may_drop_panic(list: &[Token], index: usize) -> bool {
    let is_passed_on = match [list.at(index + 2), list.at(index + 3)] {
        [".", "unwrap" | "expect"] => true,
        // As in `if let Err(panic) = handle.join() { resume_unwind(panic) }`.
        ["{", _] => {
            let block = list.inner_at(index + 2);
            let call = block.find(0, "(");
            let is_path = |token: &Token| token.is_segment() || token.text == "::";
            block.before(call) == "resume_unwind" && block[..call].iter().all(is_path)
        }
        _ => false,
    };
    is_bare_call(list, index) && !is_passed_on
}

/// The place of a `thread::current()`, in code that also asks for a `name()`.
pub fn name_of_current(code: &[Token]) -> Option<Origin> {
    let (mut current, mut asks_name) = (None, false);
    code.visit(
        &mut |list, index| match [list.at(index), list.at(index + 1), list.at(index + 2)] {
            ["thread", "::", "current"] => current = current.or(Some(list[index].origin)),
            [".", "name", _] => asks_name |= is_bare_call(list, index + 1),
            _ => {}
        },
    );
    current.filter(|_| asks_name)
}

#[cfg(test)]
mod tests {
    use super::Threads;
    use crate::bundle::syntax::lexer::lex;

    fn is_joined(text: String) -> bool {
        let code = lex(text.leak(), 1).ok().unwrap();
        matches!(Threads::of(&code.tokens), Threads::JoinedAtOnce)
    }

    #[test]
    fn thread_is_joined_at_once_if_nothing_runs_before_the_join() {
        let then = |next| format!("use std::thread::{{spawn}}; let h = spawn(f); {next}");
        for next in [
            "if let Err(e) = h.join() {}",
            "let Ok(x) = h.join() else { return };",
            "_ = h.join();",
            "std::process::exit(h.join().unwrap())",
            "println!(\"{}\", h.join().unwrap())",
        ] {
            assert!(is_joined(then(next)), "{next}");
        }
        for next in [
            "work(); h.join()",
            "let x; work(); x = h.join();",
            "if work() { h.join(); }",
            "both(work(), h.join())",
            "h.join(); let start = spawn;",
        ] {
            assert!(!is_joined(then(next)), "{next}");
        }
    }
}
