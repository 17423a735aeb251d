//! Puts moves in order for a game that suggests none, by what the search has learned so far.
//!
//! Alpha-beta is quick when the first move that it tries cuts off, and leaves little to refute. With
//! nothing but the rules, there are four signs of such a move:
//!
//! - It banks points, or earns another turn.
//! - It leaves the opponent few replies.
//! - It has cut off elsewhere ([`history`]). For that, moves need [`names`].
//! - It is the very move by which the opponent refuted the last one tried.
//!
//! No sign suits every game: replies say nothing in Hex, and greed is ruin in Othello. So there are
//! several [`Rule`]s, and a [`contest`] between them runs throughout the search.
//!
//! Nothing here can change an answer. It knows no game, and so is compiled once.

mod contest;
mod history;
mod names;
mod ranking;
mod rule;
#[cfg(test)]
mod tests;

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use contest::Contest;
use history::History;
pub(super) use names::{Fold, Name};
pub(super) use ranking::PLACES;
use ranking::Ranking;
pub(super) use rule::MOST_REPLIES;
use rule::{CREDIT_BITS, Signs};
pub(super) use rule::{Rule, Then};

use super::Step;

/// Once this many positions in a row have had as many replies to each move, replies are counted only
/// in one position of every `SELDOM`, until they differ again.
const ALIKE_FOR_LONG: u32 = 256;
const SELDOM: u32 = 32;

/// A move that ended the game is tried first at the same depth, until it has failed this many times.
const FINISHER_TRIES: u8 = 3;

/// Depths this far apart share a finisher.
const FINISHERS: usize = 64;

/// What a solver's threads have learned together. It lasts from call to call.
pub(super) struct Experience {
    history: History,
    /// The place in [`Rule::ALL`] of the last rule to win a contest.
    champion: AtomicUsize,
}

impl Experience {
    pub fn new() -> Self {
        Self { history: History::new(), champion: 0.into() }
    }

    pub fn champion(&self) -> Rule {
        Rule::ALL[self.champion.load(Relaxed)]
    }
}

/// What a move's place in the order rests on, apart from its history. Equal classes are a tie.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Class(u32);

/// One thread's ordering of moves.
pub(super) struct Order<'a> {
    experience: &'a Experience,
    contest: Contest,
    rule: Rule,
    ranking: Ranking,
    /// The positions in a row in which counting replies has told nothing.
    alike: u32,
    /// For each depth, the place in its list of a move that ended the game, and its tries left.
    finishers: [(u16, u8); FINISHERS],
}

impl<'a> Order<'a> {
    pub fn new(experience: &'a Experience) -> Self {
        let rule = experience.champion();
        let contest = Contest::new(rule);
        let finishers = [(0, 0); FINISHERS];
        Self { experience, contest, rule, ranking: Ranking::default(), alike: 0, finishers }
    }

    /// The places in a list at this depth where a move is likely to end the game. The list before
    /// was made after a different move, so the finisher may have shifted by one.
    #[inline(always)]
    pub fn likely_finishers(&mut self, depth: usize) -> Option<[usize; 3]> {
        let (place, tries) = &mut self.finishers[depth % FINISHERS];
        *tries = tries.checked_sub(1)?;
        let place = usize::from(*place);
        Some([place, place.wrapping_sub(1), place + 1])
    }

    #[inline(always)]
    pub fn note_finisher(&mut self, depth: usize, place: usize) {
        self.finishers[depth % FINISHERS] = (place as u16, FINISHER_TRIES);
    }

    /// Starts on the moves of a position, and returns whether to count their replies.
    #[inline(always)]
    pub fn begin(&mut self) -> bool {
        self.ranking.clear();
        self.alike = self.alike.wrapping_add(1);
        self.rule.then == Then::Replies
            && (self.alike < ALIKE_FOR_LONG || self.alike.is_multiple_of(SELDOM))
    }

    /// Ranks the move at `place` in the list. Returns its class.
    #[inline(always)]
    pub fn add(&mut self, place: usize, name: Name, step: Step, replies: usize) -> Class {
        let Step { reward, again } = step;
        let credit = self.experience.history.credit(name);
        let rank = self.rule.rank(Signs { again, reward, replies, credit });
        self.ranking.add(rank, place);
        Class(rank >> CREDIT_BITS)
    }

    #[inline(always)]
    pub fn note_replies_differ(&mut self) {
        self.alike = 0;
    }

    /// The places of the moves that were added, the most promising last.
    #[inline(always)]
    pub fn sorted(&mut self) -> impl Iterator<Item = usize> {
        self.ranking.places()
    }

    /// Learns from a cut-off by `name`, whose search took these nodes.
    #[inline(always)]
    pub fn credit(&self, name: Name, nodes: Range<u64>) {
        self.experience.history.add(name, nodes, || 1.0);
    }

    /// Learns that `name` was the first of several `failures`, which took these nodes together.
    #[inline(always)]
    pub fn debit(&self, name: Name, nodes: Range<u64>, failures: u32) {
        self.experience.history.add(name, nodes, || -1.0 / failures as f32);
    }

    /// Follows the search, which is back at `depth` and has counted this many `nodes`. If it will try
    /// another move there, `yardstick` is the nodes that the last one took, and otherwise 0.
    #[inline(always)]
    pub fn follow(&mut self, depth: usize, nodes: u64, yardstick: u64) {
        if self.contest.is_trial_over(depth, nodes) || self.contest.may_begin(yardstick) {
            self.hold_trials(depth, nodes, yardstick);
        }
    }

    #[inline(never)]
    fn hold_trials(&mut self, depth: usize, nodes: u64, yardstick: u64) {
        let Self { experience, contest, .. } = self;
        let champion = contest.champion();
        if contest.is_trial_over(depth, nodes) {
            contest.finish(nodes);
        }
        if contest.champion() != champion {
            let place = Rule::ALL.iter().position(|&rule| rule == contest.champion());
            experience.champion.store(place.unwrap_or(0), Relaxed);
        } else if experience.champion() != champion {
            *contest = Contest::new(experience.champion());
        }
        if contest.may_begin(yardstick) {
            contest.begin(depth, nodes, yardstick);
        }
        self.rule = contest.rule();
    }

    /// Breaks off any trial, for a search that starts again from its root.
    pub fn restart(&mut self) {
        self.contest.restart();
        self.rule = self.contest.rule();
    }
}
