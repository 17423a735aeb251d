//! Families that are all listed, as a rule.

use grundy_core::Result;

use crate::{
    Families, HeapRule, Heaps,
    engine::{Stamps, Values},
};

/// Gives declared lists the method of a rule that declares nothing.
pub(crate) struct Lists(pub Families);

impl HeapRule for Lists {
    fn name(&self) -> String {
        "lists".into()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.0.options(heap)
    }

    fn families(&self) -> Option<Families> {
        Some(self.0.clone())
    }

    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.0.stamp_options(heap, values, stamps)
    }
}
