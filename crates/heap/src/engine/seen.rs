//! The sets of option values of 64 neighbouring heaps at once: the inner loop of the tuned kernels.
//!
//! **The idea.** A move that takes `d` gives the heaps `n` to `n + 63` the values of the heaps
//! `n - d` to `n - d + 63`, which lie side by side in the table. So one load fetches an option for
//! each heap of the block, and what remains is to add each value to its own heap's set.
//!
//! A set is kept as bytes of eight values, and the same byte of all 64 heaps is an [`Octet`]. A byte
//! shuffle looks up a table of sixteen entries in every lane at once. A value's low nibble looks up
//! its bit, and its high nibble says whether it belongs to a given pair of octets.
//!
//! **A case.** The value 43 is `0x2b`. Its low nibble, 11, gives no bit for the first octet of a
//! pair and bit 3 for the second. Its high nibble selects pair 2 and no other. So it sets bit 3 of
//! octet 5, and 8 × 5 + 3 = 43.
//!
//! **Why it is right.** The value `16 h + l` sets bit `l % 8` of octet `2 h + l / 8` and nothing
//! else. Registers hold only a page of pairs, so larger values take more passes. A page begins at a
//! multiple of its size, a power of two, so for wide cells XOR with its start moves just its own
//! values to the first page. Looking up nibbles by shuffles is a common device of vector code.
//!
//! Nothing that this module exports is generic, so each loop is compiled once.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16, u8x64};

/// The heaps in a block.
pub const BLOCK: usize = 64;

/// For each heap of a block, a bit for each of eight values.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Octet(pub [u8; BLOCK]);

impl Octet {
    /// No value seen.
    pub const EMPTY: Self = Self([0; BLOCK]);

    /// How many hold the values up to `largest`, in whole 64-bit rows.
    #[inline]
    pub fn count_for(largest: usize) -> usize {
        (largest / 64 + 1) * 8
    }
}

/// How many values one pass over the moves records. A pass keeps them in registers, of which
/// processors with wide vectors have more.
pub fn page(level: Level) -> usize {
    #[inline(always)]
    fn of<S: Simd>(_: S) -> usize {
        page_for::<S>()
    }
    dispatch!(level, simd => of(simd))
}

const fn page_for<S: Simd>() -> usize {
    if S::u8s::LEN == 64 { 128 } else { 64 }
}

/// For each heap of a block, a bit for each of 64 values.
pub type Row = [u64; BLOCK];

/// A move that leaves one fixed heap, or none, beside what remains. For heap `n` it is worth
/// `value ^ table[n - distance]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Anchor {
    /// What the move takes, plus the fixed heap.
    pub distance: usize,
    /// The value of the fixed heap.
    pub value: u16,
}

