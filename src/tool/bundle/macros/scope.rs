//! The scope of `macro_rules!`: from the definition to the end of the enclosing braces.

use std::collections::HashMap;

use crate::bundle::syntax::token::Name;

pub struct TextualScope<T> {
    definitions: HashMap<Name, Vec<T>>,
    order: Vec<Name>,
}

impl<T> Default for TextualScope<T> {
    fn default() -> Self {
        TextualScope {
            definitions: HashMap::new(),
            order: Vec::new(),
        }
    }
}

impl<T> TextualScope<T> {
    pub fn define(&mut self, name: Name, definition: T) {
        self.definitions.entry(name).or_default().push(definition);
        self.order.push(name);
    }

    /// The definitions in scope. The last one shadows the others.
    pub fn all(&self, name: Name) -> &[T] {
        self.definitions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The definitions that a call may mean, oldest first. One that the judge may leave out does
    /// not hide those before it, and a path means none.
    pub fn candidates(&self, path: &[Name], is_certain: impl Fn(&T) -> bool) -> &[T] {
        let all = match path {
            [name] => self.all(name),
            _ => &[],
        };
        &all[all.iter().rposition(is_certain).unwrap_or(0)..]
    }

    /// The names in scope.
    pub fn names(&self) -> &[Name] {
        &self.order
    }

    /// A mark to give to `leave`.
    pub fn enter(&self) -> usize {
        self.order.len()
    }

    /// Forgets what was defined since `enter`.
    pub fn leave(&mut self, mark: usize) {
        for name in self.order.drain(mark..) {
            self.definitions.get_mut(name).and_then(Vec::pop);
        }
    }
}
