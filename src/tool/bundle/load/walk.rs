//! One pass over a crate's tokens, which applies its conditions and brings in its files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{mem, vec};

use super::cfg::Config;
use super::crates::Crate;
use super::known_macros::KnownMacros;
use super::loader::Loader;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::grammar::attributed_end;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{keep, Body, Kind, Name, Origin, Token, Tokens};
use crate::project::dependencies::PackageId;
use crate::project::package::Edition;
use crate::project::Target;

/// The tokens that are still to come in a list.
pub(super) type Rest = vec::IntoIter<Token>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    /// Directly in a module.
    Items,
    /// Directly between braces.
    Block,
    Code,
    /// In a macro's rules or arguments, whose shape must not change.
    Macro,
}

/// Where the paths in the code at hand start from.
#[derive(Clone, Default)]
pub(super) struct Folders {
    /// For `include!` and its kin.
    pub file: PathBuf,
    /// For `mod name;`.
    pub modules: PathBuf,
    /// For `#[path = "…"]`.
    pub paths: PathBuf,
}

impl Folders {
    pub fn beside(file: &Path) -> Folders {
        let folder = file.parent().unwrap_or(Path::new(""));
        Folders {
            file: folder.to_owned(),
            modules: folder.to_owned(),
            paths: folder.to_owned(),
        }
    }
}

pub(super) struct Walker<'l, 'a> {
    pub loader: &'l mut Loader<'a>,
    pub package: PackageId,
    pub config: Rc<Config>,
    pub folders: Folders,
    pub macros: KnownMacros,
    /// The modules around the code at hand.
    pub modules: Vec<Name>,
    /// What the judge must find true to compile the code at hand, as far as that is known.
    pub conditions: Vec<String>,
    /// The calls so far of each crate of procedural macros that may keep state, as code.
    pub procedural_calls: HashMap<PackageId, Vec<String>>,
    /// The words that both an expansion around the code at hand and its caller have.
    pub shared_words: Vec<Name>,
    /// How many calls have been replaced on the way to the code at hand.
    pub splice_depth: usize,
    /// The files that are being read, outermost first.
    pub open_files: Vec<PathBuf>,
    pub is_in_rules: bool,
    /// Whether a macro around the code at hand may read that as tokens.
    pub is_in_input: bool,
    /// The package again, unless this is the binary.
    pub library: Option<PackageId>,
    pub edition: Edition,
    pub unmentioned: HashMap<Name, PackageId>,
    pub externs: HashMap<Name, PackageId>,
}

impl<'l, 'a> Walker<'l, 'a> {
    pub fn new(loader: &'l mut Loader<'a>, package: PackageId, config: Rc<Config>) -> Self {
        Walker {
            package,
            config,
            folders: Folders::default(),
            macros: KnownMacros::default(),
            modules: Vec::new(),
            conditions: Vec::new(),
            procedural_calls: HashMap::new(),
            shared_words: Vec::new(),
            splice_depth: 0,
            open_files: Vec::new(),
            is_in_rules: false,
            is_in_input: false,
            library: None,
            edition: loader.binary.edition,
            unmentioned: HashMap::new(),
            externs: HashMap::new(),
            loader,
        }
    }

    /// Whether the judge may never compile the code at hand, so that a file may be missing.
    pub fn is_conditional(&self) -> bool {
        self.is_in_rules || !self.conditions.is_empty()
    }

    pub fn read_root(&mut self, target: &Target) -> Result<Crate, Error> {
        let is_binary = std::ptr::eq(target, self.loader.binary);
        (self.library, self.edition) = ((!is_binary).then_some(self.package), target.edition);
        self.unmentioned = self.loader.externs(self.package, is_binary);
        self.folders = Folders::beside(&target.source);
        let mut body = self.open(&target.source, Origin::default())?;
        if self
            .config
            .disables(&body.tokens[..attribute::skip_inner(&body.tokens)])
        {
            body.tokens.clear();
        }
        self.walk(&mut body, Position::Items)?;
        Ok(Crate {
            package: self.package,
            name: keep(target.crate_name()),
            edition: target.edition,
            body,
            is_binary,
            externs: self.externs.clone(),
            lasting_macros: self.macros.textual.names().to_vec(),
        })
    }

