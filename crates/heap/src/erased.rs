//! A rule without its type.
//!
//! Tables and sums work through [`AnyRule`], so that they are compiled once, here, and not again for
//! each rule of each program. Only the loop over one heap's options is compiled for its rule.

use std::ops::ControlFlow;

use grundy_core::Result;

use crate::{
    HeapRule, Heaps,
    engine::{Stamps, Values},
    families::Families,
    rule::checked_options,
};

/// What a visitor of options returns: whether it wants more.
pub(crate) type Visited = Result<ControlFlow<()>>;

/// A [`HeapRule`] that can stand behind `dyn`.
pub(crate) trait AnyRule: Sync {
    fn rule_name(&self) -> String;

    fn rule_families(&self) -> Option<Families>;

    /// Whether a heap, which is not 0, has a move.
    fn has_move(&self, heap: u64) -> bool;

    /// Shows `visit` what each move leaves of `heap`, until it breaks or fails.
    fn visit_options(&self, heap: u64, visit: &mut dyn FnMut(Heaps) -> Visited) -> Result<()>;

    /// Runs [`HeapRule::stamp_options`].
    fn stamp(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()>;
}

impl<R: HeapRule> AnyRule for R {
    fn rule_name(&self) -> String {
        self.name()
    }

    fn rule_families(&self) -> Option<Families> {
        self.families()
    }

    fn has_move(&self, heap: u64) -> bool {
        self.options(heap).into_iter().next().is_some()
    }

    fn visit_options(&self, heap: u64, visit: &mut dyn FnMut(Heaps) -> Visited) -> Result<()> {
        for leaves in checked_options(self, heap) {
            if visit(leaves?)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn stamp(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.stamp_options(heap, values, stamps)
    }
}
