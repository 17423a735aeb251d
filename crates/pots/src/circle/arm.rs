//! The pots on one side of the cut, with their peaks fused.

use grundy_core::{Result, engine::Budget};

use crate::memory;

/// The items of the first so many pots of a row, counted outwards from the cut.
///
/// An item is known by its `end`, the number of pots up to and including its own: when that many
/// pots are fused from the cut outwards, it is the outermost item.
pub(super) struct Arm {
    /// By `end`: the last pot, less the one before, plus the one before that, down to the cut.
    sums: Vec<i128>,
    /// By `end`: the `end` of the item's inner neighbour, or 0.
    starts: Vec<usize>,
    /// By `end - 1`: the rank of the item's margin.
    ranks: Vec<usize>,
    /// 0, and then the `end` of each item that the arm has now.
    ends: Vec<usize>,
    /// How many of those items are larger than their inner neighbours. They are the outermost.
    rising: usize,
    /// The items that `resize` has still to add.
    missing: Vec<usize>,
}

impl Arm {
    pub const BYTES_PER_POT: usize = size_of::<i128>() + 4 * size_of::<usize>();

    /// An empty arm that can grow over these coins.
    pub fn new(coins: impl ExactSizeIterator<Item = i64>, budget: &Budget) -> Result<Self> {
        let pots = coins.len();
        let mut arm = Self {
            sums: memory::filled(0, pots + 1, budget)?,
            starts: memory::filled(0, pots + 1, budget)?,
            ranks: memory::reserved(pots, budget)?,
            ends: memory::reserved(pots + 1, budget)?,
            rising: 0,
            missing: memory::reserved(pots, budget)?,
        };
        arm.ends.push(0);
        for (end, coins) in (1..).zip(coins) {
            memory::check_at(end, budget)?;
            arm.sums[end] = i128::from(coins) - arm.sums[end - 1];
            arm.starts[end] = end - 1;
            while let peak = arm.starts[end]
                && let inner @ 1.. = arm.starts[peak]
                && arm.margin_at(peak) >= arm.margin_at(inner).max(arm.margin_at(end))
            {
                arm.starts[end] = arm.starts[inner];
            }
        }
        Ok(arm)
    }

    /// An item has an odd number of pots, so what lies inside it cancels in this sum.
    fn margin_at(&self, end: usize) -> i128 {
        self.sums[end] + self.sums[self.starts[end]]
    }

    fn rises_at(&self, end: usize) -> bool {
        self.starts[end] > 0 && self.ranks[end - 1] > self.ranks[self.starts[end] - 1]
    }

    /// The margin of every item that the arm can have.
    pub fn all_margins(&self) -> impl ExactSizeIterator<Item = i128> {
        (1..self.sums.len()).map(|end| self.margin_at(end))
    }

    /// Finds each item's place among the sorted `margins`.
    pub fn rank_among(&mut self, margins: &[i128], budget: &Budget) -> Result<()> {
        for end in 1..self.sums.len() {
            memory::check_at(end, budget)?;
            let own = self.margin_at(end);
            self.ranks.push(margins.partition_point(|&margin| margin < own));
        }
        Ok(())
    }

    /// Makes the arm `pots` long. Tells `changed` the rank of each item that comes or goes, and
    /// whether it is larger than its inner neighbour.
    pub fn resize(
        &mut self,
        pots: usize,
        mut changed: impl FnMut(usize, bool) -> Result<()>,
    ) -> Result<()> {
        let mut wanted = pots;
        while let outermost = self.ends[self.len()]
            && outermost != wanted
        {
            if outermost > wanted {
                self.ends.pop();
                self.rising -= usize::from(self.rises_at(outermost));
                changed(self.ranks[outermost - 1], self.rises_at(outermost))?;
            } else {
                self.missing.push(wanted);
                wanted = self.starts[wanted];
            }
        }
        while let Some(end) = self.missing.pop() {
            self.ends.push(end);
            self.rising += usize::from(self.rises_at(end));
            changed(self.ranks[end - 1], self.rises_at(end))?;
        }
        Ok(())
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.ends.len() - 1
    }

    /// The last of the lowest items, or 0 if there are none. Each before it is at least the next.
    pub fn bottom(&self) -> usize {
        (self.len() - self.rising).saturating_sub(1)
    }

    pub fn margin(&self, item: usize) -> i128 {
        self.sum(item + 1) + self.sum(item)
    }

    pub fn rank(&self, item: usize) -> usize {
        self.ranks[self.ends[item + 1] - 1]
    }

    /// The alternating sum of the innermost `items`, in which the outermost of them is added.
    pub fn sum(&self, items: usize) -> i128 {
        self.sums[self.ends[items]]
    }
}