    pub fn walk(&mut self, body: &mut Body, position: Position) -> Result<(), Error> {
        let mut out = Rebuilder::default();
        out.tokens.reserve_exact(body.tokens.len());
        let mark = self.macros.imports.enter();
        self.walk_into(mem::take(&mut body.tokens), &mut out, position)?;
        self.macros.imports.leave(mark);
        out.finish(body);
        Ok(())
    }

    pub fn walk_into(
        &mut self,
        tokens: Vec<Token>,
        out: &mut Rebuilder,
        position: Position,
    ) -> Result<(), Error> {
        self.note_imports(&tokens, position);
        let mut rest = tokens.into_iter();
        let is_code = position != Position::Macro;
        while let ahead @ [first, ..] = rest.as_slice() {
            if let Some(replaced) = self.procedural(ahead, &out.tokens, position)? {
                self.splice_procedural(replaced, &mut rest, out)?;
                continue;
            }
            let follows_path = out.tokens.before(out.tokens.len()) == "::";
            let is_module = first.text == "mod" && ahead.is(1, Kind::Word);
            if attribute::skip_outer(ahead, 0) > 0 || attribute::is_inner(ahead, 0) {
                self.attributes(&mut rest, out, position)?;
            } else if is_code && is_module && matches!(ahead.at(2), ";" | "{") {
                self.module(&mut rest, out)?;
            } else if ahead.is_macro_definition(0) {
                self.definition(&mut rest, out, position)?;
            } else if let Some(end) = (!follows_path).then(|| ahead.call_arguments(0)).flatten() {
                let call: Vec<Token> = rest.by_ref().take(end + 1).collect();
                let reads_input = self.reads_input(&call, position);
                let outer = mem::replace(&mut self.is_in_input, reads_input);
                self.call(call, &mut rest, out, position)?;
                self.is_in_input = outer;
            } else {
                let token = rest.next().expect("it was seen");
                let inside = if is_code { Position::Code } else { position };
                out.push(self.descend(token, inside)?);
            }
        }
        Ok(())
    }

    /// The token, with its content walked if it is a group.
    pub fn descend(&mut self, mut token: Token, position: Position) -> Result<Token, Error> {
        if let Some(body) = &mut token.body {
            let is_block = position == Position::Code && token.text == "{";
            let position = if is_block { Position::Block } else { position };
            let mark = self.macros.textual.enter();
            self.walk(body, position)?;
            self.macros.textual.leave(mark);
        }
        Ok(token)
    }

    /// Takes one inner attribute or a run of outer ones, and with them any code that they disable.
    fn attributes(
        &mut self,
        rest: &mut Rest,
        out: &mut Rebuilder,
        position: Position,
    ) -> Result<(), Error> {
        let ahead = rest.as_slice();
        let outer = attribute::skip_outer(ahead, 0);
        if position != Position::Macro && self.config.disables(&ahead[..outer]) {
            // Where the end is in doubt, the code stays, under a condition that is never true.
            let is_listed = matches!(out.tokens.before(out.tokens.len()), "," | "<" | "|");
            if let Some(end) = attributed_end(ahead, outer, is_listed) {
                out.remove(ahead[0].lead);
                rest.nth(end - 1);
                return Ok(());
            }
        }
        let run: Vec<Token> = rest.take(if outer > 0 { outer } else { 3 }).collect();
        for written in run.chunks(if outer > 0 { 2 } else { 3 }) {
            let content = written.inner_at(written.len() - 1);
            let contents = if position == Position::Macro {
                let mut content = content.to_vec();
                self.config.settle(&mut content, true);
                vec![content]
            } else {
                self.config.apply(content)
            };
            if contents.is_empty() {
                out.skip(written[0].lead);
            }
            for (index, mut content) in contents.into_iter().enumerate() {
                let mut tokens = written.to_vec();
                if index > 0 {
                    tokens[0].lead = " ";
                }
                if let Some(first) = content.first_mut() {
                    first.lead = "";
                }
                let origin = tokens[0].origin;
                let brackets = Token::group("[", Body::of(content), origin);
                tokens[written.len() - 1] = self.descend(brackets, Position::Macro)?;
                out.extend(tokens);
            }
        }
        Ok(())
    }
}
