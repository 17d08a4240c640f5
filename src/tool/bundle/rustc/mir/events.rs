//! Reads a function for comparison with a rewritten form of it, in the same edition.
//!
//! The texts differ, so spans and locals tell nothing. What shows is the order of events: calls,
//! writes through pointers, and the making and dropping of values that are not plain. A value is
//! followed through its moves, so a drop is the same whichever local owns it by then. Both of these
//! give `g`, `h`, `drop g#0`:
//!
//! ```text
//! g().h();        let mut slot = None; (*slot.insert(g())).h();
//! ```

use std::collections::HashMap;
use std::rc::Rc;

use super::bisimulation::{first_difference, Reading, Step};
use super::control::Control;
use super::function::{Function, Line, Position};
use super::owners::Owners;
use super::places::{self, Place};

struct Events<'a> {
    function: &'a Function<'a>,
    /// Whether dropping a value of this type only frees memory.
    is_plain: &'a dyn Fn(&str) -> bool,
    /// For each call of `insert` on a local that starts as `None`, that local.
    slots: HashMap<&'a str, &'a str>,
}

/// A step on its way to being made: its label, if it shows.
type Event = Option<String>;

/// Where the second function first departs from the first. Each has its own test for plain types.
pub fn first_change<'a>(
    functions: [&'a Function<'a>; 2],
    is_plain: [&'a dyn Fn(&str) -> bool; 2],
) -> Option<&'a str> {
    let sides = [0, 1].map(|side| Events::new(functions[side], is_plain[side]));
    match sides[0].owned_captures() == sides[1].owned_captures() {
        true => first_difference(sides).map(|[_, span]| span),
        false => Some(""),
    }
}

impl<'a> Reading<'a> for Events<'a> {
    type State = (Position, Rc<Owners<'a>>);

    fn start(&self) -> Self::State {
        let mut owners = Owners::default();
        for &name in &self.function.parameters {
            owners.put(name, "", format!("{name};"));
        }
        ((0, 0), Rc::new(owners))
    }

    fn step(&self, (position, before): &Self::State) -> Step<'a, Self::State> {
        let (blank, mut owners) = (Line::default(), Owners::clone(before));
        let line = self.function.line(*position).unwrap_or(&blank);
        line.ended.iter().for_each(|local| owners.forget(local));
        let (event, next) = match self.function.control(*position) {
            Control::Statement(next) => (self.statement(line.text, &mut owners), Some(next)),
            Control::Skip(next) => (None, Some(next)),
            Control::Action(action, next) => match self.function.dropped(line) {
                Some((_, type_name)) if (self.is_plain)(type_name) => (None, next),
                Some(_) => (self.drop(action, &mut owners), next),
                None => (self.call(action, &mut owners), next),
            },
            Control::Branch(targets) => {
                let owners = Rc::new(owners);
                let arms = targets
                    .iter()
                    .map(|&(value, to)| (value, (to, owners.clone())));
                return Step::Branch("", arms.collect());
            }
            Control::Panic(_) => (Some("panic".to_owned()), None),
            Control::Unreachable => return Step::Unreachable,
        };
        let owners = (owners != **before).then(|| Rc::new(owners));
        let next = next.map(|next| (next, owners.unwrap_or_else(|| before.clone())));
        match (event, next) {
            (None, Some(next)) => Step::Silent(next),
            (event, next) => Step::Action(event.unwrap_or_default(), next),
        }
    }

    fn span(&self, (position, _): &Self::State) -> &'a str {
        self.function.span_at(*position)
    }
}

impl<'a> Events<'a> {
    fn new(function: &'a Function<'a>, is_plain: &'a dyn Fn(&str) -> bool) -> Self {
        let assignments = || function.lines().filter_map(|it| it.text.split_once(" = "));
        let mut definitions = HashMap::new();
        for (local, value) in assignments() {
            definitions.entry(local).or_insert(value);
        }
        let inserts = assignments()
            .filter(|it| it.1.starts_with("std::option::Option::<") && callee(it.1) == "insert");
        let slots = inserts.filter_map(|(result, call)| Some((result, slot(call, &definitions)?)));
        Events {
            function,
            is_plain,
            slots: slots.collect(),
        }
    }

    /// What a closure drops when it is dropped, in order. `pair.0` may have become a variable.
    fn owned_captures(&self) -> Vec<String> {
        let captures = self.function.captures.iter();
        let owned = captures.filter(|it| !it.is_borrowed && !(self.is_plain)(it.type_name));
        let names = owned.map(|it| it.name.trim_start_matches("captured_"));
        names.map(|name| name.replace("__", "_")).collect()
    }

