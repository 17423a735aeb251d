//! What a solver remembers, and the choice between its two searches.
//!
//! Pruning pays where positions have many moves and small nimbers, as in Cram. Where nimbers are
//! large, as in Chomp, it asks about each position many times, and one full visit is cheaper. A
//! short full-width search shows which kind a game is, and is all that a small game needs.

use super::{
    prune::{Possible, Prune, Question},
    sweep::Sweep,
};
use crate::{
    Impartial, Nimber, Result, Work,
    engine::{Budget, Cache, Crew, Memo, Walker, evaluate},
};

/// The moves in the sample.
const SAMPLE: u64 = 1 << 13;

/// A list this long is a table of much of the game, whose positions are best valued once each.
const LONG_LIST: usize = 1 << 12;

pub(super) struct Memory<G: Impartial> {
    nimbers: Memo<G::Position, Nimber>,
    possible: Cache<G::Position, Possible>,
    /// Whether to prune, once the sample has been taken.
    prunes: Option<bool>,
    sample_left: u64,
    pub nodes: u64,
}

impl<G: Impartial> Memory<G> {
    pub fn new() -> Self {
        Self {
            nimbers: Memo::default(),
            possible: Cache::new(),
            prunes: None,
            sample_left: SAMPLE,
            nodes: 0,
        }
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
        let mut found = Vec::with_capacity(parts.len());
        if self.prunes.is_none() {
            self.sample(game, &parts, &mut found, budget)?;
        }
        let rest = &parts[found.len()..];
        if self.prunes == Some(true) && (1..LONG_LIST).contains(&rest.len()) {
            let questions: Vec<_> = rest
                .iter()
                .map(|part| Question::new(part.clone(), suspected.map(u32::from)))
                .collect();
            let owned_bytes = game.owned_bytes(&rest[0]);
            let crew =
                Crew { cache: &mut self.possible, budget, earlier_nodes: self.nodes, owned_bytes };
            let review = |nodes, repeats| Ok(nodes < 10_000 || repeats < nodes / 5 * 4);
            if crew.run(rest.len(), || Prune::new(game, &questions), review)? {
                found.extend(
                    questions.iter().map(|question| question.known().exact().map(Nimber::from)),
                );
                return Ok(found);
            }
            self.prunes = Some(false);
        }
        found
            .extend(evaluate(&Sweep(game), &mut self.nimbers, rest, budget)?.into_iter().map(Some));
        Ok(found)
    }

    /// Values the first parts in full, until the sample is used up.
    fn sample(
        &mut self,
        game: &G,
        parts: &[G::Position],
        found: &mut Vec<Option<Nimber>>,
        budget: &Budget,
    ) -> Result<()> {
        let rules = Sweep(game);
        let mut walker = Walker::new(&rules, self.nimbers.exclusive(budget.memory()), budget);
        while let Some(part) = parts.get(found.len()).filter(|_| self.sample_left > 0) {
            found.extend(walker.value_within(part, &mut self.sample_left)?.map(Some));
        }
        drop(walker);
        if self.sample_left == 0 {
            let (mut positions, mut sum) = (0, 0);
            self.nimbers.for_each(|nimber| {
                (positions, sum) = (positions + 1, sum + u64::from(u32::from(nimber)))
            });
            // A list that holds much of the game needs every position anyway.
            let listed = found.len() as u64 * 4 > positions;
            self.prunes =
                Some(!listed && positions > 0 && positions * 5 < SAMPLE && sum < 4 * positions);
        }
        Ok(())
    }
}
