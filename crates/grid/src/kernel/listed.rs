//! The kernel for a rule that only lists its options.
//!
//! No move makes a heap larger, so a rectangle of the table depends only on what is above it and to
//! its left. Some rows are cut into such tiles. Those on one antidiagonal cannot read each other,
//! so threads fill them side by side, and the antidiagonals are taken in order.

use std::{
    ops::Range,
    sync::atomic::AtomicU32,
    time::{Duration, Instant},
};

use grundy_core::{Result, engine::Budget};

use super::Kernel;
use crate::{cells::Cells, erased::AnyRule, shape::Shape, tile::Tile};

/// Steps grow until they take this long. Longer ones share better, and lose more when stopped.
const STEP_TIME: Duration = Duration::from_millis(100);

/// Threads are woken only if the step before took this long.
const WORTH_SHARING: Duration = Duration::from_micros(500);

/// The tiles along each side of a step, for each thread. More leave threads less idle in the
/// corners, and make them wait for each other more often.
const TILES_PER_THREAD: usize = 6;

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
            budget.install(|| share(&whole, rule))?;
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

/// Part `index` of `range`, when that is cut into `count` nearly equal parts.
fn part(range: &Range<usize>, index: usize, count: usize) -> Range<usize> {
    let edge = |index: usize| range.start + range.len() * index / count;
    edge(index)..edge(index + 1)
}

/// Fills a tile on all threads.
fn share(whole: &Tile, rule: &AnyRule) -> Result<()> {
    let side = TILES_PER_THREAD * whole.budget.threads();
    let down = side.min(whole.rows.len());
    let across = side.min(whole.columns.len());
    for diagonal in 0..down + across - 1 {
        let tile = |index| Tile {
            rows: part(&whole.rows, index, down),
            columns: part(&whole.columns, diagonal - index, across),
            ..*whole
        };
        let indices = (diagonal + 1).saturating_sub(across)..down.min(diagonal + 1);
        whole.budget.share_out(indices, |index| rule.0.fill(&tile(index)))?;
    }
    Ok(())
}
