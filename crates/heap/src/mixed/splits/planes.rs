//! Looking through the splits of a total for eight values at once: the vector loop of this kernel.
//!
//! **The idea.** The table is copied into planes, one for each byte of a value, both forwards and
//! backwards. So two loads and an XOR give one byte of the values of a whole vector of splits. Each
//! nibble of those bytes then looks up, by a byte shuffle, which of the eight values have that nibble
//! in that place. A value that every nibble agrees with is the value of the split.
//!
//! **A case.** Values 0x2b and 0x3b are sought, as bits 0 and 1. The low nibble `b` looks up `11`, and
//! the high nibbles 2 and 3 look up `01` and `10`. A split worth 0x3b gives `11 & 10`, which is bit 1.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

use crate::mixed::part::{Job, Step};

/// The bytes in the widest vector.
const WIDEST: usize = 64;

/// The splits between tests for a hit. Fewer waste less after one, and more make the loop quicker.
pub(super) const STRIDE: usize = 256;

/// A scan goes this far even after a hit, since stopping costs about as much as passing a thousand
/// splits, and by then it may have other hits to hand over too.
const LEAST_SCAN: usize = 6 * STRIDE;

/// Up to eight values, each in a slot. For each nibble of a value, a table gives the slots that agree.
#[derive(Default)]
pub(super) struct Sought([[u8; 16]; 8]);

impl Sought {
    /// Puts a value below `top` in an empty slot, or takes it out again.
    #[inline]
    pub fn toggle(&mut self, slot: usize, value: usize, top: usize) {
        let mut toggle = |place: usize| self.0[place][value >> (4 * place) & 15] ^= 1 << slot;
        (0..4).for_each(&mut toggle);
        if top > 1 << 16 {
            (4..8).for_each(toggle);
        }
    }
}

#[derive(Default)]
pub(super) struct Planes {
    planes: Vec<Plane>,
    /// The heaps that there is room for, and those that have been copied.
    room: usize,
    len: usize,
    /// How many a value can have.
    nibbles: u32,
}

/// One byte of each value.
struct Plane {
    /// Heap `h` is at `margin + h`, which aligns heap 1. Only a smaller part is read from here.
    forwards: Vec<u8>,
    margin: usize,
    /// Heap `h` is at `room - h`.
    backwards: Vec<u8>,
}

impl Planes {
    pub fn bytes(step: Step) -> usize {
        Self::count(step) * (Self::room_for(step) / 2 * 3 + 2 * WIDEST)
    }

    /// The extra room spares a table that grows in short steps a new copy for each.
    fn room_for(step: Step) -> usize {
        step.end + step.end / 8
    }

    /// How many the values of `step` need.
    pub fn count(step: Step) -> usize {
        step.top.ilog2().div_ceil(8) as usize
    }

    /// The largest total that can be scanned.
    pub fn room(&self) -> usize {
        self.room
    }

    /// Copies the values that are new.
    pub fn update(&mut self, job: &Job) {
        if job.heap > self.room || self.planes.len() != Self::count(job.step) {
            self.planes.clear();
            self.room = Self::room_for(job.step);
            self.len = 0;
            self.planes.resize_with(Self::count(job.step), || {
                let forwards = vec![0_u8; self.room / 2 + 1 + WIDEST];
                let margin = forwards[1..].as_ptr().addr().wrapping_neg() % WIDEST;
                Plane { forwards, margin, backwards: vec![0; self.room + 1] }
            });
        }
        for heap in self.len..job.heap {
            for (plane, byte) in self.planes.iter_mut().zip(job.value(heap).to_le_bytes()) {
                plane.backwards[self.room - heap] = byte;
                if let Some(place) = plane.forwards.get_mut(plane.margin + heap) {
                    *place = byte;
                }
            }
        }
        self.len = job.heap;
        self.nibbles = job.step.top.ilog2().div_ceil(4);
    }

    /// Looks through the splits of `total` with these smaller `parts`, until soon after one has a
    /// sought value. Returns the slots of those that it saw, and the part at which it stopped.
    ///
    /// It takes whole strides, and the last may reach back before `parts`. The planes must hold both
    /// parts of each of those splits.
    #[inline(never)]
    pub fn scan(
        &self,
        level: Level,
        total: usize,
        parts: Range<usize>,
        sought: &Sought,
    ) -> (u8, usize) {
        debug_assert!(parts.end <= total / 2 + 1 && total <= self.room);
        debug_assert!(parts.is_empty() || total - parts.start.min(parts.end - STRIDE) < self.len);
        dispatch!(level, simd => match self.nibbles {
            ..=2 => self.scan_by::<_, 1, false>(simd, total, parts, sought),
            3 => self.scan_by::<_, 2, true>(simd, total, parts, sought),
            4 => self.scan_by::<_, 2, false>(simd, total, parts, sought),
            5 | 6 => self.scan_by::<_, 3, false>(simd, total, parts, sought),
            _ => self.scan_by::<_, 4, false>(simd, total, parts, sought),
        })
    }

    /// Scans `N` planes. With `HALF`, the last has no high nibbles.
    #[inline(always)]
    fn scan_by<S: Simd, const N: usize, const HALF: bool>(
        &self,
        simd: S,
        total: usize,
        parts: Range<usize>,
        sought: &Sought,
    ) -> (u8, usize) {
        let lanes = S::u8s::LEN;
        let none = S::u8s::splat(simd, 0);
        let mut tables = [[none; 2]; N];
        for (table, bytes) in tables.as_flattened_mut().iter_mut().zip(&sought.0) {
            *table = S::u8s::block_splat(u8x16::load_array_ref(simd, bytes));
        }
        // For each plane, the two parts of each split, by its smaller part.
        let mut sides = [(&[][..], &[][..]); N];
        for (side, plane) in sides.iter_mut().zip(&self.planes[..N]) {
            side.0 = &plane.forwards[plane.margin..][..parts.end];
            side.1 = &plane.backwards[self.room - total..][..parts.end];
        }
        let mut stop = parts.start;
        let mut found = none;
        let first_test = parts.end.min(parts.start + LEAST_SCAN);
        while stop < parts.end {
            stop = parts.end.min(stop + STRIDE);
            for vector in 0..STRIDE / lanes {
                let mut agreed = !none;
                for plane in 0..N {
                    let small =
                        &sides[plane].0[stop - STRIDE..][..STRIDE][vector * lanes..][..lanes];
                    let large =
                        &sides[plane].1[stop - STRIDE..][..STRIDE][vector * lanes..][..lanes];
                    let bytes = S::u8s::from_slice(simd, small) ^ S::u8s::from_slice(simd, large);
                    let [low, high] = tables[plane];
                    agreed &= if HALF && plane == N - 1 {
                        low.swizzle_dyn_within_blocks(bytes)
                    } else {
                        low.swizzle_dyn_within_blocks(bytes & 15)
                            & high.swizzle_dyn_within_blocks(bytes >> 4)
                    };
                }
                found |= agreed;
            }
            if stop >= first_test && !found.simd_eq(none).all_true() {
                let mut bytes = [0; WIDEST];
                found.store_slice(&mut bytes[..lanes]);
                return (bytes[..lanes].iter().fold(0, |slots, &more| slots | more), stop);
            }
        }
        (0, stop)
    }
}
