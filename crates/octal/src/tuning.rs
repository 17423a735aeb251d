//! The kernel and the theorem that a rule is offered.

use grundy_heap::{
    TableKind,
    engine::{Kernel, Theorem, Tuning},
};

use crate::{Takes, kernel::Tuned};

impl Tuning for Takes {
    fn kernel(&self, kind: TableKind) -> Option<Box<dyn Kernel>> {
        (kind == TableKind::Nimbers).then(|| Box::new(Tuned::new(self.clone())) as _)
    }

    fn theorem(&self, kind: TableKind) -> Option<Theorem> {
        (!kind.is_misere() && !self.unequal).then(|| Theorem::GuySmith(self.largest() as u64))
    }

    fn split_takes(&self) -> &[usize] {
        &self.split
    }
}
