//! One function's variables and blocks.

use std::collections::HashMap;

use super::places;
use super::Printed;

#[derive(Default)]
pub struct Function<'a> {
    /// Those that it declares, by names such as `_3`.
    pub locals: HashMap<&'a str, Local<'a>>,
    pub captures: Vec<Capture<'a>>,
    /// The last line of each says where it goes on.
    pub(super) blocks: Vec<Vec<Line<'a>>>,
    pub(super) header: &'a str,
}

#[derive(Default)]
pub struct Local<'a> {
    pub type_name: &'a str,
    pub span: &'a str,
    /// Whether the code gives it a name. If not, it is a temporary.
    pub is_named: bool,
    /// Those that the compiler adds for its own records have no storage markers.
    pub(super) has_storage: bool,
}

/// What a closure holds.
pub struct Capture<'a> {
    /// A variable and its fields, as in `pair__0`.
    pub name: &'a str,
    pub type_name: &'a str,
    pub is_borrowed: bool,
    /// Where the variable is declared.
    pub span: &'a str,
}

#[derive(Default)]
pub struct Line<'a> {
    pub text: &'a str,
    pub span: &'a str,
    /// The span of its first constant, which for a call is the function's name.
    pub name_span: &'a str,
    /// The body of the promoted constant that it uses.
    pub(super) promoted: &'a str,
}

impl<'a> Function<'a> {
    pub fn parse(printed: &Printed<'a>) -> Function<'a> {
        let mut function = Function {
            header: printed.header,
            ..Function::default()
        };
        for row in printed.body.lines().map(str::trim_start) {
            if row.starts_with("bb") && row.ends_with('{') {
                function.blocks.push(Vec::new());
            } else if !row.starts_with("//") {
                function.read(row, printed.closure().is_some());
            }
            let Some(line) = function.blocks.last_mut().and_then(|it| it.last_mut()) else {
                continue;
            };
            if let (Some(span), "") = (row.strip_prefix("// + span: "), line.name_span) {
                line.name_span = span;
            } else if let Some((_, number)) = row.split_once("promoted[") {
                let number = number.split(']').next().and_then(|it| it.parse().ok());
                line.promoted = number
                    .and_then(|it: usize| printed.promoted.get(it))
                    .unwrap_or(&"");
            }
        }
        function
    }

    fn read(&mut self, row: &'a str, is_closure: bool) {
        let Line { text, span, .. } = Line::parse(row);
        if let Some(name) = text.strip_prefix("StorageLive(") {
            self.local(name.trim_end_matches(')')).has_storage = true;
        } else if let Some(block) = self.blocks.last_mut() {
            if !text.is_empty() && text != "}" && !text.starts_with("StorageDead(") {
                block.push(Line::parse(row));
            }
        } else if let Some((name, type_name)) = text.strip_prefix("let ").and_then(declaration) {
            let local = self.local(name);
            (local.type_name, local.span) = (type_name, span);
        } else if let Some((name, place)) = text
            .strip_prefix("debug ")
            .and_then(|it| it.split_once(" => "))
        {
            match places::first(place) {
                Some(field) if is_closure && field.local == "_1" => self.captures.push(Capture {
                    name,
                    type_name: field.type_name.unwrap_or_default(),
                    is_borrowed: place.starts_with("(*"),
                    span,
                }),
                _ => self.local(place).is_named = true,
            }
        }
    }

    fn local(&mut self, name: &'a str) -> &mut Local<'a> {
        self.locals.entry(name).or_default()
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.blocks.iter().flatten()
    }

    /// The local, a part of which the line drops, and the type of that part.
    pub fn dropped(&self, line: &Line<'a>) -> Option<(&'a str, &'a str)> {
        let place = places::first(line.text.strip_prefix("drop(")?)?;
        let declared = self.locals.get(place.local).map(|local| local.type_name);
        let parameter = || {
            let (_, rest) = self.header.split_once(&format!("{}: ", place.local))?;
            rest.split(", _")
                .next()?
                .rsplit_once(") -> ")
                .map_or(rest.split(", _").next(), |it| Some(it.0))
        };
        let known = place.type_name.or(declared.filter(|it| !it.is_empty()));
        let mut type_name = known.or_else(parameter)?;
        for pointer in ["&", "*const ", "*", "mut "]
            .iter()
            .filter(|_| place.is_dereferenced)
        {
            type_name = type_name.trim_start_matches(pointer);
        }
        Some((place.local, type_name))
    }

    /// Whether the local's value, or a part of it, is moved elsewhere on some path.
    pub fn moves(&self, local: &str) -> bool {
        let mut operands = self
            .lines()
            .flat_map(|line| line.text.split("move ").skip(1));
        operands.any(|operand| places::first(operand).is_some_and(|place| place.local == local))
    }
}

impl<'a> Line<'a> {
    pub(super) fn parse(row: &'a str) -> Line<'a> {
        let (code, remark) = row.rsplit_once(" // ").unwrap_or((row, ""));
        Line {
            text: code.trim().trim_end_matches(';'),
            span: remark.split_once(" at ").map_or("", |(_, span)| span),
            ..Line::default()
        }
    }
}

fn declaration(text: &str) -> Option<(&str, &str)> {
    text.trim_start_matches("mut ").split_once(": ")
}
