//! The one memoized traversal behind scores, nimbers, misère values and canonical forms.

use std::{fmt::Debug, hash::Hash, iter::zip, sync::Mutex};

use hashbrown::HashSet;

use super::{Budget, Memo, Meter, StackBytes, View};
use crate::{Error, Result};

/// A value that is defined, for each position, by the values of other positions.
pub trait Recurrence: Sync {
    /// A position, as the memo holds it.
    type Key: Clone + Eq + Hash + Debug + Send + Sync;
    /// What [`combine`](Self::combine) must know about how a value was reached.
    type Edge: Copy;
    /// What is computed.
    type Value: Copy + Default + Send + Sync;

    /// Lists what the value of `key` depends on.
    fn list(&self, key: &Self::Key, needs: &mut Needs<Self>) -> Result<()>;

    /// The value of `key`, from the values that were listed, in their order.
    fn combine(&self, key: &Self::Key, found: &[(Self::Edge, Self::Value)]) -> Result<Self::Value>;

    /// As [`Game::owned_bytes`](crate::Game::owned_bytes).
    fn owned_bytes(&self, key: &Self::Key) -> usize;
}

/// The values that the positions on the stack are waiting for.
pub struct Needs<R: Recurrence + ?Sized> {
    slots: Vec<(R::Edge, R::Value)>,
    /// Positions still to be valued, each with its place in `slots`.
    pending: Vec<(R::Key, usize)>,
}

impl<R: Recurrence + ?Sized> Needs<R> {
    /// Asks for the value of `key`.
    #[inline]
    pub fn position(&mut self, edge: R::Edge, key: R::Key) {
        self.pending.push((key, self.slots.len()));
        self.slots.push((edge, R::Value::default()));
    }

    /// Passes on a value that needs no search.
    #[inline]
    pub fn known(&mut self, edge: R::Edge, value: R::Value) {
        self.slots.push((edge, value));
    }
}

struct Frame<K> {
    key: K,
    /// Where its value goes.
    slot: usize,
    /// Where its own entries in [`Needs`] begin.
    first_slot: usize,
    first_pending: usize,
}

/// Finds a cycle on a search's stack at no cost to an ordinary step.
///
/// A search that enters a cycle goes deeper for ever, so it is enough to look each time the stack
/// is twice as deep as it has been.
pub(crate) struct CycleWatch(usize);

impl CycleWatch {
    /// What a look takes: a hash set of references that may be only half full.
    pub(crate) const BYTES_A_FRAME: usize = 2 * (size_of::<usize>() + 1);

    pub(crate) fn new() -> Self {
        Self(64)
    }

    #[inline]
    pub(crate) fn check<'a, K: Eq + Hash + Debug + 'a>(
        &mut self,
        mut stack: impl ExactSizeIterator<Item = &'a K>,
    ) -> Result<()> {
        if stack.len() < self.0 {
            return Ok(());
        }
        self.0 *= 2;
        let mut seen = HashSet::with_capacity(stack.len());
        stack.find(|&key| !seen.insert(key)).map_or(Ok(()), |key| Err(Error::cycle(key)))
    }
}

/// One thread's depth-first traversal, with its stack on the heap.
pub struct Walker<'a, R: Recurrence> {
    recurrence: &'a R,
    memo: View<'a, R::Key, R::Value>,
    meter: Meter<'a>,
    stack_bytes: StackBytes<'a>,
    frames: Vec<Frame<R::Key>>,
    needs: Needs<R>,
    /// The frames below this depth have had their needs dropped, and list them again on return.
    shed_below: usize,
    longest_list: usize,
    cycles: CycleWatch,
    /// Walkers that share a memo take the options in different orders, and so divide the work.
    order: usize,
}

impl<'a, R: Recurrence> Walker<'a, R> {
    /// A walker that takes options in the order in which they are listed.
    pub fn new(recurrence: &'a R, memo: View<'a, R::Key, R::Value>, budget: &'a Budget) -> Self {
        Self {
            recurrence,
            memo,
            meter: Meter::new(budget),
            stack_bytes: StackBytes::new(budget),
            frames: Vec::new(),
            needs: Needs { slots: Vec::new(), pending: Vec::new() },
            shed_below: 0,
            longest_list: 0,
            cycles: CycleWatch::new(),
            order: 0,
        }
    }

    /// Makes it the walker with this number, of several that share a memo.
    pub(crate) fn in_order(self, order: usize) -> Self {
        Self { order, ..self }
    }

    /// The value of `root`.
    pub fn value(&mut self, root: &R::Key) -> Result<R::Value> {
        loop {
            if let Some(value) = self.value_within(root, &mut { u64::MAX })? {
                return Ok(value);
            }
        }
    }

