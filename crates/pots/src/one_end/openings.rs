//! The margin of every opening of a circle that is taken from one end.
//!
//! Unroll the circle twice, and let the *height* of a place be the coins before it. A player who
//! stops at a place has the *merit* of its height, less the margin of the one who moves there. So
//!
//! ```text
//! merit(place) = 2 height(place) - the best merit of the next K places
//! ```
//!
//! and the merit of the place where the game ends is its height. Each opening is a [`Sweep`] of this
//! one recurrence, back from its own end. Sweeps that have come a long way mostly make the same
//! comparisons with the same results, so they share shortcuts over [`Blocks`] of places. That takes
//! about n K log n steps where sweeps soon agree, as on random or equal coins with a small K. Sorted
//! or nearly equal coins keep them apart for longer. A sweep that no shortcut fits goes step by
//! step, so the worst case is n² steps.

use grundy_core::{Result, engine::Budget};

use super::{
    blocks::Blocks,
    shortcut::{Stop, Sweep},
};
use crate::{Pots, memory};

/// What a sweep needs.
pub(super) fn bytes(pots: u128, most: usize) -> u128 {
    if most as u128 >= pots { 0 } else { 2 * most as u128 * size_of::<Stop>() as u128 }
}

/// Reports the first player's margin for each opening, with up to `spare` bytes for shortcuts.
pub(super) fn value(
    pots: &Pots,
    spare: usize,
    budget: &Budget,
    mut report: impl FnMut(usize, i128),
) -> Result<()> {
    if pots.most == 1 {
        return value_single_pots(&pots.coins, budget, report);
    }
    let mut sweep = Sweep::new(pots, budget)?;
    let mut blocks = Blocks::new(sweep.width(), spare);
    let all = pots.coins.len();
    let mut height: i128 = pots.coins.iter().map(|&coins| i128::from(coins)).sum();
    for (opening, &coins) in pots.coins.iter().enumerate() {
        sweep.start(opening + all, height);
        // The last step is left out, since the margin needs only the merits after the opening.
        blocks.go_back(&mut sweep, opening + 1, budget)?;
        report(opening, sweep.margin_before());
        height += i128::from(coins);
        budget.check()?;
    }
    Ok(())
}

/// With one pot a turn there is no choice, and the margin is an alternating sum.
fn value_single_pots(
    coins: &[i64],
    budget: &Budget,
    mut report: impl FnMut(usize, i128),
) -> Result<()> {
    let mut margin = 0;
    for (step, &coins) in coins.iter().rev().enumerate() {
        memory::check_at(step, budget)?;
        margin = i128::from(coins) - margin;
    }
    let is_odd = coins.len() % 2 == 1;
    for (opening, &coins) in coins.iter().enumerate() {
        memory::check_at(opening, budget)?;
        report(opening, margin);
        // The first pot becomes the last, and every other pot changes hands.
        margin = if is_odd { 2 * i128::from(coins) - margin } else { -margin };
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use grundy_core::Limits;

    use super::*;
    use crate::samples;

    /// The margin of the row that starts at `opening`, from the rules alone.
    fn plain_margin(pots: &Pots, opening: usize) -> i128 {
        let all = pots.coins.len();
        let mut margins = vec![0; all + 1];
        for first in (0..all).rev() {
            let take = |count| pots.worth((opening + first) % all, count) - margins[first + count];
            margins[first] = (1..=pots.most.min(all - first)).map(take).max().unwrap();
        }
        margins[0]
    }

    /// The margins, and the steps that they took.
    fn margins(pots: &Pots, spare: usize) -> (Vec<i128>, u64) {
        let budget = Budget::new(&Limits::new());
        let mut margins = Vec::new();
        value(pots, spare, &budget, |_, margin| margins.push(margin)).unwrap();
        (margins, budget.done())
    }

    #[test]
    fn every_opening_has_the_margin_of_its_own_row() {
        for (case, coins) in samples::rows(150, 500).chain(samples::rows(300, 12)).enumerate() {
            let most = if coins.len() < 100 && case % 2 == 0 { 100 } else { 1 + case % 7 };
            let pots = Pots::new(coins).take(most).unwrap();
            let plain = Vec::from_iter((0..pots.coins.len()).map(|at| plain_margin(&pots, at)));
            for spare in [usize::MAX / 2, 5_000, 0] {
                assert_eq!(margins(&pots, spare).0, plain, "{pots:?}");
            }
        }
    }

    #[test]
    fn shortcuts_spare_most_steps_and_change_no_margin() {
        for (case, coins) in samples::rows(50, 3_000).filter(|row| row.len() > 2_000).enumerate() {
            let most = [2, 3, 4, usize::MAX][case % 4];
            let pots = Pots::new(coins).take(most).unwrap();
            let (fast, few) = margins(&pots, usize::MAX / 2);
            let (plain, many) = margins(&pots, 0);
            assert_eq!(fast, plain, "{pots:?}");
            assert!(few < many / 4, "{few} steps against {many} in case {case}");
        }
    }

    #[test]
    fn a_long_random_circle_takes_few_steps_for_each_pot() {
        let pots = Pots::random(25_000, 1, None).unwrap().take(3).unwrap();
        let (_, steps) = margins(&pots, 1 << 20);
        assert!(steps < 25_000 * 400, "{steps}");
    }
}
