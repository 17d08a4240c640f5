//! What is known of the standard library. An import may be needed only because it brings a
//! trait's methods into scope, so one that is not listed here is taken for a trait and stays.

use crate::bundle::syntax::token::Name;
use crate::bundle::syntax::{is_among, is_standard_crate};

/// Types, variants, and traits that every prelude has or that have no methods.
const NEVER_NEEDED_UNNAMED: &str = "Arc AsMut AsRef BTreeMap BTreeSet BinaryHeap Bound Box \
    BufReader BufWriter BuildHasherDefault Bytes Cell Chars Clone Copied Copy Cow Cursor Default \
    DefaultHasher Drop Duration Entry Eq Equal ErrorKind Excluded ExitCode File Formatter From \
    Greater HashMap HashSet Included Infallible Instant Into IntoIter IntoIterator Iter IterMut \
    Iterator LazyLock Less Lines LinkedList LocalKey ManuallyDrop MaybeUninit Mutex NonNull \
    OnceCell OnceLock Option Ord Ordering PartialEq PartialOrd Path PathBuf Peekable PhantomData \
    RandomState Range RangeFrom RangeFull RangeInclusive RangeTo RangeToInclusive Rc Ref RefCell \
    RefMut Result Rev Reverse RwLock SplitWhitespace Stderr Stdin StdinLock Stdout StdoutLock \
    String SystemTime Unbounded UnsafeCell Vec VecDeque Weak Wrapping";

/// Traits, and the names that need them in scope.
const TRAITS: [(&str, &str); 14] = [
    (
        "Binary Debug Display LowerExp LowerHex Octal UpperExp UpperHex",
        "fmt",
    ),
    ("Borrow", "borrow"),
    ("BorrowMut", "borrow_mut"),
    (
        "BufRead",
        "consume fill_buf has_data_left lines read_line read_until skip_until split",
    ),
    ("FromIterator", "from_iter"),
    ("FromStr", "from_str"),
    ("Hash", "hash hash_slice"),
    ("Product", "product"),
    ("RangeBounds", "contains end_bound is_empty start_bound"),
    (
        "Read",
        "by_ref bytes chain read read_exact read_to_end read_to_string read_vectored take",
    ),
    ("Sum", "sum"),
    ("TryFrom", "try_from"),
    ("TryInto", "try_into"),
    (
        "Write",
        "by_ref flush write write_all write_char write_fmt write_str write_vectored",
    ),
];

/// Each has one method, whose name is its own in lower case.
const OPERATORS: &str = "Add AddAssign BitAnd BitAndAssign BitOr BitOrAssign BitXor BitXorAssign \
    Deref DerefMut Div DivAssign Index IndexMut Mul MulAssign Neg Not Rem RemAssign Shl ShlAssign \
    Shr ShrAssign Sub SubAssign";

/// The method names for which an import of this path must stay, or `None` if they are unknown.
pub fn methods(path: &[Name], macro_crates: &[Name]) -> Option<Vec<String>> {
    let (first, name) = (*path.iter().find(|&&name| name != "::")?, *path.last()?);
    if macro_crates.contains(&first) || !name.starts_with(char::is_uppercase) {
        return Some(Vec::new());
    } else if !is_standard_crate(first) {
        return None;
    }
    if is_among(name, OPERATORS) {
        let method = name.replace("Assign", "_assign").replace("Mut", "_mut");
        return Some(vec![method.to_lowercase()]);
    }
    let is_constant = !name.contains(char::is_lowercase);
    let is_number = name.starts_with("Atomic") || name.starts_with("NonZero");
    if is_constant || is_number || is_among(name, NEVER_NEEDED_UNNAMED) {
        return Some(Vec::new());
    }
    let (_, methods) = TRAITS.iter().find(|(traits, _)| is_among(name, traits))?;
    Some(methods.split(' ').map(str::to_owned).collect())
}
