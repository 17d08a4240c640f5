//! Turns any proposal into a valid value, and leaves a valid one as it is.

use std::collections::BTreeSet;

use super::random::Random;

/// Moves equal values apart, and keeps their order. The range must have room for them all.
pub fn make_distinct(values: &mut [i64], high: i64) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    let mut least = i64::MIN;
    for (rank, &index) in order.iter().enumerate() {
        let larger_ones = (order.len() - 1 - rank) as i64;
        values[index] = values[index].max(least).min(high - larger_ones);
        least = values[index].saturating_add(1);
    }
}

/// A simple graph of `count` edges, with as many of the proposed ones as it can have.
pub fn graph(
    proposal: Vec<(i64, i64)>,
    vertices: i64,
    count: i64,
    connected: bool,
    random: &mut Random,
) -> Vec<(i64, i64)> {
    let mut graph = Graph {
        edges: Vec::new(),
        pairs: BTreeSet::new(),
        parents: (0..=vertices as usize).collect(),
        joins_needed: if connected { vertices - 1 } else { 0 },
        count,
    };
    for (u, v) in proposal {
        graph.offer(u, v);
    }
    // The vertices before `v` are in one piece by the time that its turn comes.
    for v in 2..=vertices {
        if connected && graph.root(v) != graph.root(1) {
            graph.offer(random.between(1, v - 1), v);
        }
    }
    while (graph.edges.len() as i64) < count {
        graph.offer(random.between(1, vertices), random.between(1, vertices));
    }
    graph.edges
}

struct Graph {
    edges: Vec<(i64, i64)>,
    pairs: BTreeSet<(i64, i64)>,
    /// A disjoint-set forest of the vertices.
    parents: Vec<usize>,
    /// So many of the `count` edges are reserved for joining two pieces.
    joins_needed: i64,
    count: i64,
}

impl Graph {
    fn offer(&mut self, u: i64, v: i64) {
        let (one, other) = (self.root(u), self.root(v));
        let is_needed = one != other && self.joins_needed > 0;
        let has_room = self.edges.len() as i64 + self.joins_needed < self.count;
        if u != v && (is_needed || has_room) && self.pairs.insert((u.min(v), u.max(v))) {
            self.edges.push((u, v));
            self.parents[one] = other;
            self.joins_needed -= i64::from(is_needed);
        }
    }

    fn root(&mut self, vertex: i64) -> usize {
        let mut vertex = vertex as usize;
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }
}
