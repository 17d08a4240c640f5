//! The ways in which a bundle may be compiled, which conditions tell apart.
//!
//! The compiler sees only the code whose conditions hold. So each configuration gets a text of its
//! own, with its conditions written as `all()` or `any()`. That way the code for the judge's system
//! can be compiled here without that system's standard library.

use std::collections::{BTreeSet, HashSet};

use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::parallel::side_by_side;
use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::{items, Item};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::predicates;
use crate::bundle::syntax::token::{Body, Origin, Token, Tokens};
use crate::cli::program::Failure;
use crate::project::cargo;
use crate::project::judges::System;

/// No judge tells which C library its Rust for Windows uses.
const TARGETS: [(System, &str); 3] = [
    (System::Linux, "x86_64-unknown-linux-gnu"),
    (System::Windows, "x86_64-pc-windows-msvc"),
    (System::Windows, "x86_64-pc-windows-gnu"),
];

/// The keys that follow from the target. They make no sense when turned over one by one.
const TARGET_KEYS: &str =
    "unix windows target_os target_family target_env target_vendor target_arch";

#[derive(Clone)]
pub struct Configuration {
    /// As `rustc --print cfg` spells them.
    pub options: BTreeSet<String>,
    /// The lines that cannot be compiled on this machine, such as a use of `std::os::windows`.
    pub foreign: HashSet<Origin>,
}

/// This machine and each target that the judge may have, all with the judge's flags. The last has
/// the opposite of every other option that the binary tests, as when the user builds it at home.
pub fn configurations(code: &Body, compiler: &Compiler) -> Result<Vec<Configuration>, Failure> {
    let ask = |target: &Option<&str>| {
        // The judge's processor may have less than this one.
        let flags = compiler.judge.flags.iter().map(|flag| match target {
            Some(_) => flag.replace("=native", "=x86-64"),
            None => flag.clone(),
        });
        let mut command = compiler.rustc.command();
        command.arg("--print=cfg").args(flags);
        let printed = cargo::output(command.args(target.map(|it| format!("--target={it}"))))?;
        Ok(Configuration::of(
            printed.lines().chain(["true"]).map(String::from),
        ))
    };
    let is_possible = |system| compiler.judge.system.map_or(true, |known| known == system);
    let targets = TARGETS.iter().filter(|target| is_possible(target.0));
    let targets = Vec::from_iter([None].into_iter().chain(targets.map(|it| Some(it.1))));
    let mut all = Result::<Vec<_>, Failure>::from_iter(side_by_side(&targets, ask))?;

    let own = items(&code.tokens).filter(|item| !item.is_library());
    let mut tested: BTreeSet<String> = own.flat_map(|item| tested_options(item.tokens)).collect();
    tested.retain(|option| !is_among(option.split('=').next().unwrap_or(option), TARGET_KEYS));
    let options = &all[0].options ^ &(&tested - &["true".into(), "false".into()].into());
    all.push(Configuration::of(options));
    Ok(all)
}

/// One of each set of configurations that agree on all the options that `code` tests.
pub fn distinct<'a>(all: &'a [Configuration], code: &[Token]) -> Vec<&'a Configuration> {
    let (tested, mut seen) = (tested_options(code), BTreeSet::new());
    all.iter()
        .filter(|it| seen.insert(&it.options & &tested))
        .collect()
}

/// Writes each part of a condition on which all of `configurations` agree as its value, and leaves
/// out the operands that make no difference to them.
pub fn settle(tokens: &mut [Token], configurations: &[Configuration]) {
    predicates::replace(tokens, false, &|it| settled(it, configurations));
}

fn settled(predicate: &[Token], configurations: &[Configuration]) -> Vec<Token> {
    let values = |it: &[Token]| Vec::from_iter(configurations.iter().map(|each| each.value(it)));
    let is_same =
        |part: &&[Token]| !values(part).contains(&None) && values(part) == values(predicate);
    let mut tokens = predicate.to_vec();
    if let Some(value) = agreed_value(predicate, configurations) {
        tokens = snippet(if value { "all()" } else { "any()" }, predicate[0].origin);
        tokens[0].lead = predicate[0].lead;
    } else if let Some(operand) = split_commas(predicate.inner_at(1)).find(is_same) {
        tokens = settled(operand, configurations);
        tokens[0].lead = predicate[0].lead;
    } else if let [_, Token {
        body: Some(body), ..
    }] = &mut tokens[..]
    {
        let operands = body.tokens.split_inclusive(|token| token.text == ",");
        let operands = operands.flat_map(|operand| {
            let (operand, comma) = operand.split_at(operand.find(0, ","));
            [settled(operand, configurations), comma.to_vec()].concat()
        });
        body.tokens = operands.collect();
    }
    tokens
}

/// `None` if they disagree, or if it depends on a macro's argument.
pub fn agreed_value(predicate: &[Token], configurations: &[Configuration]) -> Option<bool> {
    let mut values = configurations.iter().map(|it| it.value(predicate));
    let first = values.next()??;
    values.all(|value| value == Some(first)).then_some(first)
}

impl Configuration {
    pub fn of(options: impl IntoIterator<Item = String>) -> Configuration {
        Configuration {
            options: options.into_iter().collect(),
            foreign: HashSet::new(),
        }
    }

    pub fn disables(&self, item: Item) -> bool {
        let inner = &item.body()[..attribute::skip_inner(item.body())];
        let mut contents = attribute::contents(item.tokens).chain(attribute::contents(inner));
        contents.any(|it| it.at(0) == "cfg" && self.value(it.inner_at(1)) == Some(false))
    }

    pub fn value(&self, predicate: &[Token]) -> Option<bool> {
        let operands = || -> Option<Vec<bool>> {
            let operands = split_commas(predicate.inner_at(1));
            operands.map(|operand| self.value(operand)).collect()
        };
        match (predicate.at(0), predicate.at(1)) {
            ("all", "(") => Some(!operands()?.contains(&false)),
            ("any", "(") => Some(operands()?.contains(&true)),
            ("not", "(") => Some(!operands()?.contains(&true)),
            _ => Some(self.options.contains(&option(predicate)?)),
        }
    }
}

fn option(predicate: &[Token]) -> Option<String> {
    let is_option = matches!((predicate.len(), predicate.at(1)), (1, _) | (3, "="));
    is_option.then(|| predicate.iter().map(Token::name).collect())
}

fn tested_options(code: &[Token]) -> BTreeSet<String> {
    let (mut pending, mut options) = (predicates::all(code), BTreeSet::new());
    while let Some(predicate) = pending.pop() {
        options.extend(option(predicate));
        pending.extend(split_commas(predicate.inner_at(1)));
    }
    options
}
