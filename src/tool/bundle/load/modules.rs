//! Finding the file of `mod name;`, and putting its content in its place.

use std::path::{Path, PathBuf};
use std::{io, mem};

use super::loader::Loader;
use super::walk::{Folders, Position, Rest, Walker};
use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::layout::{after_blank_line, detach_head, Rebuilder};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::literal::{string_literal, string_value};
use crate::bundle::syntax::sources::shown;
use crate::bundle::syntax::token::{Body, Origin, Token, Tokens};
use crate::project::cache::Key;

const MAX_OPEN_FILES: usize = 128;

/// A file counts each time that it is read, so that files that include each other twice end.
const MAX_READS: usize = 20_000;
const MAX_MEBIBYTES: usize = 32;

/// A module's attributes, visibility, `mod` and name, and its `#[path]`.
struct Declaration {
    header: Vec<Token>,
    path: Option<String>,
}

impl Walker<'_, '_> {
    /// Reads a Rust file, and the crates that it names. It is open until `open_files` is popped.
    pub(super) fn open(&mut self, path: &Path, origin: Origin) -> Result<Body, Error> {
        let bytes = self.read(path, origin)?;
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(start) = self.open_files.iter().position(|open| *open == identity) {
            let cycle = self.open_files[start..].iter().chain([&identity]);
            let cycle: Vec<String> = cycle.map(|path| shown(path)).collect();
            let cause = format!("these files form a cycle: {}", cycle.join(" -> "));
            return Err(self.loader.sources.error(origin, cause));
        } else if self.open_files.len() == MAX_OPEN_FILES {
            let cause = format!("files are nested more than {MAX_OPEN_FILES} deep");
            return Err(self.loader.sources.error(origin, cause));
        }
        self.open_files.push(identity);
        let body = self.loader.sources.parse(path, bytes)?;
        self.require_mentioned(&body.tokens)?;
        Ok(body)
    }

    pub(super) fn read(&mut self, path: &Path, origin: Origin) -> Result<Vec<u8>, Error> {
        let Loader {
            sources,
            reads,
            bytes_read,
            ..
        } = &mut *self.loader;
        *reads += 1;
        *bytes_read += path.metadata().map_or(0, |it| it.len() as usize);
        let read = match *reads > MAX_READS || *bytes_read > MAX_MEBIBYTES << 20 {
            true => Err(io::Error::other(format!(
                "a bundle is made of at most {MAX_READS} files and {MAX_MEBIBYTES} MiB, and a file \
                 counts each time that it is included"
            ))),
            false => sources.read(path),
        };
        let cause = |error| format!("cannot read {}: {error}", shown(path));
        let bytes = read.map_err(|error| sources.error(origin, cause(error)))?;
        if self.library.is_some() {
            (sources.library_files).push((path.to_owned(), Key::of(&bytes)));
        }
        Ok(bytes)
    }

    pub(super) fn require_mentioned(&mut self, tokens: &[Token]) -> Result<(), Error> {
        let mut mentioned = Vec::new();
        tokens.visit(&mut |list, index| {
            let may_be_crate = matches!(list.at(index + 1), "::" | "as")
                || matches!(list.before(index), "crate" | "use" | "::")
                // In an import's braces, or passed to a macro.
                || matches!(list.before(index), "" | ",") && matches!(list.at(index + 1), "" | ",");
            if may_be_crate && !self.unmentioned.is_empty() {
                mentioned.extend(self.unmentioned.remove_entry(list[index].name()));
            }
        });
        self.externs.extend(mentioned.iter().copied());
        for (_, package) in mentioned {
            self.loader.require(package)?;
            // Its macros may name a crate that only their caller depends on.
            let exported = self.loader.exported_macros.values().flatten();
            let mut rules: Vec<_> = exported
                .filter(|it| it.library == Some(package))
                .cloned()
                .collect();
            rules.sort_by_key(|it| it.rules.first().map(|it| (it.origin.file, it.origin.line)));
            rules
                .iter()
                .try_for_each(|it| self.require_mentioned(&it.rules))?;
        }
        Ok(())
    }

    /// Takes `mod name;` or `mod name {…}`, whose attributes and visibility end `out`.
    pub(super) fn module(&mut self, rest: &mut Rest, out: &mut Rebuilder) -> Result<(), Error> {
        let start = attribute::item_start(&out.tokens, out.tokens.len());
        out.extend(rest.take(2));
        let header = out.tokens.split_off(start);
        let ending = rest.next().expect("the caller saw it");
        let mut declarations = declarations(header);
        let last = declarations
            .pop()
            .expect("there is one without a condition");
        for declaration in declarations {
            self.declare(declaration, ending.clone(), out)?;
        }
        let is_file = ending.text == ";";
        self.declare(last, ending, out)?;
        if let (true, Some(next)) = (is_file, rest.as_mut_slice().first_mut()) {
            next.lead = after_blank_line(next.lead);
        }
        Ok(())
    }

