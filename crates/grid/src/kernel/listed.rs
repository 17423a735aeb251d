//! The kernel for a rule that only lists its options.
//!
//! No move makes a heap larger, so a rectangle of the table depends only on what is above it and to
//! its left. Some rows are cut into such tiles. Those on one antidiagonal cannot read each other,
//! so threads fill them side by side, and the antidiagonals are taken in order.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::{Duration, Instant},
};

use grundy_core::{Error, Result, engine::Budget};

use super::Kernel;
use crate::{
    cells::Cells,
    conformance::check_smaller,
    erased::{AnyRule, Erased},
    rule::TwoHeapRule,
    shape::Shape,
};

/// Steps grow until they take this long. Longer ones share better, and lose more when stopped.
const STEP_TIME: Duration = Duration::from_millis(100);

/// Threads are woken only if the step before took this long.
const WORTH_SHARING: Duration = Duration::from_micros(500);

/// The tiles along each side of a step, for each thread. More leave threads less idle in the
/// corners, and make them wait for each other more often.
const TILES_PER_THREAD: usize = 6;

/// The options that are listed between looks at the clock.
const BETWEEN_CHECKS: usize = 1 << 16;

pub struct Listed {
    shape: Shape,
    /// The rows in the next step.
    pub height: usize,
    /// Whether threads share the next step.
    pub is_shared: bool,
}

impl Listed {
    pub fn new(shape: Shape) -> Self {
        Self { shape, height: 1, is_shared: false }
    }
}

impl Kernel for Listed {
    fn extend(&mut self, rule: &AnyRule, cells: &mut Cells, budget: &Budget) -> Result<()> {
        let Cells::Words(cells) = cells else {
            unreachable!("unknown values get the widest cells")
        };
        let shape = self.shape;
        let first = cells.len() / shape.width;
        let rows = first..shape.rows.min(first + self.height);
        cells.resize_with(rows.end * shape.width, AtomicU32::default);

        let started = Instant::now();
        let whole = Tile { rows, columns: 0..shape.width, cells, shape, budget };
        if self.is_shared && budget.threads() > 1 {
            budget.install(|| whole.share(rule))?;
        } else {
            rule.0.fill(&whole)?;
        }
        let taken = started.elapsed();
        self.is_shared = taken >= WORTH_SHARING;
        if taken < STEP_TIME || self.height < 4 * (budget.threads() - 1) {
            self.height *= 2;
        } else if taken > 8 * STEP_TIME {
            self.height = self.height.div_ceil(2);
        }
        Ok(())
    }
}

/// A rectangle of the table. All cells that its positions can reach outside it are finished.
pub struct Tile<'a> {
    rows: Range<usize>,
    columns: Range<usize>,
    cells: &'a [AtomicU32],
    shape: Shape,
    budget: &'a Budget,
}

/// Part `index` of `range`, when that is cut into `count` nearly equal parts.
fn part(range: &Range<usize>, index: usize, count: usize) -> Range<usize> {
    let edge = |index: usize| range.start + range.len() * index / count;
    edge(index)..edge(index + 1)
}

impl Tile<'_> {
    /// Fills it on all threads.
    fn share(&self, rule: &AnyRule) -> Result<()> {
        let side = TILES_PER_THREAD * self.budget.threads();
        let down = side.min(self.rows.len());
        let across = side.min(self.columns.len());
        for diagonal in 0..down + across - 1 {
            let tile = |index| Tile {
                rows: part(&self.rows, index, down),
                columns: part(&self.columns, diagonal - index, across),
                ..*self
            };
            let indices = (diagonal + 1).saturating_sub(across)..down.min(diagonal + 1);
            self.budget.share_out(indices, |index| rule.0.fill(&tile(index)))?;
        }
        Ok(())
    }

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
                        None => stamps.make_room(rule, heaps, earlier, width)?,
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
        rule: &dyn Erased,
        heaps: (u64, u64),
        earlier: &[AtomicU32],
        width: usize,
    ) -> Result<()> {
        let options = rule.options(heaps.0, heaps.1);
        check_smaller(&options, heaps)?;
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
