//! What a `macro_rules!` has captured, such as `$e:expr`, reaches a procedural macro as one
//! invisible group. Text cannot spell that, so such a call is made through a `macro_rules!` again:
//!
//! ```text
//! macro_rules! call { ({$($a0:tt)*} {$a1:expr}) => { recorded::sum! { $($a0)* $a1 } } }
//! call! { {1,} {2 + 3} }
//! ```

use crate::bundle::macros::{has_fragment, unwrap_fragments};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::{keep, visit_mut, Body, Kind, Token, Tokens};

/// Takes the place of `$crate`, which cannot be written outside a macro.
pub const ANCHOR: &str = "__dollar_crate";

/// The two halves of such a call, in which the words keep their order.
#[derive(Default)]
pub struct Relay {
    matcher: String,
    arguments: String,
    count: usize,
}

impl Relay {
    /// What stands for these tokens in the call. Without `is_relayed`, that is their own text.
    pub fn spell(&mut self, tokens: &[Token], is_relayed: bool) -> String {
        match is_relayed {
            true => tokens.iter().map(|token| self.pass(token)).collect(),
            false => written(tokens),
        }
    }

    fn pass(&mut self, token: &Token) -> String {
        if token.kind == Kind::Group && has_fragment(token.inner()) {
            return format!(
                "{}{}{}",
                token.text,
                self.spell(token.inner(), true),
                token.closer()
            );
        }
        self.count += 1;
        let name = format!("$a{}", self.count);
        let (matcher, usage, content) = match token.kind {
            Kind::Fragment => (format!("{name}:{}", &token.text[1..]), name, token.inner()),
            // A doc comment before it is more tokens.
            _ => (
                format!("$({name}:tt)*"),
                format!("$({name})*"),
                std::slice::from_ref(token),
            ),
        };
        self.matcher += &format!("{{{matcher}}}");
        self.arguments += &format!("{{{}\n}}", written(content));
        usage + " "
    }

    /// The items that make the call.
    pub fn around(self, call: String) -> String {
        let Relay {
            matcher,
            arguments,
            count,
        } = self;
        match count {
            0 => call,
            _ => format!(
                "macro_rules! call {{ ({matcher}) => {{ {call} }} }}\ncall! {{ {arguments} }}"
            ),
        }
    }
}

/// The tokens as they can be written in a file.
fn written(tokens: &[Token]) -> String {
    let mut tokens = unwrap_fragments(tokens.to_vec(), false);
    visit_mut(&mut tokens, &mut |token| {
        if let Some(package) = token.text.strip_prefix("$crate") {
            token.text = keep(format!("{ANCHOR}{}", package.replace('#', "_")));
        }
    });
    plain(&Body::of(tokens), true).text
}

/// Whether it matters that the fragment at `index` is one piece. The compiler keeps it so only if
/// the macro has not looked at it, and nothing tells us whether it has.
pub fn is_beside_operator(list: &[Token], index: usize) -> bool {
    let inside = list
        .inner_at(index)
        .iter()
        .filter(|it| !is_among(it.text, ". :: ! ?"));
    let operators = inside.filter(|it| it.kind == Kind::Punct || it.text == "as");
    let Some(loosest) = operators.map(|it| precedence(it.text).unwrap_or(0)).min() else {
        return false;
    };
    let binds = |text| precedence(text).is_some_and(|it| it >= loosest);
    let follows_operand = list
        .get(index.wrapping_sub(2))
        .is_some_and(|it| it.kind != Kind::Punct);
    let (before, after) = (list.before(index), list.at(index + 1));
    let is_prefix = is_among(before, "! mut") || is_among(before, "- * & &&") && !follows_operand;
    list.at(index) == "$expr"
        && (is_prefix || binds(before) || binds(after) || is_among(after, ". ? ( ["))
}

/// That of a binary operator. A higher one binds more tightly.
fn precedence(operator: &str) -> Option<usize> {
    let levels = [
        ".. ..=",
        "||",
        "&&",
        "== != < > <= >=",
        "|",
        "^",
        "&",
        "<< >>",
        "+ -",
        "* / %",
        "as",
    ];
    levels.iter().position(|level| is_among(operator, level))
}