    fn declare(
        &mut self,
        Declaration { mut header, path }: Declaration,
        mut ending: Token,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        let name = &header[header.len() - 1];
        let outer = (
            self.folders.clone(),
            self.conditions.len(),
            self.open_files.len(),
        );
        let mark = self.macros.textual.enter();
        self.conditions.extend(attribute::conditions(&header));
        let mut body = match ending.body.take() {
            Some(mut body) => {
                self.folders.modules = match path {
                    Some(path) => self.folders.paths.join(path),
                    None => self.folders.modules.join(name.name()),
                };
                self.folders.paths = self.folders.modules.clone();
                detach_head(&mut body, false);
                mem::take(&mut *body)
            }
            None => self.open_module(name, path)?,
        };
        let inner = &body.tokens[..attribute::skip_inner(&body.tokens)];
        let shares_macros = [&header[..], inner].map(|list| attribute::find(list, "macro_use"));
        let shares_macros = shares_macros.iter().any(Option::is_some);
        if self.config.disables(inner) {
            out.remove(header[0].lead);
        } else {
            let imports = mem::take(&mut self.macros.imports);
            self.modules.push(name.name());
            self.walk(&mut body, Position::Items)?;
            self.modules.pop();
            self.macros.imports = imports;
            if body.indented && !out.tokens.is_empty() {
                header[0].lead = after_blank_line(header[0].lead);
            }
            let lead = if body.indented { " " } else { ending.lead };
            out.extend(header);
            out.push(Token::group("{", body, ending.origin).with_lead(lead));
        }
        if !shares_macros {
            self.macros.textual.leave(mark);
        }
        self.folders = outer.0;
        self.conditions.truncate(outer.1);
        self.open_files.truncate(outer.2);
        Ok(())
    }

    fn open_module(&mut self, name: &Token, path: Option<String>) -> Result<Body, Error> {
        let folder = self.folders.modules.join(name.name());
        let candidates: Vec<PathBuf> = match &path {
            Some(path) => vec![self.folders.paths.join(path)],
            None => vec![folder.with_extension("rs"), folder.join("mod.rs")],
        };
        let list: Vec<String> = candidates.iter().map(|path| shown(path)).collect();
        let found: Vec<&PathBuf> = candidates.iter().filter(|path| path.exists()).collect();
        let missing = format!("the module `{}` has no file", name.name());
        let cause = match found[..] {
            [file] => {
                let modules = mem::take(&mut self.folders.modules);
                self.folders = Folders::beside(file);
                if path.is_none() {
                    self.folders.modules = modules.join(name.name());
                }
                let mut body = self.open(file, name.origin)?;
                body.indented = true;
                return Ok(body);
            }
            [] if self.is_conditional() => {
                let error = format!("compile_error!({});", string_literal(&missing));
                return Ok(Body::of(snippet(error, name.origin)));
            }
            [] => format!("{missing}; create {}", list.join(" or ")),
            _ => format!(
                "the module `{}` is in both {}",
                name.name(),
                list.join(" and ")
            ),
        };
        Err(self.loader.sources.error(name.origin, cause))
    }
}

/// Takes the paths out of a module's attributes. Each `#[cfg_attr(…, path = "…")]` that the
/// judge decides gives a declaration of its own, and the last is for when none of them holds.
fn declarations(header: Vec<Token>) -> Vec<Declaration> {
    let path_in =
        |content: &[Token]| (content.at(0) == "path").then(|| string_value(content.at(2)))?;
    let (mut choices, mut plain, mut kept) = (Vec::new(), None, Rebuilder::default());
    let (attributes, rest) = header.split_at(attribute::skip_outer(&header, 0));
    for written in attributes.chunks(2) {
        let content = written.inner_at(1);
        let arguments = content.inner_at(1);
        let chosen = split_commas(arguments).find_map(path_in);
        if let Some(path) = path_in(content) {
            plain = plain.or(Some(path));
        } else if content.at(0) == "cfg_attr" && chosen.is_some() {
            choices.push((arguments[..arguments.find(0, ",")].spelled(), chosen));
        } else {
            kept.extend(written.to_vec());
            continue;
        }
        kept.skip(written[0].lead);
    }
    kept.extend(rest.to_vec());
    let has_choices = !choices.is_empty();
    choices.push(("all()".to_owned(), plain));
    let mut earlier: Vec<String> = Vec::new();
    let declare = |(condition, path): (String, Option<String>)| {
        let mut header = kept.tokens.clone();
        if has_choices {
            let code = format!("#[cfg(all({condition}, not(any({}))))]", earlier.join(", "));
            let mut attribute = snippet(code, header[0].origin);
            attribute[0].lead = mem::replace(&mut header[0].lead, " ");
            header.splice(..0, attribute);
        }
        earlier.push(condition);
        Declaration { header, path }
    };
    choices.into_iter().map(declare).collect()
}
