//! Totals and the line of play.

use std::iter;

use grundy_core::Game;

use crate::{End, Pots, Row};

/// Some turns in a row that are all alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turns {
    /// Where the first of them opens a circle.
    pub opening: Option<usize>,
    pub end: End,
    /// Pots in each turn.
    pub count: usize,
    pub times: usize,
}

impl Turns {
    pub fn one(end: End, count: usize) -> Self {
        Self { opening: None, end, count, times: 1 }
    }

    pub fn opening(index: usize, count: usize) -> Self {
        Self { opening: Some(index), ..Self::one(End::Left, count) }
    }
}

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
    turns: Vec<Turns>,
    totals: [i128; 2],
}

impl<'a> Solution<'a> {
    pub(crate) fn new(pots: &'a Pots, turns: Vec<Turns>) -> Self {
        let solution = Self { pots, turns, totals: [0; 2] };
        let mut totals = [0; 2];
        solution.line().for_each(|pick| totals[pick.player as usize] += pick.coins);
        Self { totals, ..solution }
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
        let (mut row, mut player) = (self.pots.start(), Player::Second);
        let turns = self.turns.iter().flat_map(|turns| iter::repeat_n(turns, turns.times));
        turns.map(move |turn| {
            let opened = Row { index: turn.opening.unwrap_or(row.index), ..row };
            let take = self.pots.take_from(opened, turn.end, turn.count);
            row = self.pots.play(&opened, &take);
            player = if player == Player::First { Player::Second } else { Player::First };
            let coins = self.pots.worth(take.index, take.count);
            Pick { player, end: take.end, index: take.index, count: take.count, coins }
        })
    }
}
