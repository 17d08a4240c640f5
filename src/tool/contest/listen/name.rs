//! What tells one problem from another, and its short name. One rule serves every site:
//!
//! | Address | Title | Name |
//! |---|---|---|
//! | `atcoder.jp/contests/abc096/tasks/abc096_a` | A - Day of Takahashi | `abc096a` |
//! | `codeforces.com/contest/954/problem/G` | G. Castle Defense | `954g` |
//! | `cses.fi/problemset/task/1094` | Increasing Array | `cses1094` |
//! | `open.kattis.com/problems/twostones` | Take Two Stones | `twostones` |

use super::address::Address;
use crate::project::Judge;

const LONGEST_NAME: usize = 20;

pub struct Identity {
    /// Less any part that only repeats the letter.
    address: Address,
    /// In lower case.
    title: String,
    /// Its letter in a contest, which is the same in every translation.
    pub letter: Option<String>,
    /// Whether the address has the letter. Some sites show a whole contest at one address.
    has_own_page: bool,
}

/// How sure it is that two pages show one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Same,
    /// Only the title differs. It is a translation, or else the site has used the address again.
    Retitled,
    Different,
}

impl Identity {
    pub fn of(url: &str, title: &str, judges: &[Judge]) -> Identity {
        let (mut address, title) = (Address::of(url, judges), title.to_lowercase());
        let letter = letter(&title).map(str::to_owned);
        let count = address.parts.len();
        address.parts.retain(|part| Some(part) != letter.as_ref());
        let ends_in = |letter: &String| {
            (address.parts.last()).is_some_and(|part| part.ends_with(&format!("_{letter}")))
        };
        Identity {
            has_own_page: address.parts.len() < count || letter.iter().any(ends_in),
            address,
            title,
            letter,
        }
    }

    pub fn compare(&self, other: &Identity) -> Likeness {
        let (ours, theirs) = (&self.address, &other.address);
        let is_one_place =
            (&ours.site, ours.is_gym, &ours.parts) == (&theirs.site, theirs.is_gym, &theirs.parts);
        if !is_one_place || self.letter != other.letter {
            Likeness::Different
        } else if self.title == other.title {
            Likeness::Same
        } else if self.has_own_page || other.has_own_page {
            Likeness::Retitled
        } else {
            Likeness::Different
        }
    }

    pub fn is_on_known_site(&self) -> bool {
        self.address.is_known
    }

    /// Equal for the problems of one contest, or of one site's archive.
    pub fn group(&self) -> (String, Option<String>) {
        let is_in_contest = self.letter.is_some() || self.address.contest.is_some();
        (
            self.address.site.clone(),
            is_in_contest.then(|| self.contest()),
        )
    }

    /// It is valid for a binary. Another problem may have it already.
    pub fn name(&self) -> String {
        // The escapes of a name in another script would spell nothing.
        let Address { parts, contest, .. } = &self.address;
        let last =
            (parts.iter()).rfind(|part| !part.contains('%') && Some(*part) != contest.as_ref());
        let last = last.map_or(String::new(), |part| slug(part));
        let name = match &self.letter {
            Some(letter) => match self.contest() {
                contest if contest.ends_with(letter) && letter.len() > 1 => contest,
                contest if contest.is_empty() => joined(&self.site(), letter),
                contest => joined(&contest, letter),
            },
            // The number that people know is the title's. UVa's address has one from its database.
            None if last.is_empty() || is_number(&last) => {
                let in_address = Some(last.as_str()).filter(|last| !last.is_empty());
                let own = number(&self.title).or(in_address);
                joined(&self.site(), own.unwrap_or(&self.title))
            }
            None if is_letter(&last) => joined(&self.contest(), &last),
            None => last,
        };
        match name.as_str() {
            // Windows has devices of these names.
            "" | "aux" | "con" | "nul" | "prn" => joined("problem", &name),
            _ => name,
        }
    }

    /// What the address calls a contest, or else its first number, or else its last part.
    fn contest(&self) -> String {
        let Address { contest, parts, .. } = &self.address;
        let first_number = parts.iter().find(|part| is_number(part));
        let contest = contest.as_ref().or(first_number).or(parts.last());
        contest.map_or(String::new(), |part| slug(part))
    }

    /// A judge's name, or `hdu` for `acm.hdu.edu.cn`.
    fn site(&self) -> String {
        let site = self.address.site.as_str();
        let mut labels = site.rsplit('.').skip(1);
        let telling = labels.find(|label| !["ac", "com", "edu", "net", "org"].contains(label));
        slug(telling.unwrap_or(site))
    }
}