    fn statement(&self, text: &'a str, owners: &mut Owners<'a>) -> Event {
        let (target, value) = text.split_once(" = ")?;
        let moved = self.take_operands(value, owners);
        let is_slot = self.slots.values().any(|slot| *slot == target);
        if target.contains("(*") {
            Some(format!("write {moved}"))
        } else if value.starts_with("move ") || value.starts_with("copy ") {
            self.put(target, moved, owners);
            None
        } else if is_slot && value.ends_with("::None") {
            None
        } else {
            // Of a closure's captures, MIR prints only as many as it has variables.
            let parts = if value.starts_with('{') { "" } else { &moved };
            (self.make(target, "", owners)).then(|| format!("make {parts}"))
        }
    }

    fn call(&self, action: &'a str, owners: &mut Owners<'a>) -> Event {
        let Some((target, call)) = action
            .split_once(" = ")
            .filter(|_| !action.starts_with("assert"))
        else {
            return Some(callee(action));
        };
        let (name, moved) = (callee(call), self.take_operands(call, owners));
        match (self.slots.get(target), &name[..]) {
            (Some(slot), _) => {
                let was_full = owners.has(slot);
                self.put(slot, moved, owners);
                was_full.then(|| "drop what the slot had".to_owned())
            }
            // The rewrites add calls of these, which only pass their argument on.
            (_, "identity" | "as_ref") => {
                self.put(target, moved, owners);
                None
            }
            (_, name) => {
                let name = name.replace("into_iter", "iter");
                self.make(target, &name, owners);
                Some(name)
            }
        }
    }

    fn drop(&self, action: &str, owners: &mut Owners) -> Event {
        let place = places::first(action)?;
        match place.is_indirect() {
            true => Some("drop through a pointer".to_owned()),
            false => Some(format!("drop {}", self.take(&place, owners)?)),
        }
    }

    fn is_followed(&self, place: &Place) -> bool {
        !place.is_indirect() && !(self.is_plain)(self.function.type_of(place))
    }

    fn take(&self, place: &Place, owners: &mut Owners) -> Option<String> {
        let name = owners.take(place)?;
        // A rewrite may give a closure's captures other numbers.
        let is_capture = place.local == "_1" && !self.function.captures.is_empty();
        Some(if is_capture { "_1;".to_owned() } else { name })
    }

    /// The names of the values that are moved, in order.
    fn take_operands(&self, value: &str, owners: &mut Owners) -> String {
        let moved = places::all(value).filter(|it| it.is_moved && self.is_followed(it));
        moved.filter_map(|it| self.take(&it, owners)).collect()
    }

    fn put(&self, target: &'a str, name: String, owners: &mut Owners<'a>) {
        if let Some(place) = places::first(target).filter(|it| self.is_followed(it)) {
            owners.put(place.local, &place.projection, name);
        }
    }

    /// Gives the target a new value. Returns whether that is followed.
    fn make(&self, target: &'a str, maker: &str, owners: &mut Owners<'a>) -> bool {
        let Some(place) = places::first(target).filter(|it| self.is_followed(it)) else {
            return false;
        };
        // A type without a destructor may be owned for longer on one side. With its path in the
        // name, it does not shift the numbers of other values.
        let path = self.function.type_of(&place).split(['<', '{']).next();
        let path = path.filter(|it| it.contains("::")).unwrap_or("");
        let name = owners.unused_name(&format!("{maker} {path}"));
        owners.put(place.local, &place.projection, name);
        true
    }
}

/// The last name in the path that a call starts with.
fn callee(call: &str) -> String {
    let (call, mut depth) = (places::erased(call).replace("->", ""), 0);
    let outside_angles = call.chars().filter(|&it| {
        depth += i32::from(it == '<') - i32::from(it == '>');
        depth == 0 && it != '>'
    });
    let path: String = outside_angles.take_while(|&it| it != '(').collect();
    let name = path.rsplit("::").find(|it| !it.is_empty());
    name.unwrap_or_default().to_owned()
}

/// The local that starts as `None` and that the call's first argument points to. The way there
/// leads through borrows, moves and at most one tuple.
fn slot<'a>(call: &'a str, definitions: &HashMap<&str, &'a str>) -> Option<&'a str> {
    let mut place = places::first(call)?;
    for _ in 0..definitions.len() {
        let value = definitions.get(place.local)?;
        if value.ends_with("::None") {
            return Some(place.local).filter(|_| place.projection.is_empty());
        }
        let field = place.projection.trim_matches(['.', ';']).parse();
        place = match value.starts_with('(') {
            true => places::all(value).nth(field.ok()?)?,
            false => places::first(value)?,
        };
    }
    None
}
