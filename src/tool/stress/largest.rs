//! Runs the program alone on the largest inputs, for its time and memory.

use std::collections::HashSet;

use super::finding::Finding;
use super::kit::tape::{MANY_TESTS, SHAPES};
use super::recipe::{Measure, Recipe, Scale};
use super::trial::Trials;
use crate::cli::program::{print, Failure};
use crate::cli::terminal::{counted, Palette, Progress};
use crate::cli::units::megabytes;
use crate::judge::process::Usage;
use crate::judge::report::row;

/// How many inputs a generator without the kit is asked for.
const PLAIN_SEEDS: u64 = 5;
/// How many seeds a shape may take, if the kit discards its inputs.
const SEEDS_A_SHAPE: u64 = 20;

/// Prints a row for each input, and then the worst. Returns the first failure.
pub fn run(trials: &Trials, first_seed: u64) -> Result<Option<Finding>, Failure> {
    let (mut seen, mut worst, mut first) = (HashSet::new(), Usage::default(), None);
    let (recipes, mut progress) = (recipes(trials, first_seed), Progress::stderr());
    let width = recipes.iter().map(|it| it.to_string().len()).max();
    let mut refusal = None;
    for mut recipe in recipes {
        progress.show(format_args!("     {recipe}"));
        match generate(trials, &mut recipe)? {
            // With no tree in the input, a path and a star are both the random input.
            Ok(measure) if !seen.insert(measure.hash) => continue,
            Ok(_) => {}
            Err(discarded) => {
                refusal = Some(discarded);
                continue;
            }
        }
        let outcome = trials.judge(&recipe, None)?;
        let name = format!("{:1$}", recipe.to_string(), width.unwrap_or(0));
        progress.clear();
        print(row(&name, &outcome.judgement, None, Palette::stdout()))?;
        if !outcome.needs_checks {
            worst = worst.worst(outcome.judgement.usage);
        }
        if outcome.judgement.verdict.is_failure() && first.is_none() {
            first = Some(Finding::of(trials, &recipe, outcome)?);
        }
    }
    if let Some(refusal) = refusal.filter(|_| seen.is_empty()) {
        return Err(refusal);
    }
    let rules = trials.referee.rules;
    let memory = (worst.memory).map_or("?".to_owned(), |it| format!("{:.1}", megabytes(it)));
    print(format!(
        "At worst {:.3} s of {} s, and {memory} MB of {:.0} MB, on {}\n",
        worst.time.as_secs_f64(),
        rules.time_limit.as_secs_f64(),
        megabytes(rules.memory_limit),
        counted(seen.len(), "input") + if trials.has_kit { " at the bounds" } else { "" },
    ))?;
    Ok(first)
}

fn recipes(trials: &Trials, seed: u64) -> Vec<Recipe> {
    if !trials.has_kit {
        let seeds = (0..PLAIN_SEEDS).map(|step| seed.wrapping_add(step));
        let scale = || Scale::Usual;
        return seeds
            .map(|seed| Recipe {
                seed,
                scale: scale(),
            })
            .collect();
    }
    let shapes = |suffix| SHAPES.map(|(_, name)| Scale::Largest(format!("{name}{suffix}")));
    let scales = ["", MANY_TESTS].into_iter().flat_map(shapes);
    scales.map(|scale| Recipe { seed: 1, scale }).collect()
}

fn generate(trials: &Trials, recipe: &mut Recipe) -> Result<Result<Measure, Failure>, Failure> {
    loop {
        match trials.generate(recipe)? {
            Err(_) if recipe.seed < SEEDS_A_SHAPE => recipe.seed += 1,
            made => return Ok(made),
        }
    }
}
