//! One pot a turn from either end, in linear time, by Tomasz Idziaszek's method.
//!
//! If a pot M is worth at least its neighbours x and y, whoever takes one neighbour loses M and
//! then wants the other. The three act as one item worth x - M + y. When no such peak is left, the
//! row falls and then rises, and taking the larger end is optimal.

use grundy_core::{Result, engine::Budget};
use rayon::prelude::*;

use crate::{End, solution::Turns};

/// Up to this many pots, each move is decided by valuing both ends, so that ties go to the right.
const SHORT_ROW: usize = 2_000;

/// An odd number of neighbouring pots that the players take in turn, once one of them begins.
#[derive(Clone, Copy)]
struct Item {
    margin: i128,
    pots: usize,
}

/// The items in the order in which they are taken.
fn order(coins: &[i64]) -> impl Iterator<Item = (End, Item)> {
    let mut items = Vec::<Item>::new();
    for &coins in coins {
        let mut item = Item { margin: coins.into(), pots: 1 };
        while let [.., before, peak] = items[..]
            && peak.margin >= before.margin.max(item.margin)
        {
            item.margin += before.margin - peak.margin;
            item.pots += before.pots + peak.pots;
            items.truncate(items.len() - 2);
        }
        items.push(item);
    }
    let mut items = items.into_iter();
    std::iter::from_fn(move || match items.as_slice() {
        [left, .., right] if left.margin > right.margin => Some((End::Left, items.next()?)),
        _ => Some((End::Right, items.next_back()?)),
    })
}

/// The mover's coins less the other player's.
fn margin(coins: &[i64]) -> i128 {
    order(coins).zip([1, -1].into_iter().cycle()).map(|((_, item), sign)| sign * item.margin).sum()
}

pub(crate) fn row(mut coins: &[i64], budget: &Budget) -> Result<Vec<Turns>> {
    budget.check()?;
    if coins.len() > SHORT_ROW {
        return Ok(order(coins)
            .map(|(end, item)| Turns { times: item.pots, ..Turns::one(end, 1) })
            .collect());
    }
    let mut turns = Vec::new();
    while let (Some((&left, without_left)), Some((&right, without_right))) =
        (coins.split_first(), coins.split_last())
    {
        let to_left =
            i128::from(left) - margin(without_left) > i128::from(right) - margin(without_right);
        turns.push(Turns::one(if to_left { End::Left } else { End::Right }, 1));
        coins = if to_left { without_left } else { without_right };
    }
    Ok(turns)
}

/// Tries every opening of a circle of at least one pot.
pub(crate) fn circle(coins: &[i64], budget: &Budget) -> Result<Vec<Turns>> {
    let twice = coins.repeat(2);
    let rest = |opening: usize| &twice[opening + 1..opening + coins.len()];
    let value = |opening| {
        budget.spend(1).map(|()| (i128::from(coins[opening]) - margin(rest(opening)), opening))
    };
    let (_, opening) = budget.install(|| {
        (0..coins.len())
            .into_par_iter()
            .map(value)
            .try_reduce(|| (i128::MIN, 0), |a, b| Ok(a.max(b)))
    })?;
    Ok([vec![Turns::opening(opening, 1)], row(rest(opening), budget)?].concat())
}
