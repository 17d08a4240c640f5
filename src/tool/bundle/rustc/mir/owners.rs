//! Which local owns which value, at one point of one path through a function.

use std::collections::BTreeMap;

use super::places::Place;

/// A value is named after the step that made it, so it keeps its name when it moves.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Owners<'a>(BTreeMap<&'a str, Value>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Value {
    name: String,
    /// The projections of the parts that have gone elsewhere.
    moved: Vec<String>,
}

impl<'a> Owners<'a> {
    pub fn has(&self, local: &str) -> bool {
        self.0.contains_key(local)
    }

    /// A name that no value has yet.
    pub fn unused_name(&self, maker: &str) -> String {
        let is_unused = |name: &String| !self.0.values().any(|it| it.name.starts_with(name));
        let mut names = (0..).map(|number| format!("{maker}#{number};"));
        names.find(is_unused).expect("the numbers never end")
    }

    /// A part becomes one with the value around it.
    pub fn put(&mut self, local: &'a str, projection: &str, name: String) {
        if projection.is_empty() {
            let moved = Vec::new();
            self.0.insert(local, Value { name, moved });
        } else if let Some(whole) = self.0.get_mut(local) {
            whole.moved.retain(|it| !it.starts_with(projection));
        }
    }

    /// The name of what the place owned, if anything.
    pub fn take(&mut self, place: &Place) -> Option<String> {
        if place.projection.is_empty() {
            return Some(self.0.remove(place.local)?.name);
        }
        let whole = self.0.get_mut(place.local)?;
        if (whole.moved.iter()).any(|it| place.projection.starts_with(it)) {
            return None;
        }
        whole.moved.push(place.projection.clone());
        whole.moved.sort_unstable();
        Some(whole.name.clone() + &place.projection)
    }

    pub fn forget(&mut self, local: &str) {
        self.0.remove(local);
    }
}
