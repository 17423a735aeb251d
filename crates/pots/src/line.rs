//! A line of play, in two bits a pot.

use std::iter;

use grundy_core::{Result, engine::Budget};

use crate::{End, bits::Bits};

/// The turns of a game. Its bits stand for the pots, in the order in which they are taken.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// The pot at which a circle is opened, and 0 for a row.
    pub opening: usize,
    /// The first player's coins less the second's, if the method has found that on its way.
    pub margin: Option<i128>,
    /// Set for the first pot of a turn that takes from the right end.
    from_right: Bits,
    /// Set for each pot of a turn but its last.
    turn_goes_on: Bits,
    taken: usize,
}

impl Line {
    /// No turns yet, and room for those of a game of `pots`.
    pub fn new(pots: usize, budget: &Budget) -> Result<Self> {
        let from_right = Bits::new(pots, budget)?;
        let turn_goes_on = Bits::new(pots, budget)?;
        Ok(Self { opening: 0, margin: None, from_right, turn_goes_on, taken: 0 })
    }

    /// Adds a turn that takes `count` pots.
    #[inline]
    pub fn push(&mut self, end: End, count: usize) {
        self.from_right.set(self.taken, usize::from(end == End::Right));
        self.turn_goes_on.set_run(self.taken, count - 1);
        self.taken += count;
    }

    /// Adds `turns` turns that take one pot each.
    #[inline]
    pub fn push_singles(&mut self, end: End, turns: usize) {
        if end == End::Right {
            self.from_right.set_run(self.taken, turns);
        }
        self.taken += turns;
    }

    /// The end and the number of pots of each turn.
    #[inline]
    pub fn turns(&self) -> impl Iterator<Item = (End, usize)> + '_ {
        let mut next = 0;
        iter::from_fn(move || {
            let first = next;
            if first == self.taken {
                return None;
            }
            while self.turn_goes_on.get(next) == 1 {
                next += 1;
            }
            next += 1;
            let end = if self.from_right.get(first) == 1 { End::Right } else { End::Left };
            Some((end, next - first))
        })
    }
}

/// The best place so far to open a circle, the last such place on a tie.
pub(crate) struct Opening {
    merit: i128,
    pub index: usize,
}

impl Opening {
    pub fn new() -> Self {
        Self { merit: i128::MIN, index: 0 }
    }

    /// Places must come in ascending order.
    pub fn consider(&mut self, index: usize, merit: i128) {
        if merit >= self.merit {
            *self = Self { merit, index };
        }
    }
}
