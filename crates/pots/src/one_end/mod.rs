//! Pots from the left end only.

mod blocks;
mod openings;
mod shortcut;

use grundy_core::{Result, engine::Budget};

use crate::{
    End, Pots,
    bits::Bits,
    least::Least,
    line::{Line, Opening},
    memory,
};

pub(crate) fn solve(pots: &Pots, budget: &Budget) -> Result<Line> {
    let bytes = |all: u128| {
        let openings = if pots.circle { openings::bytes(all, pots.most) } else { 0 };
        all / 4 + Least::bytes(all, pots.most) + openings
    };
    let spare = memory::spare(budget, pots.coins.len(), bytes)?;
    let mut opening = Opening::new();
    if pots.circle {
        openings::value(pots, spare, budget, |index, margin| opening.consider(index, margin))?;
    }
    line_from(opening.index, pots, budget)
}

/// The line of play on the row that starts at `opening`.
///
/// As the row grows, the best length to leave never falls. So two bits a pot record every choice.
fn line_from(opening: usize, pots: &Pots, budget: &Budget) -> Result<Line> {
    let all = pots.coins.len();
    // By length: whether it is the best to leave from some row, and whether the best to leave
    // from it differs from that for one pot fewer.
    let mut is_left = Bits::new(all + 1, budget)?;
    let mut leaves_more = Bits::new(all + 1, budget)?;

    let (before, from) = pots.coins.split_at(opening);
    let mut least = Least::new(all, pots.most, budget)?;
    let mut worth = 0;
    let mut total = 0;
    let mut left = 0;
    for (shorter, &coins) in from.iter().chain(before).rev().enumerate() {
        memory::check_at(shorter, budget)?;
        let (to_other, count) = least.advance(total, shorter, all, pots.most);
        worth += i128::from(coins);
        total = worth - to_other;
        let differs = usize::from(left != shorter + 1 - count);
        left = shorter + 1 - count;
        is_left.set_run(left, 1);
        leaves_more.set(shorter + 1, differs);
    }

    let mut line = Line::new(all, budget)?;
    line.opening = opening;
    let mut remaining = all;
    for len in (1..=all).rev() {
        memory::check_at(len, budget)?;
        if len == remaining {
            line.push(End::Left, len - left);
            remaining = left;
        }
        if leaves_more.get(len) == 1 {
            left -= 1;
            while is_left.get(left) == 0 {
                left -= 1;
            }
        }
    }
    Ok(line)
}
