//! The library's names that the manuals show, used as a released program would use them.

use onefile::sokoban::budget::{Budget, Outcome, Progress, Stop};
use onefile::sokoban::level::Level;
use onefile::sokoban::route::{spell, Move};
use onefile::sokoban::text::read_levels;
use onefile::sokoban::tiny;

#[test]
fn tiny_solves_a_level_within_a_budget() {
    let solve: fn(&Level, Budget) -> Outcome = tiny::solve;
    let level = read_levels("#####\n#@$.#\n#####").remove(0).unwrap();
    assert!(tiny::fits(&level));
    let budget = Budget {
        memory_bytes: 1 << 26,
        keep_going: &|_: Progress| true,
    };
    for budget in [budget, Budget::of_memory(1 << 26)] {
        let outcome: Result<Option<Vec<Move>>, Stop> = solve(&level, budget);
        assert_eq!(spell(&outcome.unwrap().unwrap()), "R");
    }
}
