//! Sharing work among the threads of a call. No other module starts a thread.
//!
//! With one thread, each method here runs its work in the caller. So a job on one thread starts no
//! thread, and a part of a job that is given one thread does not start a pool inside a pool.
//!
//! The generic methods are thin: they hand a `dyn` closure to code that is compiled once.

use std::{
    error::Error as _,
    io,
    sync::{
        LazyLock, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::{Budget, handover};
use crate::{Error, Result};

/// A thread that helps with another's work retires at this depth. So deep a game is nearly a chain,
/// where a helper could only add a second stack as large as the first.
pub(super) const HELPER_DEPTH: usize = 1 << 16;

/// The size that rayon's global pool has by default. Asking rayon would start that pool.
static DEFAULT_THREADS: LazyLock<usize> = LazyLock::new(|| {
    let asked = std::env::var("RAYON_NUM_THREADS").ok();
    let asked = asked.and_then(|text| text.parse().ok()).filter(|&threads| threads > 0);
    asked.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, Into::into))
});

/// Whether rayon's global pool runs. Left to start by itself, it panics if the system refuses.
static GLOBAL_POOL: LazyLock<Result<()>> = LazyLock::new(|| {
    match ThreadPoolBuilder::new().build_global() {
        Err(error) if error.source().is_some() => Err(refused(*DEFAULT_THREADS, &error)),
        // The only error without a cause says that the pool is already running.
        _ => Ok(()),
    }
});

fn refused(threads: usize, error: &ThreadPoolBuildError) -> Error {
    let reason = format!("cannot start {threads} threads: {error}\n  hint: ask for fewer threads");
    Error::System { kind: io::ErrorKind::Other, reason }
}

fn started(threads: usize, pool: &OnceLock<ThreadPool>) -> Result<&ThreadPool> {
    if let Some(pool) = pool.get() {
        return Ok(pool);
    }
    let built = ThreadPoolBuilder::new().num_threads(threads).build();
    let built = built.map_err(|error| refused(threads, &error))?;
    Ok(pool.get_or_init(|| built))
}

/// Locks a mutex. If a thread panicked with it, that panic is already on its way to the caller.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `work` with each number from `first` up to `end`, on whichever threads are free.
fn fan_out(first: usize, end: usize, work: &(dyn Fn(usize) + Sync)) {
    let middle = first.midpoint(end);
    if middle == first {
        work(first);
    } else {
        handover::join(|| fan_out(first, middle, work), || fan_out(middle, end, work));
    }
}

/// Work to be done once, in a form that a `dyn FnMut` can call.
struct Task<F, T> {
    work: Option<F>,
    result: Option<T>,
}

impl<F: FnOnce() -> T, T> Task<F, T> {
    fn new(work: F) -> Self {
        Self { work: Some(work), result: None }
    }

    fn run(&mut self) {
        self.result = self.work.take().map(|work| work());
    }
}

impl Budget {
    /// The threads that the call may use.
    pub fn threads(&self) -> usize {
        match &self.limits().threads {
            Some((threads, _)) => *threads,
            None if rayon::current_thread_index().is_none() => *DEFAULT_THREADS,
            None => rayon::current_num_threads(),
        }
    }

