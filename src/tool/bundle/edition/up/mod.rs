//! To a newer edition. The compiler's compatibility lints find what would change and say how to
//! keep it, as they do for `cargo fix --edition`. Their rewrites go into our copy of each file.

mod guess;
pub mod lints;
mod patch;
mod spelling;
mod triggers;

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::{fs, mem};

use super::destructors::Destructors;
use super::flow::{calls_method, tail_start, visit_operand_blocks};
use super::member::Member;
use super::migration::Migration;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::package::PackageCompiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::sources::{shown, Sources};
use crate::bundle::syntax::token::{Body, Origin, Tokens};
use crate::cli::program::Failure;
use crate::project::cache::Key;
use crate::project::rustc::Rustc;
use lints::Finding;
use patch::Files;

const TAIL_LINT: &str = "tail_expr_drop_order";

impl Migration {
    /// Fills `sources.rewritten` with what `rewrite_files` is likely to put there.
    pub fn guess_rewrites(packages: &PackageCompiler, sources: &mut Sources) {
        sources.rewritten = guess::recall(packages);
    }

    /// Asks about each older crate that `code` uses, with the judge's `flags`. If that changes
    /// `sources.rewritten`, it returns true, and the crates must be loaded again.
    pub fn rewrite_files(
        &mut self,
        code: &Body,
        flags: &[String],
        packages: &PackageCompiler,
        sources: &mut Sources,
    ) -> Result<bool, Error> {
        let (mut questions, mut runs) = (Vec::new(), Vec::new());
        for member in self.members_to_ask(code, packages) {
            let files = read(member, sources)?;
            let arguments = lints::arguments(member.target.edition, self.edition, flags);
            let key = Key::of((
                &arguments,
                &files,
                self.surroundings(member, packages, sources)?,
            ));
            let known = packages.cache.read_json(key);
            if known.is_none() {
                let mut command = packages.rustc(member.package, &member.target, &member.config)?;
                command.arg(&member.target.source).args(arguments);
                runs.push(command);
            }
            questions.push((member, files, key, known));
        }

        let mut answers = lints::run_all(runs)?.into_iter();
        let (mut findings, mut all_files) = (Vec::new(), Files::new());
        for (member, files, key, known) in questions {
            let is_new = known.is_none();
            match known.map_or_else(|| answers.next().expect("it was asked"), Ok) {
                // An answer counts bytes, so it holds only for the text that it is about.
                _ if is_new && read(member, sources)? != files => {
                    let cause = format!("`{}` changed meanwhile; try again", member.target.name);
                    return Err(Failure::new(cause).into());
                }
                Ok(answer) => {
                    if is_new {
                        packages.cache.write(key, &answer);
                    }
                    findings.extend(answer.items().iter().map(Finding::from_json));
                    all_files.extend(files);
                }
                Err(cause) => sources.warn(Origin::default(), self.unchecked(member, &cause)),
            }
        }
        let guessed = mem::take(&mut sources.rewritten);
        (sources.rewritten, self.doubts) = patch::apply(findings, &all_files);
        let is_new = sources.rewritten != guessed;
        if is_new {
            guess::remember(packages, &sources.rewritten);
        }
        Ok(is_new)
    }

    /// A dependency's answer is cached, but the user's own package changes with every edit. So
    /// that is asked about only if something in it can be affected.
    fn members_to_ask(&self, code: &Body, packages: &PackageCompiler) -> Vec<&Member> {
        let older = self.members.iter();
        let mut older: Vec<_> = older.filter(|m| m.target.edition < self.edition).collect();
        if !older.is_empty() {
            let mut live = HashSet::new();
            code.tokens.visit(&mut |list, index| {
                live.insert(list[index].origin.file);
            });
            older.retain(|member| {
                member.files.iter().any(|file| live.contains(file))
                    && (member.package != packages.dependencies.root
                        || triggers::may_change(member, &code.tokens))
            });
        }
        older
    }

    /// All that the answer depends on, but for the crate's own files.
    fn surroundings(
        &self,
        member: &Member,
        packages: &PackageCompiler,
        sources: &Sources,
    ) -> Result<Vec<Key>, Error> {
        let (binary, libraries) = self.members.split_last().expect("there is a binary");
        let mut keys = vec![Key::of((
            &member.target.source,
            &member.config.cfgs,
            Rustc::of_cargo()?.identity,
        ))];
        for id in packages.dependencies.closure(member.package) {
            let library = libraries.iter().find(|library| library.package == id);
            keys.push(packages.identity(id));
            match library {
                _ if !packages.dependencies.is_local(id) => {}
                Some(library) => keys.push(Key::of(read(library, sources)?)),
                None if id == binary.package => {}
                None => keys.push(packages.folder_stamp(id)),
            }
        }
        Ok(keys)
    }

    fn unchecked(&self, member: &Member, cause: &str) -> String {
        format!(
            "{}: the compiler could not say what this crate of edition {} means in {}: {cause}",
            shown(&member.target.source),
            member.target.edition,
            self.edition
        )
    }
}

fn read(member: &Member, sources: &Sources) -> Result<Files, Failure> {
    let paths = member.files.iter().filter_map(|&file| sources.path(file));
    let with_content = |path: PathBuf| match fs::read(&path) {
        Ok(content) => Ok((path, content)),
        Err(error) => Err(Failure::file("read", &path, error)),
    };
    paths.map(with_content).collect()
}

pub(super) fn finish(code: &mut Body, migration: &Migration, compiler: &mut Compiler) {
    let destructors = Destructors::of(&code.tokens);
    spelling::respell(code, migration);
    spelling::warn_of_macros(code, migration, &destructors, &mut compiler.sources);

    let mut doubts = located_doubts(migration, &compiler.sources);
    // The lint misses `f({ g(); T::new().len() })`, whose block has no variable to be dropped after.
    visit_operand_blocks(&mut code.tokens, false, &mut |list, index| {
        let block = list.inner_at(index);
        let tail = &block[tail_start(block).unwrap_or(block.len())..];
        if calls_method(tail) && destructors.may_be_anywhere(tail, &|it| migration.gains(2024, it))
        {
            let message = "the temporaries of this tail are dropped at the end of its block";
            doubts.push((tail[0].origin, TAIL_LINT, message));
        }
    });
    let is_users = |origin| {
        let owner = migration.owner(origin);
        owner.is_some_and(|member| compiler.dependencies.is_local(member.package))
    };
    let has_users_destructor = destructors.impls.iter().copied().any(is_users);
    for (origin, lint, message) in doubts {
        // The lint counts any generic value, and any guard. But the order in which guards are
        // released does not show, and a published crate's destructors mostly free memory.
        let may_show = has_users_destructor || is_users(origin) && !destructors.impls.is_empty();
        if lint != TAIL_LINT || may_show {
            let edition = migration.edition;
            let cause = format!("this may behave differently in edition {edition}: {message}");
            compiler.sources.warn(origin, cause);
        }
    }
}

/// The place, the lint and the message of each.
fn located_doubts<'a>(
    migration: &'a Migration,
    sources: &Sources,
) -> Vec<(Origin, &'a str, &'a str)> {
    let mut located = Vec::new();
    if migration.doubts.is_empty() {
        return located;
    }
    for &file in migration.owners.keys().collect::<BTreeSet<_>>() {
        let path = sources.path(file);
        let doubts = migration
            .doubts
            .iter()
            .filter(|it| Some(&it.file) == path.as_ref());
        located.extend(doubts.map(|it| {
            (
                Origin {
                    file,
                    line: it.line,
                },
                &it.lint[..],
                &it.message[..],
            )
        }));
    }
    located
}
