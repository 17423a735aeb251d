//! A circle from which a turn takes one pot at either end, in time n log n.
//!
//! Cut the circle once, before pot 0. Whichever pot opens the game, the row that remains is two
//! arms that meet at the cut: the pots before that one, and those after it. Peaks may be fused in
//! any order (see [`linear`]), so each [`Arm`] is fused on its own. From one opening to the next one
//! arm gains a pot and the other loses one, which changes a constant number of items on average.
//!
//! Going out from the cut, an arm falls and then rises. So the two together have one mountain, at
//! the cut, and fusing it leaves a single new item, the *centre*:
//!
//! ```text
//! 9 6 1 4 7 | 8 5 2 3      7 8 5 fuse to 4, and then 4 4 2 to 2:      9 6 1 2 3
//! ```
//!
//! That may take n fusions, but [`centre`] finds where they end by binary search. The row is then a
//! valley, whose items are taken in descending order, so its margin is their alternating sum. The
//! items below the centre are all those of the arms, since a fusion is no larger than its parts.
//! Those above are on the rising slopes, since one on a falling slope would be a peak. Two
//! [`Tally`]s keep the alternating sums of those sets.

mod arm;
mod centre;
mod tally;

use grundy_core::{Result, engine::Budget};

use self::{arm::Arm, tally::Tally};
use crate::{
    End,
    line::{Line, Opening},
    linear, memory,
};

/// Each pot ends an item in each arm, which has a margin in sorted order and a place in each tally.
const BYTES_PER_POT: usize =
    2 * (Arm::BYTES_PER_POT + size_of::<i128>() + 2 * Tally::BYTES_PER_RANK);

/// Solves a circle of at least one pot.
pub(crate) fn solve(coins: &[i64], budget: &Budget) -> Result<Line> {
    let spare = memory::spare(budget, coins.len(), |pots| pots * size_of::<i64>() as u128)?;
    let mut opening = Opening::new();
    let consider = |index, margin| opening.consider(index, margin);
    if spare / BYTES_PER_POT >= coins.len() {
        value_together(coins, budget, consider)?;
    } else {
        value_one_by_one(coins, spare, budget, consider)?;
    }
    let mut line = Line::new(coins.len(), budget)?;
    line.opening = opening.index;
    line.push(End::Left, 1);
    linear::play(&rest(coins, opening.index, budget)?, &mut line, spare, budget)?;
    Ok(line)
}

/// The row that an opening leaves.
fn rest(coins: &[i64], opening: usize, budget: &Budget) -> Result<Vec<i64>> {
    let mut rest = memory::reserved(coins.len() - 1, budget)?;
    rest.extend_from_slice(&coins[opening + 1..]);
    rest.extend_from_slice(&coins[..opening]);
    Ok(rest)
}

/// Reports the margin of each opening, in quadratic time and little memory.
fn value_one_by_one(
    coins: &[i64],
    spare: usize,
    budget: &Budget,
    mut report: impl FnMut(usize, i128),
) -> Result<()> {
    for (opening, &taken) in coins.iter().enumerate() {
        let reply = linear::margin(&rest(coins, opening, budget)?, spare, budget)?;
        report(opening, i128::from(taken) - reply);
        budget.spend(1)?;
    }
    Ok(())
}

/// Reports the margin of each opening, by the method above.
fn value_together(
    coins: &[i64],
    budget: &Budget,
    mut report: impl FnMut(usize, i128),
) -> Result<()> {
    let before = Arm::new(coins.iter().copied(), budget)?;
    let after = Arm::new(coins.iter().copied().rev(), budget)?;
    let mut row = Arms::new([before, after], budget)?;
    for (opening, &taken) in coins.iter().enumerate() {
        row.resize([opening, coins.len() - 1 - opening], budget)?;
        report(opening, i128::from(taken) - row.margin());
        budget.spend(1)?;
    }
    Ok(())
}

/// The row that an opening leaves, as two arms.
struct Arms {
    arms: [Arm; 2],
    /// The margins that an item can have, in ascending order. An item's place here is its rank.
    margins: Vec<i128>,
    /// Every item of both arms.
    all: Tally,
    /// The items that are larger than their inner neighbours.
    rising: Tally,
}

impl Arms {
    fn new(mut arms: [Arm; 2], budget: &Budget) -> Result<Self> {
        let mut margins = memory::reserved(2 * arms[0].all_margins().len(), budget)?;
        margins.extend(arms.iter().flat_map(Arm::all_margins));
        sort(&mut margins, budget)?;
        margins.dedup();
        for arm in &mut arms {
            arm.rank_among(&margins, budget)?;
        }
        let all = Tally::new(margins.len(), budget)?;
        let rising = Tally::new(margins.len(), budget)?;
        Ok(Self { arms, margins, all, rising })
    }

    /// Gives each arm so many pots.
    fn resize(&mut self, pots: [usize; 2], budget: &Budget) -> Result<()> {
        let mut changes = 0;
        for (arm, pots) in self.arms.iter_mut().zip(pots) {
            arm.resize(pots, |rank, rises| {
                self.all.toggle(rank, self.margins[rank]);
                if rises {
                    self.rising.toggle(rank, self.margins[rank]);
                }
                changes += 1;
                memory::check_at(changes, budget)
            })?;
        }
        Ok(())
    }

    /// The mover's coins less the other player's.
    fn margin(&mut self) -> i128 {
        let Some(fused) = centre::fused_items(&self.arms) else { return 0 };
        let centre = centre::margin(&self.arms, fused);
        let rank = self.margins.partition_point(|&margin| margin < centre);
        self.toggle_bottoms(fused);
        let above = self.rising.sum(rank..self.margins.len());
        self.toggle_bottoms(fused);
        above.then(tally::Sum::of(centre)).then(self.all.sum(0..rank)).value
    }

    /// Turns `rising` into the items from each arm's lowest outwards that are not `fused`, or back.
    fn toggle_bottoms(&mut self, fused: [usize; 2]) {
        for (arm, fused) in self.arms.iter().zip(fused).filter(|(arm, _)| arm.len() > 0) {
            let bottom = arm.bottom();
            for item in if fused <= bottom { bottom..bottom + 1 } else { bottom + 1..fused } {
                self.rising.toggle(arm.rank(item), arm.margin(item));
            }
        }
    }
}

/// Sorts in pieces, so that the limits are checked in between.
fn sort(margins: &mut [i128], budget: &Budget) -> Result<()> {
    /// So many are sorted in a few hundredths of a second.
    const PIECE: usize = 1 << 20;
    budget.check()?;
    if margins.len() <= PIECE {
        margins.sort_unstable();
        return Ok(());
    }
    let (low, _, high) = margins.select_nth_unstable(margins.len() / 2);
    sort(low, budget)?;
    sort(high, budget)
}

#[cfg(test)]
mod tests {
    use grundy_core::Limits;

    use super::*;
    use crate::samples;

    #[test]
    fn every_opening_has_the_margin_of_its_own_row() {
        let budget = Budget::new(&Limits::new());
        for coins in samples::rows(20_000, 16).chain(samples::rows(3_000, 150)) {
            let mut fast = Vec::new();
            let mut plain = Vec::new();
            value_together(&coins, &budget, |_, margin| fast.push(margin)).unwrap();
            value_one_by_one(&coins, usize::MAX, &budget, |_, margin| plain.push(margin)).unwrap();
            assert_eq!(fast, plain, "{coins:?}");
        }
    }
}
