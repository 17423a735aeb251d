//! The open sums of a search and their untried options, within the memory limit.

use std::{fmt::Debug, hash::Hash};

use grundy_core::{Error, Result, engine::Budget};
use hashbrown::HashSet;

use super::sum::Sum;
use crate::forms::Lease;

/// The stack is first searched for a cycle at this depth, and again each time that it doubles.
const FIRST_CYCLE_CHECK: usize = 256;

/// A sum that is open, and where its untried options begin.
struct Frame<K> {
    sum: Sum<K>,
    first_option: usize,
    /// The search's count of nodes when it was opened.
    first_node: u64,
}

pub(super) struct Stack<'a, K> {
    frames: Vec<Frame<K>>,
    /// The untried options of all frames, each with what it seems to gain. A frame's best is last.
    options: Vec<(f64, Sum<K>)>,
    /// Where the options begin that have been offered for the next frame.
    first_offered: usize,
    next_cycle_check: usize,
    lease: Lease<'a>,
    budget: &'a Budget,
}

impl<'a, K: Eq + Hash + Debug> Stack<'a, K> {
    pub fn new(lease: Lease<'a>, budget: &'a Budget) -> Self {
        let (frames, options) = Default::default();
        let next_cycle_check = FIRST_CYCLE_CHECK;
        Self { frames, options, first_offered: 0, next_cycle_check, lease, budget }
    }

    pub fn clear(&mut self) {
        self.frames.clear();
        self.keep_options(0);
    }

    pub fn top(&self) -> Option<&Sum<K>> {
        self.frames.last().map(|frame| &frame.sum)
    }

    /// Offers an option for the next frame. Its `owned` bytes are taken as typical of all.
    pub fn offer(&mut self, gain: f64, option: Sum<K>, owned: usize) -> Result<()> {
        self.options.push((gain, option));
        let depth = self.frames.len();
        let bytes = (depth + self.options.len()) * (size_of::<Frame<K>>() + owned);
        let unpaid = bytes.saturating_sub(self.lease.bytes());
        self.lease.grow(unpaid, self.budget, || format!("the search is {depth} moves deep"))
    }

    /// Opens `sum`, with the options that have been offered. Of equal ones, the last goes first.
    pub fn push(&mut self, sum: Sum<K>, first_node: u64) -> Result<()> {
        let first_option = std::mem::replace(&mut self.first_offered, self.options.len());
        self.options[first_option..].sort_by(|a, b| a.0.total_cmp(&b.0));
        self.frames.push(Frame { sum, first_option, first_node });
        if self.frames.len() >= self.next_cycle_check { self.check_for_cycle() } else { Ok(()) }
    }

    /// Takes the best untried option of the top frame.
    pub fn next_option(&mut self) -> Option<Sum<K>> {
        debug_assert_eq!(self.first_offered, self.options.len());
        if self.options.len() == self.frames.last()?.first_option {
            return None;
        }
        self.first_offered -= 1;
        self.options.pop().map(|(_, option)| option)
    }

    /// Closes the top frame, and returns it with the count of nodes at which it was opened.
    pub fn pop(&mut self) -> Option<(Sum<K>, u64)> {
        let Frame { sum, first_option, first_node } = self.frames.pop()?;
        self.keep_options(first_option);
        Some((sum, first_node))
    }

    fn keep_options(&mut self, count: usize) {
        self.options.truncate(count);
        self.first_offered = count;
    }

    #[cold]
    fn check_for_cycle(&mut self) -> Result<()> {
        self.next_cycle_check *= 2;
        let mut seen = HashSet::new();
        let repeated = self.frames.iter().find(|frame| !seen.insert(&frame.sum));
        match repeated.map(|frame| &frame.sum.parts[..]) {
            None => Ok(()),
            Some([part]) => Err(Error::cycle(part)),
            Some(parts) => Err(Error::cycle(&parts)),
        }
    }
}
