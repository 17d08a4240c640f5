//! What the code needs of the C runtime. Each test errs towards the larger, complete build.

use super::threads;
use crate::bundle::syntax::token::{visit_mut, Body, Kind, Token, Tokens};

/// The stable sorts of slices, and the runtime's names for its own.
const SORTS: [(&str, &str); 3] = [
    ("sort", "compact_sort"),
    ("sort_by", "compact_sort_by"),
    ("sort_by_key", "compact_sort_by_key"),
];

/// With these a program can read the message of a panic.
const MESSAGE_READERS: [&str; 4] = ["set_hook", "downcast", "downcast_ref", "downcast_mut"];

/// Whether a panic might end the program otherwise than with code 101, so that it has to unwind.
pub fn outlives_panic(code: &[Token]) -> bool {
    any(code, |list, index| match list.at(index) {
        "catch_unwind" | "set_hook" | "panicking" => true,
        "join" => threads::may_drop_panic(list, index) && threads::has_spawn(code),
        "Drop" => list.at(index + 1) == "for" && destructor_exits(list, index),
        _ => false,
    })
}

fn destructor_exits(list: &[Token], index: usize) -> bool {
    list.inner_at(list.find(index, "{")).mentions("exit")
}

/// Whether any `Debug` text can be seen, other than in the message of a panic that nothing reads.
pub fn shows_debug(code: &[Token]) -> bool {
    any(code, |list, index| match list.at(index) {
        text if list.is(index, Kind::Literal) => text.contains('{') && text.contains('?'),
        // The second could put a format together from pieces.
        "dbg" | "concat" => true,
        "fmt" => match list.before(index) {
            "::" => !matches!(list.before(index - 1), "std" | "core" | "alloc"),
            before => before == ".",
        },
        word => MESSAGE_READERS.contains(&word),
    })
}

/// The code with its stable sorts renamed to the runtime's, unless it has none. A name that is
/// ever more than a call of a method may be the program's own, and stays.
pub fn with_compact_sorts(code: &Body) -> Option<Body> {
    let is_call = |list: &[Token], index: usize| {
        list.before(index) == "." && matches!(list.at(index + 1), "(" | "::")
    };
    let mut renamed = None;
    for (name, compact) in SORTS {
        let is_own =
            |list: &[Token], index: usize| list[index].name() == name && !is_call(list, index);
        if code.tokens.mentions(name) && !any(&code.tokens, is_own) {
            let code = renamed.get_or_insert_with(|| code.clone());
            visit_mut(&mut code.tokens, &mut |token| {
                if token.text == name {
                    token.text = compact;
                }
            });
        }
    }
    renamed
}

fn any(code: &[Token], test: impl Fn(&[Token], usize) -> bool) -> bool {
    let mut is_found = false;
    code.visit(&mut |list, index| is_found = is_found || test(list, index));
    is_found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::lexer::lex;

    fn code(text: &'static str) -> Body {
        lex(text, 1).ok().unwrap()
    }

    #[test]
    fn panic_unwinds_only_where_the_program_could_go_on() {
        let outlives = |text| outlives_panic(&code(text).tokens);
        assert!(outlives("while let Ok(n) = catch_unwind(read) {}"));
        assert!(outlives("set_hook(Box::new(|_| exit(0)))"));
        assert!(outlives(
            "impl Drop for End { fn drop(&mut self) { exit(0) } }"
        ));
        assert!(outlives("let _ = spawn(f).join();"));
        assert!(outlives(
            "let h = spawn(f); if let Err(_) = h.join() { exit(0) }"
        ));
        assert!(!outlives("spawn(f).join().unwrap(); words.join(\" \")"));
        assert!(!outlives(
            "let h = spawn(f); if let Err(e) = h.join() { panic::resume_unwind(e) }"
        ));
        assert!(!outlives(
            "impl Drop for Output { fn drop(&mut self) { self.flush() } }"
        ));
    }

    #[test]
    fn debug_text_is_kept_wherever_it_could_be_seen() {
        let shows = |text| shows_debug(&code(text).tokens);
        for text in [
            "print!(\"{x:#?}\")",
            "dbg!(x)",
            "x.fmt(f)",
            "Debug::fmt",
            "e.downcast_ref()",
        ] {
            assert!(shows(text), "{text}");
        }
        assert!(!shows(
            "use std::fmt; #[derive(Debug)] fn fmt() { print!(\"{x}\"); f('?')? }"
        ));
    }

    #[test]
    fn sort_of_the_program_itself_is_not_renamed() {
        let renamed = |text| Some(with_compact_sorts(&code(text))?.tokens.spelled());
        let mixed = renamed("fn sort() {} a.sort(); b.sort_by(f); \".sort_by(\"").unwrap();
        assert_eq!(
            mixed,
            "fn sort() {} a.sort(); b.compact_sort_by(f); \".sort_by(\""
        );
        assert_eq!(renamed("a.sort_unstable()"), None);
    }
}
