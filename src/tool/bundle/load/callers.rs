//! The `cfg` and `env!` in an exported macro are those of the crate that calls it, which is known
//! only when all crates have been read.

use std::mem;
use std::rc::Rc;

use super::cfg::Config;
use super::crates::Crate;
use super::loader::Loader;
use super::walk::{Folders, Position, Walker};
use crate::bundle::macros::{is_exported, CallGraph};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::token::{visit_lists, Name, Token, Tokens};

/// The words whose meaning in a macro depends on the crate that calls it.
const CALLER_DECIDES: &str =
    "cfg cfg_attr cfg_select env option_env include include_str include_bytes";

impl Loader<'_> {
    pub(super) fn settle_exported_macros(
        &mut self,
        binary: &Crate,
        config: &Rc<Config>,
    ) -> Result<(), Error> {
        let mut libraries = mem::take(&mut self.libraries);
        let mut unsettled = vec![Vec::new(); libraries.len()];
        for (library, macros) in libraries.iter_mut().zip(&mut unsettled) {
            visit_exported(library, &mut |name, rules| {
                macros.push((name, rules.clone()))
            });
        }
        let mut users = Vec::new();
        if unsettled.iter().any(|macros| !macros.is_empty()) {
            let code = || {
                libraries
                    .iter()
                    .chain([binary])
                    .map(|each| &each.body.tokens[..])
            };
            let calls = CallGraph::new(code());
            let configs = libraries
                .iter()
                .map(|library| &self.configs[&library.package]);
            let expanded = code().map(|tokens| calls.expanded_in(tokens));
            users.extend(configs.chain([config]).cloned().zip(expanded));
        }
        for (library, macros) in libraries.iter_mut().zip(unsettled) {
            let mut settled = Vec::new();
            for (name, rules) in macros {
                let callers = users.iter().filter(|(_, expanded)| expanded.contains(name));
                let mut configs: Vec<_> = callers.map(|(config, _)| config.clone()).collect();
                if configs.is_empty() {
                    configs.push(config.clone());
                }
                settled.push(self.settle(name, rules, configs)?);
            }
            settled.reverse();
            visit_exported(library, &mut |_, rules| {
                *rules = settled.pop().expect("the same macros are visited");
            });
        }
        self.libraries = libraries;
        Ok(())
    }

    fn settle(
        &mut self,
        name: Name,
        rules: Token,
        configs: Vec<Rc<Config>>,
    ) -> Result<Token, Error> {
        let mut versions = Vec::new();
        // Crates from a registry have more decided for them, which is no difference in meaning.
        let is_published = configs.iter().all(|config| config.is_published);
        for config in configs {
            let config = Rc::new(Config {
                is_published,
                ..Config::clone(&config)
            });
            let mut walker = Walker::new(self, self.dependencies.root, config);
            walker.folders = Folders::beside(&walker.loader.binary.source);
            walker.is_in_rules = true;
            versions.push(walker.descend(rules.clone(), Position::Macro)?);
        }
        versions.dedup_by_key(|version| version.inner().spelled());
        if versions.len() > 1 {
            let cause = format!(
                "`{name}!` depends on the features or variables of the crate that calls it, and \
                 its callers differ; put the condition on the macro, not in it"
            );
            return Err(self.sources.error(rules.origin, cause));
        }
        Ok(versions.remove(0))
    }
}

/// Calls `action` with the name and rules of each exported macro that depends on its caller.
fn visit_exported(library: &mut Crate, action: &mut impl FnMut(Name, &mut Token)) {
    visit_lists(&mut library.body.tokens, &mut |list| {
        for index in 0..list.len() {
            let is_in_rules = |word| list.inner_at(index + 3).mentions(word);
            if is_exported(list, index) && CALLER_DECIDES.split(' ').any(is_in_rules) {
                action(list[index + 2].name(), &mut list[index + 3]);
            }
        }
    });
}
