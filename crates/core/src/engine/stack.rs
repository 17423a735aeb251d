//! One thread's stack in a pruning search. It is on the heap, so a game may be of any depth, and
//! the search can stop at any node and go on later.
//!
//! A frame is a position whose search is under way. What it has listed, its items, lies in one
//! vector that all frames share, so that a node allocates nothing:
//!
//! ```text
//! frames:  root       child    grandchild
//!          |          |        |              first_item
//! items:   a  b  c    d  e     f  g  h
//! ```

use std::{fmt::Debug, hash::Hash};

use super::{Assignment, Budget, CycleWatch, Halt, Path, Round, StackBytes};
use crate::Result;

/// Only this many frames at the bottom of a stack are marked busy. With more, a deep game would
/// crowd out the marks near the root, which save the most.
const SHARED_DEPTH: usize = 96;

/// A position whose search is under way, with the `state` of that search.
pub(crate) struct Frame<S> {
    pub state: S,
    pub hash: u64,
    /// Its items run from here to those of the next frame.
    pub first_item: usize,
    /// The thread's count of nodes when it began.
    pub first_node: u64,
}

/// Aligned so that the stacks of two threads share no cache line.
#[repr(align(128))]
pub(crate) struct Stack<'a, S, I> {
    pub frames: Vec<Frame<S>>,
    pub items: Vec<I>,
    pub assignment: Assignment,
    /// The frames below this depth are marked busy, and no others.
    marked: usize,
    cycles: CycleWatch,
    bytes: StackBytes<'a>,
}

impl<'a, S, I> Stack<'a, S, I> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            frames: Vec::new(),
            items: Vec::new(),
            assignment: Assignment::default(),
            marked: 0,
            cycles: CycleWatch::new(),
            bytes: StackBytes::new(budget),
        }
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// How many frames are marked busy. Other threads are most likely to settle those.
    pub fn marked(&self) -> usize {
        self.marked
    }

    /// Takes off the top frame, with its items and its mark.
    #[inline(always)]
    pub fn pop(&mut self, round: &Round) -> Option<Frame<S>> {
        self.release_top(round);
        self.frames.pop()
    }

    /// Drops the items and the mark of the top frame, which is about to be taken off.
    #[inline(always)]
    fn release_top(&mut self, round: &Round) {
        debug_assert!(self.marked <= self.depth());
        let Some(top) = self.frames.last() else { return };
        self.items.truncate(top.first_item);
        if self.marked == self.depth() {
            self.marked -= 1;
            round.set_busy(top.hash, false);
        }
    }

    /// Abandons the frames from `depth` on.
    #[inline(never)]
    pub fn unwind(&mut self, depth: usize, round: &Round) {
        while self.depth() > depth {
            self.pop(round);
        }
    }

    /// Marks every frame busy if the elder siblings of the new top frame took more than `large`
    /// nodes. The sibling of a large search is likely to be large, and so worth telling others of.
    #[inline(always)]
    pub fn mark_if_large(&mut self, large: u64, round: &Round) {
        if self.assignment.has_company
            && let [.., parent, top] = &self.frames[..]
            && top.first_node - parent.first_node > large
            && self.depth() <= SHARED_DEPTH
        {
            self.mark(round);
        }
    }

    #[inline(never)]
    fn mark(&mut self, round: &Round) {
        round.note(Path::MarkedBusy);
        for frame in &self.frames[self.marked..] {
            round.set_busy(frame.hash, true);
        }
        self.marked = self.depth();
    }

    /// Fails if the stack has grown by going round a cycle.
    pub fn check_for_cycle<P: Eq + Hash + Debug>(
        &mut self,
        position: impl for<'s> Fn(&'s S, &'s [I]) -> &'s P,
    ) -> Result<()> {
        let Self { frames, items, cycles, .. } = self;
        cycles.check(frames.len(), |depth| position(&frames[depth].state, items))
    }

    /// Reports to the round, which may stop the search. The stack is charged for its frames and
    /// items, and for `other_bytes`.
    pub fn report(&mut self, other_bytes: usize, round: &Round) -> Result<(), Halt> {
        let depth = self.depth();
        let frames = depth * (size_of::<Frame<S>>() + CycleWatch::BYTES_A_FRAME);
        let stacks = self.bytes.record(frames + size_of_val(&self.items[..]) + other_bytes, depth);
        round.tick(&mut self.assignment, depth, stacks)
    }
}
