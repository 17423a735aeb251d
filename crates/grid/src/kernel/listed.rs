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
    cells::Cells, conformance::not_smaller, erased::AnyRule, rule::TwoHeapRule, shape::Shape,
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

    /// Fills it on this thread. This is the only loop that is compiled for each rule.
    pub fn fill(&self, rule: &impl TwoHeapRule) -> Result<()> {
        let mut stamps = Stamps::default();
        let mut unchecked = 0;
        let cap = self.shape.cap() as usize;
        for a in self.rows.clone() {
            for b in self.columns.clone() {
                stamps.clear();
                let (options, mex) = loop {
                    let options = self.stamp_options(rule, a, b, &mut stamps)?;
                    match stamps.mex() {
                        Some(mex) => break (options, mex.min(cap)),
                        None => stamps.grow(options)?,
                    }
                };
                let value = if options == 0 { self.shape.at_the_end() } else { mex as u32 };
                self.cells[a * self.shape.width + b].store(value, Relaxed);
                unchecked += 1 + options;
                if unchecked >= BETWEEN_CHECKS {
                    unchecked = 0;
                    self.budget.check()?;
                }
            }
        }
        Ok(())
    }

    /// Stamps the value of each option of a position, and counts them.
    #[inline(always)]
    fn stamp_options(
        &self,
        rule: &impl TwoHeapRule,
        a: usize,
        b: usize,
        stamps: &mut Stamps,
    ) -> Result<usize> {
        let width = self.shape.width;
        let earlier = &self.cells[..a * width + b];
        let heaps = (a as u64, b as u64);
        let stamp = stamps.current;
        let marks = &mut stamps.marks[..];
        let mut stray = None;
        // A fold runs each part of a chain of iterators as a loop of its own.
        let count = rule.options(heaps.0, heaps.1).into_iter().fold(0, |count, (x, y)| {
            let index = (x as usize).wrapping_mul(width).wrapping_add(y as usize);
            match earlier.get(index) {
                Some(cell) if x <= heaps.0 && y <= heaps.1 => {
                    if let Some(mark) = marks.get_mut(cell.load(Relaxed) as usize) {
                        *mark = stamp;
                    }
                }
                _ => {
                    std::hint::cold_path();
                    stray = Some((x, y));
                }
            }
            count + 1
        });
        stray.map_or(Ok(count), |left| Err(not_smaller(left, heaps)))
    }
}

/// The set of the values whose mark is the current stamp. It ignores those that have no mark.
#[derive(Default)]
struct Stamps {
    marks: Vec<u32>,
    current: u32,
}

impl Stamps {
    #[inline]
    fn clear(&mut self) {
        if self.current == u32::MAX {
            *self = Self::default();
        }
        self.current += 1;
    }

    /// `None` if it may be a value that has no mark.
    #[inline]
    fn mex(&self) -> Option<usize> {
        self.marks.iter().position(|&mark| mark != self.current)
    }

    /// Makes room for the mex of so many options, and for that of twice as many.
    #[cold]
    fn grow(&mut self, options: usize) -> Result<()> {
        let most = u32::try_from(options).map_err(|_| Error::overflow("a count of 2^32 moves"))?;
        self.marks.resize(most.saturating_mul(2) as usize + 1, 0);
        Ok(())
    }
}
