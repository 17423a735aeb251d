//! Sets of stars, kept as runs, so that "every star below `*9999`" is as small as one star.

use std::ops::Range;

use smallvec::SmallVec;

/// One more than the largest star.
const END: u64 = 1 << u32::BITS;

/// A set of stars, as ascending runs that neither touch nor are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stars(SmallVec<[Range<u64>; 2]>);

impl Stars {
    pub fn all() -> Self {
        Self::run(0..END)
    }

    #[inline]
    pub fn one(star: u32) -> Self {
        Self::run(star.into()..u64::from(star) + 1)
    }

    pub fn below(star: u32) -> Self {
        Self::from_runs(Some(0..star.into()))
    }

    #[inline]
    fn run(run: Range<u64>) -> Self {
        Self(SmallVec::from_buf_and_len([run, 0..0], 1))
    }

    /// The union of runs in any order.
    pub fn from_runs(runs: impl IntoIterator<Item = Range<u64>>) -> Self {
        let mut runs: SmallVec<[Range<u64>; 2]> =
            runs.into_iter().filter(|run| !run.is_empty()).collect();
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            let touches = next.start <= run.end;
            if touches {
                run.end = run.end.max(next.end);
            }
            touches
        });
        runs.shrink_to_fit();
        Self(runs)
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.runs().flatten().map(|star| star as u32)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_all(&self) -> bool {
        self.0.first() == Some(&(0..END))
    }

    pub fn least(&self) -> Option<u32> {
        self.0.first().map(|run| run.start as u32)
    }

    pub fn greatest(&self) -> Option<u32> {
        self.0.last().map(|run| (run.end - 1) as u32)
    }

    pub fn contains(&self, star: u32) -> bool {
        let place = self.0.partition_point(|run| run.end <= star.into());
        self.0.get(place).is_some_and(|run| run.contains(&star.into()))
    }

    /// What it keeps on the heap.
    pub fn owned_bytes(&self) -> usize {
        if self.0.spilled() { size_of_val(&self.0[..]) } else { 0 }
    }

    pub fn complement(&self) -> Self {
        let starts = [0].into_iter().chain(self.runs().map(|run| run.end));
        let ends = self.runs().map(|run| run.start).chain([END]);
        Self::from_runs(starts.zip(ends).map(|(start, end)| start..end))
    }

    pub fn with(&self, other: &Self) -> Self {
        Self::from_runs(self.runs().chain(other.runs()))
    }

    pub fn without(&self, other: &Self) -> Self {
        self.complement().with(other).complement()
    }

    /// The nim sum of each member with `star`.
    pub fn plus(&self, star: u32) -> Self {
        if star == 0 { self.clone() } else { self.plus_block(star.into(), 1) }
    }

    /// The nim sum of each member with each member of `other`.
    pub fn plus_each(&self, other: &Self) -> Self {
        let sums = other.blocks().map(|(start, len)| self.plus_block(start, len));
        sums.fold(Self::default(), |all, sums| all.with(&sums))
    }

    /// Two blocks add up to one block, as long as the longer of them.
    fn plus_block(&self, other_start: u64, other_len: u64) -> Self {
        Self::from_runs(self.blocks().map(|(start, len)| {
            let len = len.max(other_len);
            let start = (start ^ other_start) & !(len - 1);
            start..start + len
        }))
    }

    /// The set as starts and lengths, where each length is a power of two that divides its start.
    fn blocks(&self) -> impl Iterator<Item = (u64, u64)> {
        self.runs().flat_map(|mut run| {
            std::iter::from_fn(move || {
                let start = run.start;
                let len = 1 << (run.end - start).checked_ilog2()?.min(start.trailing_zeros());
                run.start += len;
                Some((start, len))
            })
        })
    }
}
