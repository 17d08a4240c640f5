//! Whether two functions take the same steps on every path, by a bisimulation of their blocks.
//!
//! Two steps are the same if they do the same thing to any places, and come from the same span.
//! Steps that cannot show are passed over: jumps, drop flags, the freeing of plain memory, and the
//! copies by which a closure reaches its captures. So is a branch whose arms differ in nothing else.
//! Each edition has its own `panic!`, so building the message counts as part of the panic. What is
//! dropped while a panic unwinds is not compared.

use std::collections::{HashMap, HashSet};

use super::function::{Function, Line};
use super::places;
use super::printed::PANIC_HELPER;

/// What a comparison may overlook.
pub struct Leniency<'a> {
    /// Whether dropping a value of this type, in the local declared at this span, does not matter.
    pub ignores_drop: &'a dyn Fn(&str, &str) -> bool,
    /// A step in the form in which it is compared.
    pub normalised: &'a dyn Fn(String) -> String,
}

/// A block, and a line of it.
type Position = (usize, usize);

enum Step<'a> {
    Silent(Position),
    Action(String, Option<Position>),
    /// The block for each value, and last the one for `otherwise`.
    Branch(Vec<(&'a str, usize)>),
    Unreachable,
}

struct Side<'a> {
    function: &'a Function<'a>,
    leniency: &'a Leniency<'a>,
    /// The first step that shows, from each position on.
    visible: HashMap<Position, Position>,
    /// One of the drops that have the same label and go on to the same step.
    drops: HashMap<(String, Position), Position>,
}

/// The spans of the first steps that differ.
pub fn first_difference(functions: [&Function; 2], leniency: &Leniency) -> Option<[String; 2]> {
    let [mut left, mut right] = functions.map(|function| Side {
        function,
        leniency,
        visible: HashMap::new(),
        drops: HashMap::new(),
    });
    let (mut pending, mut seen) = (vec![((0, 0), (0, 0))], HashSet::new());
    while let Some((one, other)) = pending.pop() {
        let (one, other) = (left.visible_from(one), right.visible_from(other));
        if !seen.insert((one, other)) {
            continue;
        }
        let spans = [left.span(one), right.span(other)];
        match (left.step(one), right.step(other)) {
            // One side has seen that a type has no values, and so the other never gets here.
            (Step::Unreachable, _) | (_, Step::Unreachable) => {}
            // Both spin in an empty loop.
            (Step::Silent(_), Step::Silent(_)) => {}
            (Step::Action(this, next), Step::Action(that, other)) if this == that => {
                pending.extend(next.zip(other));
            }
            (Step::Branch(these), Step::Branch(those)) if spans[0] == spans[1] => {
                let values = these.iter().chain(&those).map(|(value, _)| value);
                pending.extend(values.map(|value| (target(&these, value), target(&those, value))));
            }
            _ => return Some(spans.map(str::to_owned)),
        }
    }
    None
}

fn target(targets: &[(&str, usize)], value: &str) -> Position {
    let found = targets.iter().find(|(own, _)| *own == value);
    (found.or(targets.last()).map_or(0, |(_, block)| *block), 0)
}

impl<'a> Side<'a> {
    fn line(&self, (block, index): Position) -> Option<&'a Line<'a>> {
        self.function.blocks.get(block)?.get(index)
    }

