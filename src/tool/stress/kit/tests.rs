//! The kit keeps its promises, whatever the seed and whatever the tape.

use std::collections::BTreeSet;

pub use super::generator::Generator;
use super::generator::{LOWERCASE, UPPERCASE};
use super::random::Random;
use super::recorder::Recorder;
use super::sampler::Sampler;
use super::tape::{self, Draw};

pub fn started(arguments: &str, tape: Vec<Draw>) -> Generator {
    let arguments: Vec<String> = arguments.split(' ').map(str::to_owned).collect();
    let sampler = Sampler::from_arguments(&arguments).unwrap();
    Generator::with(sampler, Recorder::of(tape))
}

pub fn made(generator: &Generator) -> Vec<Draw> {
    generator.recorder.made.take()
}

fn pieces(vertices: i64, edges: &[(i64, i64)]) -> usize {
    let mut colours: Vec<i64> = (1..=vertices).collect();
    for &(u, v) in edges {
        let (old, new) = (colours[u as usize - 1], colours[v as usize - 1]);
        (colours.iter_mut().filter(|it| **it == old)).for_each(|it| *it = new);
    }
    BTreeSet::from_iter(colours).len()
}

fn assert_simple(edges: &[(i64, i64)], count: i64) {
    let arcs = edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]);
    assert_eq!(BTreeSet::from_iter(arcs).len() as i64, 2 * count);
    assert_eq!(edges.len() as i64, count);
}

/// Makes every sort of draw, and checks each.
fn draw_all(g: &Generator) {
    let mut total = 0;
    for _ in 0..g.tests(1..=5) {
        let n = g.shared_size(2..=12, 20);
        total += n;
        assert!(g.ints(n, -3..=7).iter().all(|it| (-3..=7).contains(it)));
        g.int(i64::MIN..=i64::MAX);
        let distinct = BTreeSet::from_iter(g.distinct(n, 5..=n + 6));
        assert_eq!(distinct.range(5..=n + 6).count() as i64, n);
        assert!(BTreeSet::from_iter(g.permutation(n)).into_iter().eq(1..=n));
        let text = g.string(n, g.pick(&[LOWERCASE, UPPERCASE, "é"]));
        assert_eq!(
            text.chars().filter(|it| it.is_alphabetic()).count() as i64,
            n
        );
        assert_eq!(
            g.grid(n, 2, ".#", "SG")
                .concat()
                .replace(['.', '#'], "")
                .len(),
            2
        );
        let (tree, m) = (g.tree(n), g.edge_count(n, n - 1..=30));
        let (connected, any) = (g.connected_graph(n, m), g.graph(n, m));
        assert_eq!((pieces(n, &tree), pieces(n, &connected)), (1, 1));
        assert!(pieces(n, &any) < n as usize);
        assert_simple(&tree, n - 1);
        assert_simple(&connected, m);
        assert_simple(&any, m);
    }
    assert!(total <= 20);
}

#[test]
fn every_size_and_shape_gives_valid_draws_that_replay_as_they_are() {
    let shapes = tape::SHAPES.map(|shape| shape.1);
    let scales = [
        &["1 4", "7 20", "40", "100", "star-many-tests"],
        &shapes[..],
    ]
    .concat();
    for (seed, scale) in (0..260).zip(scales.iter().cycle()) {
        let first = started(&format!("{seed} {scale}"), Vec::new());
        draw_all(&first);
        let draws = made(&first);
        let again = started("999 1", tape::read(&tape::write(&draws)).unwrap());
        draw_all(&again);
        assert_eq!(made(&again), draws);
    }
}

#[test]
fn a_damaged_tape_still_gives_valid_draws() {
    let mut random = Random(1);
    for seed in 0..300 {
        let first = started(&format!("{seed} 10"), Vec::new());
        draw_all(&first);
        let mut draws = made(&first);
        draws.retain(|_| random.chance(90));
        for draw in &mut draws {
            draw.values.retain(|_| random.chance(90));
            (draw.values.iter_mut()).for_each(|it| *it = random.pick(&[*it, *it, 1, 99, -99]));
        }
        draw_all(&started("1 1", draws));
    }
}

#[test]
fn tiny_inputs_have_values_at_the_bounds_and_equal_values() {
    let vector = |seed| {
        let g = started(&format!("{seed} 3"), Vec::new());
        g.ints(g.size(2..=200_000), 1..=1_000_000_000)
    };
    let vectors: Vec<Vec<i64>> = (0..100).map(vector).collect();
    let share = |holds: fn(&&Vec<i64>) -> bool| vectors.iter().filter(holds).count();
    assert_eq!(share(|it| it.len() <= 5), 100);
    assert!(share(|it| it.contains(&1)) >= 10);
    assert!(share(|it| it.contains(&1_000_000_000)) >= 10);
    assert!(share(|it| it[0] == it[1]) >= 10);
}

#[test]
fn the_largest_inputs_have_their_shapes() {
    let g = |shape| started(&format!("1 {shape}"), Vec::new());
    assert_eq!(g("random").size(1..=200_000), 200_000);
    assert_eq!(g("random").tests(1..=50), 1);
    assert_eq!(g("random-many-tests").tests(1..=50), 50);
    assert_eq!(g("all-greatest").ints(3, 1..=9), [9; 3]);
    assert_eq!(g("alternating").string(3, "abc"), "aca");
    assert!(g("sorted").permutation(9).into_iter().eq(1..=9));
    assert_eq!(g("path").tree(4), [(1, 2), (2, 3), (3, 4)]);
    assert_eq!(g("star").tree(4), [(1, 2), (1, 3), (1, 4)]);
}
