//! Wythoff's game.

use grundy_core::{Error, Game, Impartial, Result};

use crate::Board;

/// Two heaps: take any number from one, or the same number from both.
///
/// A position is the two sizes, read as `10,20`, and a move is what it takes from each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wythoff;

impl Game for Wythoff {
    type Position = (u16, u16);
    type Move = (u16, u16);

    #[inline]
    fn moves(&self, &(a, b): &(u16, u16)) -> impl IntoIterator<Item = (u16, u16)> {
        let both = (1..=a.min(b)).map(|take| (take, take));
        (1..=a).map(|take| (take, 0)).chain((1..=b).map(|take| (0, take))).chain(both)
    }

    #[inline]
    fn play(&self, &(a, b): &(u16, u16), &(from_a, from_b): &(u16, u16)) -> (u16, u16) {
        (a - from_a, b - from_b)
    }

    fn position_bytes(&self, &(a, b): &(u16, u16)) -> Option<Vec<u8>> {
        Some([a.to_le_bytes(), b.to_le_bytes()].concat())
    }

    #[inline]
    fn canonical(&self, (a, b): (u16, u16)) -> (u16, u16) {
        (a.min(b), a.max(b))
    }
}

impl Impartial for Wythoff {}

impl Board for Wythoff {
    fn read(&self, text: &str) -> Result<(u16, u16)> {
        let mut sizes = text
            .split(|c: char| c.is_whitespace() || ",;()[]".contains(c))
            .filter(|size| !size.is_empty());
        let (Some(a), Some(b), None) = (sizes.next(), sizes.next(), sizes.next()) else {
            return Err(Error::input("Wythoff's game has two heaps, as in 10,20"));
        };
        let size = |text: &str, which| {
            text.parse().map_err(|_| {
                Error::input(format!("the {which} heap is not a number from 0 to {}", u16::MAX))
            })
        };
        Ok((size(a, "first")?, size(b, "second")?))
    }

    fn draw(&self, (a, b): &(u16, u16)) -> String {
        format!("heaps of {a} and {b}")
    }

    fn least_positions(&self, &(a, b): &(u16, u16)) -> u64 {
        let (few, many) = (u64::from(a.min(b)) + 1, u64::from(a.max(b)) + 1);
        few * many - few * (few - 1) / 2
    }

    /// The heaps that it leaves.
    fn move_name(&self, heaps: &(u16, u16), take: &(u16, u16)) -> String {
        let (a, b) = self.play(heaps, take);
        format!("{a},{b}")
    }
}
