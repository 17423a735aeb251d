//! Hints to the processor and the kernel. All of the library's `unsafe` code is here.
#![allow(unsafe_code)]

use super::{Budget, Path};
use crate::Result;

/// Starts loading `item` into the processor's cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    for line in (0..size_of::<T>().min(128)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
        unsafe {
            _mm_prefetch(std::ptr::from_ref(item).cast::<i8>().wrapping_add(line), _MM_HINT_T0)
        }
    }
    let _ = item;
}

/// As [`prefetch`], for an item that will be written, and that another processor may have read.
#[inline(always)]
pub(crate) fn prefetch_to_write<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    for line in (0..size_of::<T>().min(128)).step_by(64) {
        let address = std::ptr::from_ref(item).cast::<u8>().wrapping_add(line);
        // SAFETY: a prefetch cannot fault, and a processor without this one skips it. The
        // intrinsic would become a plain prefetch unless the whole program were built for it.
        unsafe {
            std::arch::asm!("prefetchw [{}]", in(reg) address, options(nostack, preserves_flags, readonly))
        }
    }
    let _ = item;
}

/// An array of `len` items that will be read at random, or `None` if the system has no room for it.
/// All threads fill it, since the first touch of each page is slow.
pub(super) fn random_access_array<T: Send>(
    len: usize,
    item: impl Fn() -> T + Sync,
    budget: &Budget,
) -> Result<Option<Vec<T>>> {
    /// Enough for a task to fill whole large pages, if items are the size of a cache line.
    const ITEMS_A_TASK: usize = 1 << 15;

    let mut array = Vec::new();
    if array.try_reserve_exact(len).is_err() {
        return Ok(None);
    }
    let places = &mut array.spare_capacity_mut()[..len];
    prefer_large_pages(places);
    budget.share_out(places.chunks_mut(ITEMS_A_TASK), |places| {
        for place in places {
            place.write(item());
        }
        Ok(())
    })?;
    // SAFETY: `share_out` succeeds only after every task has, so the first `len` places are written.
    unsafe { array.set_len(len) };
    Ok(Some(array))
}

/// An array of `len` zeros that will be read at random, or `None` if the system has no room for it.
pub(super) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Option<Box<[T]>> {
    let mut array = bytemuck::try_zeroed_slice_box(len).ok()?;
    prefer_large_pages(&mut array);
    Some(array)
}

/// Asks for large pages under a buffer that will be read at random, to save address translations.
/// Under one that is only filled they cost more than they save, in a virtual machine.
fn prefer_large_pages<T>(buffer: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = buffer.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().wrapping_neg() % PAGE;
        let len = size_of_val(buffer).saturating_sub(skipped) / PAGE * PAGE;
        if len > 0 {
            // SAFETY: the range lies within `buffer`, and this advice leaves its contents alone.
            unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = buffer;
}

/// Runs `work` compiled for a recent processor if this is one, so that a game's inlined methods get
/// single instructions for counting and shifting bits.
///
/// That takes a second copy of `work`. A debug build is spared it, except for this crate's tests,
/// which run both.
#[inline(always)]
pub(crate) fn with_bit_instructions<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if cfg!(any(test, not(debug_assertions)))
        && !budget.overrides().baseline_instructions
        && let Some(recent) = super::processor::instruction_set().as_avx2()
    {
        budget.overrides().note(Path::BitInstructions);
        return fearless_simd::Simd::vectorize(recent, work);
    }
    budget.overrides().note(Path::BaselineInstructions);
    work()
}
