//! A game of any type, with the solvers that suit it.

use std::fmt;

use grundy_boards::{Board, Graph};
use grundy_core::{Impartial, Limits, Negamax, Result, SpragueGrundy, engine::Budget};

use super::{
    backwards::{Backwards, UntilCycle},
    session::{Session, Typed},
    solve::Solver,
    strategy::Strategy,
};
use crate::{aim::Aim, value::ValueAnswer};

/// A game of any type, built in or your own, ready to be solved or played.
pub struct AnyGame<'a> {
    kind: Box<dyn Kind + 'a>,
    /// The game's name, if a size can be added to that.
    pub(super) sized_name: Option<String>,
    /// The position that a ruleset was opened at, and that the empty text stands for.
    pub(super) opened_at: Option<String>,
}

/// A type of board together with the choice of its solvers.
pub(super) trait Kind {
    fn session(&self, misere: bool, limits: &Limits) -> Box<dyn Session + '_>;

    fn is_partizan(&self) -> bool {
        false
    }

    fn value(&self, _position: &str, _limits: &Limits) -> Option<Result<ValueAnswer>> {
        None
    }
}

/// Makes the solver for a board in normal or misère play.
pub(super) type Choice<B> = for<'b> fn(Aim<'b, B>, &Limits) -> Box<dyn Strategy<B> + 'b>;

/// A board on which both players play alike.
pub(super) struct Plain<B: Board> {
    pub board: B,
    pub choose: Choice<B>,
    /// Whether the solver for normal play must remember every position.
    pub remembers_all: bool,
}

impl<B: Board> Kind for Plain<B> {
    fn session(&self, misere: bool, limits: &Limits) -> Box<dyn Session + '_> {
        let board = &self.board;
        Box::new(Typed {
            board,
            strategy: (self.choose)(Aim { game: board, misere }, limits),
            positions: Vec::new(),
            give_turn: None,
            memo_limit: (self.remembers_all && !misere).then(|| Budget::new(limits).memory()),
        })
    }
}

pub(super) fn by_search<'b, B: Board>(
    game: Aim<'b, B>,
    limits: &Limits,
) -> Box<dyn Strategy<B> + 'b> {
    Box::new(Negamax::new(game).limits(limits))
}

/// Nimbers say nothing about misère play.
pub(super) fn by_nimbers<'b, B: Board + Impartial>(
    game: Aim<'b, B>,
    limits: &Limits,
) -> Box<dyn Strategy<B> + 'b> {
    if game.misere {
        by_search(game, limits)
    } else {
        Box::new(SpragueGrundy::new(game.game).limits(limits))
    }
}

fn or_backwards<'b, B: Board>(
    forwards: Choice<B>,
    game: Aim<'b, B>,
    limits: &Limits,
) -> Box<dyn Strategy<B> + 'b> {
    Box::new(UntilCycle::new(forwards(game, limits), Backwards::new(game, limits)))
}

impl<'a> AnyGame<'a> {
    pub(super) fn of(kind: impl Kind + 'a) -> Self {
        Self { kind: Box::new(kind), sized_name: None, opened_at: None }
    }

    /// Any board. It is solved by `Negamax`, or by `Retrograde` once that has met a cycle.
    pub fn board(board: impl Board + 'a) -> Self {
        let choose: Choice<_> = |game, limits| or_backwards(by_search, game, limits);
        Self::of(Plain { board, choose, remembers_all: false })
    }

    /// As [`board`](Self::board), with nimbers from `SpragueGrundy` in normal play.
    pub fn impartial(board: impl Board + Impartial + 'a) -> Self {
        let choose: Choice<_> = |game, limits| or_backwards(by_nimbers, game, limits);
        Self::of(Plain { board, choose, remembers_all: true })
    }

    /// As [`board`](Self::board) for a game that always ends, which spares compiling `Retrograde`.
    pub fn finite_board(board: impl Board + 'a) -> Self {
        Self::of(Plain { board, choose: by_search, remembers_all: false })
    }

    /// As [`impartial`](Self::impartial) for a game that always ends.
    pub fn finite_impartial(board: impl Board + Impartial + 'a) -> Self {
        Self::of(Plain { board, choose: by_nimbers, remembers_all: true })
    }

    /// A token on a graph, solved by `Retrograde`. A position is the name of a node.
    pub fn graph(graph: Graph) -> Self {
        let choose: Choice<_> = |game, limits| Box::new(Backwards::new(game, limits));
        Self::of(Plain { board: graph, choose, remembers_all: false })
    }

    /// Whether it has a Left and a Right.
    pub fn is_partizan(&self) -> bool {
        self.kind.is_partizan()
    }

    /// A solver that knows nothing yet.
    pub fn solver(&self, misere: bool, limits: &Limits) -> Solver<'_> {
        let names = [&self.sized_name, &self.opened_at].map(Option::as_deref);
        Solver::new(self.kind.session(misere, limits), misere, limits, names)
    }

    /// The canonical form of a position, if the game was made by [`partizan`](Self::partizan).
    pub fn value(&self, position: &str, limits: &Limits) -> Option<Result<ValueAnswer>> {
        self.kind.value(position, limits)
    }
}

impl fmt::Debug for AnyGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyGame").finish_non_exhaustive()
    }
}
