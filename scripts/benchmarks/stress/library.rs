//! The library of the crate in which the benchmark's problems are solved.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::{fmt, io, str};

/// Further than any distance.
pub const FAR: i64 = 1 << 60;

thread_local! {
    static TOKENS: RefCell<str::SplitWhitespace<'static>> =
        RefCell::new(io::read_to_string(io::stdin()).unwrap().leak().split_whitespace());
}

fn token() -> &'static str {
    TOKENS.with_borrow_mut(|tokens| tokens.next().expect("the input has ended"))
}

pub fn int() -> i64 {
    token().parse().unwrap()
}

pub fn size() -> usize {
    token().parse().unwrap()
}

pub fn word() -> Vec<u8> {
    token().into()
}

pub fn ints(count: usize) -> Vec<i64> {
    (0..count).map(|_| int()).collect()
}

pub fn pairs(count: usize) -> Vec<(i64, i64)> {
    (0..count).map(|_| (int(), int())).collect()
}

pub fn words(count: usize) -> Vec<Vec<u8>> {
    (0..count).map(|_| word()).collect()
}

pub fn say(answer: impl fmt::Display) {
    println!("{answer}");
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

pub fn subsets<T: Copy>(items: &[T]) -> impl Iterator<Item = Vec<T>> + '_ {
    let members = |mask: u64| (0..items.len()).filter(move |index| mask >> index & 1 == 1);
    (0..1 << items.len()).map(move |mask| members(mask).map(|index| items[index]).collect())
}

/// Reads the edges of a graph.
pub fn neighbours(vertices: usize, edges: usize) -> Vec<Vec<usize>> {
    let mut next = vec![Vec::new(); vertices];
    for _ in 0..edges {
        let (u, v) = (size() - 1, size() - 1);
        next[u].push(v);
        next[v].push(u);
    }
    next
}

pub fn depths(next: &[Vec<usize>], start: usize) -> Vec<i64> {
    let (mut depths, mut queue) = (vec![FAR; next.len()], VecDeque::from([(start, 0)]));
    while let Some((vertex, depth)) = queue.pop_front() {
        if depths[vertex] == FAR {
            depths[vertex] = depth;
            queue.extend(next[vertex].iter().map(|&other| (other, depth + 1)));
        }
    }
    depths
}

/// Reads a maze, and returns the fewest of these steps from `S` to `G`, or -1.
pub fn walk(steps: &[(i64, i64)]) -> i64 {
    let (rows, columns) = (int(), int());
    let cells = words(rows as usize).concat();
    let open_beside = |cell: i64| {
        let places = steps
            .iter()
            .map(|(dy, dx)| (cell / columns + dy, cell % columns + dx));
        let inside = places.filter(|(y, x)| (0..rows).contains(y) && (0..columns).contains(x));
        let indices = inside.map(|(y, x)| (y * columns + x) as usize);
        indices.filter(|&index| cells[index] != b'#').collect()
    };
    let next: Vec<Vec<usize>> = (0..rows * columns).map(open_beside).collect();
    let find = |mark| cells.iter().position(|&cell| cell == mark).unwrap();
    Some(depths(&next, find(b'S'))[find(b'G')])
        .filter(|&it| it < FAR)
        .unwrap_or(-1)
}
