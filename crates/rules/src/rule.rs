//! One type for every heap rule.

use std::{fmt, sync::Arc};

use grundy_core::Result;
use grundy_heap::{
    Families, HeapRule, Heaps,
    engine::{Stamps, Values},
};

/// Any [`HeapRule`], chosen at run time. It keeps the kernels and the proofs of the rule inside.
///
/// It is read from whatever the command takes as a RULE, and is cheap to clone.
///
/// ```
/// use grundy_heap::Table;
/// use grundy_rules::Rule;
///
/// for (text, period) in [("1,4,5", 8), ("kayles", 12)] {
///     let table = Table::nimbers(text.parse::<Rule>()?, 1_000_000_000_000)?;
///     assert_eq!(table.period().map(|found| found.period), Some(period));
/// }
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    inner: Arc<dyn Erased>,
    title: Arc<str>,
}

/// The methods of [`HeapRule`], in a form that can stand behind a pointer.
trait Erased: Send + Sync {
    fn name(&self) -> String;
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Heaps> + '_>;
    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()>;
    fn families(&self) -> Option<Families>;
}

/// Keeps the methods of [`Erased`] apart from those of the rule itself.
struct Inner<R>(R);

impl<R: HeapRule + Send> Erased for Inner<R> {
    fn name(&self) -> String {
        self.0.name()
    }
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Heaps> + '_> {
        Box::new(self.0.options(heap).into_iter())
    }
    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.0.stamp_options(heap, values, stamps)
    }
    fn families(&self) -> Option<Families> {
        self.0.families()
    }
}

impl Rule {
    /// A built-in rule, or one of your own.
    pub fn new(rule: impl HeapRule + Send + 'static) -> Self {
        let title = rule.name();
        Self::titled(rule, &title)
    }

    pub(crate) fn titled(rule: impl HeapRule + Send + 'static, title: &str) -> Self {
        Self { inner: Arc::new(Inner(rule)), title: title.into() }
    }

    /// How a sentence refers to it, such as `octal game 0.77`.
    pub fn title(&self) -> &str {
        &self.title
    }
}

impl HeapRule for Rule {
    fn name(&self) -> String {
        self.inner.name()
    }
    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.inner.options(heap)
    }
    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.inner.stamp_options(heap, values, stamps)
    }
    fn families(&self) -> Option<Families> {
        self.inner.families()
    }
}

impl fmt::Display for Rule {
    /// Its [name](HeapRule::name).
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.name()).finish()
    }
}
