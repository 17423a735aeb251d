//! Several pots a turn, or one end only, by dynamic programming.
//!
//! The mover's total is the worth of the row less the least total that can be left to the other
//! player. That least is a sliding minimum, so the time does not grow with the pots in a turn.

use std::collections::VecDeque;

use grundy_core::{Error, Result, engine::Budget};

use crate::{End, Pots, solution::Turns};

/// The least total among the latest few rows that share an end, the longest row on a tie.
#[derive(Clone, Default)]
struct Least(VecDeque<(i128, usize)>);

impl Least {
    /// Adds the total of a row of `len` pots, and returns the best total to leave from a row of one
    /// more, with the pots to take.
    #[inline]
    fn advance(&mut self, total: i128, len: usize, most: usize) -> (i128, usize) {
        while self.0.pop_back_if(|last| last.0 >= total).is_some() {}
        self.0.pop_front_if(|first| len - first.1 >= most);
        self.0.push_back((total, len));
        (self.0[0].0, len + 1 - self.0[0].1)
    }
}

/// The place to open a circle that leaves the other player least, the last such place on a tie.
#[derive(Default)]
struct Opening(Option<(i128, usize)>);

impl Opening {
    fn consider(&mut self, index: usize, left_to_other: i128) {
        if self.0.is_none_or(|(best, _)| left_to_other <= best) {
            self.0 = Some((left_to_other, index));
        }
    }

    fn index(&self) -> usize {
        self.0.map_or(0, |(_, index)| index)
    }
}

pub(crate) fn one_end(pots: &Pots, budget: &Budget) -> Result<Vec<Turns>> {
    let len = pots.coins.len();
    let mut counts = vec![0; len + 1];
    let mut solve_from = |index: usize| {
        let (before, from) = pots.coins.split_at(index);
        let (mut least, mut worth, mut total, mut best) = (Least::default(), 0, 0, (0, 0));
        for (shorter, &coins) in from.iter().chain(before).rev().enumerate() {
            best = least.advance(total, shorter, pots.most);
            worth += i128::from(coins);
            (total, counts[shorter + 1]) = (worth - best.0, best.1);
        }
        budget.spend(1).map(|()| best)
    };
    let mut opening = Opening::default();
    for index in (0..len).filter(|_| pots.circle) {
        opening.consider(index, solve_from(index)?.0);
    }
    solve_from(opening.index())?;
    Ok(line(len, opening.index(), |_, len| (End::Left, counts[len])))
}

pub(crate) fn both_ends(pots: &Pots, budget: &Budget) -> Result<Vec<Turns>> {
    let Pots { coins, most, circle, .. } = pots;
    let all = coins.len();
    let rows_of = |len: usize| if *circle { all } else { all + 1 - len };
    // A choice for each row, and at worst two queues of `most` totals for each pot.
    let per_square_pot = if *circle { 4 } else { 2 };
    let bytes = |all: u128| all * all * per_square_pot + all * all.min(*most as u128) * 64;
    let memory = budget.memory();
    if bytes(all as u128) > memory as u128 {
        let fit = (0..).take_while(|&all| bytes(all) <= memory as u128).count() - 1;
        return Err(Error::memory(memory, format!("with these rules at most {fit} pots fit")));
    }

    // By length, then by leftmost pot: the pots to take, negative from the left.
    let mut choices = vec![Vec::<i32>::new()];
    let (mut totals, mut worths) = (vec![0; all + 1], vec![0; all]);
    let (mut by_first, mut by_last) = (vec![Least::default(); all], vec![Least::default(); all]);
    let mut opening = Opening::default();
    for len in 1..=all {
        if *circle {
            totals[all] = totals[0];
        }
        let choose = |first: usize| {
            let last = (first + len - 1) % all;
            let left = by_last[last].advance(totals[first + 1], len - 1, *most);
            let right = by_first[first].advance(totals[first], len - 1, *most);
            let opens = *circle && len == all;
            if opens {
                opening.consider(first, left.0);
            }
            worths[first] += i128::from(coins[last]);
            totals[first] = worths[first] - left.0.min(right.0);
            if opens || left.0 < right.0 { -(left.1 as i32) } else { right.1 as i32 }
        };
        choices.push((0..rows_of(len)).map(choose).collect());
        budget.spend(1)?;
    }
    Ok(line(all, opening.index(), |first, len| {
        let choice = choices[len][first % all];
        (if choice < 0 { End::Left } else { End::Right }, choice.unsigned_abs() as usize)
    }))
}

/// Follows the choice for each row, given by its leftmost pot and its length.
fn line(
    mut len: usize,
    mut first: usize,
    choice: impl Fn(usize, usize) -> (End, usize),
) -> Vec<Turns> {
    let mut turns = Vec::new();
    while len > 0 {
        let (end, count) = choice(first, len);
        turns.push(Turns { opening: turns.is_empty().then_some(first), ..Turns::one(end, count) });
        first += if end == End::Left { count } else { 0 };
        len -= count;
    }
    turns
}
