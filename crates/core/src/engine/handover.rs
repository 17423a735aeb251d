//! A `join` for work that is handed between threads thousands of times a second.
//!
//! One of rayon's threads sleeps after some microseconds without work, and in a virtual machine it can
//! take as long to wake as a kernel's batch takes to compute. So here a thread that has finished its
//! half keeps looking for work a little longer: the caller until the other half is done, and a helper
//! until the next is offered. Each wait is bounded, and then rayon's own takes over.

use std::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use rayon::Yield;

/// Longer than the gaps between a kernel's batches, and short beside any job that a person waits for.
const PATIENCE: Duration = Duration::from_micros(400);

/// The pauses between two looks for work, which leave the core to a thread that shares it.
const PAUSES: usize = 32;

thread_local! {
    /// Whether this thread is inside a [`join`], to which it must be free to go back.
    static IS_JOINING: Cell<bool> = const { Cell::new(false) };
}

/// Runs both, side by side if a thread is free. It must be called on a thread of a pool.
pub(super) fn join(first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    let is_done = AtomicBool::new(false);
    let outer = IS_JOINING.replace(true);
    let own_half = || {
        first();
        look_for_work(|_| is_done.load(Relaxed));
    };
    let other_half = || {
        second();
        is_done.store(true, Relaxed);
        if !IS_JOINING.get() {
            rayon::spawn(linger);
        }
    };
    rayon::join(own_half, other_half);
    IS_JOINING.set(outer);
}

fn linger() {
    look_for_work(|found_some| found_some || IS_JOINING.get());
}

/// Does any work of the pool until it `is_over`, which is told whether the last look found some.
fn look_for_work(is_over: impl Fn(bool) -> bool) {
    let start = Instant::now();
    let mut found_some = false;
    while !is_over(found_some) && start.elapsed() < PATIENCE {
        found_some = rayon::yield_now() == Some(Yield::Executed);
        if !found_some {
            (0..PAUSES).for_each(|_| std::hint::spin_loop());
            std::thread::yield_now();
        }
    }
}
