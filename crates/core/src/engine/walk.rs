//! The one memoized traversal behind scores, nimbers, misère values and canonical forms.
//!
//! A [`Recurrence`] says which values a position needs, and how to combine them. A [`Walker`] works
//! that out depth first, as a recursive function with a memo would, but with its stack on the heap.
//! Opening a position gives each of its needs a slot. Then each slot is filled, from the memo or by
//! opening the position that it waits for, and the filled slots are combined and stored.
//!
//! Walkers on several threads share only the memo. They take options in different orders, so each
//! finds much of its work done by the others. Two may value the same position, which does no harm,
//! since they find the same value.

use std::{fmt::Debug, hash::Hash};

use super::{Budget, CycleWatch, HELPER_DEPTH, Meter, Path, StackBytes, View};
use crate::Result;

/// The stacks of all helpers together may take one part in this many of the memory.
const HELPERS_SHARE: usize = 8;

/// A prime, which spreads the first options of successive depths over the list.
const ORDER_STRIDE: usize = 7919;

/// Whether a stack should drop the lists that it has `held` for this many `frames`, and make each
/// again when its frame is back on top.
///
/// A Nim heap of n is n frames deep with up to n moves in each, which is quadratic memory. Dropping
/// lists keeps it linear, at the price of listing moves again. So they are kept while they are
/// small, or no more than an ordinary game's, or only a few times as long as `one_list`.
#[inline]
pub(crate) fn should_drop_lists(held: usize, frames: usize, one_list: usize) -> bool {
    const SMALL: usize = 1 << 16;
    const ORDINARY_MOVES: usize = 64;
    const FEW_LISTS: usize = 4;
    held > SMALL && held > ORDINARY_MOVES * frames + FEW_LISTS * one_list
}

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

    /// The value of a position that the memo lacks, if it is known from elsewhere.
    #[inline(always)]
    fn recall(&self, key: &Self::Key) -> Option<Self::Value> {
        let _ = key;
        None
    }

    /// Whether [`recall`](Self::recall) finds all that has been combined, so that no memo is needed.
    #[inline(always)]
    fn keeps_its_values(&self) -> bool {
        false
    }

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
    /// Its number among the walkers that share a memo. All but 0 are helpers.
    thread: usize,
}