    /// A drop is told by where its value is declared. Its own span is the end of a scope.
    fn span(&self, position: Position) -> &'a str {
        let Some(line) = self.line(position) else {
            return "";
        };
        let dropped = self
            .function
            .dropped(line)
            .filter(|_| !line.text.contains("(*"));
        dropped.map_or(line.span, |(local, _)| self.function.locals[local].span)
    }

    fn visible_from(&mut self, start: Position) -> Position {
        if let Some(&known) = self.visible.get(&start) {
            return known;
        }
        // A loop comes back here before the answer is known.
        self.visible.insert(start, start);
        let found = match self.step(start) {
            Step::Silent(next) => self.visible_from(next),
            Step::Branch(targets) => {
                let arms = targets
                    .iter()
                    .map(|&(_, block)| self.visible_from((block, 0)));
                let mut arms: Vec<Position> = arms.collect();
                arms.dedup();
                if arms.len() == 1 {
                    arms[0]
                } else {
                    start
                }
            }
            // One edition may drop a value in each arm of a branch, and the other after them.
            Step::Action(label, Some(next)) if label.starts_with("drop ") => {
                let next = self.visible_from(next);
                *self.drops.entry((label, next)).or_insert(start)
            }
            _ => start,
        };
        self.visible.insert(start, found);
        found
    }

    fn step(&self, position @ (block, index): Position) -> Step<'a> {
        let Some(line) = self.line(position) else {
            return Step::Action(String::new(), None);
        };
        if let Some(panic) = self.panic_from(block) {
            return Step::Action(panic, None);
        } else if let Some(next) = self.line((block, index + 1)) {
            return match self.is_silent(line, next) {
                true => Step::Silent((block, index + 1)),
                false => Step::Action(self.label(line, line.text), Some((block, index + 1))),
            };
        }
        let (action, targets) = terminator(line);
        let next = targets.first().map(|&(_, block)| (block, 0));
        if let Some((_, type_name)) = self.function.dropped(line) {
            let span = self.span(position);
            return match next {
                Some(next) if (self.leniency.ignores_drop)(type_name, span) => Step::Silent(next),
                _ => Step::Action(places::erased(&format!("drop {type_name} {span}")), next),
            };
        }
        let frees_box = action.contains("<std::boxed::Box<") && action.contains("Drop>::drop(");
        match (action.strip_prefix("switchInt("), next) {
            // Both sides make the same moves, so their flags agree. The arm that drops is followed.
            (Some(value), _) if self.function.is_drop_flag(value) => {
                Step::Silent(target(&targets, "1"))
            }
            (Some(_), _) => Step::Branch(targets),
            (_, Some(next)) if action == "goto" || frees_box => Step::Silent(next),
            _ if action == "unreachable" => Step::Unreachable,
            _ => Step::Action(self.label(line, action), next),
        }
    }

    fn is_silent(&self, line: &Line, next: &Line) -> bool {
        let value = line.text.split_once(" = ").map_or("", |(_, value)| value);
        let only_passes_on = || {
            let is_box_pointer = value.contains("NonNull<") && value.ends_with("(Transmute)");
            let erased = places::erased(value);
            is_box_pointer || erased == "_" || erased.starts_with('&') && erased.ends_with('_')
        };
        match value {
            "const ()" => true,
            "" if line.text == "ConstEvalCounter" => true,
            "const true" | "const false" => self.function.is_drop_flag(line.text),
            _ if value.starts_with("discriminant(") => true,
            _ => line.span == next.span && !next.text.starts_with("goto") && only_passes_on(),
        }
    }

    /// What stands for the panic, if the block does no more than prepare one.
    fn panic_from(&self, mut block: usize) -> Option<String> {
        const PANICS: [&str; 4] = [
            "::panicking::panic",
            "::panicking::unreachable",
            "::rt::panic",
            "::rt::begin_panic",
        ];
        loop {
            let (action, targets) = terminator(self.function.blocks.get(block)?.last()?);
            let callee = action.split_once(" = ")?.1.split('(').next()?;
            if callee.contains("::fmt::") && callee.contains("::Argument") {
                block = targets.first()?.1;
            } else if callee.contains(PANIC_HELPER)
                || is_standard(callee) && PANICS.iter().any(|it| callee.contains(it))
            {
                // Only in the older editions can a message with braces be passed on unformatted.
                let message = action
                    .split_once("(const \"")
                    .filter(|it| it.1.contains(['{', '}']));
                return Some(format!("panic {}", message.map_or("", |it| it.1)));
            } else {
                return None;
            }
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
        (self.leniency.normalised)(label) + if is_standard { "" } else { line.span }
    }
}

fn is_standard(path: &str) -> bool {
    path.starts_with("std::") || path.starts_with("core::")
}

/// What the last line of a block does, and its targets but for those of unwinding.
fn terminator<'a>(line: &Line<'a>) -> (&'a str, Vec<(&'a str, usize)>) {
    let (action, targets) = line.text.rsplit_once(" -> ").unwrap_or((line.text, ""));
    let target = |entry: &'a str| {
        let (value, block) = entry.rsplit_once("bb")?;
        let is_unwinding = value.starts_with("unwind") || value.is_empty() && action != "goto";
        (!is_unwinding).then_some((value.trim_end_matches(": "), block.parse().ok()?))
    };
    let entries = targets.trim_matches(['[', ']']).split(", ");
    (action, entries.filter_map(target).collect())
}