/// Moves to record for a block.
#[derive(Clone, Copy)]
pub enum Moves<'a> {
    /// Moves that take these amounts. They spare the XOR that an anchor needs.
    Takes(&'a [usize]),
    /// With byte cells, their values must fit a byte.
    Anchors(&'a [Anchor]),
    /// Anchors worth less than 16, for byte cells that are each below 16 or else [`BLANK`]. One
    /// shuffle then does all the work for an octet.
    SmallAnchors(&'a [Anchor]),
}

/// A byte cell that gives no option below 128, with any anchor that is below 128.
pub const BLANK: u8 = 0x80;

/// A cell type whose values can be recorded.
pub trait Narrow:
    Copy + Default + Ord + Send + Sync + Into<u32> + TryFrom<usize> + Into<usize>
{
    /// Adds to `seen` the values below `limit` that `moves` give the block whose first heap is at
    /// `first` in `cells`. It may add larger values that they give, too.
    fn record(
        level: Level,
        cells: &[Self],
        first: usize,
        moves: Moves,
        limit: usize,
        seen: &mut [Octet],
    );
}

macro_rules! narrow {
    ($($cell:ty),*) => {$(
        impl Narrow for $cell {
            fn record(
                level: Level,
                cells: &[Self],
                first: usize,
                moves: Moves,
                limit: usize,
                seen: &mut [Octet],
            ) {
                debug_assert!(limit <= 1 << Self::BITS && limit <= 8 * seen.len());
                match moves {
                    Moves::Takes([]) | Moves::Anchors([]) | Moves::SmallAnchors([]) => {}
                    Moves::Takes(moves) => Block { cells, first, moves }.record(level, limit, seen),
                    Moves::SmallAnchors(moves) if Self::BITS == 8 && shuffles_blank(level) => {
                        let block = Block { cells: bytemuck::cast_slice(cells), first, moves };
                        dispatch!(level, simd => block.record_small(simd, seen));
                    }
                    Moves::Anchors(moves) | Moves::SmallAnchors(moves) => {
                        Block { cells, first, moves }.record(level, limit, seen)
                    }
                }
            }
        }
    )*};
}

narrow!(u8, u16);

/// Whether a shuffle gives 0 for an index with its top bit set, as a real instruction does.
#[inline(always)]
fn shuffles_blank(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    !level.is_fallback()
}

/// An item of either kind of [`Moves`].
trait Move: Copy {
    fn anchor(self) -> Anchor;
}

impl Move for usize {
    #[inline(always)]
    fn anchor(self) -> Anchor {
        Anchor { distance: self, value: 0 }
    }
}

impl Move for Anchor {
    #[inline(always)]
    fn anchor(self) -> Anchor {
        self
    }
}

/// A cell type that a pass reads as bytes.
trait AsBytes: Copy + Into<usize> {
    /// A vector of cells XOR `value`, as bytes. The page from `base` becomes the bytes from
    /// [`page_start`](Self::page_start), and any other result lies outside those.
    fn bytes<S: Simd>(simd: S, cells: &[Self], value: u16, base: u16) -> S::u8s;

    fn page_start(base: u16) -> usize;
}

impl AsBytes for u8 {
    #[inline(always)]
    fn bytes<S: Simd>(simd: S, cells: &[u8], value: u16, _: u16) -> S::u8s {
        S::u8s::from_slice(simd, cells) ^ value as u8
    }

    #[inline(always)]
    fn page_start(base: u16) -> usize {
        base.into()
    }
}

impl AsBytes for u16 {
    #[inline(always)]
    fn bytes<S: Simd>(simd: S, cells: &[u16], value: u16, base: u16) -> S::u8s {
        let (first, second) = cells.split_at(S::u16s::LEN);
        let first = S::u16s::from_slice(simd, first) ^ (value ^ base);
        let second = S::u16s::from_slice(simd, second) ^ (value ^ base);
        first.saturating_narrow(second)
    }

    #[inline(always)]
    fn page_start(_: u16) -> usize {
        0
    }
}

/// A block of heaps, and some moves that are open to all of them.
#[derive(Clone, Copy)]
struct Block<'a, T, M> {
    cells: &'a [T],
    first: usize,
    moves: &'a [M],
}

impl Block<'_, u8, Anchor> {
    /// Records [`Moves::SmallAnchors`].
    #[inline(always)]
    fn record_small<S: Simd>(self, simd: S, seen: &mut [Octet]) {
        let tables = [EACH_BIT, EACH_BIT << 64];
        let mut bits = [u8x64::splat(simd, 0); 2];
        let mut found = bits;
        for half in 0..2 {
            bits[half] = u8x64::block_splat(u8x16::load_array(simd, tables[half].to_le_bytes()));
            found[half] = u8x64::load_array_ref(simd, &seen[half].0);
        }
        for &Anchor { distance, value } in self.moves {
            let values = u8x64::from_slice(simd, window(self.cells, self.first, distance, BLOCK));
            for half in 0..2 {
                found[half] |= bits[half].swizzle_dyn_within_blocks(values ^ value as u8);
            }
        }
        for half in 0..2 {
            seen[half].0 = found[half].to_array();
        }
    }
}

/// The `len` cells from `distance` before `first`, at the cost of one check.
#[inline(always)]
fn window<T>(cells: &[T], first: usize, distance: usize, len: usize) -> &[T] {
    let start = first.wrapping_sub(distance);
    assert!(cells.len() >= len && start <= cells.len() - len);
    &cells[start..][..len]
}

