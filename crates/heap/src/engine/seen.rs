//! The sets of option values of 64 neighbouring heaps at once: the inner loop of the tuned kernels.
//!
//! One move gives the 64 heaps the 64 values that lie side by side in the table. Each value is split
//! into nibbles, and byte shuffles turn those into a bit and a mask, so that one AND-OR records the
//! move for eight values of all 64 heaps. The table is read as it is, a byte or two a heap.

use fearless_simd::{Level, Simd, prelude::*, u8x16, u8x64};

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
    pub fn count_for(largest: usize) -> usize {
        (largest / 64 + 1) * 8
    }
}

/// A cell type whose values can be recorded.
pub trait Narrow:
    Copy + Default + Ord + Send + Sync + Into<u32> + TryFrom<usize> + Into<usize>
{
    /// The low and high nibble of each cell XOR `mask`. The high one is 15 if the value is larger.
    fn nibbles<S: Simd>(simd: S, cells: &[Self], mask: u16) -> (S::u8s, S::u8s);
}

impl Narrow for u8 {
    #[inline(always)]
    fn nibbles<S: Simd>(simd: S, cells: &[u8], mask: u16) -> (S::u8s, S::u8s) {
        let values = S::u8s::from_slice(simd, &cells[..S::u8s::LEN]) ^ mask as u8;
        (values & 15, values >> 4)
    }
}

impl Narrow for u16 {
    #[inline(always)]
    fn nibbles<S: Simd>(simd: S, cells: &[u16], mask: u16) -> (S::u8s, S::u8s) {
        let bytes: &[u8] = bytemuck::cast_slice(&cells[..S::u8s::LEN]);
        let (first, second) = bytes.split_at(S::u8s::LEN);
        let (even, odd) =
            S::u8s::from_slice(simd, first).deinterleave(S::u8s::from_slice(simd, second));
        let (low, high) = if cfg!(target_endian = "little") { (even, odd) } else { (odd, even) };
        let values = low ^ mask as u8;
        let small = high.simd_eq(S::u8s::splat(simd, (mask >> 8) as u8));
        (values & 15, small.select(values >> 4, S::u8s::splat(simd, 15)))
    }
}

/// Records in `seen` the values below `limit` among some windows of `cells`.
///
/// A window is the place of its first cell, and a mask to XOR its values with. With byte cells the
/// masks must fit a byte, and `limit` must be at most 256.
#[inline(always)]
pub fn record<S: Simd, T: Narrow>(
    simd: S,
    cells: &[T],
    windows: impl Iterator<Item = (usize, u16)> + Clone,
    limit: usize,
    seen: &mut [Octet],
) {
    // A pass keeps its results in registers, of which wide vectors have more.
    let page = if S::u8s::LEN == 64 { 128 } else { 64 };
    for base in (0..limit).step_by(page) {
        let (windows, seen) = (windows.clone(), &mut seen[base / 8..]);
        match (limit - base).min(page).div_ceil(16) {
            1 => pass::<S, T, 1>(simd, cells, windows, base as u16, seen),
            2 => pass::<S, T, 2>(simd, cells, windows, base as u16, seen),
            3 => pass::<S, T, 3>(simd, cells, windows, base as u16, seen),
            4 => pass::<S, T, 4>(simd, cells, windows, base as u16, seen),
            5 | 6 => pass::<S, T, 6>(simd, cells, windows, base as u16, seen),
            _ => pass::<S, T, 8>(simd, cells, windows, base as u16, seen),
        }
    }
}

/// Records the `16 * N` values from `base` on.
#[inline(always)]
fn pass<S: Simd, T: Narrow, const N: usize>(
    simd: S,
    cells: &[T],
    windows: impl Iterator<Item = (usize, u16)> + Clone,
    base: u16,
    seen: &mut [Octet],
) {
    let bits = [table(simd, 0x8040_2010_0804_0201), table(simd, 0x8040_2010_0804_0201 << 64)];
    let mut masks = [bits[0]; N];
    for (nibble, mask) in masks.iter_mut().enumerate() {
        *mask = table(simd, 0xff << (8 * nibble));
    }
    // Left in view, the masks become comparisons, which take twice the instructions.
    let masks = std::hint::black_box(masks);
    let seen = &mut seen[..2 * N];
    for lane in (0..BLOCK).step_by(S::u8s::LEN) {
        let mut found = [[S::u8s::splat(simd, 0); 2]; N];
        for (place, mask) in windows.clone() {
            let (low, high) = T::nibbles(simd, &cells[place + lane..], mask ^ base);
            let bit =
                [bits[0].swizzle_dyn_within_blocks(low), bits[1].swizzle_dyn_within_blocks(low)];
            for nibble in 0..N {
                let here = masks[nibble].swizzle_dyn_within_blocks(high);
                found[nibble][0] |= bit[0] & here;
                found[nibble][1] |= bit[1] & here;
            }
        }
        for octet in 0..2 * N {
            let bytes = &mut seen[octet].0[lane..lane + S::u8s::LEN];
            (found[octet / 2][octet % 2] | S::u8s::from_slice(simd, bytes)).store_slice(bytes);
        }
    }
}

/// Sixteen bytes, lowest first, as a table for a shuffle.
#[inline(always)]
fn table<S: Simd>(simd: S, bytes: u128) -> S::u8s {
    S::u8s::block_splat(u8x16::load_array(simd, bytes.to_le_bytes()))
}

/// Turns each eight octets into one word for each heap: bit `v` of `rows[w][heap]` is value `64 w + v`.
#[inline(always)]
pub fn into_rows<S: Simd>(simd: S, seen: &[Octet], rows: &mut [[u64; BLOCK]]) {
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

/// Every instruction set that this processor can run, for tests.
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser: [Option<Level>; 0] = [];
    [best, Level::baseline()].into_iter().chain(lesser.into_iter().flatten()).collect()
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;

    fn check<T: Narrow>(cells: &[T], largest: u16, random: &mut fastrand::Rng) {
        for limit in (1..=usize::from(largest) + 1).step_by(5) {
            let windows: Vec<_> =
                (0..40).map(|_| (random.usize(..200), random.u16(..=largest))).collect();
            for level in instruction_sets() {
                let mut seen = vec![Octet::EMPTY; Octet::count_for(limit - 1)];
                let mut rows = vec![[0; BLOCK]; seen.len() / 8];
                dispatch!(level, simd => {
                    record(simd, cells, windows.iter().copied(), limit, &mut seen);
                    into_rows(simd, &seen, &mut rows);
                });
                for (heap, value) in
                    (0..BLOCK).flat_map(|heap| (0..limit).map(move |value| (heap, value)))
                {
                    let gives = |&(place, mask): &(usize, u16)| {
                        Into::<usize>::into(cells[place + heap]) ^ usize::from(mask) == value
                    };
                    let recorded = rows[value / 64][heap] >> (value % 64) & 1 == 1;
                    assert_eq!(
                        recorded,
                        windows.iter().any(gives),
                        "{level:?} {limit} {heap} {value}"
                    );
                }
            }
        }
    }

    #[test]
    fn recorded_sets_agree_with_single_values() {
        let mut random = fastrand::Rng::with_seed(1);
        check(&Vec::from_iter((0..300).map(|_| random.u8(..))), 255, &mut random);
        check(&Vec::from_iter((0..300).map(|_| random.u16(..700))), 600, &mut random);
    }
}