/// The `100` of "100 - the 3n + 1 problem" or "#100. a + b".
fn number(title: &str) -> Option<&str> {
    let title = title.trim_start_matches(['#', ' ']);
    let ends = [". ", " - "].map(|mark| title.find(mark));
    Some(&title[..ends.into_iter().flatten().min()?]).filter(|label| is_number(label))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The `c1` of "c1. easy version", "c1 - easy version" or "problem c1: easy version".
fn letter(title: &str) -> Option<&str> {
    let title = title.strip_prefix("problem ").unwrap_or(title);
    let ends = [". ", " - ", ": "].map(|mark| title.find(mark));
    let letter = &title[..ends.into_iter().flatten().min()?];
    is_letter(letter).then_some(letter)
}

fn is_letter(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex"
    )
}

/// Where a digit meets a letter, the seam shows by itself.
fn joined(first: &str, second: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    let second = slug(second);
    let shows = first.ends_with(is_digit) != second.starts_with(is_digit);
    let name = [first, &second].join(if shows { "" } else { "_" });
    name.trim_matches('_').to_owned()
}

/// The ASCII words, joined by `_`.
fn slug(text: &str) -> String {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mut slug = words.join("_");
    slug.truncate(LONGEST_NAME);
    slug.trim_end_matches('_').to_owned()
}

#[cfg(test)]
mod tests {
    use super::{Identity, Likeness};
    use crate::project::judges::built_in;

    fn at(address: &str, title: &str) -> Identity {
        Identity::of(&format!("https://{address}"), title, &built_in())
    }

    #[test]
    fn name_is_the_contest_and_letter_or_else_the_problems_own_id() {
        for row in [
            "atcoder.jp/contests/abc096/tasks/abc096_a | A - Day | abc096a",
            "atcoder.jp/contests/abc042/tasks/arc058_a | C - Shared | abc042c",
            "atcoder.jp/contests/abc300/tasks/abc300_h | Ex - Last | abc300ex",
            "atcoder.jp/contests/dp/tasks/dp_a | A - Frog 1 | dp_a",
            "codeforces.com/group/M1/contest/2198/problem/C1 | C1. Easy | 2198c1",
            "dmoj.ca/problem/aac1p1 | P1 - Alpaca Shapes | aac1p1",
            "cses.fi/problemset/task/1094 | Increasing Array | cses1094",
            "acm.timus.ru/problem.aspx?space=1&num=1027&locale=ru | 1027. D++ | timus1027",
            "open.kattis.com/problems/twostones/ | Take Two Stones | twostones",
            "a.example/problems/con | Con | problem_con",
            "cses.fi/241/task/A | Distance Code | 241a",
            "a.example/../../%2e | ../x | a_x",
            "é/é | é | problem",
            "codeforc.es/edu/course/2/lesson/6/1/practice/contest/2839/problem/A | A. Find | 2839a",
            "codeforces.com/group/77/contest/2198/problem/B?mobile=1 | B. Group | 2198b",
            "vjudge.net/problem/Gym-900100C#author=someone | Twice | gym_900100c",
            "vjudge.net/contest/4809#problem/B | B - Sum | 4809b",
            "hackerrank.com/challenges/thrice-over/problem?isFullScreen=true | T | thrice_over",
            "onlinejudge.org/index.php?Itemid=8&problem=36&category=3 | 100 - 3n + 1 | uva100",
            "judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=CGL_1_A&lang=ja | P | cgl_1_a",
            "yukicoder.me/problems/no/12?tab=2 | No.12 Primes | yukicoder12",
            "acm.hdu.edu.cn/contests/contest_showproblem.php?pid=1001&cid=26 | Sum | hdu1001",
            "onlinejudge.u-aizu.ac.jp/services/room.html#Kupc20/problems/C | C: Cactus | kupc20c",
            "a.example/problem.php?pid=0&cid=3659 | A: Mice | 3659a",
        ] {
            let [url, title, name] = row.split(" | ").collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            assert_eq!(at(url, title).name(), name);
        }
    }

    #[test]
    fn pages_of_one_problem_are_alike_and_problems_of_one_page_are_not() {
        let castle = at("codeforces.com/contest/954/problem/G", "G. Castle");
        for (address, title, likeness) in [
            (
                "codeforces.com/contest/954/problems",
                "G. Castle",
                Likeness::Same,
            ),
            (
                "m1.codeforc.es/contest/954/problem/G?f0a28=1",
                "G. Castle",
                Likeness::Same,
            ),
            (
                "codeforces.com/problemset/problem/954/G?locale=ru",
                "G. Оборона",
                Likeness::Retitled,
            ),
            (
                "codeforces.com/contest/954/problems",
                "H. Paths",
                Likeness::Different,
            ),
            (
                "codeforces.com/contest/955/problem/G",
                "G. Castle",
                Likeness::Different,
            ),
        ] {
            assert_eq!(castle.compare(&at(address, title)), likeness, "{address}");
        }
        let [first, second] = ["A. First", "A. Second"].map(|title| at("a.example/arena", title));
        assert_eq!(first.compare(&second), Likeness::Different);
    }
}
