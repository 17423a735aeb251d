//! Filling a rectangle of the table from a rule's listed options.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use grundy_core::{Error, Result, engine::Budget};

use crate::{
    rule::{TwoHeapRule, check_smaller},
    shape::Shape,
};

/// The options that are listed between looks at the clock.
const BETWEEN_CHECKS: usize = 1 << 16;

/// A rectangle of the table. All cells that its positions can reach outside it are finished.
pub struct Tile<'a> {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub cells: &'a [AtomicU32],
    pub shape: Shape,
    pub budget: &'a Budget,
}

impl Tile<'_> {
    /// Fills it on this thread. Only this is compiled for each rule.
    pub fn fill(&self, rule: &impl TwoHeapRule) -> Result<()> {
        let width = self.shape.width;
        let cap = self.shape.cap();
        let mut stamps = Stamps::new();
        let mut unchecked = 0;
        for a in self.rows.clone() {
            for b in self.columns.clone() {
                let heaps = (a as u64, b as u64);
                let earlier = &self.cells[..a * width + b];
                stamps.clear();
                let options = loop {
                    match stamps.add_options(rule, heaps, earlier, width) {
                        Some(options) => break options,
                        None => {
                            let options = Vec::from_iter(rule.options(heaps.0, heaps.1));
                            stamps.make_room(&options, heaps, earlier, width)?;
                        }
                    }
                };
                let value =
                    if options == 0 { self.shape.at_the_end() } else { stamps.mex().min(cap) };
                self.cells[earlier.len()].store(value, Relaxed);
                unchecked += 1 + options;
                if unchecked >= BETWEEN_CHECKS {
                    unchecked = 0;
                    self.budget.check()?;
                }
            }
        }
        Ok(())
    }
}

/// The set of the values whose mark is the current stamp.
struct Stamps {
    marks: Vec<u32>,
    current: u32,
}

impl Stamps {
    /// The values that have a mark at first.
    const FEW: usize = 64;

    fn new() -> Self {
        Self { marks: vec![0; Self::FEW], current: 0 }
    }

    #[inline]
    fn clear(&mut self) {
        if self.current == u32::MAX {
            *self = Self::new();
        }
        self.current += 1;
    }

    /// Adds the value of each option of `heaps`, and counts them. It gives up at an option that is
    /// no smaller, or whose value has no mark. That, and a function of its own, keep the loop in registers.
    #[inline(never)]
    fn add_options(
        &mut self,
        rule: &impl TwoHeapRule,
        (a, b): (u64, u64),
        earlier: &[AtomicU32],
        width: usize,
    ) -> Option<usize> {
        let stamp = self.current;
        let marks = &mut self.marks[..];
        // A fold runs each part of a chain of iterators as a loop of its own.
        TwoHeapRule::options(rule, a, b).into_iter().try_fold(0, move |count, (x, y)| {
            if x > a || y > b {
                return None;
            }
            let value = earlier.get(x as usize * width + y as usize)?.load(Relaxed);
            *marks.get_mut(value as usize)? = stamp;
            Some(count + 1)
        })
    }

    /// Finds why [`add_options`](Self::add_options) gave up, and adds marks if that was why.
    #[cold]
    fn make_room(
        &mut self,
        options: &[(u64, u64)],
        heaps: (u64, u64),
        earlier: &[AtomicU32],
        width: usize,
    ) -> Result<()> {
        check_smaller(options, heaps)?;
        let values =
            options.iter().map(|&(x, y)| earlier[x as usize * width + y as usize].load(Relaxed));
        let largest = values.max().unwrap_or(0);
        if (largest as usize) < self.marks.len() {
            return Err(Error::rules("`options` gives different moves each time", &heaps));
        }
        // A mex may be as large as the number of marks, so that must fit a cell.
        let marks = largest.checked_mul(2).ok_or_else(|| Error::overflow("a value of 2^31"))?;
        self.marks.resize(marks as usize, 0);
        Ok(())
    }

    #[inline(always)]
    fn mex(&self) -> u32 {
        /// After so many marks, as many are compared at once.
        const GROUP: usize = 16;

        let is_stamped = |&mark: &u32| mark == self.current;
        let stamped = |marks: &[u32]| marks.iter().take_while(|mark| is_stamped(mark)).count();
        let small = stamped(&self.marks[..GROUP]);
        if small < GROUP {
            return small as u32;
        }
        let is_full =
            |group: &&[u32; GROUP]| group.iter().fold(true, |all, it| all & is_stamped(it));
        let full = GROUP * self.marks.as_chunks().0.iter().take_while(is_full).count();
        (full + stamped(&self.marks[full..])) as u32
    }
}
