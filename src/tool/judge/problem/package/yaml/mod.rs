//! The part of YAML that Kattis packages and cargo-compete use.
//!
//! That is maps and lists by indentation, comments, plain and quoted texts, `|` and `>` blocks,
//! and `[…]` and `{…}` within a line. Anything else, such as an anchor, a tag or a second
//! document, is refused with its line. Every scalar stays a text, so `007` keeps its zeroes.

mod block;
mod inline;
mod node;

pub use self::block::parse;
pub use self::node::{Fault, Node, Value};

#[cfg(test)]
mod tests {
    use super::{parse, Node, Value};

    fn compact(node: &Node) -> String {
        match &node.value {
            Value::Null => "~".to_owned(),
            Value::Text(text) => format!("{text:?}"),
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(compact).collect();
                format!("[{}]", items.join(" "))
            }
            Value::Map(entries) => {
                let entry = |(key, node): &(String, Node)| format!("{key}={}", compact(node));
                format!(
                    "{{{}}}",
                    entries.iter().map(entry).collect::<Vec<_>>().join(" ")
                )
            }
        }
    }

    #[test]
    fn supported_forms_are_read() {
        for (text, expected) in [
            ("# nothing\n", "~"),
            ("---\na: 007 # b\nc:\nd: ~\n...\n", r#"{a="007" c=~ d=~}"#),
            (
                "a: http://b#c\r\n\r\nd:\te, f\r\n",
                r#"{a="http://b#c" d="e, f"}"#,
            ),
            (
                "a:\n- b: 1\n  c: 2\n- - 3\nd: -4",
                r#"{a=[{b="1" c="2"} ["3"]] d="-4"}"#,
            ),
            ("a: b\n  c\n\n  d\ne:\n  f", r#"{a="b c\nd" e="f"}"#),
            (
                r#"'a: b': ['it''s', "\x41\n", c d, {e: []},]"#,
                r#"{a: b=["it's" "A\n" "c d" {e=[]}]}"#,
            ),
            (
                "a: |\n\n  # b\n   \tc: \n\nd: |-\n e\n",
                r#"{a="\n# b\n \tc: \n" d="e"}"#,
            ),
            ("- |2+\n    a\n\n- |\n- |\n  b", r#"["  a\n\n" "" "b\n"]"#),
            ("a: >\n b\n c\n\n d\n  e\n", r#"{a="b c\nd\n e\n"}"#),
        ] {
            assert_eq!(compact(&parse(text).unwrap()), expected, "{text}");
        }
    }

    #[test]
    fn the_rest_is_refused_with_its_line() {
        let (deep_flow, deep_block) = (format!("b: {}", "[".repeat(9999)), "- ".repeat(9999));
        for second_line in [
            "b: &c 1",
            "b: *c",
            "b: !c 1",
            "? b",
            "---",
            "\tb: 1",
            " b: 1",
            "a: 2",
            "b",
            "- b",
            "b: c: d",
            "b: [c",
            "b: 'c",
            "b: \"\\q\"",
            "b: 'c' d",
            "b: |x",
            &deep_flow,
        ] {
            let text = format!("a: 1\n{second_line}\nz: 1\n");
            assert_eq!(parse(&text).unwrap_err().0, 2, "{second_line}");
        }
        assert!(parse(&deep_block).is_err());
    }
}
