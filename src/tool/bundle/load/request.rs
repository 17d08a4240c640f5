//! What to bundle, and for whom.

use crate::project::{Judge, Language, Target};

#[derive(Clone)]
pub struct Request<'a> {
    pub binary: &'a Target,
    pub judge: Option<&'a Judge>,
    /// Without one, the judge's.
    pub language: Option<Language>,
    pub minify: bool,
    /// Crates to leave out, beside those that the metadata names.
    pub exclude: Vec<String>,
    pub check: bool,
}

impl<'a> Request<'a> {
    pub fn new(binary: &'a Target) -> Self {
        Request {
            binary,
            judge: None,
            language: None,
            minify: false,
            exclude: Vec::new(),
            check: true,
        }
    }

    pub fn language(&self) -> Language {
        let judges = self.judge.map(|judge| judge.language);
        self.language.or(judges).unwrap_or(Language::Rust)
    }
}
