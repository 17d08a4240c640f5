//! Keeps hygiene when expansions are written out as text.
//!
//! To the compiler, a variable or a label is its name together with the expansion that wrote it.
//! Text has only the name. So each use is resolved as the compiler would resolve it, and where
//! another variable of that name stands in between, one of the two is renamed.
//!
//! ```text
//! macro_rules! twice { ($e:expr) => {{ let x = 2; x * $e }} }
//! twice!(x)   ->   { let x_1 = 2; x_1 * x }
//! ```

mod variables;
mod words;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::literal::format_names;
use crate::bundle::syntax::token::{keep, visit_lists, visit_mut, Kind, Name, Token, Tokens};
use variables::{Mention, Variable, Variables};
pub use words::looks_like_variable;

/// Renames variables in these items until their names alone mean what they meant with hygiene.
/// After that, no token belongs to an expansion. `imported` is the code of the crates that they use.
/// Returns the words for which that is not certain.
pub fn rename_variables(tokens: &mut [Token], imported: &[&[Token]]) -> Vec<Token> {
    let mut constants = HashSet::new();
    for code in imported.iter().chain([&&*tokens]) {
        code.visit(&mut |list, index| match list.before(index) {
            "const" | "struct" | "::" | "as" => drop(constants.insert(list.at(index))),
            "enum" => {
                constants.extend(list.inner_at(list.find(index, "{")).iter().map(Token::name))
            }
            _ => {}
        });
    }
    let mut doubtful = Vec::new();
    rename_in_items(tokens, &Rc::new(constants), &mut doubtful);
    doubtful
}

fn rename_in_items(tokens: &mut [Token], constants: &Rc<HashSet<Name>>, doubtful: &mut Vec<Token>) {
    let shapes: Vec<_> = items(tokens).map(|it| (it.kind, it.tokens.len())).collect();
    let mut rest = tokens;
    for (kind, length) in shapes {
        let item;
        (item, rest) = rest.split_at_mut(length);
        match kind {
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait => {
                rename_in_items(item[length - 1].inner_mut(), constants, doubtful)
            }
            _ if has_expansion(item) => {
                // Words are told apart by their addresses, so no two groups may share theirs.
                visit_mut(item, &mut |_| {});
                let mut found = Variables::of(item, constants.clone());
                doubtful.append(&mut found.doubtful);
                rename_in_item(item, found);
            }
            _ => {}
        }
    }
}

fn has_expansion(tokens: &[Token]) -> bool {
    (tokens.iter()).any(|token| token.expansion != 0 || has_expansion(token.inner()))
}

fn rename_in_item(item: &mut [Token], mut found: Variables) {
    let mut names: HashMap<Variable, Name> = HashMap::new();
    for &variable in &found.clashing {
        if !names.contains_key(&variable) {
            let numbered = (names.len() + 1..).map(|number| format!("{}_{number}", variable.name));
            let mut unused = numbered.filter(|name| !item.mentions(name));
            let name = unused.find(|name| !names.values().any(|taken| taken == name));
            names.insert(variable, keep(name.expect("the numbers never end")));
        }
    }
    let mut rename = |token: &mut Token| {
        let mut field = None;
        token.expansion = 0;
        let mentions = found.mentions.remove(&(token as *const Token));
        for Mention { variable, is_field } in mentions.into_iter().flatten() {
            let Some(&name) = names.get(&variable) else {
                continue;
            };
            if token.kind == Kind::Literal {
                token.text = keep(renamed_in_format(token.text, variable.name, name));
            } else {
                field = is_field.then(|| token.clone());
                token.text = name;
            }
        }
        field
    };
    for token in item {
        rename(token);
        if let Some(body) = &mut token.body {
            visit_lists(&mut body.tokens, &mut |list| {
                let fields: Vec<Option<Token>> = list.iter_mut().map(&mut rename).collect();
                for (index, field) in fields.into_iter().enumerate().rev() {
                    field.into_iter().for_each(|it| spell_out(list, index, it));
                }
            });
        }
    }
}

fn renamed_in_format(literal: &str, old: Name, new: Name) -> String {
    let mut text = literal.to_owned();
    for range in format_names(literal).into_iter().rev() {
        if &literal[range.clone()] == old {
            text.replace_range(range, new);
        }
    }
    text
}

/// Turns the shorthand at `index`, such as `ref x_1`, into `x: ref x_1`.
fn spell_out(list: &mut Vec<Token>, mut index: usize, field: Token) {
    while matches!(list.before(index), "ref" | "mut") {
        index -= 1;
    }
    let lead = std::mem::replace(&mut list[index].lead, " ");
    let colon = Token::new(Kind::Punct, ":", field.origin);
    list.splice(index..index, [field.with_lead(lead), colon]);
}