    /// The value of `root`, or `None` once `allowance` moves have been listed. Whatever was
    /// finished by then stays in the memo.
    pub fn value_within(&mut self, root: &R::Key, allowance: &mut u64) -> Result<Option<R::Value>> {
        if let Some(value) = self.memo.get(root) {
            return Ok(Some(value));
        }
        self.frames.clear();
        self.shed();
        self.open(root.clone(), 0, allowance)?;
        while let Some(frame) = self.frames.last() {
            if self.needs.pending.len() > frame.first_pending
                && let Some((key, slot)) = self.needs.pending.pop()
            {
                match self.memo.get(&key) {
                    Some(value) => self.needs.slots[slot].1 = value,
                    None if *allowance == 0 => break,
                    None => self.open(key, slot, allowance)?,
                }
            } else if let Some(Frame { key, slot, first_slot, .. }) = self.frames.pop() {
                let value = self.recurrence.combine(&key, &self.needs.slots[first_slot..])?;
                self.needs.slots.truncate(first_slot);
                let owned = self.recurrence.owned_bytes(&key);
                self.memo.insert(key, owned, value)?;
                if self.frames.len() > self.shed_below {
                    self.needs.slots[slot].1 = value;
                } else if let Some(parent) = self.frames.pop() {
                    self.shed_below = self.frames.len();
                    self.open(parent.key, parent.slot, allowance)?;
                } else {
                    return Ok(Some(value));
                }
            }
        }
        Ok(None)
    }

    fn shed(&mut self) {
        self.needs.slots.clear();
        self.needs.pending.clear();
        self.shed_below = self.frames.len();
    }

    #[inline]
    fn open(&mut self, key: R::Key, slot: usize, allowance: &mut u64) -> Result<()> {
        // A Nim heap of n is n frames deep with n moves in each. Dropping long lists keeps the
        // memory linear, and at most doubles the time.
        let held = self.needs.slots.len();
        if held > 1 << 16
            && held > 4 * self.longest_list + 64 * (self.frames.len() - self.shed_below)
        {
            self.shed();
        }
        let (first_slot, first_pending) = (self.needs.slots.len(), self.needs.pending.len());
        self.recurrence.list(&key, &mut self.needs)?;
        let listed = &mut self.needs.pending[first_pending..];
        let count = listed.len();
        if self.order.is_multiple_of(2) {
            listed.reverse();
        }
        if self.order > 1 && count > 1 {
            listed.rotate_left((self.order / 2 * (self.frames.len() + 1) * 7919) % count);
        }
        self.longest_list = self.longest_list.max(count);
        *allowance = allowance.saturating_sub(1 + count as u64);
        if self.meter.node(count)? {
            let owned = self.recurrence.owned_bytes(&key);
            let bytes = self.frames.len()
                * (size_of::<Frame<R::Key>>() + CycleWatch::BYTES_A_FRAME + owned)
                + self.needs.pending.len() * (size_of::<(R::Key, usize)>() + owned)
                + size_of_val(&self.needs.slots[..]);
            self.memo.leave_room_for_stacks(self.stack_bytes.record(bytes), self.frames.len())?;
        }
        self.frames.push(Frame { key, slot, first_slot, first_pending });
        self.cycles.check(self.frames.iter().map(|frame| &frame.key))
    }
}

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
    let (threads, limit) = (budget.threads(), budget.memory());
    let mut allowance = if threads == 1 { u64::MAX } else { 1 << 15 };
    let mut values = Vec::with_capacity(roots.len());
    let mut alone = Walker::new(recurrence, memo.exclusive(limit), budget);
    for root in roots {
        match alone.value_within(root, &mut allowance)? {
            Some(value) if allowance > 0 => values.push(value),
            _ => break,
        }
    }
    drop(alone);
    let rest = &roots[values.len()..];
    if rest.is_empty() {
        return Ok(values);
    }
    let walker = |order| {
        let view = memo.shared(limit).with_copies(threads);
        Walker::new(recurrence, view, budget).in_order(order)
    };
    if rest.len() < ROOTS_A_THREAD * threads {
        // Every thread walks every root, and each finds much of its work done by the others.
        let walk_all = |order| {
            let mut walker = walker(order);
            rest.iter().map(|root| walker.value(root)).collect::<Result<Vec<_>>>()
        };
        values.extend(budget.on_each_thread(walk_all)?.swap_remove(0));
        return Ok(values);
    }
    let task = rest.len().div_ceil(TASKS_A_THREAD * threads);
    let begun = values.len();
    values.resize(roots.len(), R::Value::default());
    let tasks = Mutex::new(rest.chunks(task).zip(values[begun..].chunks_mut(task)));
    budget.on_each_thread(|order| {
        let mut walker = walker(order);
        let next = || tasks.lock().ok()?.next();
        for (root, value) in std::iter::from_fn(next).flat_map(|(roots, out)| zip(roots, out)) {
            *value = walker.value(root)?;
        }
        Ok(())
    })?;
    Ok(values)
}
