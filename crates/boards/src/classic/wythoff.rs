//! Wythoff's game (1907), by the golden ratio.

use grundy_core::{Game, Impartial, Result};

use super::sizes;
use crate::{Board, Solved};

/// As [`Wythoff`](crate::Wythoff), for heaps up to 2^62. A move is the heaps that it leaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct LargeWythoff;

/// The whole part of `k` times the golden ratio, which is (k + √(5k²)) / 2. The lost positions are
/// this and `k` more, for each `k`.
fn golden(k: u64) -> u64 {
    ((u128::from(k) + (5 * u128::from(k).pow(2)).isqrt()) / 2) as u64
}

/// The other heap of the one lost position that has this heap.
fn partner(heap: u64) -> u64 {
    // That is the whole part of the heap over the golden ratio.
    let below = golden(heap) - heap;
    if golden(below + 1) == heap { heap + below + 1 } else { below }
}

impl Game for LargeWythoff {
    type Position = (u64, u64);
    type Move = (u64, u64);

    #[inline]
    fn moves(&self, &(a, b): &(u64, u64)) -> impl IntoIterator<Item = (u64, u64)> {
        let first = (0..a).rev().map(move |left| (left, b));
        let second = (0..b).rev().map(move |left| (a, left));
        first.chain(second).chain((1..=a.min(b)).map(move |taken| (a - taken, b - taken)))
    }

    #[inline]
    fn play(&self, _: &(u64, u64), left: &(u64, u64)) -> (u64, u64) {
        *left
    }

    #[inline]
    fn canonical(&self, (a, b): (u64, u64)) -> (u64, u64) {
        (a.min(b), a.max(b))
    }

    fn position_bytes(&self, pair: &(u64, u64)) -> Option<Vec<u8>> {
        Some(sizes::pair_bytes(*pair))
    }
}

impl Impartial for LargeWythoff {}

impl Solved for LargeWythoff {
    /// It keeps the difference of the heaps if the smaller is large enough, and else the smaller heap.
    fn winning_move(&self, &(a, b): &(u64, u64)) -> Option<(u64, u64)> {
        let small = a.min(b);
        match small.checked_sub(golden(a.abs_diff(b))) {
            Some(0) => None,
            Some(taken) => Some((a - taken, b - taken)),
            None if a == small => Some((a, partner(a))),
            None => Some((partner(b), b)),
        }
    }

    fn search_size(&self, &(a, b): &(u64, u64)) -> u64 {
        (a + 1).saturating_mul(b + 1).saturating_mul(a + b)
    }

    fn nimber(&self, &(a, b): &(u64, u64)) -> Option<u64> {
        if a.min(b) == 0 { Some(a + b) } else { self.winning_move(&(a, b)).is_none().then_some(0) }
    }
}

impl Board for LargeWythoff {
    fn read(&self, text: &str) -> Result<(u64, u64)> {
        sizes::read_pair(text, "Wythoff's game has two heaps, as in 10,20")
    }

    fn draw(&self, (a, b): &(u64, u64)) -> String {
        format!("heaps of {a} and {b}")
    }

    fn move_name(&self, _: &(u64, u64), &(a, b): &(u64, u64)) -> String {
        sizes::write(&[a, b])
    }

    fn find_move(&self, &(a, b): &(u64, u64), name: &str) -> Option<(u64, u64)> {
        // The two numbers may have anything between them.
        let left =
            self.read(name).or_else(|_| self.read(&crate::board::words(name).join(","))).ok()?;
        let taken = (a.checked_sub(left.0)?, b.checked_sub(left.1)?);
        (matches!(taken, (0, 1..) | (1.., 0)) || taken.0 == taken.1 && taken.0 > 0).then_some(left)
    }
}
