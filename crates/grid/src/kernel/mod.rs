//! The three ways to compute a table, and the choice among them.
//!
//! | The rule has | Kernel |
//! |---|---|
//! | Only `options` | [`listed`] stamps their values, in tiles that threads share |
//! | Single vectors | [`bands`] computes a diagonal of a band of rows at once, in vector registers |
//! | Rays, or too little room for bands | [`chains`] keeps the set of values along each ray |

pub mod bands;
pub mod chains;
pub mod listed;
mod moves;

use std::collections::TryReserveError;

use grundy_core::{
    Result,
    engine::{Budget, instruction_set},
};
pub use moves::Moves;

use crate::{cells::Cells, erased::AnyRule, rule::Vectors, shape::Shape};

pub trait Kernel: Send + Sync {
    /// Appends at least one row to `cells`, which hold whole rows, and returns soon enough for the
    /// caller to save and report. After an error it is not used again, and what it added is dropped.
    fn extend(&mut self, rule: &AnyRule, cells: &mut Cells, budget: &Budget) -> Result<()>;
}

/// What a table of one shape needs.
pub struct Plan {
    pub shape: Shape,
    /// `None` if the rule declares no vectors.
    moves: Option<Moves>,
}

impl Plan {
    pub fn new(vectors: Option<&Vectors>, shape: Shape) -> Self {
        Self { shape, moves: vectors.map(|vectors| Moves::within(vectors, shape)) }
    }

    /// No value is larger than this.
    pub fn largest(&self) -> u64 {
        self.moves.as_ref().map_or(u32::MAX.into(), |moves| moves.largest)
    }

    pub fn empty_cells(&self) -> Cells {
        Cells::holding(self.largest().try_into().unwrap_or(u32::MAX))
    }

    fn cell_bytes(&self) -> usize {
        self.shape.positions().saturating_mul(self.empty_cells().bytes_each())
    }

    /// Whether the cells and a kernel fit in `memory` bytes.
    pub fn fits(&self, memory: usize) -> bool {
        let kernel = self.moves.as_ref().map_or(0, |moves| chains::bytes(moves, self.shape));
        self.cell_bytes().saturating_add(kernel) <= memory.min(isize::MAX as usize)
    }

    /// Whether [`bands`] suit the moves, and fit beside the cells.
    pub fn has_bands(&self, memory: usize) -> bool {
        let bytes = self.moves.as_ref().and_then(|moves| bands::bytes(moves, self.shape));
        bytes.is_some_and(|bytes| bytes <= memory.saturating_sub(self.cell_bytes()))
    }

    /// The fastest kernel that fits.
    pub fn kernel(&self, memory: usize) -> Result<Box<dyn Kernel>, TryReserveError> {
        Ok(match &self.moves {
            None => Box::new(listed::Listed::new(self.shape)),
            Some(moves) if self.has_bands(memory) => {
                Box::new(bands::Bands::new(moves, self.shape, instruction_set())?)
            }
            Some(moves) => Box::new(chains::Chains::new(moves, self.shape)?),
        })
    }
}

/// As `vec![item; len]`, but the system may refuse.
fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut list = Vec::new();
    list.try_reserve_exact(len)?;
    list.resize(len, item);
    Ok(list)
}
