//! Tokens as JSON, with their layout and their origins, to keep them from one run to the next.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::sources::Sources;
use super::token::{keep, Body, Kind, Origin, Token, Tokens};
use crate::cli::json::Json;

const KINDS: [Kind; 6] = [
    Kind::Word,
    Kind::Lifetime,
    Kind::Literal,
    Kind::Punct,
    Kind::Group,
    Kind::Fragment,
];

/// Each run numbers its files anew, so their paths go along.
pub fn store(code: &Body, sources: &Sources) -> Json {
    let mut numbers = BTreeSet::new();
    (code.tokens).visit(&mut |list, index| _ = numbers.insert(list[index].origin.file));
    let file = |number: u32| {
        let path = sources.path(number)?.display().to_string();
        Some(Json::from(vec![number.into(), path.into()]))
    };
    Json::object([
        ("files", numbers.into_iter().filter_map(file).collect()),
        ("body", body_as_json(code)),
    ])
}

/// Adds the code's files to `sources`.
pub fn restore(stored: &Json, sources: &mut Sources) -> Option<Body> {
    let mut numbers = HashMap::from([(0, 0)]);
    for file in stored["files"].items() {
        let path = Path::new(file.items().get(1)?.as_str()?);
        let bytes = sources.read(path).ok()?;
        numbers.insert(number(&file.items()[0])?, sources.add(path, bytes).ok()?.0);
    }
    read_body(&stored["body"], &numbers)
}

fn body_as_json(body: &Body) -> Json {
    let token = |token: &Token| {
        Json::from(vec![
            KINDS.iter().position(|&kind| kind == token.kind).into(),
            token.text.into(),
            token.lead.into(),
            token.origin.file.into(),
            token.origin.line.into(),
            token.body.as_deref().map(body_as_json).into(),
        ])
    };
    Json::from(vec![
        body.head.into(),
        body.tokens.iter().map(token).collect(),
        body.tail.into(),
        body.indented.into(),
    ])
}

fn read_body(json: &Json, files: &HashMap<u32, u32>) -> Option<Body> {
    let [head, tokens, tail, indented] = json.items() else {
        return None;
    };
    let tokens = tokens.items().iter().map(|it| read_token(it, files));
    Some(Body {
        head: keep(head.as_str()?),
        tokens: tokens.collect::<Option<_>>()?,
        tail: keep(tail.as_str()?),
        indented: indented.as_bool()?,
    })
}

fn read_token(json: &Json, files: &HashMap<u32, u32>) -> Option<Token> {
    let [kind, text, lead, file, line, body] = json.items() else {
        return None;
    };
    let origin = Origin {
        file: *files.get(&number(file)?)?,
        line: number(line)?,
    };
    let kind = *KINDS.get(number(kind)? as usize)?;
    let token = Token::new(kind, keep(text.as_str()?), origin).with_lead(keep(lead.as_str()?));
    match body.is_null() {
        true => Some(token),
        false => Some(token.with_body(read_body(body, files)?)),
    }
}

fn number(json: &Json) -> Option<u32> {
    json.as_integer()?.try_into().ok()
}
