//! What a table records.

/// What a [`Table`](crate::Table) records of each heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// Its Grundy value.
    Nimbers,
    /// 1 if the player to move wins and 0 if not.
    Outcomes,
    /// Its misère nim value: the mex of its options, and 1 if it has none.
    MisereValues,
    /// 1 if the player to move wins in misère play and 0 if not.
    MisereOutcomes,
}

/// For the crates of this workspace.
#[doc(hidden)]
impl TableKind {
    /// Whether the player who makes the last move loses.
    #[inline]
    pub fn is_misere(self) -> bool {
        matches!(self, Self::MisereValues | Self::MisereOutcomes)
    }

    /// Whether it records only wins and losses.
    #[inline]
    pub fn is_outcomes(self) -> bool {
        matches!(self, Self::Outcomes | Self::MisereOutcomes)
    }

    /// The kind from which this one can be read off.
    pub(crate) fn full(self) -> Self {
        if self.is_misere() { Self::MisereValues } else { Self::Nimbers }
    }
}