    /// Runs `work` on one of the call's threads. The other methods do so by themselves, but they
    /// hand work over much sooner from inside, so a loop around them belongs in here.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let mut task = Task::new(work);
        self.enter_pool(&mut || task.run())?;
        task.result.unwrap_or(Err(Error::Cancelled))
    }

    fn enter_pool(&self, work: &mut (dyn FnMut() + Send)) -> Result<()> {
        match &self.limits().threads {
            _ if self.threads() == 1 => work(),
            Some((threads, pool)) => started(*threads, pool)?.install(work),
            None if rayon::current_thread_index().is_some() => work(),
            None => GLOBAL_POOL.clone().map(|()| rayon::scope(|_| work()))?,
        }
        Ok(())
    }

    /// Runs both, side by side if a thread is free.
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> Result<(A, B)> {
        if self.threads() == 1 {
            return Ok((first(), second()));
        }
        let mut first = Task::new(first);
        let mut second = Task::new(second);
        self.run_both(&mut || first.run(), &mut || second.run())?;
        first.result.zip(second.result).ok_or(Error::Cancelled)
    }

    fn run_both(
        &self,
        first: &mut (dyn FnMut() + Send),
        second: &mut (dyn FnMut() + Send),
    ) -> Result<()> {
        self.enter_pool(&mut || handover::join(&mut *first, &mut *second))
    }

    /// Calls `work` with the number of each thread. An error is that of the lowest number.
    pub(crate) fn for_each_thread(
        &self,
        work: &(dyn Fn(usize) -> Result<()> + Sync),
    ) -> Result<()> {
        let results: Vec<_> = (0..self.threads()).map(|_| Mutex::new(Ok(()))).collect();
        self.enter_pool(&mut || {
            fan_out(0, results.len(), &|number| *lock(&results[number]) = work(number));
        })?;
        results.iter().try_for_each(|result| lock(result).clone())
    }

    /// Calls `work` with each number below [`threads`](Self::threads), and lists the results. The
    /// calls run side by side only if threads are free, so none may wait for another.
    pub fn on_each_thread<T: Send>(
        &self,
        work: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let results: Vec<_> = (0..self.threads()).map(|_| Mutex::new(None)).collect();
        self.for_each_thread(&|number| {
            *lock(&results[number]) = Some(work(number)?);
            Ok(())
        })?;
        Ok(results.iter().filter_map(|result| lock(result).take()).collect())
    }

    /// Does every task, each thread taking the next as it becomes free, until one fails.
    pub fn share_out<T>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        let several = tasks.size_hint().1.is_none_or(|most| most > 1);
        let tasks = Mutex::new(tasks);
        self.repeat(several, &|| {
            let task = lock(&tasks).next()?;
            Some(work(task))
        })
    }

    /// Calls `do_next` until it has no task or fails, on all threads if there are `several` tasks.
    fn repeat(
        &self,
        several: bool,
        do_next: &(dyn Fn() -> Option<Result<()>> + Sync),
    ) -> Result<()> {
        let failed = AtomicBool::new(false);
        let serve = |_| {
            while !failed.load(Relaxed)
                && let Some(result) = do_next()
            {
                result.inspect_err(|_| failed.store(true, Relaxed))?;
            }
            Ok(())
        };
        if several && self.threads() > 1 { self.for_each_thread(&serve) } else { serve(0) }
    }

    /// Applies `work` to each item on all threads, and lists the results in order.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        /// More tasks even out the threads' loads, and fewer cost less to hand over.
        const TASKS_A_THREAD: usize = 32;

        let size = items.len().div_ceil(TASKS_A_THREAD * self.threads()).max(1);
        let mut pieces: Vec<Vec<U>> = items.chunks(size).map(|_| Vec::new()).collect();
        self.share_out(items.chunks(size).zip(&mut pieces), |(items, piece)| {
            piece.reserve_exact(items.len());
            items.iter().try_for_each(|item| work(item).map(|result| piece.push(result)))
        })?;
        let mut results = Vec::with_capacity(items.len());
        pieces.into_iter().for_each(|piece| results.extend(piece));
        Ok(results)
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::Limits;

    fn budget(threads: usize) -> Budget {
        Budget::new(&Limits::new().threads(threads))
    }

    #[test]
    fn results_keep_their_order_and_an_error_is_passed_on() {
        let numbers = Vec::from_iter(0..1_000_u32);
        for threads in [1, 2, 5] {
            let budget = budget(threads);
            assert_eq!(budget.map(&numbers, |&number| Ok(number)).as_ref(), Ok(&numbers));
            assert_eq!(budget.on_each_thread(Ok), Ok(Vec::from_iter(0..threads)));
            let fail_once = |task| if task == 700 { Err(Error::Cancelled) } else { Ok(()) };
            assert_eq!(budget.share_out(0_u64.., fail_once), Err(Error::Cancelled));
        }
    }

    #[test]
    fn one_thread_means_the_caller_even_inside_a_pool() {
        let stays = |_| {
            let alone = budget(1);
            let caller = thread::current().id();
            let here = || thread::current().id() == caller;
            let mut all = alone.map(&[(); 9], |()| Ok(here()))?;
            all.extend(alone.on_each_thread(|_| Ok(here()))?);
            all.extend(<[bool; 2]>::from(alone.join(here, here)?));
            all.push(alone.install(|| Ok(here()))?);
            Ok(!all.contains(&false))
        };
        assert_eq!(stays(0), Ok(true));
        assert_eq!(budget(3).on_each_thread(stays), Ok(vec![true; 3]));
    }
}
