//! Totals and the line of play.

use grundy_core::{Game, Result, engine::Budget};

use crate::{End, Pots, Row, line::Line, memory};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The one who takes the first turn.
    First,
    /// The other.
    Second,
}

/// One turn of a line of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// Whose turn it is.
    pub player: Player,
    /// The end that the pots come from.
    pub end: End,
    /// The leftmost of the pots, counted from 0.
    pub index: usize,
    /// How many pots, going round the circle if need be.
    pub count: usize,
    /// What they hold together.
    pub coins: i128,
}

/// The result of perfect play by both players.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    pots: &'a Pots,
    line: Line,
    totals: [i128; 2],
}

/// Both players' shares of some coins, if the first is ahead by `margin`.
pub(crate) fn totals_of(coins: &[i64], margin: i128) -> [i128; 2] {
    let sum: i128 = coins.iter().map(|&coins| i128::from(coins)).sum();
    let first = sum.midpoint(margin);
    [first, sum - first]
}

impl<'a> Solution<'a> {
    pub(crate) fn new(pots: &'a Pots, line: Line, budget: &Budget) -> Result<Self> {
        if let Some(margin) = line.margin {
            return Ok(Self { pots, line, totals: totals_of(&pots.coins, margin) });
        }
        let solution = Self { pots, line, totals: [0; 2] };
        let mut totals = [0; 2];
        for (turn, pick) in solution.line().enumerate() {
            memory::check_at(turn, budget)?;
            totals[pick.player as usize] += pick.coins;
        }
        Ok(Self { totals, ..solution })
    }

    /// The first player's coins.
    pub fn first(&self) -> i128 {
        self.totals[0]
    }

    /// The second player's coins.
    pub fn second(&self) -> i128 {
        self.totals[1]
    }

    /// Every turn, in order.
    #[inline]
    pub fn line(&self) -> impl Iterator<Item = Pick> + '_ {
        let row = Row { index: self.line.opening, ..self.pots.start() };
        Picks { pots: self.pots, turns: self.line.turns(), row, player: Player::Second }
    }
}

/// A line being played out. It is a type of its own so that each loop over it can inline its step.
struct Picks<'a, T> {
    pots: &'a Pots,
    turns: T,
    row: Row,
    /// Whoever moved last.
    player: Player,
}

impl<T: Iterator<Item = (End, usize)>> Iterator for Picks<'_, T> {
    type Item = Pick;

    #[inline(always)]
    fn next(&mut self) -> Option<Pick> {
        let (end, count) = self.turns.next()?;
        let take = self.pots.take_from(self.row, end, count);
        self.row = self.pots.play(&self.row, &take);
        self.player = if self.player == Player::First { Player::Second } else { Player::First };
        let coins = self.pots.worth(take.index, take.count);
        Some(Pick { player: self.player, end, index: take.index, count, coins })
    }
}