/// Where a walker goes after it has opened a position.
enum Next<K, V> {
    /// To this position, whose value is for this slot.
    Open(K, usize),
    /// Back to the caller, with the root's value unless the allowance ran out.
    Return(Option<V>),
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
            thread: 0,
        }
    }

    /// Makes it the walker with this number, of several that share a memo. Any but 0 is a helper,
    /// which retires from a deep game by giving up its allowance.
    pub(crate) fn on_thread(self, thread: usize) -> Self {
        self.meter.budget().overrides().note(Path::SharedFullWidth);
        Self { thread, ..self }
    }

    /// The value of `root`.
    pub fn value(&mut self, root: &R::Key) -> Result<R::Value> {
        debug_assert_eq!(self.thread, 0, "a helper may retire without a value");
        loop {
            if let Some(value) = self.value_within(root, &mut { u64::MAX })? {
                return Ok(value);
            }
        }
    }

    /// The value of `root`, or `None` once `allowance` moves have been listed. Whatever was
    /// finished by then stays in the memo.
    pub fn value_within(&mut self, root: &R::Key, allowance: &mut u64) -> Result<Option<R::Value>> {
        if let Some(value) = self.look_up(root) {
            return Ok(Some(value));
        }
        self.meter.budget().overrides().note(Path::FullWidth);
        self.frames.clear();
        self.shed();
        let mut next = Next::Open(root.clone(), 0);
        loop {
            match next {
                Next::Open(key, slot) => self.open(key, slot, allowance)?,
                Next::Return(value) => return Ok(value),
            }
            next = self.advance(*allowance > 0)?;
        }
    }

    /// Fills slots from the memo and finishes frames, until a position must be opened.
    #[inline]
    fn advance(&mut self, may_open: bool) -> Result<Next<R::Key, R::Value>> {
        while let Some(frame) = self.frames.last() {
            if self.needs.pending.len() > frame.first_pending
                && let Some((key, slot)) = self.needs.pending.pop()
            {
                match self.look_up(&key) {
                    Some(value) => self.needs.slots[slot].1 = value,
                    None if let Some(value) = self.recall_beyond_memo(&key) => {
                        self.needs.slots[slot].1 = value;
                        self.remember_recalled(key, value)?;
                    }
                    None if may_open => return Ok(Next::Open(key, slot)),
                    None => break,
                }
            } else if let Some(Frame { key, slot, first_slot, .. }) = self.frames.pop() {
                let value = self.recurrence.combine(&key, &self.needs.slots[first_slot..])?;
                self.needs.slots.truncate(first_slot);
                if !self.recurrence.keeps_its_values() {
                    let owned = self.recurrence.owned_bytes(&key);
                    self.memo.insert(key, owned, value)?;
                }
                if self.frames.len() <= self.shed_below {
                    return Ok(self.reopen_parent().unwrap_or(Next::Return(Some(value))));
                }
                self.needs.slots[slot].1 = value;
            }
        }
        Ok(Next::Return(None))
    }

    #[inline(always)]
    fn look_up(&mut self, key: &R::Key) -> Option<R::Value> {
        match self.recurrence.keeps_its_values() {
            true => self.recurrence.recall(key),
            false => self.memo.get(key),
        }
    }

    #[inline(always)]
    fn recall_beyond_memo(&self, key: &R::Key) -> Option<R::Value> {
        if self.recurrence.keeps_its_values() { None } else { self.recurrence.recall(key) }
    }

    #[cold]
    fn remember_recalled(&mut self, key: R::Key, value: R::Value) -> Result<()> {
        let owned = self.recurrence.owned_bytes(&key);
        self.memo.insert(key, owned, value)
    }

    /// Takes off the top frame, whose needs were dropped, to be opened again.
    fn reopen_parent(&mut self) -> Option<Next<R::Key, R::Value>> {
        let parent = self.frames.pop()?;
        self.meter.budget().overrides().note(Path::Relisted);
        self.shed_below = self.frames.len();
        Some(Next::Open(parent.key, parent.slot))
    }

    /// Drops the needs of every frame.
    fn shed(&mut self) {
        self.needs.slots.clear();
        self.needs.pending.clear();
        self.shed_below = self.frames.len();
    }

    /// Pushes a frame for `key`, and lists its needs.
    #[inline(never)]
    fn open(&mut self, key: R::Key, slot: usize, allowance: &mut u64) -> Result<()> {
        debug_assert!(self.shed_below <= self.frames.len());
        let listing_frames = self.frames.len() - self.shed_below;
        if should_drop_lists(self.needs.slots.len(), listing_frames, self.longest_list) {
            self.shed();
        }
        let first_slot = self.needs.slots.len();
        let first_pending = self.needs.pending.len();
        self.recurrence.list(&key, &mut self.needs)?;
        let listed = &mut self.needs.pending[first_pending..];
        let count = listed.len();
        arrange(listed, self.thread, self.frames.len());
        self.longest_list = self.longest_list.max(count);
        *allowance = allowance.saturating_sub(1 + count as u64);
        if self.meter.node(count)? && !self.account_for_stack(&key)? {
            *allowance = 0;
        }
        self.frames.push(Frame { key, slot, first_slot, first_pending });
        self.cycles.check(self.frames.len(), |depth| &self.frames[depth].key)
    }

    /// Charges the stack to the memory limit. Returns false if this is a helper that should retire.
    #[inline(never)]
    fn account_for_stack(&mut self, typical: &R::Key) -> Result<bool> {
        let owned = self.recurrence.owned_bytes(typical);
        let depth = self.frames.len();
        let bytes = depth * (size_of::<Frame<R::Key>>() + CycleWatch::BYTES_A_FRAME + owned)
            + self.needs.pending.len() * (size_of::<(R::Key, usize)>() + owned)
            + size_of_val(&self.needs.slots[..]);
        if self.thread > 0 && is_too_much_for_a_helper(depth, bytes, self.meter.budget()) {
            return Ok(false);
        }
        self.memo.leave_room_for_stacks(self.stack_bytes.record(bytes, depth))?;
        Ok(true)
    }
}

fn is_too_much_for_a_helper(depth: usize, bytes: usize, budget: &Budget) -> bool {
    let retires =
        depth > HELPER_DEPTH || bytes > budget.memory() / HELPERS_SHARE / budget.threads();
    if retires {
        budget.overrides().note(Path::Retired);
    }
    retires
}

/// Puts options in the order of a thread, which takes them from the end. Thread 0 goes through them
/// as they were listed and thread 1 backwards. Later pairs do the same from some place in between.
#[inline]
fn arrange<T>(options: &mut [T], thread: usize, depth: usize) {
    if thread > 1 && options.len() > 1 {
        turn_about(options, (thread / 2 * (depth + 1) * ORDER_STRIDE) % options.len());
    }
    if thread.is_multiple_of(2) {
        options.reverse();
    }
}

/// Reverses `options`, taken as a ring, about a place. It takes far less code than a rotation.
#[inline(never)]
fn turn_about<T>(options: &mut [T], place: usize) {
    let (before, after) = options.split_at_mut(place);
    before.reverse();
    after.reverse();
}
