//! A judge's row, and what follows from it.

use super::facts::{Language, Matching, ProvidedCrate, SizeLimit, Stack, System};
use crate::project::package::Edition;
use crate::project::version::Version;

/// `None` is unknown.
#[derive(Clone, Debug)]
pub struct Judge {
    pub name: String,
    pub language: Language,
    /// The version of its compiler, or a word such as `nightly`.
    pub rust: Option<String>,
    pub edition: Option<Edition>,
    pub flags: Vec<String>,
    pub size_limit: Option<SizeLimit>,
    /// The bytes of the largest file that it is known to have accepted, where the limit is unknown.
    pub largest_accepted: Option<usize>,
    /// Whether its rules forbid code that is made hard to read, as minified code is.
    pub forbids_obfuscation: bool,
    pub stack: Option<Stack>,
    /// In bytes, for a problem that states none.
    pub memory_limit: Option<u64>,
    /// In bytes, for a problem that states none.
    pub output_limit: Option<u64>,
    pub system: Option<System>,
    /// The variables that it sets for a running program.
    pub environment: Vec<(String, String)>,
    /// The crates that it provides. One stays out of a bundle if the user's is compatible.
    pub crates: Vec<ProvidedCrate>,
    /// Crates that stay out whatever their version.
    pub exclude: Vec<String>,
    /// How it compares outputs, for a problem with no checker.
    pub matching: Option<Matching>,
    /// Whether the two words "yes" and "no" match in any letter case.
    pub yes_no_in_any_case: bool,
    /// Whether its inputs usually hold case after case, with no count in front.
    pub reads_to_end: bool,
    /// The hosts of its problems' addresses, mirrors included. Subdomains count.
    pub hosts: Vec<String>,
    /// Whether Competitive Companion makes up limits that this site's pages do not give.
    pub has_made_up_limits: bool,
    /// Whether the browser extension cph-submit can fill in this site's form.
    pub takes_cph_submit: bool,
    /// The keys whose values come from somewhere other than the judge's own pages.
    pub second_hand: Vec<String>,
}

impl Judge {
    /// A judge of which nothing is known.
    pub fn named(name: &str) -> Judge {
        Judge {
            name: name.to_owned(),
            language: Language::Rust,
            rust: None,
            edition: None,
            flags: vec!["-O".to_owned()],
            size_limit: None,
            largest_accepted: None,
            forbids_obfuscation: false,
            stack: None,
            memory_limit: None,
            output_limit: None,
            system: None,
            environment: Vec::new(),
            crates: Vec::new(),
            exclude: Vec::new(),
            matching: None,
            yes_no_in_any_case: false,
            reads_to_end: false,
            hosts: Vec::new(),
            has_made_up_limits: false,
            takes_cph_submit: false,
            second_hand: Vec::new(),
        }
    }

    pub fn rust_version(&self) -> Option<Version> {
        Version::parse(self.rust.as_ref()?)
    }

    /// The edition of a bundle whose binary has the edition `own`. It is one that the judge's
    /// Rust has.
    pub fn edition_for(&self, own: Edition) -> Edition {
        let wanted = self.edition.unwrap_or(own);
        let rust = self.rust_version();
        rust.map_or(wanted, |rust| wanted.min(rust.newest_edition()))
    }

    /// Why it may find a file too large, although no known limit rules it out.
    pub fn doubt_about_size(&self, text: &str, language: Language) -> Option<String> {
        let name = &self.name;
        if let Some(limit) = self.size_limit {
            let pasted = limit.measure(&text.replace('\n', "\r\n"));
            return (pasted > limit).then(|| {
                format!(
                    "with the CRLF line ends that a browser sends, the bundle has {pasted}, and \
                     {name} takes {limit}; if it is refused, upload the file"
                )
            });
        }
        let (size, largest) = (text.len(), self.largest_accepted?);
        (language == self.language && size > largest).then(|| {
            format!(
                "the file has {size} bytes; the limit of {name} is unknown, and the largest file \
                 known to have been accepted there has {largest}"
            )
        })
    }

    /// Whether `url` is an address on this judge's site.
    pub fn serves(&self, url: &str) -> bool {
        let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
        let authority = rest.split(['/', '\\', '?', '#']).next().unwrap_or_default();
        // A user's name may stand before the host, and a port after it.
        let host = authority.rsplit('@').next().unwrap_or_default();
        let host = host.split(':').next().unwrap_or_default();
        let host = format!(".{}", host.to_lowercase());
        (self.hosts.iter()).any(|own| host.ends_with(&format!(".{own}")))
    }
}
