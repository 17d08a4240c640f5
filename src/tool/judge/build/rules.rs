//! A problem's rules, with its checker and its interactor built.

use super::programs::helper;
use crate::cli::program::Failure;
use crate::judge::problem::package::Protocol;
use crate::judge::problem::{Origin, Problem, Role};
use crate::judge::referee::{Arbiter, Comparison, Origins, Rules};
use crate::project::judges::System;

/// If the time limit is to be derived from the package's solutions, it is the least that it can be.
pub fn provisional_rules(problem: &Problem) -> Result<Rules, Failure> {
    refuse_clashes(problem)?;
    let (judge, conventions) = (problem.judge.as_ref(), &problem.package.conventions);
    let habit = judge.and_then(|judge| judge.matching);
    let comparison = match arbiter(problem, Role::Checker)? {
        Some(checker) => Comparison::Checker(checker),
        None => {
            problem.wishes.warn_of_slip();
            Comparison::Text {
                wishes: problem.wishes,
                habit: habit.unwrap_or_default(),
            }
        }
    };
    let tester = problem.helper(Role::Tester).map(|it| helper(problem, it));
    Ok(Rules {
        time_limit: problem.time_limit.value,
        memory_limit: problem.memory_limit.value,
        stack_limit: problem.stack_limit.value,
        output_limit: problem.output_limit.map(|limit| limit.value),
        comparison,
        interactor: arbiter(problem, Role::Interactor)?,
        tester: tester.transpose()?,
        self_scored: problem.self_scored,
        origins: Origins {
            time: problem.time_limit.origin,
            memory: problem.memory_limit.origin,
            stack: problem.stack_limit.origin,
            output: problem.output_limit.map_or(Origin::Guess, |it| it.origin),
            habit: habit.map_or(Origin::Guess, |_| Origin::Judge),
        },
        yes_no_in_any_case: judge.is_some_and(|judge| judge.yes_no_in_any_case),
        input_file: problem.input_file.clone(),
        output_file: problem.output_file.clone(),
        has_unix_line_ends: matches!(judge.and_then(|judge| judge.system), Some(System::Linux)),
        variables: judge.map_or(Vec::new(), |judge| judge.environment.clone()),
        further_passes: conventions.further_passes,
        counts_stderr_as_output: conventions.counts_stderr_as_output,
        arbiter_time: conventions.arbiter_time.unwrap_or_default(),
        quotes_stderr: true,
    })
}

fn refuse_clashes(problem: &Problem) -> Result<(), Failure> {
    let has = |role| problem.helpers.contains_key(&role);
    let compares = has(Role::Checker) || !problem.wishes.is_empty();
    let is_validator = |role| has(role) && protocol(problem, role) == Protocol::Kattis;
    let has_passes = problem.package.conventions.further_passes > 0;
    let cause = if has(Role::Tester) && (has(Role::Checker) || has(Role::Interactor)) {
        "the tester alone decides; drop `checker` and `interactor`".to_owned()
    } else if problem.interactive && !has(Role::Interactor) && !has(Role::Tester) {
        let advice = problem.advice_for(Role::Interactor);
        format!("the problem is interactive, so its cases alone cannot judge it: {advice}")
    } else if is_validator(Role::Interactor) && compares {
        "the package's interactive validator alone decides, and leaves no output to compare; \
         drop `checker`, `tokens`, `tolerance`, `exact` and `ignore-case`"
            .to_owned()
    } else if has_passes && !is_validator(Role::Checker) && !is_validator(Role::Interactor) {
        "only the package's validator can lead a program through several passes".to_owned()
    } else if problem.interactive && (problem.input_file.is_some() || problem.output_file.is_some())
    {
        "an interactive problem uses stdin and stdout; drop `input-file` and `output-file`"
            .to_owned()
    } else {
        return Ok(());
    };
    Err(cause.into())
}

fn arbiter(problem: &Problem, role: Role) -> Result<Option<Arbiter>, Failure> {
    let Some(source) = problem.helper(role) else {
        return Ok(None);
    };
    let protocol = protocol(problem, role);
    Ok(Some(Arbiter {
        program: helper(problem, source)?,
        protocol,
        title: match protocol {
            Protocol::Kattis => "validator",
            _ => role.key(),
        },
    }))
}

/// The user's own helpers speak testlib's, whatever the package.
fn protocol(problem: &Problem, role: Role) -> Protocol {
    match problem.helpers.get(&role).map(|helper| helper.origin) {
        Some(Origin::Package) => problem.package.conventions.protocol,
        _ => Protocol::Testlib,
    }
}
