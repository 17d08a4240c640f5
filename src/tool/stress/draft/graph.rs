//! Tells when a run of rows is a list of edges.

use std::collections::BTreeSet;

use super::format::{Format, Length, Line, Part, Row, Test};

pub struct Graph {
    /// The variable that counts them.
    pub vertices: usize,
    /// The variable that counts them, unless this is a tree.
    pub edges: Option<usize>,
    pub is_connected: bool,
    is_from_zero: bool,
}

impl Graph {
    /// What the first two columns of this part are in every test, if that is a simple graph.
    pub fn of(format: &Format, index: usize) -> Option<Graph> {
        let Part {
            times: Some(times),
            row: Row::Fields(2..),
        } = format.parts[index]
        else {
            return None;
        };
        let (vertices, edges) = match times.less {
            0 => (times.variable.checked_sub(1)?, Some(times.variable)),
            _ => (times.variable, None),
        };
        let is_from_zero = format.tokens(index, ..2).contains(&"0");
        let (mut is_connected, mut all_rise) = (true, true);
        for test in &format.tests {
            let ends = ends(test, index, i64::from(is_from_zero))?;
            is_connected &= connects_all(test.variables[vertices].parse().ok()?, &ends)?;
            all_rise &= ends.iter().all(|(u, v)| u < v);
        }
        // Rising pairs that follow an array of that length are more likely ranges of it.
        let mut lengths = format.parts[..index].iter().flat_map(Part::lengths);
        let is_ranges = all_rise && lengths.any(|length| length.variable == vertices);
        let is_graph = edges.map_or(is_connected, |_| !is_ranges);
        is_graph.then_some(Graph {
            vertices,
            edges,
            is_connected,
            is_from_zero,
        })
    }

    /// The call of the kit, given the names of the variables.
    pub fn draw(&self, names: &[String]) -> String {
        let vertices = &names[self.vertices];
        match self.edges.map(|edges| &names[edges]) {
            None => format!("g.tree({vertices})"),
            Some(edges) if self.is_connected => format!("g.connected_graph({vertices}, {edges})"),
            Some(edges) => format!("g.graph({vertices}, {edges})"),
        }
    }

    /// How the edge `(u, v)` is printed.
    pub fn ends(&self) -> [&'static str; 2] {
        match self.is_from_zero {
            true => ["u - 1", "v - 1"],
            false => ["u", "v"],
        }
    }
}

/// Samples with as many edges as vertices do not show which number counts the rows. If they can be
/// edges, it is the second.
pub fn prefer_edges(format: &mut Format) {
    for index in 0..format.parts.len() {
        let Some(old @ Length { variable, less: 0 }) = format.parts[index].times else {
            continue;
        };
        let loose = (0..index).filter(|&earlier| format.parts[earlier].is_loose());
        let known: usize = loose.map(|it| format.tests[0].parts[it][0].len()).sum();
        let variable = variable + 1;
        if variable < known && format.values_of(variable) == format.values_of(old.variable) {
            format.parts[index].times = Some(Length { variable, ..old });
            if Graph::of(format, index).is_none() {
                format.parts[index].times = Some(old);
            }
        }
    }
}

fn ends(test: &Test, index: usize, shift: i64) -> Option<Vec<(i64, i64)>> {
    let end = |token: &str| token.parse::<i64>().ok()?.checked_add(shift);
    let edge = |line: &Line| end(line[0]).zip(end(line[1]));
    test.parts[index].iter().map(edge).collect()
}

/// `None` if these are not the edges of a simple graph on the vertices from 1 to `vertices`.
fn connects_all(vertices: i64, edges: &[(i64, i64)]) -> Option<bool> {
    let arcs: BTreeSet<_> = edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]).collect();
    if arcs.len() < 2 * edges.len() || !arcs.iter().all(|arc| (1..=vertices).contains(&arc.0)) {
        return None;
    }
    let (mut reached, mut pending) = (BTreeSet::from([1]), vec![1]);
    while let Some(vertex) = pending.pop() {
        let others = arcs.range((vertex, 0)..=(vertex, vertices)).map(|it| it.1);
        pending.extend(others.filter(|&other| reached.insert(other)));
    }
    Some(reached.len() as i64 == vertices)
}
