//! What the tests of `solve` cannot reach: small levels end before much is learned.

use super::game::{Game, Step};
use super::niches::search_niches;
use super::world::World;
use super::{playable, tidy};
use crate::kit::Random;
use crate::sokoban::budget::Budget;
use crate::sokoban::engine::board::bits::Cell;
use crate::sokoban::engine::board::{Board, Interior, Way, MAX_WORDS};
use crate::sokoban::engine::table::{Id, Position, Table};
use crate::sokoban::level::Level;
use crate::sokoban::route::Direction;
use crate::sokoban::text::read_plain;
use crate::support::random_level::random_level;
use crate::support::stretched::{crowded_twins, SIZES};
use std::collections::BTreeSet;

const MEMORY: usize = 256 << 20;

/// Every step to a live square, and its direction.
fn steps<const N: usize>(game: &Game<N>, position: &Position<N>) -> Vec<(Step, Direction)> {
    let (board, mut steps) = (game.board, Vec::new());
    let moves = game.all_moves(position.boxes, board.reach_in(position));
    for direction in Direction::ALL {
        for from in moves[direction as usize].cells() {
            let to = board.next(from, direction);
            let player = board.next(to, game.way.side(direction));
            steps.push((Step { from, to, player }, direction));
        }
    }
    steps
}

/// All positions that the game reaches with no pruning, unless there are over `most`.
fn all_positions<const N: usize>(game: &Game<N>, most: usize) -> Option<Table<N>> {
    let (board, mut table) = (game.board, Table::default());
    for player in game.players() {
        table.insert(&board.position_of(game.sources, player));
    }
    for head in 0..most {
        if head == table.count() {
            return Some(table);
        }
        let position = *table.get(Id(head as u32));
        for (step, _) in steps(game, &position) {
            table.insert(&board.position_of(step.apply(position.boxes), step.player));
        }
    }
    None
}

/// How often a rule found something dead.
#[derive(Default, Debug)]
struct Findings {
    by_dead_sets: usize,
    by_thorough_check: usize,
    learned: usize,
}

/// Shows every reachable position to every rule. None may condemn one that is in a solution.
fn check_rules<const N: usize>(level: &Level, findings: &mut Findings) -> Option<()> {
    let (board, most) = (playable::<N>(&Interior::of(level))?, 3000 / N.min(10));
    for way in [Way::Push, Way::Pull] {
        let mut world = World::new(&board, Budget::of_memory(MEMORY));
        let own = all_positions(&world.games[way as usize], most)?;
        let solvable = all_positions(&world.games[way.reversed() as usize], most)?;
        while world.grow_dead_sets(1_000_000).unwrap() {}
        // The other way's starts are left out, so that they too are checked.
        world.graph = Default::default();
        for position in (0..own.count()).map(|id| own.get(Id(id as u32))) {
            let game = &world.games[way as usize];
            for (step, direction) in steps(game, position) {
                let after = board.position_of(step.apply(position.boxes), step.player);
                let is_dead = game.dead_sets.is_dead(&after.boxes, step.to, direction);
                assert!(!is_dead || solvable.find(&after).is_none(), "\n{}", level);
                findings.by_dead_sets += usize::from(is_dead);
            }
            let id = world.graph.add(position, way, None, 0);
            let is_dead = world.is_dead(way, id, board.reach_in(position)).unwrap();
            assert!(!is_dead || solvable.find(position).is_none(), "\n{}", level);
            findings.by_thorough_check += usize::from(is_dead);
        }
        findings.learned += world.games[way as usize].epoch() as usize;
    }
    Some(())
}

fn check_rules_on<const N: usize>(size: (usize, usize), seeds: u64) -> Findings {
    let mut findings = Findings::default();
    for [_, level] in (0..seeds).filter_map(|seed| crowded_twins(seed, size)) {
        check_rules::<N>(&level, &mut findings);
    }
    let has_pruned = findings.by_dead_sets > 0 && findings.by_thorough_check > 0;
    assert!(has_pruned, "{:?} on {:?}", findings, size);
    findings
}

#[test]
fn no_deadlock_rule_loses_a_solution_on_any_size_of_board() {
    assert!(check_rules_on::<2>(SIZES[0], 300).learned > 0);
    check_rules_on::<3>(SIZES[1], 30);
    check_rules_on::<5>(SIZES[2], 30);
    check_rules_on::<8>(SIZES[3], 30);
    check_rules_on::<32>(SIZES[4], 30);
    check_rules_on::<MAX_WORDS>(SIZES[7], 15);
}

