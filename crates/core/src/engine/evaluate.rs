//! The values of many roots, by [`Walker`]s on all threads.

use std::{iter::zip, sync::Mutex};

use super::{Budget, Memo, Recurrence, Walker, threads::lock};
use crate::Result;

/// The moves that are listed on one thread. Fewer would wake threads for searches that end before
/// they arrive, and more would leave them idle in large ones.
pub(crate) const MOVES_ALONE: u64 = 1 << 15;

/// With this many roots for each thread, the threads divide the roots and not the work under them.
const ROOTS_A_THREAD: usize = 8;

/// More tasks even out the threads' loads, and fewer cost less to hand over.
const TASKS_A_THREAD: usize = 64;

/// The values of `roots`, on all threads once the work has proved large enough to be worth them.
pub fn evaluate<R: Recurrence>(
    recurrence: &R,
    memo: &mut Memo<R::Key, R::Value>,
    roots: &[R::Key],
    budget: &Budget,
) -> Result<Vec<R::Value>> {
    let mut values = vec![R::Value::default(); roots.len()];
    let allowance = if budget.threads() == 1 { u64::MAX } else { budget.work_alone(MOVES_ALONE) };
    let mut alone = Walker::new(recurrence, memo.exclusive(budget.memory()), budget);
    let done = fill(&mut alone, roots, &mut values, allowance)?;
    drop(alone);
    if done < roots.len() {
        fill_on_all_threads(recurrence, memo, &roots[done..], &mut values[done..], budget)?;
    }
    Ok(values)
}

/// Writes the values of `roots` until the allowance is spent or the walker retires, and returns how
/// many it wrote.
fn fill<R: Recurrence>(
    walker: &mut Walker<R>,
    roots: &[R::Key],
    values: &mut [R::Value],
    mut allowance: u64,
) -> Result<usize> {
    for (done, (root, value)) in zip(roots, values).enumerate() {
        match walker.value_within(root, &mut allowance)? {
            Some(found) if allowance > 0 => *value = found,
            _ => return Ok(done),
        }
    }
    Ok(roots.len())
}

fn fill_on_all_threads<R: Recurrence>(
    recurrence: &R,
    memo: &mut Memo<R::Key, R::Value>,
    roots: &[R::Key],
    values: &mut [R::Value],
    budget: &Budget,
) -> Result<()> {
    let threads = budget.threads();
    let few = roots.len() < ROOTS_A_THREAD * threads;
    let size = if few { roots.len() } else { roots.len().div_ceil(TASKS_A_THREAD * threads) };
    let tasks = Mutex::new(zip(roots.chunks(size), values.chunks_mut(size)));
    let next_task = || lock(&tasks).next();
    let abandoned = Mutex::new(Vec::new());
    budget.for_each_thread(&|thread| {
        let view = memo.shared(budget.memory()).with_copies(threads);
        let mut walker = Walker::new(recurrence, view, budget).on_thread(thread);
        if few && thread > 0 {
            // A helper walks the same roots as thread 0, which then finds much of its work done.
            let mut unused = vec![R::Value::default(); roots.len()];
            return fill(&mut walker, roots, &mut unused, u64::MAX).map(drop);
        }
        while let Some((roots, values)) = next_task() {
            if fill(&mut walker, roots, values, u64::MAX)? < roots.len() {
                lock(&abandoned).push((roots, values));
                break;
            }
        }
        Ok(())
    })?;
    let mut alone = Walker::new(recurrence, memo.exclusive(budget.memory()), budget);
    for (roots, values) in lock(&abandoned).iter_mut() {
        let done = fill(&mut alone, roots, values, u64::MAX)?;
        debug_assert_eq!(done, roots.len(), "only a helper retires");
    }
    Ok(())
}
