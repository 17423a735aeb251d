//! What a solver remembers, and the choice between its two searches.
//!
//! Pruning pays where positions have many moves and small nimbers, as in Cram. Where nimbers are
//! large, as in Chomp, it asks about each position many times, and one full visit is cheaper. A
//! short full-width search shows which kind a part is, and is all that a small part needs.
//!
//! One game may have parts of both kinds, so the choice is made for each part. To prune a part that
//! does not suit it shows soon, and costs little; the opposite mistake may never end. So once
//! pruning has suited one part, it is tried first on the later ones.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    prune::{Possible, Prune, Question},
    sweep::{Sweep, Tally},
};
use crate::{
    Impartial, Nimber, Result, Work,
    engine::{Budget, Cache, Crew, JobCounts, Memo, Walker, evaluate},
};

/// The moves in a sample.
const SAMPLE: u64 = 1 << 13;

/// Pruning suits a sample whose parts have more moves than this on average, and a mean nimber
/// below that. With few moves there is little to skip, and each smaller nimber takes a search.
const MANY_MOVES: u64 = 5;
const SMALL_NIMBER: u64 = 4;

/// Pruning gives up a part once it has had a fair trial of this many nodes, and fewer than one in
/// `VISITS` of them was a first visit.
const FAIR_TRIAL: u64 = 10_000;
const VISITS: u64 = 5;

/// A list this long is a table of much of the game, whose positions are best valued once each.
const LONG_LIST: usize = 1 << 12;

pub(super) struct Memory<G: Impartial> {
    nimbers: Memo<G::Position, Nimber>,
    possible: Cache<G::Position, Possible>,
    /// Whether to prune the next part without a sample.
    prunes: bool,
    pub nodes: u64,
}

/// What is to be done with a part.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// Its nimber, or `None` if that is only known not to be the one suspected.
    Answered(Option<Nimber>),
    Prune,
    Sweep,
}

impl<G: Impartial> Memory<G> {
    pub fn new() -> Self {
        Self { nimbers: Memo::default(), possible: Cache::new(), prunes: false, nodes: 0 }
    }

    pub fn work(&self) -> Work {
        Work { nodes: self.nodes, stored: self.nimbers.stored() + self.possible.stored() }
    }

    /// The nimbers of canonical parts. A part with a suspected nimber may get `None` if it has another.
    pub fn search(
        &mut self,
        game: &G,
        parts: Vec<G::Position>,
        suspected: Option<Nimber>,
        budget: &Budget,
    ) -> Result<Vec<Option<Nimber>>> {
        budget.check()?;
        if parts.len() >= LONG_LIST {
            return Ok(self.sweep(game, &parts, budget)?.into_iter().map(Some).collect());
        }
        let plans = parts.iter().map(|part| self.plan(game, part, budget));
        let mut plans = plans.collect::<Result<Vec<_>>>()?;
        let planned = |plans: &[Plan], wanted| -> Vec<_> {
            let chosen = parts.iter().zip(plans).filter(|(_, plan)| **plan == wanted);
            chosen.map(|(part, _)| part.clone()).collect()
        };

        let pruned = self.prune(game, planned(&plans, Plan::Prune), suspected, budget)?;
        for (plan, next) in plans.iter_mut().filter(|plan| **plan == Plan::Prune).zip(pruned) {
            *plan = next;
        }
        let mut swept = self.sweep(game, &planned(&plans, Plan::Sweep), budget)?.into_iter();
        let answer = |plan| if let Plan::Answered(found) = plan { found } else { swept.next() };
        Ok(plans.into_iter().map(answer).collect())
    }

    /// Looks a part up, or else samples it.
    fn plan(&mut self, game: &G, part: &G::Position, budget: &Budget) -> Result<Plan> {
        let limit = self.memo_limit(budget);
        let mut memo = self.nimbers.exclusive(limit);
        if let Some(nimber) = memo.get(part) {
            return Ok(Plan::Answered(Some(nimber)));
        } else if self.prunes {
            return Ok(Plan::Prune);
        }
        let tally = Tally::default();
        let rules = Sweep { game, tally: Some(&tally) };
        let found = Walker::new(&rules, memo, budget).value_within(part, &mut { SAMPLE })?;
        if found.is_some() {
            return Ok(Plan::Answered(found));
        }
        let parts = tally.parts.load(Relaxed);
        self.prunes = parts * MANY_MOVES < SAMPLE && tally.sum.load(Relaxed) < SMALL_NIMBER * parts;
        Ok(if self.prunes { Plan::Prune } else { Plan::Sweep })
    }

    /// Answers the parts that pruning suits, and leaves the others to be swept.
    fn prune(
        &mut self,
        game: &G,
        parts: Vec<G::Position>,
        suspected: Option<Nimber>,
        budget: &Budget,
    ) -> Result<Vec<Plan>> {
        let Some(first) = parts.first() else { return Ok(Vec::new()) };
        let owned_bytes = game.owned_bytes(first);
        let question = |part| Question::new(part, suspected.map(u32::from));
        let questions: Vec<_> = parts.into_iter().map(question).collect();
        let review = |jobs: &[JobCounts]| {
            for &JobCounts { job, nodes, repeats } in jobs {
                if nodes >= FAIR_TRIAL && (nodes - repeats) * VISITS <= nodes {
                    questions[job].give_up();
                }
            }
            Ok(())
        };
        // The cache may take half of what the memo leaves.
        let share = budget.with_memory(budget.memory().saturating_sub(self.nimbers.bytes()));
        let (cache, earlier_nodes) = (&mut self.possible, self.nodes);
        let hire = || Prune::new(game, &questions, &self.nimbers, budget);
        Crew { cache, budget: &share, earlier_nodes, owned_bytes }.run(
            questions.len(),
            hire,
            review,
        )?;

        if questions.iter().all(Question::is_given_up) {
            // The full-width search can have the room.
            (self.prunes, self.possible) = (false, Cache::new());
        }
        let plan = |question: &Question<_>| match question.known().exact() {
            Some(nimber) => Plan::Answered(Some(nimber.into())),
            None if question.is_refuted() => Plan::Answered(None),
            None => Plan::Sweep,
        };
        Ok(questions.iter().map(plan).collect())
    }

    fn sweep(&mut self, game: &G, parts: &[G::Position], budget: &Budget) -> Result<Vec<Nimber>> {
        let share = budget.with_memory(self.memo_limit(budget));
        evaluate(&Sweep { game, tally: None }, &mut self.nimbers, parts, &share)
    }

    fn memo_limit(&self, budget: &Budget) -> usize {
        budget.memory().saturating_sub(self.possible.bytes())
    }
}
