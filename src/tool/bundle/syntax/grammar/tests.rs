use super::*;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::Origin;

/// In each line, `@@` marks where the code must end.
fn assert_ends(lines: &[&str], end: impl Fn(&[Token]) -> Option<usize>) {
    for line in lines {
        let tokens = snippet(line.replace("@@", " "), Origin::default());
        let expected = line.split_once("@@");
        let expected = expected.map(|(code, _)| snippet(code, Origin::default()).len());
        assert_eq!(end(&tokens), expected, "{line}");
    }
}

#[test]
fn expressions_end_where_no_operator_continues_them() {
    let lines = [
        "a < b @@, c > d",
        "f::<A, B>(x).0.1?[2] @@, y",
        "|a, b: Vec<(u8, u8)>| a | b @@, c",
        "x as *const Map<A, B> @@; y",
        "<A as B<C, D>>::e + S { a, ..b } @@=> c",
        "if let S { a } = b && c { 1 } else if d { 2 } else { 3 } + 1 @@, e",
        "'a: for &x in 0.. { break 'a } @@, b",
        "&raw const a == &mut ..b @@, c",
        "async move { 1 }.await @@, move || -> u8 { 1 }",
        "return @@, a",
        "a<-1 @@b",
        "$a.$b($($c),*) @@;",
        "a $(+ $b)*",
        "let a = 1",
        "a +",
    ];
    assert_ends(&lines, |tokens| Rule::Expression.end(tokens, 0));
}

#[test]
fn a_condition_ends_before_its_block() {
    let lines = [
        "a == B @@{ c }",
        "{ a } == match b { _ => 1 } @@{ c }",
        "let A { b } | C(b) = d && m! { e } @@{ f }",
        "a.. @@{ b }",
        "$a @@$block",
    ];
    assert_ends(&lines, |tokens| Rule::Condition.end(tokens, 0));
}

#[test]
fn patterns_and_types_end_before_what_follows_them() {
    let patterns = [
        "| &mut (a, b) | ref c @ -1..=D::E @@if a",
        "1.. @@=> a",
        "A::<B, C> { d } @@= e",
        "m![a] @@in b",
        "=> a",
    ];
    assert_ends(&patterns, |tokens| Rule::Pattern.end(tokens, 0));
    let types = [
        "&'a mut dyn for<'b> Fn(&'b u8) -> Vec<Vec<u8>> + Send + 'a @@, b",
        "unsafe extern \"C\" fn(u8) -> ! @@= a",
        "impl Sized + use<'a, T> @@where",
        "<A as B>::C<D> @@{}",
        "A<B",
    ];
    assert_ends(&types, |tokens| Rule::Type.end(tokens, 0));
}

#[test]
fn an_attribute_applies_to_one_entry_of_any_list() {
    let lines = [
        "pub a: Map<K, V>, @@b: u8",
        "a: b < c, @@d: e > f",
        "a < b, @@c > d",
        "A | B if c > d => { e } @@F => g",
        "A => |b, c| d, @@E => f",
        "const N: usize, @@T>() {}",
        "const N: usize = 1; @@fn a() {}",
        "'a: loop {} @@b()",
        "match a {}.b(); @@c",
        "let Some(a) = b else { c }; @@d",
        "T>(u8);",
        "b| b + 1;",
    ];
    assert_ends(&lines, |tokens| attributed_end(tokens, 0, true));
}

#[test]
fn the_tail_follows_the_last_statement() {
    let lines = ["a; if b {} fn c() {} m! {} @@*d", "@@{ a }.b()", "a;"];
    assert_ends(&lines, tail_start);
}
