//! Expressions that print when each of their temporaries is dropped, which depends on the edition.
//!
//! A `Loud` prints as it goes. The guards of `std` are silent, so `probe` prints which are held.

/// What the root of every crate has for them.
pub const ROOT: &[&str] = &[
    "pub struct Loud(pub u32); impl Drop for Loud { fn drop(&mut self) { println!(\"drop {}\", self.0) } }",
    "impl Loud { pub fn get(&self) -> Option<u32> { self.0.checked_sub(500) } pub fn next(&self) -> Loud { Loud(self.0 + 1) } }",
    "#[derive(Default)] pub struct Guarded { pub cell: ::std::cell::RefCell<u32>, pub lock: ::std::sync::RwLock<u32>, pub mutex: ::std::sync::Mutex<u32>, pub shared: ::std::rc::Rc<u32> }",
    "impl Guarded { pub fn probe(&self) -> u32 { println!(\"{} {} {} {}\", self.cell.try_borrow_mut().is_ok(), self.lock.try_write().is_ok(), self.mutex.try_lock().is_ok(), ::std::rc::Rc::strong_count(&self.shared)); 1 } }",
];

/// The rules of macros that each crate exports, under names that end in its own.
pub const MACROS: &[&str] = &[
    "or_else { ($o:expr, $v:expr) => { if let Some(x) = $o { x } else { $v } } }",
    "scoped { ($v:expr) => {{ let _local = $crate::Loud(7); $v }} }",
    "peek { ($g:expr) => {{ *$g.cell.borrow() }} }",
];

/// Each is a scenario of its own. It is one line, so that the compiler can strike it out whole.
pub const FUNCTION: &str = "pub fn lifetimes@() -> u32 { let g = Guarded::default(); let value = %VALUE; value + g.probe() }";

/// Starts the line that the binary prints for each.
pub const RESULT: &str = "lifetimes";

/// Those that hold no others come first.
pub const SIMPLE_VALUES: usize = 5;

pub const VALUES: &[&str] = &[
    "g.probe()",
    "g.probe()",
    "%OPTION.unwrap_or(0)",
    "%OPTION.unwrap_or(g.probe())",
    "peek_%HOME!(g)",
    "(%VALUE + %VALUE)",
    "({ %VALUE } + %VALUE)",
    "(format!(\"{}\", %VALUE).len() as u32)",
    "vec![%VALUE, %VALUE][0]",
    "({ let _local = Loud(#); %VALUE })",
    "(unsafe { let _local = Loud(#); %VALUE })",
    "({ let value = { let _local = Loud(#); %VALUE }; value + g.probe() })",
    "(if let Some(x) = %OPTION { x + %VALUE } else { %VALUE })",
    "(if let Some(x) = %OPTION { x } else if let None = %OPTION { %VALUE } else { g.probe() })",
    "({ let _local = Loud(#); if let Some(x) = %OPTION { x } else { %VALUE } })",
    "({ let _local = Loud(#); match %OPTION { Some(x) => x, None => %VALUE } })",
    "({ for _ in 0..2 { let _local = Loud(#); if let Some(_) = %OPTION { continue } } g.probe() })",
    "(loop { if let None = %OPTION { break %VALUE } else { break g.probe() } })",
    "(|| { let _local = Loud(#); Some(%OPTION? + %VALUE) })().unwrap_or(0)",
    "or_else_%HOME!(%OPTION, %VALUE)",
    "scoped_%HOME!(%VALUE)",
    "({ let pair = (Loud(#), Loud(#)); { let eat = || drop(pair.0); eat(); } %VALUE })",
    "({ let pair = (Loud(#), Loud(#)); (move || pair.1.get())(); %VALUE })",
    "([0u8].into_iter().map(|it| ::std::mem::size_of_val(&it) as u32).sum::<u32>() + %VALUE)",
];

pub const OPTIONS: &[&str] = &[
    "Loud(#).get()",
    "Loud(#).next().get()",
    "g.cell.borrow().checked_sub(# / 500)",
    "g.lock.read().unwrap().checked_sub(# / 500)",
    "g.mutex.try_lock().as_ref().ok().and_then(|it| it.checked_sub(# / 500))",
    "g.shared.clone().checked_sub(# / 500)",
    "::std::io::Write::write(&mut ::std::io::BufWriter::new(::std::io::stdout()), b\"late\\n\").ok().and(None::<u32>)",
    "vec![# as u32].pop()",
];
