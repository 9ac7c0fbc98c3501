//! Hints that speed up scattered reads of a large table.

/// Asks for the first `count` items to be brought into the cache. There need not be so many.
#[inline(always)]
pub fn prefetch<T>(memory: &[T], count: usize) {
    const LINE: usize = 64;
    #[cfg(target_arch = "x86_64")]
    for line in 0..(count * size_of::<T>()).div_ceil(LINE) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        let address = memory.as_ptr().cast::<i8>().wrapping_add(line * LINE);
        // SAFETY: every x86-64 processor has this instruction, which reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (memory, count, LINE);
}

/// Asks for large pages under memory that has not been touched yet.
pub fn prefer_large_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / PAGE * PAGE;
        if length > 0 {
            // SAFETY: the range lies within the slice, and this advice changes none of its contents.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}
