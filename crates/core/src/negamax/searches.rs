//! A solver's two searches, what they remember, and the choice between them.
//!
//! Pruning suits most games. But where rewards vary widely, it meets each position with many
//! different thresholds, and one full-width visit is cheaper. So the two take turns, and the
//! full-width search gets more time the more the other repeats itself.

use super::{
    Question, Task,
    alpha_beta::AlphaBeta,
    bound::Bound,
    full_width::FullWidth,
    kept,
    order::{Experience, Order},
    question::Range,
};
use crate::{
    Game, Result, Score, Work,
    engine::{
        ArrayMemo, Budget, JobCounts, Jobs, Memo, Review, Schedule, Strategy, Team,
        TranspositionTable,
    },
    store::Store,
};

/// The full-width search gets a turn once pruning has had a fair trial of this many nodes, and has
/// visited each position this many times on average. Sooner, it would slow games that suit pruning,
/// which stay below 1.5. Later, it might never come, since a full table hides repeats.
const FAIR_TRIAL: u64 = 1_000;
const MANY_VISITS: f64 = 2.0;

/// The least head start, so that a search that was answered from the memo still earns one.
const LEAST_HEAD_START: u64 = 64;

pub(super) struct Searches<G: Game> {
    bounds: TranspositionTable<G::Position, Bound>,
    values: Memo<G::Position, Score>,
    /// Takes the place of both, for a game that numbers its positions.
    array_memo: ArrayMemo,
    experience: Experience,
    /// The moves that the full-width search may try before pruning has its turn: as many as it has
    /// ever needed to succeed.
    head_start: u64,
    pub nodes: u64,
    pub store: Option<Store>,
}

impl<G: Game> Searches<G> {
    pub fn new() -> Self {
        Self {
            bounds: TranspositionTable::new(),
            values: Memo::forgetful(),
            array_memo: ArrayMemo::default(),
            experience: Experience::new(),
            head_start: 0,
            nodes: 0,
            store: None,
        }
    }

    pub fn work(&self) -> Work {
        let stored = self.bounds.stored() + self.values.stored() + self.array_memo.stored();
        Work { nodes: self.nodes, stored }
    }

    /// The value of each position, moved into `window` if it lies outside.
    pub fn values(
        &mut self,
        game: &G,
        positions: Vec<G::Position>,
        window: Range,
        budget: &Budget,
    ) -> Result<Vec<Score>> {
        budget.check()?;
        let mut roots = Vec::with_capacity(positions.len());
        let mut questions = Vec::with_capacity(positions.len());
        for position in positions {
            let root = game.canonical(position);
            questions.push(Question::new(window, game.bounds(&root).into_inner())?);
            roots.push(root);
        }
        kept::recall(self.store.as_ref(), game, &roots, &questions)?;
        loop {
            if self.array_memo.prepare(game.position_count(), self.nodes, budget) {
                self.bounds = TranspositionTable::new();
                self.values = Memo::forgetful();
            }
            let answers = self.answer(game, &roots, &questions, budget);
            if answers.is_ok() || !self.array_memo.must_change() {
                return answers;
            }
        }
    }

    fn answer(
        &mut self,
        game: &G,
        roots: &[G::Position],
        questions: &[Question],
        budget: &Budget,
    ) -> Result<Vec<Score>> {
        let (array_memo, store) = (&self.array_memo, self.store.as_ref());
        let task = || Task { game, roots, questions, array_memo, store, budget };
        let mut prune = |review: Review| {
            let schedule = Schedule {
                jobs: Jobs { count: roots.len(), is_done: &|job| !questions[job].is_open() },
                budget,
                earlier_nodes: self.nodes,
                // The hashed memo is forgetful, and keeps within the other half of the memory.
                memo_bytes: array_memo.bytes(),
                owned_bytes: roots.first().map_or(0, |root| game.owned_bytes(root)),
                uses_table: array_memo.array().is_none(),
            };
            let new_searcher = || AlphaBeta::new(task(), Order::new(&self.experience));
            schedule.run(&mut Team::new(&mut self.bounds, &new_searcher), review)
        };
        let mut walk = |allowance| FullWidth(task()).answer(&mut self.values, allowance);
        let strategy = budget.overrides().strategy;
        take_turns(questions, &mut self.head_start, strategy, &mut prune, &mut walk)
    }
}

/// Answers `questions` by the two searches.
///
/// `prune` returns whether it suited the game. `walk` is given an allowance of moves, and returns
/// those that it used if they were enough.
fn take_turns(
    questions: &[Question],
    head_start: &mut u64,
    strategy: Strategy,
    prune: &mut dyn FnMut(Review) -> Result<bool>,
    walk: &mut dyn FnMut(u64) -> Result<Option<u64>>,
) -> Result<Vec<Score>> {
    let first_allowance = match strategy {
        Strategy::Chosen => *head_start,
        Strategy::Pruning => 0,
        Strategy::FullWidth => u64::MAX,
    };
    let mut full_width_turn = |allowance: u64| -> Result<()> {
        if allowance > 0
            && let Some(used) = walk(allowance)?
        {
            *head_start = used.max(*head_start).max(LEAST_HEAD_START);
        }
        Ok(())
    };
    full_width_turn(first_allowance)?;
    if questions.iter().any(Question::is_open) {
        let suited = prune(&mut |jobs| match strategy {
            Strategy::Pruning => Ok(()),
            _ => full_width_turn(earned_allowance(jobs)),
        })?;
        let doubted = questions.iter().filter(|question| question.reopen_if_at_edge()).count();
        if !suited || doubted > 0 {
            full_width_turn(u64::MAX)?;
        }
    }
    debug_assert!(!questions.iter().any(Question::is_open));
    Ok(questions.iter().map(Question::answer).collect())
}

/// The moves that the full-width search may try, after pruning has spent this much on its jobs.
fn earned_allowance(jobs: &[JobCounts]) -> u64 {
    let nodes: u64 = jobs.iter().map(|job| job.nodes).sum();
    let repeats: u64 = jobs.iter().map(|job| job.repeats).sum();
    let visits = nodes as f64 / (nodes - repeats).max(1) as f64;
    if nodes > FAIR_TRIAL && visits >= MANY_VISITS {
        // A position takes two moves at the least.
        (2.0 * nodes as f64 * (visits - 1.0).powi(2)) as u64
    } else {
        0
    }
}
