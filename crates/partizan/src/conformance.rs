//! Checks that a partizan game keeps the promises of its trait.

use std::cmp::Ordering;

use grundy_core::{Coverage, Error, Game, Result, Score, check_also};

use crate::{Dyadic, Evaluator, Partizan, Side, Store, Value};

/// Checks [`Partizan::canonical`], [`Partizan::split`], [`Partizan::bounds`] and
/// [`Partizan::known_value`] against the bare rules, and `Hash` against `Eq`, as [`check_game`](grundy_core::check_game) does. An
/// [`estimate`](Partizan::estimate) need only be finite.
pub fn check_partizan<P: Partizan>(game: &P, start: &P::Position) -> Result<Coverage> {
    // The searches are small, and some rules can be asked only on the thread that made them.
    let store = Store::new().threads(1);
    let mut bare = Evaluator::new(Bare(game), &store);
    check_also(&AnyOrder(game), start, |position| {
        let whole = bare.value(position)?;
        check_guesses(game, position, whole)?;
        let parts = Vec::from_iter(game.split(position.clone()));
        let mut sum = store.zero();
        for part in &parts {
            let value = bare.value(part)?;
            // A search asks about parts in this form, which play alone may never reach.
            let canonical = game.canonical(part.clone());
            check_guesses(game, &canonical, value)?;
            if let Some(known) =
                game.known_value(&canonical, &store)?.filter(|&known| known != value)
            {
                let reason = format!("`known_value` gives {known}, but the value is {value}");
                return Err(Error::rules(reason, &canonical));
            }
            sum = sum.plus(value)?;
        }
        if sum == whole {
            return Ok(());
        }
        let reason = format!("`split` gives {parts:?}, with value {sum} instead of {whole}");
        Err(Error::rules(reason, position))
    })
}

/// Checks the bounds and the estimate of a position that has this value.
fn check_guesses<P: Partizan>(game: &P, position: &P::Position, value: Value) -> Result<()> {
    if let Some(estimate) = game.estimate(position).filter(|estimate| !estimate.is_finite()) {
        return Err(Error::rules(format!("`estimate` gives {estimate}"), position));
    }
    let Some(bounds) = game.bounds(position) else { return Ok(()) };
    let against = |bound: &Dyadic| value.compare(value.store.number(*bound)?);
    if against(bounds.start())?.is_some_and(Ordering::is_ge)
        && against(bounds.end())?.is_some_and(Ordering::is_le)
    {
        return Ok(());
    }
    Err(Error::rules(format!("`bounds` gives {bounds:?}, but the value is {value}"), position))
}

/// The rules without their hints.
struct Bare<'a, P>(&'a P);

impl<P: Partizan> Partizan for Bare<'_, P> {
    type Position = P::Position;
    type Move = P::Move;

    fn moves(&self, position: &P::Position, side: Side) -> impl IntoIterator<Item = P::Move> {
        self.0.moves(position, side)
    }
    fn play(&self, position: &P::Position, side: Side, mv: &P::Move) -> P::Position {
        self.0.play(position, side, mv)
    }
}

/// The whole game tree, in which either side may move at any time. A reward tells whose move it is.
struct AnyOrder<'a, P>(&'a P);

impl<P: Partizan> Game for AnyOrder<'_, P> {
    type Position = P::Position;
    type Move = (Side, P::Move);

    fn moves(&self, position: &P::Position) -> impl IntoIterator<Item = Self::Move> {
        let of = move |side| self.0.moves(position, side).into_iter().map(move |mv| (side, mv));
        Side::BOTH.into_iter().flat_map(of)
    }
    fn play(&self, position: &P::Position, (side, mv): &Self::Move) -> P::Position {
        self.0.play(position, *side, mv)
    }
    fn payoff(&self, _: &P::Position) -> Score {
        0
    }
    fn reward(&self, _: &P::Position, (side, _): &Self::Move) -> Score {
        *side as Score
    }
    fn position_bytes(&self, position: &P::Position) -> Option<Vec<u8>> {
        self.0.position_bytes(position)
    }
    fn canonical(&self, position: P::Position) -> P::Position {
        self.0.canonical(position)
    }
    fn owned_bytes(&self, position: &P::Position) -> usize {
        self.0.owned_bytes(position)
    }
}
