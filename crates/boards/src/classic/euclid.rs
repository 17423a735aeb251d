//! The game of Euclid, by Cole and Davie (1969).

use grundy_core::{Game, Impartial, Result};

use super::sizes;
use crate::{Board, Solved};

/// Two numbers: take a multiple of the smaller from the larger. Whoever makes a 0 wins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Euclid;

/// The position with its larger number replaced.
fn with_larger((a, b): (u64, u64), new: u64) -> (u64, u64) {
    if a > b { (new, b) } else { (a, new) }
}

/// A number with `q` multiples to take has the options of the one with `q - 1`, and that one too. So
/// their nimbers count up from 0, and pass over that of the remainder, from which Euclid's algorithm
/// goes on.
fn nimber(small: u64, large: u64) -> u64 {
    let Some(multiples) = large.checked_div(small) else { return 0 };
    if multiples <= nimber(large % small, small) { multiples - 1 } else { multiples }
}

impl Game for Euclid {
    type Position = (u64, u64);
    type Move = (u64, u64);

    fn moves(&self, &(a, b): &(u64, u64)) -> impl IntoIterator<Item = (u64, u64)> {
        let (small, large) = (a.min(b), a.max(b));
        let multiples = large.checked_div(small).unwrap_or(0);
        (1..=multiples).map(move |times| with_larger((a, b), large - times * small))
    }

    fn play(&self, _: &(u64, u64), left: &(u64, u64)) -> (u64, u64) {
        *left
    }

    fn position_bytes(&self, pair: &(u64, u64)) -> Option<Vec<u8>> {
        Some(sizes::pair_bytes(*pair))
    }
}

impl Impartial for Euclid {}

impl Solved for Euclid {
    /// It goes to the remainder if that is lost, and otherwise stops one multiple short.
    fn winning_move(&self, &(a, b): &(u64, u64)) -> Option<(u64, u64)> {
        let (small, large) = (a.min(b), a.max(b));
        let rest = large.checked_rem(small)?;
        let left = if nimber(rest, small) == 0 { rest } else { rest + small };
        (left < large).then(|| with_larger((a, b), left))
    }

    fn search_size(&self, &(a, b): &(u64, u64)) -> u64 {
        let (small, large) = (a.min(b), a.max(b));
        let Some(multiples) = large.checked_div(small) else { return 0 };
        multiples.saturating_pow(2).saturating_add(self.search_size(&(large % small, small)))
    }

    fn nimber(&self, &(a, b): &(u64, u64)) -> Option<u64> {
        Some(nimber(a.min(b), a.max(b)))
    }
}

impl Board for Euclid {
    fn read(&self, text: &str) -> Result<(u64, u64)> {
        sizes::read_pair(text, "Euclid's game has two numbers, as in 34,12")
    }

    fn draw(&self, (a, b): &(u64, u64)) -> String {
        format!("the numbers {a} and {b}")
    }

    fn move_name(&self, _: &(u64, u64), &(a, b): &(u64, u64)) -> String {
        sizes::write(&[a, b])
    }

    fn find_move(&self, &(a, b): &(u64, u64), name: &str) -> Option<(u64, u64)> {
        let (small, large) = (a.min(b), a.max(b));
        let (x, y) = self.read(name).ok()?;
        let left = [(x, y), (y, x)].into_iter().find(|&(kept, _)| kept == small)?.1;
        let is_legal = small > 0 && left < large && (large - left).is_multiple_of(small);
        is_legal.then(|| with_larger((a, b), left))
    }
}
