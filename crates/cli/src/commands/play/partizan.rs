//! `grundy play` for the rulesets of `grundy value`.

use grundy::{
    Error, Game, Misere, Negamax,
    boards::Board,
    partizan::{Alternating, Evaluator, Side, Store},
};
use grundy_partizan::rulesets::{self, Ruleset, Visitor};

use super::Args;
use crate::{failure::Result, input, run::Run};

/// Plays `NAME POSITION` or `NAME(POSITION)`, if that is a partizan ruleset.
pub fn play(args: &Args, run: &Run) -> Option<Result> {
    let (name, inside) = args.game.split_once('(').unwrap_or((&args.game, ""));
    let (name, text) =
        (name.to_lowercase(), input::plain(&format!("{inside} {}", args.position.join(" "))));
    rulesets::NAMES
        .contains(&name.as_str())
        .then(|| rulesets::read(&name, &text, Match { args, run })?)
}

struct Match<'a> {
    args: &'a Args,
    run: &'a Run,
}

impl Visitor for Match<'_> {
    type Output = Result;

    fn visit<R: Ruleset>(self, rules: R, position: R::Position) -> Result {
        let Self { args, run } = self;
        let (board, store) = (Named(&rules), Store::new().limits(&run.limits));
        let (mut values, mut search) = (
            Evaluator::new(&rules, &store),
            Negamax::new(Misere::new(Alternating::new(&rules))).limits(&run.limits),
        );
        let best = |state @ (position, side): &(R::Position, Side)| {
            if args.misere {
                return Ok(search.best_move(state)?);
            }
            let winning = values.winning_moves(position, *side, store.zero())?;
            Ok(winning.into_iter().chain(rules.moves(position, *side)).next())
        };
        let yours = if args.right { Side::Right } else { Side::Left };
        args.play(&board, (position, if args.second { !yours } else { yours }), best, run)
    }
}

/// A ruleset as a game of turns, with names for its moves.
struct Named<'a, R>(&'a R);

impl<R: Ruleset> Game for Named<'_, R> {
    type Position = (R::Position, Side);
    type Move = R::Move;

    fn moves(&self, (position, side): &Self::Position) -> impl IntoIterator<Item = R::Move> {
        self.0.moves(position, *side)
    }
    fn play(&self, state: &Self::Position, mv: &R::Move) -> Self::Position {
        Alternating::new(self.0).play(state, mv)
    }
}

impl<R: Ruleset> Board for Named<'_, R> {
    fn read(&self, _: &str) -> grundy::Result<Self::Position> {
        Err(Error::input("a partizan position is read together with its rules"))
    }
    fn draw(&self, (position, _): &Self::Position) -> String {
        self.0.draw(position)
    }
    fn move_name(&self, (position, _): &Self::Position, mv: &R::Move) -> String {
        self.0.move_name(position, mv)
    }
    fn mover(&self, (_, side): &Self::Position) -> Option<&str> {
        Some(self.0.sides()[*side as usize])
    }
}
