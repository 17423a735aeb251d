//! Hints to the processor and the kernel. All of the library's `unsafe` code is here.
#![allow(unsafe_code)]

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

/// Asks for large pages under a buffer that will be read at random, to save address translations.
/// Under one that is only filled they cost more than they save, in a virtual machine.
pub(crate) fn prefer_large_pages<T>(buffer: &mut [T]) {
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
/// single instructions for counting and shifting bits. A debug build is spared the second copy.
#[inline(always)]
pub(crate) fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if !cfg!(debug_assertions)
        && let Some(recent) = fearless_simd::Level::new().as_avx2()
    {
        return fearless_simd::Simd::vectorize(recent, work);
    }
    work()
}
