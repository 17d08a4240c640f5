//! Which case a file belongs to, by its name alone.
//!
//! | Input               | Expected output          | As written by                    |
//! |---------------------|--------------------------|----------------------------------|
//! | `NAME.in`           | `NAME.ans` or `NAME.out` | onefile, oj, Kattis              |
//! | `in/NAME.txt`       | `out/NAME.txt`           | cargo-compete, Library Checker   |
//! | `input/input00.txt` | `output/output00.txt`    |                                  |
//! | `in1.txt`           | `ans1.txt` or `out1.txt` | cf-tool                          |
//! | `NAME.in.txt`       | `NAME.out.txt`           | Notepad                          |
//! | `NAME_input.txt`    | `NAME_output.txt`        |                                  |
//! | `tests/01`          | `tests/01.a`             | Polygon                          |

/// A program's own output is often left in `NAME.out`, so `NAME.ans` wins over it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Input,
    Answer,
    Output,
}

/// What a case's files have in common: its name, and their layout.
pub type Key = (String, Layout);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layout {
    Extension,
    /// The same, with the `.txt` that an editor has added.
    HiddenExtension,
    /// One word of a text file's name is its role.
    Words,
    Folder,
    FolderAndPrefix,
    Prefix,
    /// A bare number is an input only in `tests`, or beside its answer.
    Number {
        in_tests: bool,
    },
}

impl Layout {
    /// Whether a file of such a name is an input even if no answer goes with it.
    pub fn is_telling(self) -> bool {
        !matches!(self, Layout::Number { in_tests: false } | Layout::Words)
    }
}

/// The file's role and its keys, the closest match first. `relative` has `/` between its parts.
pub fn classify(relative: &str) -> Option<(Role, Vec<Key>)> {
    let (folders, file) = split_last_part(relative);
    if let Some((role, mut keys)) = without_added_txt(relative).and_then(classify) {
        // It pairs with a file that was saved alike, or else with a plain one.
        keys.insert(0, (keys[0].0.clone(), Layout::HiddenExtension));
        return Some((role, keys));
    }
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let (upper_folders, parent) = split_last_part(folders.trim_end_matches('/'));
    let (is_text, by_extension) = (
        extension.eq_ignore_ascii_case("txt"),
        role_of_extension(extension),
    );
    let key = |folders, name, layout| (format!("{folders}{name}"), layout);
    if let Some(role) =
        role_of(parent).filter(|_| is_text || extension.is_empty() || by_extension.is_some())
    {
        let mut keys = vec![key(upper_folders, stem, Layout::Folder)];
        keys.extend(
            split_prefix(stem)
                .map(|(_, number)| key(upper_folders, number, Layout::FolderAndPrefix)),
        );
        // `input/1.out` is no input, but `out/1.in` is an output that is named after its input.
        return Some((
            by_extension.filter(|_| role == Role::Input).unwrap_or(role),
            keys,
        ));
    }
    if let Some(role) = by_extension {
        return Some((role, vec![key(folders, stem, Layout::Extension)]));
    }
    if !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_digit()) {
        let role = match extension {
            "" => Role::Input,
            "a" => Role::Answer,
            _ => return None,
        };
        let in_tests = parent == "tests";
        return Some((role, vec![key(folders, stem, Layout::Number { in_tests })]));
    }
    if let Some((role, number)) = split_prefix(stem).filter(|_| is_text) {
        return Some((role, vec![key(folders, number, Layout::Prefix)]));
    }
    let (role, name) = split_words(stem).filter(|_| is_text)?;
    Some((role, vec![(format!("{folders}{name}"), Layout::Words)]))
}

/// "2.in" for "2.in.txt", and "in2.txt" for "in2.txt.txt".
fn without_added_txt(relative: &str) -> Option<&str> {
    let (rest, last) = relative.rsplit_once('.')?;
    let (_, own) = split_last_part(rest).1.rsplit_once('.')?;
    let is_txt = |word: &str| word.eq_ignore_ascii_case("txt");
    (is_txt(last) && (is_txt(own) || role_of_extension(own).is_some())).then_some(rest)
}

/// "sample_input_1" gives `Input` and "sample_1". A bare "input" may be a program's own file.
fn split_words(stem: &str) -> Option<(Role, String)> {
    let mut words: Vec<&str> = stem.split(['_', '-', ' ']).collect();
    let place = words.iter().rposition(|word| role_of(word).is_some())?;
    let role = role_of(words.remove(place))?;
    (!words.is_empty()).then(|| (role, words.join("_")))
}

/// "input_01" gives `Input` and "01".
fn split_prefix(stem: &str) -> Option<(Role, &str)> {
    let (word, number) = stem.split_at(stem.find(|letter: char| letter.is_ascii_digit())?);
    Some((role_of(word.trim_end_matches(['_', '-']))?, number))
}

/// Olympiads and contest tools have these as well. As words they would mean too much else.
fn role_of_extension(extension: &str) -> Option<Role> {
    match extension.to_ascii_lowercase().as_str() {
        "inp" => Some(Role::Input),
        "exp" | "ok" | "sol" => Some(Role::Output),
        _ => role_of(extension),
    }
}

fn role_of(word: &str) -> Option<Role> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "input" => Some(Role::Input),
        "ans" | "answer" | "expected" => Some(Role::Answer),
        "out" | "output" => Some(Role::Output),
        _ => None,
    }
}

/// "a/b/c" gives "a/b/" and "c".
fn split_last_part(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
