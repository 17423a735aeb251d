//! A solver's two searches, what they remember, and the choice between them.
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
    full_width::{FullWidth, Sample},
    possible::{Possible, Question},
    prune::Pruner,
};
use crate::{
    Error, Impartial, Nimber, Result, Work,
    engine::{
        ArrayMemo, Budget, JobCounts, Jobs, Memo, Schedule, Strategy, Team, TranspositionTable,
        Walker, evaluate,
    },
    store::Store,
};

/// The moves in a sample. More would judge better, and cost more for each part that is pruned.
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

pub(super) struct Searches<G: Impartial> {
    nimbers: Memo<G::Position, Nimber>,
    /// Takes the place of `nimbers` in the full-width search, for a game that numbers its positions.
    array_memo: ArrayMemo,
    possible: TranspositionTable<G::Position, Possible>,
    /// Whether to prune the next part without a sample.
    prunes: bool,
    pub nodes: u64,
    pub store: Option<Store>,
}

/// What is to be done with a part.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// Its nimber, or `None` if that is only known not to be the one suspected.
    Answered(Option<Nimber>),
    Prune,
    FullWidth,
}

impl<G: Impartial> Searches<G> {
    pub fn new() -> Self {
        let possible = TranspositionTable::new();
        let (nimbers, array_memo) = Default::default();
        Self { nimbers, array_memo, possible, prunes: false, nodes: 0, store: None }
    }

    pub fn work(&self) -> Work {
        let stored = self.nimbers.stored() + self.array_memo.stored() + self.possible.stored();
        Work { nodes: self.nodes, stored }
    }

    /// The nimbers of canonical parts. A part with a suspected nimber may get `None` if it has another.
    pub fn nimbers(
        &mut self,
        game: &G,
        parts: &[G::Position],
        suspected: Option<Nimber>,
        budget: &Budget,
    ) -> Result<Vec<Option<Nimber>>> {
        budget.check()?;
        let strategy = budget.overrides().strategy;
        if strategy == Strategy::FullWidth
            || strategy == Strategy::Chosen && parts.len() >= LONG_LIST
        {
            return Ok(self.full_width(game, parts, budget)?.into_iter().map(Some).collect());
        }
        let mut plans = Vec::with_capacity(parts.len());
        for part in parts {
            plans.push(self.plan(game, part, budget)?);
        }
        let pruned = self.prune(game, &planned(parts, &plans, Plan::Prune), suspected, budget)?;
        for (plan, next) in plans.iter_mut().filter(|plan| **plan == Plan::Prune).zip(pruned) {
            *plan = next;
        }
        let rest = self.full_width(game, &planned(parts, &plans, Plan::FullWidth), budget)?;
        Ok(answers(plans, rest))
    }

    /// Looks a part up, or else samples it.
    fn plan(&mut self, game: &G, part: &G::Position, budget: &Budget) -> Result<Plan> {
        let limit = self.memo_limit(budget);
        let mut memo = self.nimbers.exclusive(limit);
        let in_array =
            FullWidth { game, sample: None, array_memo: &self.array_memo, store: None, budget };
        if let Some(nimber) = memo.get(part).or_else(|| in_array.nimber_in_array(part)) {
            return Ok(Plan::Answered(Some(nimber)));
        } else if self.prunes || budget.overrides().strategy == Strategy::Pruning {
            return Ok(Plan::Prune);
        }
        let sample = Sample::default();
        // Values from an array or a checkpoint would leave the sample only the parts after them.
        let array_memo = &ArrayMemo::default();
        let rules = FullWidth { game, sample: Some(&sample), array_memo, store: None, budget };
        let found = Walker::new(&rules, memo, budget).value_within(part, &mut { SAMPLE })?;
        if found.is_some() {
            return Ok(Plan::Answered(found));
        }
        self.prunes = suits_pruning(&sample);
        Ok(if self.prunes { Plan::Prune } else { Plan::FullWidth })
    }

