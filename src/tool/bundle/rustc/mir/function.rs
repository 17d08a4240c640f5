//! One function's variables and blocks.

use std::collections::HashMap;

use super::places::{self, Place};
use super::printed::Printed;

/// A block, and a line of it.
pub type Position = (usize, usize);

#[derive(Default)]
pub struct Function<'a> {
    /// By names such as `_3`.
    pub locals: HashMap<&'a str, Local<'a>>,
    pub(super) parameters: Vec<&'a str>,
    pub captures: Vec<Capture<'a>>,
    /// The last line of each says where it goes on. Those of unwinding are left empty.
    pub(super) blocks: Vec<Vec<Line<'a>>>,
}

#[derive(Default)]
pub struct Local<'a> {
    pub type_name: &'a str,
    pub span: &'a str,
    /// Whether the code gives it a name. If not, it is a temporary.
    pub is_named: bool,
    has_storage: bool,
    /// Whether it is ever set to `false`.
    is_cleared: bool,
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
    /// The locals whose storage ends just before it.
    pub(super) ended: Vec<&'a str>,
}

impl<'a> Function<'a> {
    pub fn parse(printed: &Printed<'a>) -> Function<'a> {
        let (mut function, mut is_unwinding) = (Function::default(), false);
        for (name, type_name) in printed.parameters() {
            function.parameters.push(name);
            let parameter = function.local(name);
            (parameter.type_name, parameter.is_named) = (type_name, true);
        }
        let mut ended = Vec::new();
        for row in printed.body.lines().map(str::trim_start) {
            if row.starts_with("bb") && row.ends_with('{') {
                function.blocks.push(Vec::new());
                is_unwinding = row.contains("(cleanup)");
            } else if function.blocks.is_empty() {
                function.declare(Line::parse(row), printed.closure().is_some());
            } else if !is_unwinding {
                function.add(row, &printed.promoted, &mut ended);
            }
        }
        function
    }

    fn declare(&mut self, Line { text, span, .. }: Line<'a>, is_closure: bool) -> Option<()> {
        if let Some(declaration) = text.strip_prefix("let ") {
            let (name, type_name) = declaration.trim_start_matches("mut ").split_once(": ")?;
            let local = self.local(name);
            (local.type_name, local.span) = (type_name, span);
            return Some(());
        }
        let (name, place) = text.strip_prefix("debug ")?.split_once(" => ")?;
        match places::first(place) {
            Some(field) if is_closure && field.local == "_1" => self.captures.push(Capture {
                name,
                type_name: field.type_name?,
                is_borrowed: place.starts_with("(*"),
                span,
            }),
            _ => self.local(place).is_named = true,
        }
        Some(())
    }

    /// A row is a step, or a remark on the step before it.
    fn add(&mut self, row: &'a str, promoted: &[&'a str], ended: &mut Vec<&'a str>) -> Option<()> {
        let mut line = Line::parse(row);
        if let Some(name) = line.text.strip_prefix("StorageLive(") {
            self.local(name.trim_end_matches(')')).has_storage = true;
        } else if let Some(name) = line.text.strip_prefix("StorageDead(") {
            ended.push(name.trim_end_matches(')'));
        } else if let Some(name) = line.text.strip_suffix(" = const false") {
            self.local(name).is_cleared = true;
        }
        let block = self.blocks.last_mut()?;
        if !(row.is_empty() || row == "}" || row.starts_with("//") || row.starts_with("Storage")) {
            line.ended = std::mem::take(ended);
            block.push(line);
        }
        let line = block.last_mut()?;
        if let (Some(span), "") = (row.strip_prefix("// + span: "), line.name_span) {
            line.name_span = span;
        }
        let number = row.split_once("promoted[")?.1.split(']').next()?;
        line.promoted = promoted.get(number.parse::<usize>().ok()?)?;
        Some(())
    }

    fn local(&mut self, name: &'a str) -> &mut Local<'a> {
        self.locals.entry(name).or_default()
    }

    pub(super) fn line(&self, (block, index): Position) -> Option<&Line<'a>> {
        self.blocks.get(block)?.get(index)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.blocks.iter().flatten()
    }

    /// The local, a part of which the line drops, and the type of that part.
    pub fn dropped(&self, line: &Line<'a>) -> Option<(&'a str, &'a str)> {
        let place = places::first(line.text.strip_prefix("drop(")?)?;
        let mut type_name = self.type_of(&place);
        if place.is_dereferenced {
            let pointers = ["&", "*const ", "*", "mut "].iter();
            type_name = pointers.fold(type_name, |name, it| name.trim_start_matches(it));
        }
        Some((place.local, type_name))
    }

    /// That of the place's last field, or else of its local.
    pub(super) fn type_of<'p>(&self, place: &Place<'p>) -> &'p str
    where
        'a: 'p,
    {
        let declared = self.locals.get(place.local).map(|local| local.type_name);
        place.type_name.or(declared).unwrap_or("unknown")
    }

    /// A drop is told by where its value is declared. Its own span is the end of a scope.
    pub(super) fn span_at(&self, position: Position) -> &'a str {
        let Some(line) = self.line(position) else {
            return "";
        };
        let dropped = self.dropped(line).filter(|_| !line.text.contains("(*"));
        let local = dropped.and_then(|(name, _)| self.locals.get(name));
        local.map_or(line.span, |local| local.span)
    }

    /// Whether the first place in `text` records that a value is still to be dropped. The compiler
    /// adds those last, without storage markers.
    pub(super) fn is_drop_flag(&self, text: &str) -> bool {
        let place = places::first(text).filter(|place| place.local != "_0");
        let local = place.and_then(|place| self.locals.get(place.local));
        local.is_some_and(|it| it.is_cleared && !it.has_storage && !it.is_named)
    }

    /// Whether the local's value, or a part of it, is moved elsewhere on some path.
    pub fn moves(&self, local: &str) -> bool {
        let mut places = self.lines().flat_map(|line| places::all(line.text));
        places.any(|place| place.is_moved && place.local == local)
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
