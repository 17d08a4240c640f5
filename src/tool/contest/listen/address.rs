//! The parts of a problem's address that say which problem it is.
//!
//! The rest is dropped: the mirror, the language, options of the page and words like "problem".
//! So the pages of one problem in a contest and in the archive come out the same.

use crate::project::Judge;

const FILLERS: &str = "problem problems problemset gymproblem task tasks p no show view \
    statement description en ru ja";
/// The id of a contest follows these.
const CONTEST_WORDS: [&str; 4] = ["contest", "contests", "gym", "cid"];
/// Parameters that hold an id, beside those whose name ends in "id".
const ID_KEYS: &str = "contest no num number p problem problemcode space task";
/// A part of the path with one of these endings is the site's program, whatever the problem.
const SCRIPT_ENDINGS: [&str; 6] = [".php", ".asp", ".aspx", ".jsp", ".do", ".rb"];

pub struct Address {
    /// The name of its judge, which mirrors share, or else its host.
    pub site: String,
    /// Whether a judge's row has its host. Such a site gives no address to a second problem.
    pub is_known: bool,
    /// Codeforces numbers these contests apart from its own.
    pub is_gym: bool,
    /// In lower case.
    pub parts: Vec<String>,
    /// The part that the address calls a contest, if any.
    pub contest: Option<String>,
}

impl Address {
    pub fn of(url: &str, judges: &[Judge]) -> Address {
        let url = url.to_lowercase();
        let rest = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        let mut pieces = rest.split(['/', '?', '&', '#']);
        let host = pieces.next().unwrap_or_default().trim_start_matches("www.");
        let judge = judges.iter().find(|judge| judge.serves(&url));
        let mut address = Address {
            site: judge.map_or(host, |judge| &judge.name).to_owned(),
            is_known: judge.is_some(),
            is_gym: rest.contains("/gym"),
            parts: Vec::new(),
            contest: None,
        };
        let mut previous = "";
        for piece in pieces {
            // A part of the path is labelled by the one before it, as a value is by its key.
            let (label, part) = piece.split_once('=').unwrap_or((previous, piece));
            previous = piece;
            if is_filler(part) || piece.contains('=') && !is_id_key(label) {
                continue;
            }
            let part = part.trim_end_matches(".pdf").trim_end_matches(".html");
            if CONTEST_WORDS.contains(&label) {
                address.contest = Some(part.to_owned());
            }
            address.parts.push(part.to_owned());
        }
        address
    }
}

fn is_filler(part: &str) -> bool {
    part.is_empty()
        || FILLERS.split(' ').any(|filler| filler == part)
        || CONTEST_WORDS.contains(&part)
        || SCRIPT_ENDINGS.iter().any(|end| part.ends_with(end))
}

fn is_id_key(key: &str) -> bool {
    // These name a menu entry, a visitor and a visit.
    let is_other_id = ["itemid", "uid", "userid", "fbclid", "gclid", "sessionid"].contains(&key);
    key.ends_with("id") && !is_other_id || ID_KEYS.split(' ').any(|known| known == key)
}
