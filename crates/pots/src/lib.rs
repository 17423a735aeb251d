//! Pots of gold: two players take pots from the ends of a row, each to end with the most coins.
//!
//! Programs depend on `grundy`, which re-exports this crate.

mod bits;
mod both_ends;
mod circle;
mod game;
mod least;
mod line;
mod linear;
mod memory;
mod one_end;
mod random;
#[cfg(test)]
mod samples;
mod solution;

use std::ops::Range;

pub use game::{End, Row, Take};
use grundy_core::{Error, Limits, Result, engine::Budget};
pub use solution::{Pick, Player, Solution};

/// A row of pots and the rules for taking them.
///
/// [`solve`](Self::solve) uses a solver made for the game. It is also a
/// [`Game`](grundy_core::Game), whose first position is [`start`](Self::start).
///
/// ```
/// use grundy_pots::Pots;
///
/// let pots = Pots::new([5, 2, 7, 8]);
/// let solution = pots.solve()?;
/// assert_eq!((solution.first(), solution.second()), (13, 9));
/// assert!(solution.line().map(|pick| pick.coins).eq([8, 7, 5, 2]));
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pots {
    coins: Vec<i64>,
    most: usize,
    one_end: bool,
    circle: bool,
    limits: Limits,
}

impl Pots {
    /// A row with these coins in its pots, from which a turn takes one pot at either end.
    pub fn new(coins: impl Into<Vec<i64>>) -> Self {
        Self { coins: coins.into(), most: 1, one_end: false, circle: false, limits: Limits::new() }
    }

    /// Lets a turn take from one up to `most` pots, all from one end. It refuses 0.
    pub fn take(self, most: usize) -> Result<Self> {
        if most == 0 {
            return Err(Error::input("a turn must take at least 1 pot"));
        }
        Ok(Self { most, ..self })
    }

    /// Lets pots be taken from the left end only.
    #[must_use]
    pub fn one_end(self) -> Self {
        Self { one_end: true, ..self }
    }

    /// Stands the pots in a circle, which the first turn may open anywhere. What is left is a row
    /// whose left end is the pot after those taken.
    #[must_use]
    pub fn circle(self) -> Self {
        Self { circle: true, ..self }
    }

    grundy_core::limit_builders!();

    /// The coins in each pot.
    pub fn coins(&self) -> &[i64] {
        &self.coins
    }

    /// Both totals and a perfect line of play.
    ///
    /// | Rules | Time for n pots |
    /// |---|---|
    /// | A plain row, a row with one end, or a circle with one end and one pot a turn | n |
    /// | A circle with one pot a turn | n log n, or n² if the memory limit is under about 280 bytes a pot |
    /// | A circle with one end and up to K pots a turn | about n K log n on random coins, and n² at worst |
    /// | Several pots a turn from either end | n², and memory too |
    ///
    /// The coins count towards the memory limit. A job that cannot fit is an [`Error::Memory`] that
    /// says how many pots do.
    ///
    /// Of equally good moves it takes the right end, then the fewest pots. The exception is a row
    /// of over 2,000 pots taken singly, where the line is perfect but may break ties either way.
    pub fn solve(&self) -> Result<Solution<'_>> {
        let budget = Budget::new(&self.limits);
        let line = match (self.most, self.one_end, self.circle) {
            _ if self.coins.is_empty() => line::Line::new(0, &budget)?,
            (1, false, false) => linear::solve(&self.coins, &budget)?,
            (1, false, true) => circle::solve(&self.coins, &budget)?,
            (_, true, _) => one_end::solve(self, &budget)?,
            (_, false, _) => both_ends::solve(self, &budget)?,
        };
        Solution::new(self, line, &budget)
    }

    /// Both players' coins, which for the plain rules need no line of play.
    #[doc(hidden)]
    pub fn totals(&self) -> Result<[i128; 2]> {
        if (self.most, self.one_end, self.circle) != (1, false, false) {
            return self.solve().map(|solution| [solution.first(), solution.second()]);
        }
        let budget = Budget::new(&self.limits);
        let spare = memory::spare(&budget, self.coins.len(), |_| 0)?;
        Ok(solution::totals_of(&self.coins, linear::margin(&self.coins, spare, &budget)?))
    }

    /// The coins in `count` pots from `index` on, round the circle if need be.
    #[inline]
    fn worth(&self, index: usize, count: usize) -> i128 {
        if count == 1 { self.coins[index].into() } else { self.worth_of_several(index, count) }
    }

    fn worth_of_several(&self, index: usize, count: usize) -> i128 {
        let (before, from) = self.coins.split_at(index);
        from.iter().chain(before).take(count).map(|&coins| i128::from(coins)).sum()
    }
}

/// The first number in `range` that fails a test which, once failed, fails for the rest; or its end.
fn first_failing(mut range: Range<usize>, passes: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if passes(middle) {
            range.start = middle + 1;
        } else {
            range.end = middle;
        }
    }
    range.start
}
