//! One pot a turn from either end, in linear time, by Tomasz Idziaszek's method.
//!
//! If a pot M is worth at least its neighbours x and y, whoever takes one neighbour loses M and
//! then wants the other. The three act as one item worth x - M + y. When no such peak is left, the
//! row falls and then rises, and taking the larger end is optimal.

use std::{collections::VecDeque, ops::Range};

use grundy_core::{Error, Result, engine::Budget};

use crate::{
    End,
    line::Line,
    memory::{self, POTS_BETWEEN_CHECKS},
};

/// Up to this many pots, each move is decided by valuing the right end, so that ties go there.
const SHORT_ROW: usize = 2_000;

/// So many fused items, 4 KiB, are allowed beyond the limit, since most rows need a few and no more.
const UNCOUNTED_ITEMS: usize = 128;

/// The rightmost items start with room for so many, which most rows never outgrow.
const USUAL_RECENT: usize = 16;

/// An odd number of neighbouring pots that the players take in turn, once one of them begins.
#[derive(Clone, Copy)]
struct Item {
    /// What the player who begins gets, less what the other gets.
    margin: i128,
    start: usize,
    end: usize,
}

impl Item {
    #[inline]
    fn single(index: usize, coins: i64) -> Self {
        Self { margin: coins.into(), start: index, end: index + 1 }
    }
}

/// A row of items with no peak. Single pots are read from the coins, so most rows need no memory.
struct Valley<'a> {
    coins: &'a [i64],
    pots: Range<usize>,
    /// The items of several pots, from left to right.
    fused: VecDeque<Item>,
}

impl<'a> Valley<'a> {
    /// Fuses every peak, in at most `spare` bytes.
    fn new(coins: &'a [i64], spare: usize, budget: &Budget) -> Result<Self> {
        let mut valley = Self { coins, pots: 0..0, fused: VecDeque::new() };
        // The rightmost items are held in full, where they are quickest to reach.
        let mut recent = Vec::with_capacity(coins.len().min(USUAL_RECENT));
        for start in (0..coins.len()).step_by(POTS_BETWEEN_CHECKS) {
            budget.check()?;
            for (index, &coins) in (start..).zip(coins[start..].iter().take(POTS_BETWEEN_CHECKS)) {
                let item = valley.fuse(Item::single(index, coins), &mut recent);
                recent.push(item);
            }
            for item in recent.drain(..) {
                valley.push_back(item, spare, budget)?;
            }
        }
        Ok(valley)
    }

    /// Fuses a new item with each peak that it makes, in the row of this valley and then `recent`.
    #[inline]
    fn fuse(&mut self, mut item: Item, recent: &mut Vec<Item>) -> Item {
        loop {
            while recent.len() < 2 && !self.pots.is_empty() {
                let older = self.end(End::Right);
                self.remove(End::Right, older);
                recent.insert(0, older);
            }
            match recent[..] {
                [.., before, peak] if peak.margin >= before.margin.max(item.margin) => {
                    item.margin += before.margin - peak.margin;
                    item.start = before.start;
                    recent.truncate(recent.len() - 2);
                }
                _ => return item,
            }
        }
    }

