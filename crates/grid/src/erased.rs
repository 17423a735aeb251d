//! A rule of any type, so that all but the loop over its options is compiled once.

use std::{fmt, sync::Arc};

use grundy_core::Result;

use crate::{
    rule::{TwoHeapRule, Vectors},
    tile::Tile,
};

pub(crate) trait Erased: Send + Sync {
    fn name(&self) -> String;
    fn vectors(&self) -> Option<Vectors>;
    fn options(&self, a: u64, b: u64) -> Vec<(u64, u64)>;
    fn fill(&self, tile: &Tile) -> Result<()>;
}

impl<R: TwoHeapRule> Erased for R {
    fn name(&self) -> String {
        TwoHeapRule::name(self)
    }
    fn vectors(&self) -> Option<Vectors> {
        TwoHeapRule::vectors(self)
    }
    fn options(&self, a: u64, b: u64) -> Vec<(u64, u64)> {
        TwoHeapRule::options(self, a, b).into_iter().collect()
    }
    fn fill(&self, tile: &Tile) -> Result<()> {
        tile.fill(self)
    }
}

/// A shared rule of any type, for the crates of this workspace.
#[derive(Clone)]
pub struct AnyRule<'r>(pub(crate) Arc<dyn Erased + 'r>);

impl<'r> AnyRule<'r> {
    /// Hides the type of `rule`.
    pub fn new(rule: impl TwoHeapRule + 'r) -> Self {
        Self(Arc::new(rule))
    }

    /// As [`TwoHeapRule::name`].
    pub fn name(&self) -> String {
        self.0.name()
    }

    /// As [`TwoHeapRule::options`], each once and the smallest first.
    pub fn options(&self, a: u64, b: u64) -> Vec<(u64, u64)> {
        let mut options = self.0.options(a, b);
        options.sort();
        options.dedup();
        options
    }
}

impl From<Vectors> for AnyRule<'static> {
    fn from(vectors: Vectors) -> Self {
        Self::new(vectors)
    }
}

impl fmt::Debug for AnyRule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyRule").field(&self.name()).finish()
    }
}