/// For each place of the box on `from`: that cell, the player's region, and the extra regions.
fn naive_macro_moves(game: &Game<2>, start: Position<2>, from: Cell) -> BTreeSet<(Cell, Cell, i8)> {
    let (board, others) = (game.board, start.boxes.without(from));
    let regions = |cell| board.regions(others.with(cell)).count() as i8;
    let (mut found, mut stack) = (BTreeSet::new(), vec![(from, start)]);
    while let Some((cell, position)) = stack.pop() {
        if found.insert((cell, position.player, regions(cell) - regions(from))) {
            for (step, direction) in steps(game, &position) {
                if step.from == cell && game.allows(&others, step.to, direction) {
                    let after = board.position_of(others.with(step.to), step.player);
                    stack.push((step.to, after));
                }
            }
        }
    }
    found
}

#[test]
fn macro_moves_are_those_that_single_steps_make() {
    let mut longest = 0;
    for seed in 0..300 {
        let level = random_level(&mut Random::new(seed), 8, 8);
        let Some(board) = playable::<2>(&Interior::of(&level)) else {
            continue;
        };
        let mut world = World::new(&board, Budget::of_memory(MEMORY));
        for game in &world.games {
            let start = board.position_of(game.sources, game.players()[0]);
            for from in start.boxes.cells() {
                let (others, moves) = (start.boxes.without(from), &mut world.macro_moves);
                moves.find(game, &others, from, &board.reach_in(&start));
                let found = moves.found.iter().map(|it| {
                    longest = longest.max(it.length);
                    let after = board.position_of(others.with(it.step.to), it.step.player);
                    (it.step.to, after.player, it.extra_regions)
                });
                let found: BTreeSet<_> = found.collect();
                assert_eq!(found, naive_macro_moves(game, start, from), "\n{}", level);
            }
        }
    }
    assert!(longest > 8);
}

#[test]
fn the_search_of_niches_solves_exactly_the_small_levels_that_have_a_solution() {
    let mut verdicts = [0; 2];
    for seed in 0..100 {
        let level = random_level(&mut Random::new(seed), 6, 4);
        let Some(board) = playable::<2>(&Interior::of(&level)) else {
            continue;
        };
        let mut world = World::new(&board, Budget::of_memory(MEMORY));
        let Some(all) = all_positions(&world.games[Way::Push as usize], 1000) else {
            continue;
        };
        let is_solvable = (0..all.count()).any(|id| all.get(Id(id as u32)).boxes == board.goals);
        search_niches(&mut world, 2, u64::MAX / 2).unwrap();
        assert_eq!(world.graph.is_solved(), is_solvable, "\n{}", level);
        if let Some(chain) = world.graph.solution() {
            assert!(level.is_solved_by(&board.route(&tidy::pushes(&mut world, &chain))));
        }
        verdicts[usize::from(is_solvable)] += 1;
    }
    assert!(verdicts[0] > 0 && verdicts[1] > 10, "{:?}", verdicts);
}

/// How many pushes are left of a solution that shows these boards in turn.
fn tidied(pictures: &[&str]) -> usize {
    let levels: Vec<Level> = pictures
        .iter()
        .map(|text| read_plain(text).unwrap())
        .collect();
    let boards: Vec<Board<2>> = levels
        .iter()
        .map(|level| Board::new(&Interior::of(level)).unwrap())
        .collect();
    let position = |board: &Board<2>| board.position_of(board.boxes, board.player);
    let chain: Vec<_> = boards.iter().map(position).collect();
    let mut world = World::new(&boards[0], Budget::of_memory(MEMORY));
    let pushes = tidy::pushes(&mut world, &chain);
    assert!(levels[0].is_solved_by(&boards[0].route(&pushes)));
    pushes.len()
}

#[test]
fn a_box_that_was_never_in_the_way_is_not_moved_aside() {
    let boards = [
        "@-------\n-$.-----\n--------\n--*-----\n--------",
        "@-------\n-$.-----\n--------\n--.---$-\n--------",
        "@-------\n--*-----\n--------\n--.---$-\n--------",
        "@-------\n--*-----\n--------\n--*-----\n--------",
    ];
    assert_eq!(tidied(&boards), 1);
}

#[test]
fn a_box_in_the_way_is_moved_aside_no_farther_than_it_must_be() {
    // The box beyond the door has to wait, two cells on, while the other comes through.
    let boards = [
        "----#------\n-@$--*-----\n----#------\n#####-.----",
        "----#------\n-@$--.---$-\n----#------\n#####-.----",
        "----#------\n-@---.---$-\n----#------\n#####-*----",
        "----#------\n-----*@----\n----#------\n#####-*----",
    ];
    assert_eq!(tidied(&boards), 2 + 6 + 2);
}