impl<T: AsBytes, M: Move> Block<'_, T, M> {
    /// SSE2 has no byte shuffle. Its stand-in is slow to compile and to run, so the plain loop serves.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    fn record(self, level: Level, limit: usize, seen: &mut [Octet]) {
        match level {
            Level::Avx512(simd) => self.record_on(simd, limit, seen),
            Level::Avx2(simd) => self.record_on(simd, limit, seen),
            Level::Sse4_2(simd) => self.record_on(simd, limit, seen),
            _ => self.record_plainly(limit, seen),
        }
    }

    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    fn record(self, level: Level, limit: usize, seen: &mut [Octet]) {
        dispatch!(level, simd => self.record_on(simd, limit, seen));
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    fn record_plainly(self, limit: usize, seen: &mut [Octet]) {
        for Anchor { distance, value } in self.moves.iter().map(|it| it.anchor()) {
            for (lane, &cell) in self.cells[self.first - distance..][..BLOCK].iter().enumerate() {
                let option = cell.into() ^ usize::from(value);
                if option < limit {
                    seen[option / 8].0[lane] |= 1 << (option % 8);
                }
            }
        }
    }

    /// Makes one pass over the moves for each page of values.
    #[inline(always)]
    fn record_on<S: Simd>(self, simd: S, limit: usize, seen: &mut [Octet]) {
        let page = page_for::<S>();
        for base in (0..limit).step_by(page) {
            let seen = &mut seen[base / 8..];
            let pairs = (limit - base).min(page).div_ceil(16);
            let base = base as u16;
            match pairs {
                1 => self.pass::<S, 1>(simd, base, seen),
                2 => self.pass::<S, 2>(simd, base, seen),
                3 => self.pass::<S, 3>(simd, base, seen),
                5 | 6 if const { S::u8s::LEN == 64 } => self.pass::<S, 6>(simd, base, seen),
                7 | 8 if const { S::u8s::LEN == 64 } => self.pass::<S, 8>(simd, base, seen),
                _ => self.pass::<S, 4>(simd, base, seen),
            }
        }
    }

    /// Records the `16 * PAIRS` values from `base` on.
    #[inline(always)]
    fn pass<S: Simd, const PAIRS: usize>(self, simd: S, base: u16, seen: &mut [Octet]) {
        simd.vectorize(
            #[inline(always)]
            || {
                for lane in (0..BLOCK).step_by(S::u8s::LEN) {
                    let found = self.gather::<S, PAIRS>(simd, lane, base);
                    for (index, octet) in seen[..2 * PAIRS].iter_mut().enumerate() {
                        let found = found[index / 2][index % 2];
                        let bytes = &mut octet.0[lane..lane + S::u8s::LEN];
                        (found | S::u8s::from_slice(simd, bytes)).store_slice(bytes);
                    }
                }
            },
        );
    }

    /// The pairs of octets of one vector of heaps, from `lane` on.
    #[inline(always)]
    fn gather<S: Simd, const PAIRS: usize>(
        self,
        simd: S,
        lane: usize,
        base: u16,
    ) -> [[S::u8s; 2]; PAIRS] {
        // A comparison of the widest vectors gives no vector, so there a shuffle selects a pair.
        let by_shuffle = S::u8s::LEN == 64;
        let bits = [table(simd, EACH_BIT), table(simd, EACH_BIT << 64)];
        let mut selectors = [bits[0]; PAIRS];
        for (nibble, selector) in (T::page_start(base) / 16..).zip(&mut selectors) {
            *selector = match by_shuffle {
                true => table(simd, std::hint::black_box(0xff << (8 * nibble))),
                false => S::u8s::splat(simd, (nibble << 4) as u8),
            };
        }
        let none = S::u8s::splat(simd, 0);
        let mut found = [[none; 2]; PAIRS];
        for next in self.moves {
            let Anchor { distance, value } = next.anchor();
            let cells = window(self.cells, self.first + lane, distance, S::u8s::LEN);
            let values = T::bytes(simd, cells, value, base);
            let low = values & 15;
            let high = if by_shuffle { values >> 4 } else { values ^ low };
            let first_bit = bits[0].swizzle_dyn_within_blocks(low);
            let second_bit = bits[1].swizzle_dyn_within_blocks(low);
            for pair in 0..PAIRS {
                let selected = match by_shuffle {
                    true => selectors[pair].swizzle_dyn_within_blocks(high),
                    false => high.simd_eq(selectors[pair]).select(!none, none),
                };
                found[pair][0] |= first_bit & selected;
                found[pair][1] |= second_bit & selected;
            }
        }
        found
    }
}

/// Eight bytes, of which byte `i` has only bit `i`.
const EACH_BIT: u128 = 0x8040_2010_0804_0201;

