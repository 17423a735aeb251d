//! Games in which play can return to a position, solved backwards from their ends.

use std::{collections::HashSet, path::Path, slice};

use grundy_core::{
    Analysis, Error, Game, Kept, Limits, Outcome, Result, Retrograde, Score, Start,
    distance::{Quickest, Request},
    engine::Budget,
};

use super::strategy::{Strategy, Worth};
use crate::aim::Aim;

/// Retrograde analysis, begun afresh whenever a position lies outside it.
pub struct Backwards<'a, G: Game> {
    game: Aim<'a, G>,
    limits: Limits,
    analysis: Option<Analysis<Aim<'a, G>>>,
    nodes: u64,
}

impl<'a, G: Game> Backwards<'a, G> {
    pub fn new(game: Aim<'a, G>, limits: &Limits) -> Self {
        Self { game, limits: limits.clone(), analysis: None, nodes: 0 }
    }

    fn covering(&mut self, positions: &[G::Position]) -> Result<&Analysis<Aim<'a, G>>> {
        let covers = |analysis: &Analysis<_>| positions.iter().all(|it| analysis.get(it).is_some());
        let analysis = match self.analysis.take().filter(covers) {
            Some(analysis) => analysis,
            None => self.analyse(positions)?,
        };
        Ok(self.analysis.insert(analysis))
    }

    fn analyse(&mut self, starts: &[G::Position]) -> Result<Analysis<Aim<'a, G>>> {
        let game = self.game;
        let analysis =
            Retrograde::new(game).limits(&self.limits).analyse(starts.iter().cloned())?;
        self.nodes += analysis.len() as u64;
        // The analysis finds only the sign of a value, so that must be all there is to it.
        let ends = analysis.iter().filter(|(_, fate)| fate.distance == Some(0));
        if let Some(end) = ends.map(|(end, _)| end).find(|end| game.payoff(end).unsigned_abs() > 1)
        {
            return Err(Error::rules("a game with cycles may pay only -1, 0 or 1", end));
        }
        Ok(analysis)
    }
}

impl<G: Game> Strategy<G> for Backwards<'_, G> {
    fn values(&mut self, _: &G, positions: &[G::Position]) -> Result<Vec<Worth>> {
        let analysis = self.covering(positions)?;
        let fates = positions.iter().filter_map(|position| analysis.get(position));
        Ok(fates.map(|fate| Worth::of_outcome(fate.outcome)).collect())
    }

    /// The analysis has every distance. An endless draw stops where a position comes round again.
    fn quickest(
        &mut self,
        aim: Aim<G>,
        start: &G::Position,
        request: Request,
        _: &Budget,
    ) -> Result<Quickest<G::Move>> {
        let analysis = self.covering(slice::from_ref(start))?;
        let mut moves = Vec::new();
        let mut met = HashSet::new();
        let mut position = start.clone();
        while (request.whole_line || moves.is_empty())
            && met.insert(position.clone())
            && let Some(mv) = analysis.best_move(&position)
        {
            position = aim.play(&position, &mv);
            moves.push(mv);
        }
        let fate = analysis.get(start).expect("the analysis covers the start");
        Ok(Quickest { distance: fate.distance, is_won: fate.outcome == Outcome::Win, moves })
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// A forward search until that meets a cycle, and from then on [`Backwards`].
pub struct UntilCycle<'a, G: Game> {
    forwards: Option<Box<dyn Strategy<G> + 'a>>,
    backwards: Backwards<'a, G>,
    /// Whether the forward search has a checkpoint, which the backward one could not go on with.
    is_kept: bool,
}

impl<'a, G: Game> UntilCycle<'a, G> {
    pub fn new(forwards: Box<dyn Strategy<G> + 'a>, backwards: Backwards<'a, G>) -> Self {
        Self { forwards: Some(forwards), backwards, is_kept: false }
    }

    fn ask<T>(&mut self, question: impl Fn(&mut dyn Strategy<G>) -> Result<T>) -> Result<T> {
        if let Some(forwards) = &mut self.forwards {
            match question(&mut **forwards) {
                Err(Error::Cycle { position, .. }) if self.is_kept => {
                    return Err(Error::input(format!(
                        "play can return to {position}, and a game with cycles cannot be kept\n  \
                         hint: solve it without a checkpoint"
                    )));
                }
                Err(Error::Cycle { .. }) => self.backwards.nodes += forwards.nodes(),
                answer => return answer,
            }
            self.forwards = None;
        }
        question(&mut self.backwards)
    }
}

impl<G: Game> Strategy<G> for UntilCycle<'_, G> {
    fn values(&mut self, game: &G, positions: &[G::Position]) -> Result<Vec<Worth>> {
        self.ask(|solver| solver.values(game, positions))
    }
    fn nodes(&self) -> u64 {
        self.backwards.nodes + self.forwards.as_ref().map_or(0, |forwards| forwards.nodes())
    }
    fn checkpoint(&mut self, path: &Path, start: Start<G::Position>) -> Result<Kept> {
        let solver = self.forwards.as_deref_mut().unwrap_or(&mut self.backwards);
        solver.checkpoint(path, start).inspect(|_| self.is_kept = true)
    }
    fn move_values(&mut self, game: &G, position: &G::Position) -> Result<Vec<(G::Move, Score)>> {
        self.ask(|solver| solver.move_values(game, position))
    }
    fn quickest(
        &mut self,
        aim: Aim<G>,
        start: &G::Position,
        request: Request,
        budget: &Budget,
    ) -> Result<Quickest<G::Move>> {
        self.ask(|solver| solver.quickest(aim, start, request, budget))
    }
    fn may_go_round(&self) -> bool {
        self.forwards.is_some()
    }
}
