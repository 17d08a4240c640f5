//! How many tokens a macro's `$x:expr`, `$x:ty` and so on take.

use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::token::{Body, Kind, Origin, Token, Tokens};

/// The fragment that `tokens` start with, as one token, and how many it took.
pub fn take(specifier: &str, tokens: &[Token], origin: Origin) -> Option<(Token, usize)> {
    let single = |fits: bool| Some((tokens.first().filter(|_| fits)?.clone(), 1));
    let (label, length) = match specifier {
        "tt" => return single(true),
        "ident" => return single(tokens.is(0, Kind::Word) && tokens.at(0) != "_"),
        "lifetime" => return single(tokens.is(0, Kind::Lifetime)),
        "block" => (
            "$block",
            usize::from(matches!(tokens.at(0), "{" | "$block")),
        ),
        "literal" => ("$literal", literal_length(tokens)),
        "vis" => ("$vis", Rule::Visibility.end(tokens, 0)?),
        "item" => ("$item", item_length(tokens)),
        "ty" => ("$ty", Rule::Type.end(tokens, 0)?),
        "path" => ("$path", Rule::Path.end(tokens, 0)?),
        "meta" => ("$meta", meta_length(tokens)?),
        "expr" | "expr_2021" | "pat" | "pat_param" if tokens.at(0) == "$ty" => return None,
        "expr_2021" if is_among(tokens.at(0), "_ const") => return None,
        "expr" | "expr_2021" => ("$expr", Rule::Expression.end(tokens, 0)?),
        "stmt" => ("$stmt", Rule::Statement.end(tokens, 0)?),
        "pat" => ("$pat", Rule::Pattern.end(tokens, 0)?),
        "pat_param" => ("$pat", Rule::SinglePattern.end(tokens, 0)?),
        _ => return None,
    };
    if length == 0 && specifier != "vis" {
        return None;
    }
    let length = length.min(tokens.len());
    if length == 1 && tokens.at(0) == label {
        return single(true);
    }
    let mut fragment = Token::group(label, Body::of(tokens[..length].to_vec()), origin);
    fragment.kind = Kind::Fragment;
    fragment.lead = tokens.first().map_or("", |first| first.lead);
    Some((fragment, length))
}

fn literal_length(tokens: &[Token]) -> usize {
    let sign = usize::from(tokens.at(0) == "-");
    let fits = match tokens.at(sign) {
        "true" | "false" | "$literal" => true,
        "$expr" => literal_length(tokens.inner_at(sign)) == tokens.inner_at(sign).len(),
        _ => tokens.is(sign, Kind::Literal),
    };
    usize::from(fits) * (sign + 1)
}

fn item_length(tokens: &[Token]) -> usize {
    let item = Item::first(tokens);
    match (item.kind, tokens.at(item.keyword)) {
        (_, "$item") => item.keyword + 1,
        (ItemKind::Unknown, keyword) if keyword != "$vis" => 0,
        _ => item.tokens.len(),
    }
}

fn meta_length(tokens: &[Token]) -> Option<usize> {
    match Rule::Path.end(tokens, 0) {
        None if tokens.at(0) == "unsafe" => Some(2),
        None => (tokens.at(0) == "$meta").then_some(1),
        Some(end) if tokens.at(end) == "=" => Rule::Expression.end(tokens, end + 1),
        Some(end) => Some(end + usize::from(tokens.is(end, Kind::Group))),
    }
}
