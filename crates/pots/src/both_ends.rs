//! Several pots a turn from either end, by dynamic programming over every row that can remain.

use grundy_core::{Result, engine::Budget};

use crate::{
    End, Pots,
    bits::Packed,
    least::Least,
    line::{Line, Opening},
    memory,
};

pub(crate) fn solve(pots: &Pots, budget: &Budget) -> Result<Line> {
    // The table of choices is nearly all of the memory, so it is as narrow as the rules allow.
    match pots.most {
        ..=2 => solve_with::<2>(pots, budget),
        3..=8 => solve_with::<4>(pots, budget),
        9..=128 => solve_with::<8>(pots, budget),
        129..=32_768 => solve_with::<16>(pots, budget),
        _ => solve_with::<32>(pots, budget),
    }
}

/// How many rows of 1 to `len` pots can remain out of `all`.
fn rows_up_to(len: u128, all: u128, circle: bool) -> u128 {
    if circle { len * all } else { len * (2 * all + 1 - len) / 2 }
}

/// A choice has `WIDTH` bits: 1 for the right end, plus twice the pots taken beyond the first.
fn solve_with<const WIDTH: usize>(pots: &Pots, budget: &Budget) -> Result<Line> {
    let all = pots.coins.len();
    memory::spare(budget, all, |all| {
        let choices = (rows_up_to(all, all, pots.circle) / 8).saturating_mul(WIDTH as u128);
        let per_pot = 2 * (Least::bytes(all, pots.most) + size_of::<i128>() as u128);
        choices.saturating_add(all.saturating_mul(per_pot))
    })?;
    let rows_up_to = |len: usize| rows_up_to(len as u128, all as u128, pots.circle);
    let rows = usize::try_from(rows_up_to(all)).map_err(|_| memory::refused(budget))?;
    let mut choices = Packed::<WIDTH>::new(rows, budget)?;
    let mut line = Line::new(all, budget)?;
    line.opening = choose(pots, &mut choices, budget)?;

    let mut first = line.opening;
    let mut len = all;
    while len > 0 {
        let choice = choices.get(rows_up_to(len - 1) as usize + first);
        let end = if choice % 2 == 1 { End::Right } else { End::Left };
        let count = choice / 2 + 1;
        line.push(end, count);
        if end == End::Left {
            first = pots.wrap(first + count);
        }
        len -= count;
    }
    Ok(line)
}

/// Stores the choice for each row, by length and then by leftmost pot. Returns the opening.
fn choose<const WIDTH: usize>(
    pots: &Pots,
    choices: &mut Packed<WIDTH>,
    budget: &Budget,
) -> Result<usize> {
    let Pots { ref coins, most, circle, .. } = *pots;
    let all = coins.len();
    let mut totals = memory::filled(0, all + 1, budget)?;
    let mut worths = memory::filled(0, all, budget)?;
    let mut by_first = minima(all, most, budget)?;
    let mut by_last = minima(all, most, budget)?;
    let mut opening = Opening::new();
    let mut row = 0;
    for len in 1..=all {
        if circle {
            totals[all] = totals[0];
        }
        let opens = circle && len == all;
        for first in 0..if circle { all } else { all + 1 - len } {
            let last = pots.wrap(first + len - 1);
            let left = by_last[last].advance(totals[first + 1], len - 1, all, most);
            let right = by_first[first].advance(totals[first], len - 1, all, most);
            if opens {
                opening.consider(first, -left.0);
            }
            worths[first] += i128::from(coins[last]);
            totals[first] = worths[first] - left.0.min(right.0);
            let choice = if opens || left.0 < right.0 { 2 * left.1 - 2 } else { 2 * right.1 - 1 };
            choices.set(row, choice);
            row += 1;
        }
        budget.spend(1)?;
    }
    Ok(opening.index)
}

/// A sliding minimum for each pot.
fn minima(all: usize, most: usize, budget: &Budget) -> Result<Vec<Least>> {
    let mut minima = memory::reserved(all, budget)?;
    for pot in 0..all {
        memory::check_at(pot, budget)?;
        minima.push(Least::new(all, most, budget)?);
    }
    Ok(minima)
}
