//! Reading a route in LURD.

use super::run_length::{expand, Fault};
use crate::kit::InputError;
use crate::sokoban::route::{Direction, Move};

/// The longest route that is read.
pub const MAX_MOVES: usize = 10_000_000;

/// Reads moves, with run lengths, groups, spaces and line breaks. `pushes` tells only that a
/// letter is a capital: many routes come all in lower case, so play them to find the pushes.
pub fn read_lurd(text: &str) -> Result<Vec<Move>, InputError> {
    // In a `.sok` file, `*` marks where the player left off. The moves after it count too.
    let counts = |pair: &(usize, char)| !pair.1.is_whitespace() && pair.1 != '*';
    let symbols = || text.char_indices().filter(counts);
    let error = |nth: usize, cause: String| {
        let offset = symbols().nth(nth).map_or(0, |pair| pair.0);
        let line = 1 + text[..offset].matches('\n').count();
        InputError { line, cause }
    };
    let mut packed = Vec::with_capacity(text.len());
    for (_, symbol) in symbols() {
        if !"lurdLURD0123456789()".contains(symbol) {
            let cause = format!("{symbol:?} is not a move (l, u, r or d)");
            return Err(error(packed.len(), cause));
        }
        packed.push(symbol as u8);
    }
    let letters = expand(&packed, MAX_MOVES).map_err(|fault| match fault {
        Fault::TooLong(nth) => error(nth, format!("more than {MAX_MOVES} moves")),
        Fault::Malformed(nth, cause) => error(nth, cause.to_string()),
    })?;
    Ok(letters.into_iter().map(move_of).collect())
}

fn move_of(letter: u8) -> Move {
    let direction = match letter.to_ascii_lowercase() {
        b'l' => Direction::Left,
        b'u' => Direction::Up,
        b'r' => Direction::Right,
        _ => Direction::Down,
    };
    let pushes = letter.is_ascii_uppercase();
    Move { direction, pushes }
}
