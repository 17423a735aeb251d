//! The moves that take a whole heap.

use grundy_core::Result;

use super::{
    listing::Listing,
    marks::Marks,
    part::{Guard, Job, Part, Step},
};
use crate::families::Set;

pub(super) struct Whole {
    guard: Guard,
    heaps: Set,
    /// Used only for the kinds of set that have no quick test of membership.
    listing: Listing,
}

impl Whole {
    pub fn new(heaps: &Set, guard: Guard) -> Self {
        Self { guard, heaps: heaps.clone(), listing: Listing::new(heaps.clone(), 1) }
    }
}

impl Part for Whole {
    fn enter(&mut self, job: &Job, marks: &mut Marks) -> Result<()> {
        if !job.allows(self.guard) {
            return Ok(());
        }
        let heap = job.heap as u64;
        let is_taken = match self.heaps {
            Set::Runs(ref runs) => {
                let next = runs.get(runs.partition_point(|&(_, high)| high < heap));
                next.is_some_and(|&(low, _)| low <= heap)
            }
            Set::Every { first, step } => heap >= first && (heap - first).is_multiple_of(step),
            _ => {
                self.listing.enter(job)?;
                self.listing.amounts().last() == Some(&job.heap)
            }
        };
        if is_taken {
            // In misère play, nothing is worth 1.
            marks.insert(job.value(0));
        }
        Ok(())
    }

    fn bytes(&self, step: Step) -> usize {
        match self.heaps {
            Set::Runs(_) | Set::Every { .. } => 0,
            _ => self.listing.bytes(step),
        }
    }
}
