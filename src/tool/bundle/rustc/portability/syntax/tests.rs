use super::{newer_syntax, Origin, Version};
use crate::bundle::syntax::lexer::snippet;

fn needed(code: &str, theirs: u64) -> Vec<Version> {
    let found = newer_syntax(&snippet(code, Origin::default()), Version::new(1, theirs));
    found.into_iter().map(|(_, _, since)| since).collect()
}

#[test]
fn each_feature_is_new_until_its_version() {
    for (minor, code) in [
        (58, r#"writeln!(out, "{{}} {n:>3}");"#),
        (59, "if a { b() } (a, b) = (b, a);"),
        (62, "enum A { #[default] B }"),
        (
            65,
            "let Some(a): Option<u8> = b.map(|c| c) else { return };",
        ),
        (65, "let a = 'found: { 1 };"),
        (65, "trait A { type B<'a>; }"),
        (77, r#"f(c"a")"#),
        (79, r#"println!("{}", const { 1 + 2 })"#),
        (79, "fn f(a: impl Iterator<Item: Copy>) {}"),
        (80, "match a { (1, 0..N) => {} _ => {} }"),
        (80, "matches!(a, 0..5)"),
        (81, "#![expect(unused)]"),
        (82, "let a = &raw mut B;"),
        (82, r#"unsafe extern "C" {}"#),
        (82, "#[unsafe(no_mangle)] fn f() {}"),
        (82, "fn f() -> impl Sized + use<> {}"),
        (85, "f(async move |a| a)"),
        (88, "if let Some(a) = b && a > 0 {}"),
        (88, "while a && let Some(b) = c {}"),
        (89, "let a: [u8; _] = [1];"),
        (95, "match a { b if let Some(c) = d => {} }"),
    ] {
        assert_eq!(needed(code, minor - 1), [Version::new(1, minor)], "{code}");
        assert_eq!(needed(code, minor), [], "{code}");
    }
}

#[test]
fn old_syntax_that_looks_alike_is_not_new() {
    for code in [
        r#"println!("{} {0} {n} {{a}} \u{e9}", 1, n = 2);"#,
        "let (a, b) = c; f(a, b)[0] = 1; (*a) = 1;",
        "let a = if b { 1 } else { 2 }; let c; if d { c = 1 } else { c = 2 }",
        "if let Some(a) = &&b { } else { } if let true = (a && b) {}",
        "'outer: loop {} type A<T> = T; fn f<T: Copy>() {} impl<T: Copy> A<T> {}",
        "thread_local!(static A: u8 = const { 1 });",
        "macro_rules! m { (const {}) => {} } m!(0..5 => const {});",
        "macro_rules! m { (.. $a:tt) => {} } m! { 0..5 => 1 }",
        "match a { [b, ..] | [.., b] | 5.. | 0..=3 if c == (0..n) => 0..n, A { .. } => {} }",
        r#"let raw = &raw; unsafe extern "C" fn f() {} const A: char = 'c';"#,
    ] {
        assert_eq!(needed(code, 56), [], "{code}");
    }
}
