//! The standard macros that ask about this machine: `include!` and its kin, `env!` and `cfg!`.

use std::mem;
use std::path::PathBuf;

use super::known_macros::Meaning;
use super::splice::{Choice, Placement};
use super::walk::{Folders, Position, Rest, Walker};
use crate::bundle::macros::unwrap_fragments;
use crate::bundle::syntax::attribute::split_commas;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::is_prelude_macro;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::literal::{byte_string_literal, string_literal, string_value};
use crate::bundle::syntax::sources::decode;
use crate::bundle::syntax::token::{keep, Kind, Token, Tokens};

/// The variables that hold a path of this machine, and what a bundle gets instead.
const LOCAL_PATHS: [(&str, &str); 3] = [
    ("CARGO_MANIFEST_DIR", "."),
    ("CARGO_MANIFEST_PATH", "Cargo.toml"),
    ("OUT_DIR", "."),
];

impl Walker<'_, '_> {
    /// Takes any macro call.
    pub(super) fn call(
        &mut self,
        mut call: Vec<Token>,
        rest: &mut Rest,
        out: &mut Rebuilder,
        position: Position,
    ) -> Result<(), Error> {
        let placement = Placement::of(&call, &out.tokens, rest.as_slice(), position);
        // Items can be included in a macro only once it is expanded.
        let must_wait = position == Position::Macro
            && matches!(out.tokens.before(out.tokens.len()), "" | ";" | "{" | "[")
            && rest.as_slice().at(0) == ";";
        match self.standard_name(&call) {
            "include" if !must_wait => {
                if let Some(path) = self.included_path(&call)? {
                    return self.include(path, &call, placement, rest, out);
                }
            }
            "cfg_select"
                if position != Position::Macro && self.select(&call, placement, rest, out)? =>
            {
                return Ok(())
            }
            "cfg" | "cfg_select" => {
                self.config.settle(&mut call, false);
                return self.user_call(call, rest, out, position);
            }
            "env" | "option_env" | "include_str" | "include_bytes" => {
                if let Some(code) = self.evaluate(&call)? {
                    out.replace(call[0].lead, snippet(code, call[0].origin));
                    return Ok(());
                }
            }
            "stringify" | "include" => {}
            _ => return self.user_call(call, rest, out, position),
        }
        out.extend(call);
        Ok(())
    }

    /// The name of the standard macro that is called, or "".
    pub(super) fn standard_name(&self, call: &[Token]) -> &'static str {
        match self
            .may_be(call, is_prelude_macro)
            .then(|| self.callee(call))
        {
            Some(Meaning::Standard(name)) => name,
            _ => "",
        }
    }

    /// The literal that stands for the call, if its argument is known.
    fn evaluate(&mut self, call: &[Token]) -> Result<Option<String>, Error> {
        let (name, origin) = (self.standard_name(call), call[0].origin);
        if name.ends_with("env") {
            let stand_in = |variable: &str| LOCAL_PATHS.iter().find(|entry| entry.0 == variable);
            let literal = self.variable(call)?.map(|(variable, value)| {
                string_literal(stand_in(&variable).map_or(&value, |entry| entry.1))
            });
            return Ok(literal.map(|text| {
                if name == "env" {
                    text
                } else {
                    format!("Some({text})")
                }
            }));
        }
        let Some(path) = self.included_path(call)? else {
            return Ok(None);
        };
        let bytes = self.read(&path, origin)?;
        Ok(Some(match name {
            "include_str" => string_literal(&decode(&path, bytes)?),
            _ => byte_string_literal(&bytes),
        }))
    }

    fn included_path(&mut self, call: &[Token]) -> Result<Option<PathBuf>, Error> {
        let path = self
            .first_argument(call)?
            .map(|text| self.folders.file.join(text));
        Ok(path.filter(|path| path.exists() || !self.is_conditional()))
    }

    /// Puts a file's items, or its one expression, in the place of an `include!`.
    fn include(
        &mut self,
        path: PathBuf,
        call: &[Token],
        placement: Placement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        let mut body = self.open(&path, call[0].origin)?;
        let outer = mem::replace(&mut self.folders, Folders::beside(&path));
        // Inner documentation is allowed neither among items nor in an expression.
        let head = mem::take(&mut body.head)
            .replace("//!", "//")
            .replace("/*!", "/*");
        if let Some(first) = body.tokens.first_mut() {
            first.lead = keep(head + first.lead);
        }
        self.splice(Choice::only(body.tokens), call, placement, rest, out)?;
        self.folders = outer;
        self.open_files.pop();
        Ok(())
    }

    /// The name and value of the variable that the call asks for, if Cargo sets it.
    fn variable(&mut self, call: &[Token]) -> Result<Option<(String, String)>, Error> {
        let Some(name) = self.first_argument(call)? else {
            return Ok(None);
        };
        let value = match self.config.settings.variables.get(&name) {
            Some(value) => Some(value.clone()),
            None => self
                .loader
                .packages
                .configured_variable(self.package, &name)?,
        };
        Ok(value.map(|value| (name, value)))
    }

    fn first_argument(&mut self, call: &[Token]) -> Result<Option<String>, Error> {
        let first = split_commas(call.inner_at(call.len() - 1)).next();
        self.text(&unwrap_fragments(first.unwrap_or_default().to_vec(), false))
    }

    /// The value of a string that literals, `concat!`, `stringify!` and `env!` make.
    fn text(&mut self, tokens: &[Token]) -> Result<Option<String>, Error> {
        if tokens.len() == 1 && tokens.is(0, Kind::Literal) {
            let digits = || tokens.at(0).parse::<u64>().ok().map(|n| n.to_string());
            return Ok(string_value(tokens.at(0)).or_else(digits));
        }
        let Some(end) = tokens
            .call_arguments(0)
            .filter(|end| end + 1 == tokens.len())
        else {
            return Ok(None);
        };
        let arguments = tokens.inner_at(end);
        match self.standard_name(tokens) {
            "concat" => split_commas(arguments)
                .map(|part| self.text(part))
                .collect(),
            "stringify" if !arguments.mentions("$") => Ok(Some(arguments.spelled())),
            "env" => Ok(self.variable(tokens)?.map(|(_, value)| value)),
            _ => Ok(None),
        }
    }
}
