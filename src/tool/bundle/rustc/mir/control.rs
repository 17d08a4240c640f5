//! What a line of MIR does to the flow of control.

use super::bisimulation::target;
use super::function::{Function, Line, Position};
use super::printed::PANIC_HELPER;

pub enum Control<'a> {
    /// Any line but the last of its block.
    Statement(Position),
    /// A jump, the test of a drop flag, or the freeing of a box whose content is gone.
    Skip(Position),
    /// A call, a drop, an assertion or a return, without its targets.
    Action(&'a str, Option<Position>),
    /// The target for each value, and last the one for `otherwise`.
    Branch(Vec<(&'a str, Position)>),
    /// With its message, if that has braces and is passed on unformatted. Each edition has its own
    /// `panic!`, so building the message counts as part of it.
    Panic(&'a str),
    Unreachable,
}

impl<'a> Function<'a> {
    pub(super) fn control(&self, position @ (block, index): Position) -> Control<'a> {
        let Some(line) = self.line(position) else {
            return Control::Action("", None);
        };
        // A block is entered only at its first line.
        if let Some(message) = (index == 0).then(|| self.panic_from(block)).flatten() {
            return Control::Panic(message);
        } else if self.line((block, index + 1)).is_some() {
            return Control::Statement((block, index + 1));
        }
        let (action, targets) = terminator(line);
        let frees_box = action.contains("<std::boxed::Box<") && action.contains("Drop>::drop(");
        match (action.strip_prefix("switchInt("), targets.first()) {
            // Both sides make the same moves, so their flags agree. The arm that drops is followed.
            (Some(value), Some(_)) if self.is_drop_flag(value) => {
                Control::Skip(target(&targets, "1"))
            }
            (Some(_), Some(_)) => Control::Branch(targets),
            (_, Some(&(_, next))) if action == "goto" || frees_box => Control::Skip(next),
            _ if action == "unreachable" => Control::Unreachable,
            (_, next) => Control::Action(action, next.map(|it| it.1)),
        }
    }

    /// The message, if the block does no more than prepare a panic.
    fn panic_from(&self, mut block: usize) -> Option<&'a str> {
        const PREPARATIONS: [&str; 3] = ["::Argument", "::fmt::format", "::hint::must_use"];
        const PANICS: [&str; 5] = [
            "::panicking::panic",
            "::panicking::unreachable",
            "::rt::panic",
            "::rt::begin_panic",
            "::panic::panic_any",
        ];
        for _ in 0..self.blocks.len() {
            let (action, targets) = terminator(self.blocks.get(block)?.last()?);
            let callee = action.split_once(" = ")?.1.split('(').next()?;
            let is_standard = callee.starts_with("std::") || callee.starts_with("core::");
            let is_among =
                |paths: &[&str]| is_standard && paths.iter().any(|it| callee.contains(it));
            if callee.contains(PANIC_HELPER) || is_among(&PANICS) {
                let message = action.split_once("(const \"").map(|it| it.1);
                return Some(message.filter(|it| it.contains(['{', '}'])).unwrap_or(""));
            }
            (_, (block, _)) = *targets.first().filter(|_| is_among(&PREPARATIONS))?;
        }
        None
    }
}

/// What the last line of a block does, and its targets but for those of unwinding.
fn terminator<'a>(line: &Line<'a>) -> (&'a str, Vec<(&'a str, Position)>) {
    let (action, targets) = line.text.rsplit_once(" -> ").unwrap_or((line.text, ""));
    let target = |entry: &'a str| {
        let (value, block) = entry.rsplit_once("bb")?;
        let is_unwinding = value.starts_with("unwind") || value.is_empty() && action != "goto";
        (!is_unwinding).then_some((value.trim_end_matches(": "), (block.parse().ok()?, 0)))
    };
    let entries = targets.trim_matches(['[', ']']).split(", ");
    (action, entries.filter_map(target).collect())
}
