//! Takes items out of a tape, and lowers the number that counts them.
//!
//! A tape does not say what a number counts, so we guess: any later vector of that length, any loop
//! of that many turns, and any graph of that many vertices or edges. A wrong guess costs one run,
//! since the kit repairs whatever it replays.
//!
//! ```text
//! n = 4   a = [5, 7, 2, 9]   l = 3        without item 1:   n = 3   a = [5, 2, 9]   l = 2
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::stress::kit::tape::{Draw, Kind};

/// A draw that seems to count something.
pub struct Count {
    /// Its place on the tape.
    pub place: usize,
    pub value: usize,
    /// How far it may fall.
    pub spare: usize,
    /// The later draws, up to the same count of the next test.
    scope: Range<usize>,
    lists: Vec<List>,
}

/// Something with one item for each unit of a count, or one fewer, like the edges of a tree.
#[derive(Clone)]
enum List {
    /// The vectors that one site draws.
    Vectors(i64),
    /// The draws of each turn of a loop.
    Turns(Vec<Range<usize>>),
    Vertices(usize),
    Edges(usize),
}

/// Each count on the tape that can fall.
pub fn counts(tape: &[Draw]) -> impl Iterator<Item = Count> + '_ {
    // To look into the scope of every value of a long tape would take quadratic time.
    let mut times_seen = BTreeMap::<i64, usize>::new();
    (0..tape.len()).filter_map(move |place| {
        let seen = times_seen.entry(tape[place].site).or_default();
        *seen += 1;
        (*seen <= 2 || tape[place].kind == Kind::Size).then(|| Count::at(tape, place))?
    })
}

impl Count {
    fn at(tape: &[Draw], place: usize) -> Option<Count> {
        let draw = &tape[place];
        let [value] = draw.values[..] else {
            return None;
        };
        let spare = usize::try_from(value.checked_sub(draw.low.max(0))?).ok()?;
        let next = (place + 1..tape.len()).find(|&other| tape[other].site == draw.site);
        let (value, scope) = (value as usize, place + 1..next.unwrap_or(tape.len()));
        let mut lists = loops(tape, scope.clone(), value);
        let mut sites = BTreeSet::new();
        for index in scope.clone() {
            let Draw { site, kind, .. } = tape[index];
            let length = tape[index].values.len();
            match kind {
                Kind::Edges if tape[index].high == value as i64 => {
                    lists.push(List::Vertices(index))
                }
                Kind::Values if length > 1 && is_about(length, value) && sites.insert(site) => {
                    lists.push(List::Vectors(site))
                }
                _ => {}
            }
            if kind == Kind::Edges && length == 2 * value {
                lists.push(List::Edges(index));
            }
        }
        (spare > 0 && (draw.kind == Kind::Size || !lists.is_empty())).then_some(Count {
            place,
            value,
            spare,
            scope,
            lists,
        })
    }

    /// Tapes without these items, the likeliest guess first.
    pub fn without(&self, tape: &[Draw], items: Range<usize>) -> Vec<Vec<Draw>> {
        let is_loop = |list: &List| matches!(list, List::Turns(_));
        let (loops, others): (Vec<_>, Vec<_>) = self.lists.iter().cloned().partition(is_loop);
        let mut tapes = Vec::new();
        let singles = self.lists.chunks(1);
        for lists in [&self.lists[..], &loops, &others]
            .into_iter()
            .chain(singles)
        {
            for renumbers in [true, false] {
                let cut = self.cut(tape, lists, items.clone(), renumbers);
                if !tapes.contains(&cut) && (!lists.is_empty() || self.lists.is_empty()) {
                    tapes.push(cut);
                }
            }
        }
        tapes
    }

    fn cut(&self, old: &[Draw], lists: &[List], items: Range<usize>, renumbers: bool) -> Vec<Draw> {
        let mut tape = old.to_vec();
        tape[self.place].values[0] -= items.len() as i64;
        // Which items go from a list that is one short. If it is a tree's edges, the tree decides.
        let first = items.start.saturating_sub(1);
        let mut short: BTreeSet<usize> = (first..first + items.len()).collect();
        let whole: BTreeSet<usize> = items.clone().collect();
        for list in lists {
            if let List::Vertices(index) = *list {
                short = contract(&mut tape[index], &items);
                self.recount_edges(&mut tape, old[index].values.len() / 2, index);
            }
        }
        let doomed = |length: usize| if length == self.value { &whole } else { &short };
        let mut dropped = BTreeSet::new();
        for list in lists {
            match list {
                List::Vectors(site) => (tape[self.scope.clone()].iter_mut())
                    .filter(|draw| draw.site == *site && is_about(draw.values.len(), self.value))
                    .for_each(|draw| draw.values = except(&draw.values, doomed(draw.values.len()))),
                List::Turns(turns) => {
                    let gone = doomed(turns.len()).iter().filter_map(|&it| turns.get(it));
                    dropped.extend(gone.cloned().flatten());
                }
                List::Edges(index) => {
                    let ends = (2 * items.start..2 * items.end).collect();
                    tape[*index].values = except(&tape[*index].values, &ends);
                }
                List::Vertices(_) => {}
            }
        }
        for draw in tape[self.scope.clone()].iter_mut().filter(|_| renumbers) {
            renumber(draw, self.value as i64, &items);
        }
        except(&tape, &dropped)
    }