/// Sixteen bytes, lowest first, as a table for a shuffle.
#[inline(always)]
fn table<S: Simd>(simd: S, bytes: u128) -> S::u8s {
    S::u8s::block_splat(u8x16::load_array(simd, bytes.to_le_bytes()))
}

/// Turns each eight octets into one word for each heap: bit `v` of `rows[w][heap]` is value `64 w + v`.
pub fn into_rows(level: Level, seen: &[Octet], rows: &mut [Row]) {
    debug_assert!(seen.len().is_multiple_of(8) && seen.len() / 8 <= rows.len());
    dispatch!(level, simd => transpose(simd, seen, rows));
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, seen: &[Octet], rows: &mut [Row]) {
    for (octets, row) in seen.as_chunks::<8>().0.iter().zip(rows) {
        let mut vectors = [u8x64::splat(simd, 0); 8];
        for index in 0..8 {
            vectors[index] = u8x64::load_array_ref(simd, &octets[index].0);
        }
        // Three perfect shuffles interleave eight vectors.
        for _ in 0..3 {
            let before = vectors;
            for index in 0..4 {
                (vectors[2 * index], vectors[2 * index + 1]) =
                    before[index].interleave(before[index + 4]);
            }
        }
        for (index, vector) in vectors.into_iter().enumerate() {
            vector.store_slice(bytemuck::cast_slice_mut(&mut row[8 * index..][..8]));
        }
        row.iter_mut().for_each(|word| *word = u64::from_le(*word));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::instruction_sets;

    const FIRST: usize = 230;

    /// Compares what `moves` record with the options of `anchors`, which are the same moves.
    fn check_moves<T: Narrow>(cells: &[T], moves: Moves, anchors: &[Anchor], limit: usize) {
        let mut expected = vec![[0; BLOCK]; limit.div_ceil(64)];
        for (anchor, lane) in anchors.iter().flat_map(|it| (0..BLOCK).map(move |lane| (it, lane))) {
            let cell: usize = cells[FIRST + lane - anchor.distance].into();
            let value = cell ^ usize::from(anchor.value);
            if let Some(row) = expected.get_mut(value / 64) {
                row[lane] |= 1 << (value % 64);
            }
        }
        for level in instruction_sets() {
            let mut seen = vec![Octet::EMPTY; Octet::count_for(limit - 1)];
            let mut rows = vec![[0; BLOCK]; seen.len() / 8];
            T::record(level, cells, FIRST, moves, limit, &mut seen);
            into_rows(level, &seen, &mut rows);
            for (word, (row, expected)) in rows.iter().zip(&expected).enumerate() {
                // Values from the limit on may be missed, but never invented.
                let due = u64::MAX >> (64 * word + 64).saturating_sub(limit);
                let agree = |(found, expected): (&u64, &u64)| found | expected & !due == *expected;
                assert!(row.iter().zip(expected).all(agree), "{level:?} {limit} {word}");
            }
        }
    }

    fn check<T: Narrow>(cells: &[T], largest: u16, random: &mut fastrand::Rng) {
        // A step below 16 meets every size of pass.
        for limit in (1..=usize::from(largest) + 1).step_by(5) {
            let takes = Vec::from_iter((0..40).map(|_| random.usize(..=FIRST)));
            let mut anchors = Vec::from_iter(takes.iter().map(|take| take.anchor()));
            check_moves(cells, Moves::Takes(&takes), &anchors, limit);
            anchors.iter_mut().for_each(|anchor| anchor.value = random.u16(..=largest));
            check_moves(cells, Moves::Anchors(&anchors), &anchors, limit);
        }
    }

    #[test]
    fn recorded_sets_agree_with_single_values() {
        let mut random = fastrand::Rng::with_seed(1);
        check(&Vec::from_iter((0..300).map(|_| random.u8(..))), 255, &mut random);
        check(&Vec::from_iter((0..300).map(|_| random.u16(..700))), 600, &mut random);
    }

    #[test]
    fn a_blank_cell_gives_a_small_anchor_no_option() {
        let mut random = fastrand::Rng::with_seed(2);
        let cell = |_| if random.bool() { BLANK } else { random.u8(..16) };
        let cells = Vec::from_iter((0..300).map(cell));
        let anchor = |_| Anchor { distance: random.usize(..=FIRST), value: random.u16(..16) };
        let anchors = Vec::from_iter((0..12).map(anchor));
        check_moves(&cells, Moves::SmallAnchors(&anchors), &anchors, 16);
    }
}