    /// Answers the parts that pruning suits, and leaves the others to the full-width search.
    fn prune(
        &mut self,
        game: &G,
        parts: &[G::Position],
        suspected: Option<Nimber>,
        budget: &Budget,
    ) -> Result<Vec<Plan>> {
        let Some(first) = parts.first() else { return Ok(Vec::new()) };
        let questions =
            Vec::from_iter(parts.iter().map(|_| Question::new(suspected.map(u32::from))));
        let schedule = Schedule {
            jobs: Jobs { count: parts.len(), is_done: &|job| questions[job].next_test().is_none() },
            budget,
            earlier_nodes: self.nodes,
            memo_bytes: self.nimbers.bytes() + self.array_memo.bytes(),
            owned_bytes: game.owned_bytes(first),
            uses_table: true,
        };
        let store = self.store.as_ref();
        let new_searcher = || Pruner::new(game, parts, &questions, &self.nimbers, store, budget);
        schedule.run(&mut Team::new(&mut self.possible, &new_searcher), &mut |jobs| {
            if budget.overrides().strategy == Strategy::Chosen {
                give_up_repetitive(jobs, &questions);
            }
            Ok(())
        })?;
        if questions.iter().all(Question::is_given_up) {
            self.prunes = false;
            // The full-width search can have the room.
            self.possible = TranspositionTable::new();
        }
        Ok(questions.iter().map(plan_after_pruning).collect())
    }

    fn full_width(
        &mut self,
        game: &G,
        parts: &[G::Position],
        budget: &Budget,
    ) -> Result<Vec<Nimber>> {
        if parts.is_empty() {
            return Ok(Vec::new());
        }
        loop {
            let room = budget.with_memory(budget.memory().saturating_sub(self.possible.bytes()));
            if self.array_memo.prepare(game.position_count(), self.nodes, &room) {
                self.nimbers = Memo::default();
            }
            let share = budget.with_memory(self.memo_limit(budget));
            let (array_memo, store) = (&self.array_memo, self.store.as_ref());
            let rules = FullWidth { game, sample: None, array_memo, store, budget };
            match evaluate(&rules, &mut self.nimbers, parts, &share) {
                Err(_) if self.array_memo.must_change() => {}
                // What pruning has learned can be spared, and the memo cannot.
                Err(Error::Memory { .. }) if self.possible.bytes() > 0 => {
                    self.possible = TranspositionTable::new();
                }
                nimbers => return nimbers,
            }
        }
    }

    fn memo_limit(&self, budget: &Budget) -> usize {
        budget.memory().saturating_sub(self.possible.bytes() + self.array_memo.bytes())
    }
}

/// The parts whose plan is the one `wanted`.
fn planned<P: Clone>(parts: &[P], plans: &[Plan], wanted: Plan) -> Vec<P> {
    let chosen = parts.iter().zip(plans).filter(|(_, plan)| **plan == wanted);
    chosen.map(|(part, _)| part.clone()).collect()
}

/// The answers in `plans`, with the `rest` in the places of those that have none.
fn answers(plans: Vec<Plan>, rest: Vec<Nimber>) -> Vec<Option<Nimber>> {
    let mut rest = rest.into_iter();
    let answer = |plan| if let Plan::Answered(found) = plan { found } else { rest.next() };
    plans.into_iter().map(answer).collect()
}

fn suits_pruning(sample: &Sample) -> bool {
    let parts = sample.parts.load(Relaxed);
    let many_moves = SAMPLE > MANY_MOVES * parts;
    let small_nimbers = sample.sum.load(Relaxed) < SMALL_NIMBER * parts;
    many_moves && small_nimbers
}

fn give_up_repetitive(jobs: &[JobCounts], questions: &[Question]) {
    for &JobCounts { job, nodes, repeats } in jobs {
        let first_visits = nodes - repeats;
        if nodes >= FAIR_TRIAL && first_visits * VISITS <= nodes {
            questions[job].give_up();
        }
    }
}

fn plan_after_pruning(question: &Question) -> Plan {
    match question.known().exact() {
        Some(nimber) => Plan::Answered(Some(nimber.into())),
        None if question.is_refuted() => Plan::Answered(None),
        None => Plan::FullWidth,
    }
}