    /// Lowers the size that gave the graph at `graph` its `before` edges.
    fn recount_edges(&self, tape: &mut [Draw], before: usize, graph: usize) {
        let after = tape[graph].values.len() as i64 / 2;
        let mut sizes = tape[self.place + 1..graph].iter_mut();
        if let Some(size) = sizes.find(|it| it.kind == Kind::Size && it.values == [before as i64]) {
            size.values[0] = after;
        }
    }
}

fn is_about(length: usize, count: usize) -> bool {
    length == count || length + 1 == count
}

/// The outermost loops of about `count` turns. A turn starts at each draw of the loop's first site.
fn loops(tape: &[Draw], scope: Range<usize>, count: usize) -> Vec<List> {
    let mut places = BTreeMap::<i64, Vec<usize>>::new();
    for index in scope.clone() {
        places.entry(tape[index].site).or_default().push(index);
    }
    let mut heads: Vec<&Vec<usize>> = places.values().collect();
    heads.retain(|starts| starts.len() > 1 && is_about(starts.len(), count));
    heads.sort();
    let (mut loops, mut free) = (Vec::new(), 0);
    for starts in heads {
        let (first, last) = (starts[0], starts[starts.len() - 1]);
        if first >= free {
            // The last turn goes on while its sites are those of earlier turns.
            let is_outside =
                |&index: &usize| !(first..last).contains(&places[&tape[index].site][0]);
            free = (last..scope.end).find(is_outside).unwrap_or(scope.end);
            let ends = starts[1..].iter().chain([&free]);
            let turns = starts.iter().zip(ends).map(|(&start, &end)| start..end);
            loops.push(List::Turns(turns.collect()));
        }
    }
    loops
}

/// Merges each of these vertices into a neighbour, so that a tree stays one. Returns which edges go.
fn contract(graph: &mut Draw, items: &Range<usize>) -> BTreeSet<usize> {
    let is_doomed = |vertex: usize| items.contains(&(vertex - 1));
    let mut merged: Vec<usize> = (0..=graph.high as usize).collect();
    let find = |merged: &mut Vec<usize>, mut vertex: usize| {
        while merged[vertex] != vertex {
            merged[vertex] = merged[merged[vertex]];
            vertex = merged[vertex];
        }
        vertex
    };
    let mut gone = BTreeSet::new();
    for (edge, ends) in graph.values.chunks_exact(2).enumerate() {
        let [u, v] = [ends[0], ends[1]].map(|end| find(&mut merged, end as usize));
        match (is_doomed(u), is_doomed(v)) {
            (true, _) => merged[u] = v,
            (_, true) => merged[v] = u,
            _ => continue,
        }
        gone.insert(edge);
    }
    let edges: Vec<&[i64]> = graph.values.chunks_exact(2).collect();
    let ends = except(&edges, &gone).concat().into_iter();
    let vertices = ends.map(|end| find(&mut merged, end as usize) as i64);
    graph.values = vertices.map(|vertex| shifted(vertex, 1, items)).collect();
    gone
}

/// If the draw holds indices of the `count` items, makes each point to the same item as before.
fn renumber(draw: &mut Draw, count: i64, items: &Range<usize>) {
    let first = match draw.kind {
        Kind::Values if draw.high == count => 1,
        Kind::Values if draw.high == count - 1 && draw.low == 0 => 0,
        _ => return,
    };
    for value in &mut draw.values {
        *value = shifted(*value, first, items);
    }
}

/// The new number of an item, where numbers start at `first`.
fn shifted(number: i64, first: i64, items: &Range<usize>) -> i64 {
    let before = number.saturating_sub(first + items.start as i64);
    number - before.clamp(0, items.len() as i64)
}

fn except<T: Clone>(items: &[T], places: &BTreeSet<usize>) -> Vec<T> {
    let kept = (0..items.len()).filter(|place| !places.contains(place));
    kept.map(|place| items[place].clone()).collect()
}