    #[inline]
    fn push_back(&mut self, item: Item, spare: usize, budget: &Budget) -> Result<()> {
        self.pots.end = item.end;
        if item.end - item.start > 1 {
            if self.fused.len() == self.fused.capacity() {
                self.grow(spare, budget)?;
            }
            self.fused.push_back(item);
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, spare: usize, budget: &Budget) -> Result<()> {
        let room = (UNCOUNTED_ITEMS + spare / size_of::<Item>()).saturating_sub(self.fused.len());
        if room == 0 {
            let fit = memory::pots_that_fit(budget, most_bytes);
            let reason = format!("these coins need more; whatever their coins, {fit} pots fit");
            return Err(Error::memory(budget.memory(), reason));
        }
        let more = self.fused.len().max(4).min(room);
        self.fused.try_reserve_exact(more).map_err(|_| memory::refused(budget))
    }

    /// The item at one end of a valley that is not empty.
    #[inline]
    fn end(&self, end: End) -> Item {
        let (index, fused) = match end {
            End::Left => (self.pots.start, self.fused.front()),
            End::Right => (self.pots.end - 1, self.fused.back()),
        };
        match fused {
            Some(&item) if (item.start..item.end).contains(&index) => item,
            _ => Item::single(index, self.coins[index]),
        }
    }

    /// Removes `item`, which is the one at that end.
    #[inline]
    fn remove(&mut self, end: End, item: Item) {
        match end {
            End::Left => {
                self.pots.start = item.end;
                self.fused.pop_front_if(|first| first.start == item.start);
            }
            End::Right => {
                self.pots.end = item.start;
                self.fused.pop_back_if(|last| last.start == item.start);
            }
        }
    }

    /// Shows the items in the order in which they are taken, and returns the mover's [`margin`].
    fn play(mut self, budget: &Budget, mut take: impl FnMut(End, Item)) -> Result<i128> {
        let mut margin = 0;
        let mut taken = 0;
        while !self.pots.is_empty() {
            memory::check_at(taken, budget)?;
            let left = self.end(End::Left);
            let right = self.end(End::Right);
            let (end, item) =
                if left.margin > right.margin { (End::Left, left) } else { (End::Right, right) };
            self.remove(end, item);
            take(end, item);
            margin += if taken % 2 == 0 { item.margin } else { -item.margin };
            taken += 1;
        }
        Ok(margin)
    }
}

/// The most memory that a row needs, which is when every item has three pots.
fn most_bytes(pots: u128) -> u128 {
    pots / 3 * size_of::<Item>() as u128
}

/// The mover's coins less the other player's.
pub(crate) fn margin(coins: &[i64], spare: usize, budget: &Budget) -> Result<i128> {
    Valley::new(coins, spare, budget)?.play(budget, |_, _| {})
}

pub(crate) fn solve(coins: &[i64], budget: &Budget) -> Result<Line> {
    let spare = memory::spare(budget, coins.len(), |_| 0)?;
    let mut line = Line::new(coins.len(), budget)?;
    line.margin = Some(play(coins, &mut line, spare, budget)?);
    Ok(line)
}

/// Adds the turns that take a row of `coins` to `line`. It returns their [`margin`].
pub(crate) fn play(
    mut coins: &[i64],
    line: &mut Line,
    spare: usize,
    budget: &Budget,
) -> Result<i128> {
    if coins.len() > SHORT_ROW {
        let valley = Valley::new(coins, spare, budget)?;
        return valley.play(budget, |end, item| line.push_singles(end, item.end - item.start));
    }
    let whole = margin(coins, spare, budget)?;
    let mut best = whole;
    while let Some((&right, without_right)) = coins.split_last() {
        let to_right = i128::from(right) - margin(without_right, spare, budget)? == best;
        line.push(if to_right { End::Right } else { End::Left }, 1);
        best = i128::from(if to_right { right } else { coins[0] }) - best;
        coins = if to_right { without_right } else { &coins[1..] };
    }
    Ok(whole)
}

#[cfg(test)]
mod tests {
    use grundy_core::Limits;

    use super::*;
    use crate::samples;

    /// The end for each turn, from one stack of margins and their numbers of pots.
    fn plain_ends(coins: &[i64]) -> Vec<End> {
        let mut items = Vec::<(i128, usize)>::new();
        for &coins in coins {
            items.push((coins.into(), 1));
            while let [.., x, peak, y] = items[..]
                && peak.0 >= x.0.max(y.0)
            {
                items.truncate(items.len() - 3);
                items.push((x.0 - peak.0 + y.0, x.1 + peak.1 + y.1));
            }
        }
        let mut items = VecDeque::from(items);
        let mut ends = Vec::new();
        while let (Some(left), Some(right)) = (items.front(), items.back()) {
            let end = if left.0 > right.0 { End::Left } else { End::Right };
            let item = if end == End::Left { items.pop_front() } else { items.pop_back() };
            ends.resize(ends.len() + item.unwrap().1, end);
        }
        ends
    }

    #[test]
    fn a_packed_valley_plays_as_a_plain_stack_does() {
        let budget = Budget::new(&Limits::new());
        let rows = samples::rows(200, 4 * POTS_BETWEEN_CHECKS);
        for (case, coins) in rows.filter(|row| row.len() > SHORT_ROW).enumerate() {
            let line = solve(&coins, &budget).unwrap();
            assert!(line.turns().map(|(end, _)| end).eq(plain_ends(&coins)), "case {case}");
            let pots = crate::Pots::new(coins);
            let solution = pots.solve().unwrap();
            let picked = |skip| solution.line().skip(skip).step_by(2).map(|pick| pick.coins).sum();
            assert_eq!([solution.first(), solution.second()], [0, 1].map::<_, i128>(picked));
            assert_eq!(pots.totals().unwrap(), [0, 1].map::<_, i128>(picked));
        }
    }
}
