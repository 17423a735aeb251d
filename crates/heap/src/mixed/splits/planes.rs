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

/// The splits in the widest vector. A scan is quickest from a multiple of this.
pub(super) const WIDEST: usize = 64;

/// The splits between tests for a hit. Fewer waste less after one, and more make the loop quicker.
const STRIDE: usize = 512;

/// Up to eight values, each in a slot. For each nibble of a value, a table gives the slots that agree.
#[derive(Default)]
pub(super) struct Sought([[u8; 16]; 8]);

impl Sought {
    /// Puts a value in an empty slot, or takes it out again.
    #[inline]
    pub fn toggle(&mut self, slot: usize, value: usize) {
        for (place, table) in self.0.iter_mut().enumerate() {
            table[value >> (4 * place) & 15] ^= 1 << slot;
        }
    }
}

#[derive(Default)]
pub(super) struct Planes {
    planes: Vec<Plane>,
    /// The heaps that there is room for, and those that have been copied.
    room: usize,
    len: usize,
}

/// One byte of each value.
struct Plane {
    /// Heap `h` is at `margin + h`, which aligns the loads. Only a smaller part is read from here.
    forwards: Vec<u8>,
    margin: usize,
    /// Heap `h` is at `room - h`.
    backwards: Vec<u8>,
}

impl Planes {
    pub fn bytes(step: Step) -> usize {
        Self::count(step) * (step.end / 2 * 3 + 2 * WIDEST)
    }

    /// How many the values of `step` need.
    pub fn count(step: Step) -> usize {
        step.top.ilog2().div_ceil(8) as usize
    }

    /// Copies the values that are new.
    pub fn update(&mut self, job: &Job) {
        if job.heap > self.room || self.planes.len() != Self::count(job.step) {
            self.planes.clear();
            self.room = job.step.end;
            self.len = 0;
            self.planes.resize_with(Self::count(job.step), || {
                let forwards = vec![0_u8; self.room / 2 + 1 + WIDEST];
                let margin = forwards.as_ptr().addr().wrapping_neg() % WIDEST;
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
    }

    /// Looks through the splits of `total` with these smaller `parts`, until soon after one has a
    /// sought value. Returns the slots of those that it saw, and the part at which it stopped.
    ///
    /// It may also look at the [`WIDEST`] parts before them, less one.
    #[inline(never)]
    pub fn scan(
        &self,
        level: Level,
        total: usize,
        parts: Range<usize>,
        sought: &Sought,
    ) -> (u8, usize) {
        debug_assert!(parts.start >= WIDEST && parts.end <= total / 2 + 1 && total <= self.len);
        dispatch!(level, simd => match self.planes.len() {
            1 => self.scan_by::<_, 1>(simd, total, parts, sought),
            2 => self.scan_by::<_, 2>(simd, total, parts, sought),
            3 => self.scan_by::<_, 3>(simd, total, parts, sought),
            _ => self.scan_by::<_, 4>(simd, total, parts, sought),
        })
    }

    #[inline(always)]
    fn scan_by<S: Simd, const N: usize>(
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
        let mut start = parts.start;
        while start < parts.end {
            // Whole vectors, of which the last of all overlaps the one before it.
            let len = ((parts.end - start).min(STRIDE) / lanes).max(1) * lanes;
            start = start.min(parts.end - len);
            let mut sides = [(&[][..], &[][..]); N];
            for (side, plane) in sides.iter_mut().zip(&self.planes[..N]) {
                side.0 = &plane.forwards[plane.margin + start..][..len];
                side.1 = &plane.backwards[self.room - total + start..][..len];
            }
            let mut found = none;
            let mut at = 0;
            while at + lanes <= len {
                let mut agreed = !none;
                for plane in 0..N {
                    let small = S::u8s::from_slice(simd, &sides[plane].0[at..at + lanes]);
                    let large = S::u8s::from_slice(simd, &sides[plane].1[at..at + lanes]);
                    let bytes = small ^ large;
                    agreed &= tables[plane][0].swizzle_dyn_within_blocks(bytes & 15);
                    agreed &= tables[plane][1].swizzle_dyn_within_blocks(bytes >> 4);
                }
                found |= agreed;
                at += lanes;
            }
            start += len;
            if !found.simd_eq(none).all_true() {
                let mut bytes = [0; WIDEST];
                found.store_slice(&mut bytes[..lanes]);
                return (bytes[..lanes].iter().fold(0, |slots, &more| slots | more), start);
            }
        }
        (0, parts.end)
    }
}
