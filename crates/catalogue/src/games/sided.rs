//! Partizan games as an [`AnyGame`].

use std::{path::Path, sync::OnceLock};

use grundy_boards::Board;
use grundy_core::{Game, Kept, Limits, Outcome, Result, Start, distance::Values};
use grundy_partizan::{Decider, Evaluator, Partizan, Side, Store};

use super::{
    any::{AnyGame, Kind, by_search},
    session::{Session, Typed},
    strategy::{Strategy, Worth},
};
use crate::{
    aim::Aim,
    value::{ValueAnswer, describe},
};

impl<'a> AnyGame<'a> {
    /// Partizan rules, and a board of the game in which their sides take turns.
    pub fn partizan<P: Partizan + 'a>(
        rules: P,
        board: impl Board<Position = (P::Position, Side), Move = P::Move> + 'a,
    ) -> Self {
        Self::of(Sided { rules, board, store: OnceLock::new(), evaluate: Some(Sided::evaluate) })
    }

    /// The same with no [`value`](Self::value), which spares compiling an `Evaluator`.
    pub fn partizan_without_values<P: Partizan + 'a>(
        rules: P,
        board: impl Board<Position = (P::Position, Side), Move = P::Move> + 'a,
    ) -> Self {
        Self::of(Sided { rules, board, store: OnceLock::new(), evaluate: None })
    }
}

/// Partizan rules, and the board on which their sides take turns.
struct Sided<P, B> {
    rules: P,
    board: B,
    /// It has the limits of the first job.
    store: OnceLock<Store>,
    evaluate: Option<Evaluate<Self>>,
}

type Evaluate<S> = fn(&S, &str, &Limits) -> Result<ValueAnswer>;

impl<P: Partizan, B: Board<Position = (P::Position, Side), Move = P::Move>> Sided<P, B> {
    fn evaluate(&self, text: &str, limits: &Limits) -> Result<ValueAnswer> {
        let (position, _) = self.board.read(text)?;
        let mut evaluator = Evaluator::new(&self.rules, self.store(limits)).limits(limits);
        describe(evaluator.value(&position)?, None)
    }

    fn store(&self, limits: &Limits) -> &Store {
        self.store.get_or_init(|| Store::new().limits(limits))
    }

    fn by_sums(&self, limits: &Limits) -> BySums<'_, P> {
        let store = self.store(limits);
        BySums { decider: Decider::new(&self.rules, store).limits(limits), store }
    }
}

impl<P: Partizan, B: Board<Position = (P::Position, Side), Move = P::Move>> Kind for Sided<P, B> {
    fn session(&self, misere: bool, limits: &Limits) -> Box<dyn Session + '_> {
        let board = &self.board;
        let strategy: Box<dyn Strategy<B>> = if misere {
            by_search(Aim { game: board, misere }, limits)
        } else {
            Box::new(self.by_sums(limits))
        };
        let give_turn: fn(&mut B::Position, Side) = |position, side| position.1 = side;
        let give_turn = Some(give_turn);
        Box::new(Typed { board, strategy, positions: Vec::new(), give_turn, memo_limit: None })
    }

    fn is_partizan(&self) -> bool {
        true
    }

    fn value(&self, position: &str, limits: &Limits) -> Option<Result<ValueAnswer>> {
        self.evaluate.map(|evaluate| evaluate(self, position, limits))
    }
}

/// Normal play of a partizan game, by a search over the sums of its parts.
struct BySums<'a, P: Partizan> {
    decider: Decider<'a, &'a P>,
    store: &'a Store,
}

impl<P, G> Strategy<G> for BySums<'_, P>
where
    P: Partizan,
    G: Game<Position = (P::Position, Side), Move = P::Move>,
{
    fn values(&mut self, _: &G, positions: &[G::Position]) -> Result<Vec<Worth>> {
        let mut worths = Vec::new();
        for (position, side) in positions {
            let wins = self.decider.wins(position, *side, self.store.zero())?;
            worths.push(Worth::of_outcome(if wins { Outcome::Win } else { Outcome::Loss }));
        }
        Ok(worths)
    }

    fn best_move(&mut self, game: &G, state: &G::Position) -> Result<Option<G::Move>> {
        let winning = self.decider.winning_move(&state.0, state.1, self.store.zero())?;
        Ok(winning.into_iter().chain(game.moves(state)).next())
    }

    fn range(&self) -> Values {
        Values::Outcomes
    }

    fn checkpoint(&mut self, path: &Path, start: Start<G::Position>) -> Result<Kept> {
        self.decider.checkpoint_from(path, start)
    }

    fn nodes(&self) -> u64 {
        self.decider.work().nodes
    }
}
