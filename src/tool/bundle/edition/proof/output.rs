//! What the compiler made of a crate on one side.

use crate::bundle::rustc::diagnostics::is_error;
use crate::bundle::rustc::mir::{self, Printed};
use crate::cli::json::Json;
use crate::project::cache::{Cache, Key};

#[derive(Clone)]
pub struct Output {
    pub diagnostics: Vec<Json>,
    /// There is none after an error.
    pub mir: Option<String>,
}

impl Output {
    pub fn read(cache: &Cache, key: Key) -> Option<Output> {
        let diagnostics = cache.read_json(key)?.items().to_vec();
        let mir = cache.read(Key::of(key));
        Some(Output { diagnostics, mir })
    }

    /// The MIR may have tens of megabytes, so it is kept as it is. It goes first, so that whoever
    /// finds the diagnostics finds it too.
    pub fn write(&self, cache: &Cache, key: Key, with_mir: bool) {
        let mir = self.mir.as_ref().filter(|_| with_mir);
        let path = cache.path(Key::of(key), "", "");
        if mir.map_or(true, |mir| cache.store(&path, mir.as_bytes()).is_ok()) {
            cache.write(key, &Json::Array(self.diagnostics.clone()));
        }
    }

    pub fn errors(&self) -> Vec<&Json> {
        self.diagnostics.iter().filter(|it| is_error(it)).collect()
    }

    /// Without the shims, which only one side has in full.
    pub fn functions(&self) -> Option<Vec<Printed<'_>>> {
        let mut functions = mir::split(self.mir.as_ref()?);
        let is_shim = |name: &str| name.starts_with("edition_shims::");
        functions.retain(|it| !is_shim(it.header.trim_start_matches("fn ")));
        Some(functions)
    }
}
