//! A sweep of the recurrence for merits, and shortcuts that repeat one sweep's steps for another.
//!
//! Every merit that a sweep computes is a constant plus or minus one of the merits that it had on
//! entering a block. A shortcut notes which, and by how much each comparison was decided. Another
//! sweep whose merits differ too little to turn any comparison leaves the block with the same
//! merits, each moved by the difference in its source. So a shortcut that fits is exact.

use std::collections::VecDeque;

use grundy_core::{Result, engine::Budget};
use hashbrown::HashMap;

use crate::{
    Pots,
    memory::{self, POTS_BETWEEN_CHECKS},
};

/// Twice the index of a stop on entering a block, plus 1 if its merit is subtracted.
type Source = usize;

/// A place where a turn may stop.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    merit: i128,
    place: usize,
    /// Meaningful only while a shortcut is recorded, and in its exit.
    source: Source,
}

/// The recurrence, run backwards from the end of one game.
pub(super) struct Sweep<'a> {
    pots: &'a Pots,
    /// Whether a turn may take every pot, so that the best stop stays in reach for good.
    unlimited: bool,
    place: usize,
    height: i128,
    /// The stops from `place` on that may yet be the best in reach, the best and farthest first.
    stops: VecDeque<Stop>,
}

impl<'a> Sweep<'a> {
    pub fn new(pots: &'a Pots, budget: &Budget) -> Result<Self> {
        let unlimited = pots.most >= pots.coins.len();
        let stops = memory::reserved(if unlimited { 2 } else { 2 * pots.most }, budget)?.into();
        Ok(Self { pots, unlimited, place: 0, height: 0, stops })
    }

    /// The most stops that it holds.
    pub fn width(&self) -> usize {
        if self.unlimited { 1 } else { self.pots.most }
    }

    pub fn place(&self) -> usize {
        self.place
    }

    /// Begins again, for a game that ends at `place`.
    pub fn start(&mut self, place: usize, height: i128) {
        self.place = place;
        self.height = height;
        self.stops.clear();
        self.stops.push_back(Stop { merit: height, place, source: 0 });
    }

    /// The margin of the player who moves at the place before this.
    pub fn margin_before(&self) -> i128 {
        self.stops[0].merit - (self.height - self.coins_before())
    }

    #[inline]
    fn coins_before(&self) -> i128 {
        self.pots.coins[self.pots.wrap(self.place - 1)].into()
    }

    /// Goes back over so many places.
    pub fn walk(&mut self, places: usize, budget: &Budget) -> Result<()> {
        self.walk_watched(places, budget, |_, _| {})
    }

    /// Also shows `compared` the winner and the loser of each comparison.
    fn walk_watched(
        &mut self,
        mut places: usize,
        budget: &Budget,
        mut compared: impl FnMut(&Stop, &Stop),
    ) -> Result<()> {
        while let steps @ 1.. = places.min(POTS_BETWEEN_CHECKS) {
            (0..steps).for_each(|_| self.step(&mut compared));
            places -= steps;
            budget.spend(steps as u64)?;
        }
        Ok(())
    }

    #[inline]
    fn step(&mut self, compared: &mut impl FnMut(&Stop, &Stop)) {
        self.height -= self.coins_before();
        self.place -= 1;
        let best = self.stops[0];
        let merit = 2 * self.height - best.merit;
        let new = Stop { merit, place: self.place, source: best.source ^ 1 };
        if !self.unlimited && best.place - self.place == self.pots.most {
            self.stops.pop_front();
        }
        while let Some(last) = self.stops.back() {
            if last.merit > new.merit {
                compared(last, &new);
                break;
            }
            compared(&new, last);
            self.stops.pop_back();
        }
        if !self.unlimited || self.stops.is_empty() {
            self.stops.push_back(new);
        }
    }
}

/// One sweep's way over a block.
pub(super) struct Shortcut {
    entry: Vec<Stop>,
    /// The sources of a winner and a loser, with the least by which such a comparison was decided.
    leads: Vec<((Source, Source), i128)>,
    exit: Vec<Stop>,
    exit_place: usize,
    exit_height: i128,
}

impl Shortcut {
    /// What a lead takes while it is recorded: its final place, and a hash table as that doubles.
    const BYTES_PER_LEAD: usize = 5 * size_of::<((Source, Source), i128)>();

    /// Walks `sweep` over so many places, and records the way if `spare` bytes are enough.
    pub fn record(
        sweep: &mut Sweep,
        places: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let Some(spare) = spare.checked_sub(Self::bytes_for(2 * sweep.width(), 0)) else {
            return sweep.walk(places, budget).map(|()| None);
        };
        for (index, stop) in sweep.stops.iter_mut().enumerate() {
            stop.source = 2 * index;
        }
        let entry = copy(sweep.stops.iter().copied(), budget)?;
        let mut leads = HashMap::new();
        let mut is_whole = true;
        sweep.walk_watched(places, budget, |winner, loser| {
            // Merits from one source move together, so their comparison cannot turn.
            if winner.source != loser.source && is_whole {
                is_whole =
                    leads.len() < spare / Self::BYTES_PER_LEAD && leads.try_reserve(1).is_ok();
                if is_whole {
                    let least = leads.entry((winner.source, loser.source)).or_insert(i128::MAX);
                    *least = (winner.merit - loser.merit).min(*least);
                }
            }
        })?;
        if !is_whole {
            return Ok(None);
        }
        Ok(Some(Self {
            entry,
            leads: copy(leads.into_iter(), budget)?,
            exit: copy(sweep.stops.iter().copied(), budget)?,
            exit_place: sweep.place,
            exit_height: sweep.height,
        }))
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.entry.len() + self.exit.len(), self.leads.len())
    }

    /// The shortcut itself counts thrice, for the slack of its list and the allocator's headers.
    fn bytes_for(stops: usize, leads: usize) -> usize {
        let lead = size_of::<((Source, Source), i128)>();
        3 * size_of::<Self>() + stops * size_of::<Stop>() + leads * lead
    }

    /// How much larger a merit from `source` is for `sweep` than it was when recorded.
    #[inline]
    fn shift(&self, source: Source, sweep: &Sweep) -> i128 {
        let shift = sweep.stops[source / 2].merit - self.entry[source / 2].merit;
        if source % 2 == 1 { -shift } else { shift }
    }

    /// Whether `sweep`, at the start of the block, would go the same way. A tie may go either way.
    pub fn fits(&self, sweep: &Sweep) -> bool {
        let same_place = |(ours, theirs): (&Stop, &Stop)| ours.place == theirs.place;
        self.entry.len() == sweep.stops.len()
            && (sweep.unlimited || self.entry.iter().zip(&sweep.stops).all(same_place))
            && self.leads.iter().all(|&((winner, loser), lead)| {
                lead + self.shift(winner, sweep) >= self.shift(loser, sweep)
            })
    }

    /// Takes a sweep that fits over the block.
    pub fn take(&self, sweep: &mut Sweep) {
        // The new stops go behind the old, which they are computed from.
        for stop in &self.exit {
            let merit = stop.merit + self.shift(stop.source, sweep);
            sweep.stops.push_back(Stop { merit, ..*stop });
        }
        sweep.stops.drain(..self.entry.len());
        sweep.place = self.exit_place;
        sweep.height = self.exit_height;
    }
}

fn copy<T>(items: impl ExactSizeIterator<Item = T>, budget: &Budget) -> Result<Vec<T>> {
    let mut copy = memory::reserved(items.len(), budget)?;
    copy.extend(items);
    Ok(copy)
}
