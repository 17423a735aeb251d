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

impl<'a> Solution<'a> {
    pub(crate) fn new(pots: &'a Pots, line: Line, budget: &Budget) -> Result<Self> {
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
    pub fn line(&self) -> impl Iterator<Item = Pick> + '_ {
        let mut row = Row { index: self.line.opening, ..self.pots.start() };
        let mut player = Player::Second;
        self.line.turns().map(move |(end, count)| {
            let take = self.pots.take_from(row, end, count);
            row = self.pots.play(&row, &take);
            player = if player == Player::First { Player::Second } else { Player::First };
            let coins = self.pots.worth(take.index, take.count);
            Pick { player, end: take.end, index: take.index, count: take.count, coins }
        })
    }
}
