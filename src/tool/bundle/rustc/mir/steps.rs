//! Reads a function for comparison with the same text in another edition.
//!
//! Two steps are the same if they do the same thing to any places, and come from the same span.
//! Steps that cannot show are passed over: jumps, drop flags, the freeing of plain memory, and the
//! copies by which a closure reaches its captures.

use super::bisimulation::{Reading, Step};
use super::control::Control;
use super::function::{Function, Line, Position};
use super::places;

pub struct Steps<'a> {
    pub function: &'a Function<'a>,
    /// Whether dropping a value of this type, in the local declared at this span, does not matter.
    pub ignores_drop: &'a dyn Fn(&str, &str) -> bool,
    /// A step in the form in which it is compared.
    pub normalised: &'a dyn Fn(String) -> String,
}

impl<'a> Reading<'a> for Steps<'a> {
    type State = Position;

    fn start(&self) -> Position {
        (0, 0)
    }

    fn step(&self, position: &Position) -> Step<'a, Position> {
        let (blank, span) = (Line::default(), self.span(position));
        let line = self.function.line(*position).unwrap_or(&blank);
        match self.function.control(*position) {
            Control::Statement(next) if self.is_silent(line, next) => Step::Silent(next),
            Control::Statement(next) => Step::Action(self.label(line, line.text), Some(next)),
            Control::Skip(next) => Step::Silent(next),
            Control::Action(action, next) => match (self.function.dropped(line), next) {
                (Some((_, name)), Some(next)) if (self.ignores_drop)(name, span) => {
                    Step::Silent(next)
                }
                (Some((_, name)), _) => {
                    Step::Action(places::erased(&format!("drop {name} {span}")), next)
                }
                (None, _) => Step::Action(self.label(line, action), next),
            },
            Control::Branch(targets) => Step::Branch(span, targets),
            Control::Panic(message) => Step::Action(format!("panic {message}"), None),
            Control::Unreachable => Step::Unreachable,
        }
    }

    fn span(&self, position: &Position) -> &'a str {
        self.function.span_at(*position)
    }
}

impl Steps<'_> {
    fn is_silent(&self, line: &Line, next: Position) -> bool {
        let value = line.text.split_once(" = ").map_or("", |(_, value)| value);
        let only_passes_on = |next: &Line| {
            let is_box_pointer = value.contains("NonNull<") && value.ends_with("(Transmute)");
            let erased = places::erased(value);
            line.span == next.span
                && !next.text.starts_with("goto")
                && (is_box_pointer
                    || erased == "_"
                    || erased.starts_with('&') && erased.ends_with('_'))
        };
        match value {
            "const ()" => true,
            "" if line.text == "ConstEvalCounter" => true,
            "const true" | "const false" => self.function.is_drop_flag(line.text),
            _ if value.starts_with("discriminant(") => true,
            _ => self.function.line(next).is_some_and(only_passes_on),
        }
    }

    fn label(&self, line: &Line, action: &str) -> String {
        // What a closure captures shows in its drops.
        let is_closure = action.contains(" = {");
        let action = action
            .split("} {")
            .next()
            .filter(|_| is_closure)
            .unwrap_or(action);
        let mut label = places::erased(action.trim_end_matches('}'));
        let promoted = line
            .promoted
            .lines()
            .map(|row| Line::parse(row.trim()).text);
        label.extend(
            promoted
                .filter(|it| it.contains(" = ") && !it.starts_with("//"))
                .map(places::erased),
        );
        // A standard macro may have other rules for another edition, in a file with a longer path.
        let is_standard = line.span.contains(['/', '\\']);
        (self.normalised)(label) + if is_standard { "" } else { line.span }
    }
}
