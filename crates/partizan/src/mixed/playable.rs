//! A sum as one game, which can be played and solved as any ruleset can.

use std::{ops::RangeInclusive, sync::Arc};

use grundy_boards::Board;
use grundy_core::Result;
use smallvec::{SmallVec, smallvec};

use super::{
    Term,
    any::{AnyMove, AnyPosition, AnyRules},
    form::Forms,
};
use crate::{
    Dyadic, Partizan, Side, Store, Value,
    rulesets::{Opened, too_many_moves},
};

/// A position is the terms, which keep their places as they are played.
#[derive(Clone)]
pub(crate) struct Terms;

type Position = SmallVec<[AnyPosition; 1]>;

/// A term's place, the side that moves, and the move in that term.
type Move = (usize, Side, AnyMove);

/// Opens the sum of `terms`, whose values are in `store`.
pub(crate) fn playable(terms: Vec<Term>, store: Store) -> Result<Opened<Terms>> {
    let store = Arc::new(store);
    let position = |term| match term {
        Term::Position(position) => Ok(position),
        Term::Value(id) => {
            let Opened { rules, board, .. } = Forms::open(store.clone(), id)?;
            let (start, _) = board.read("")?;
            Ok(AnyPosition::new(rules, Some(board), start))
        }
        Term::Unlisted(_) => Err(too_many_moves()),
    };
    let start = terms.into_iter().map(position).collect::<Result<_>>()?;
    let opened = Opened::from_start(start, Terms, ["Left", "Right"], draw);
    Ok(opened.named(|_, terms, (place, side, mv)| {
        format!("{place}: {}", terms[*place].move_name(*side, mv))
    }))
}

fn draw(_: &Terms, terms: &Position) -> String {
    let picture = |(place, term): (usize, &AnyPosition)| {
        let legend = term.legend().map(|legend| format!(" ({legend})")).unwrap_or_default();
        format!("term {place}{legend}:\n  {}", term.draw().replace('\n', "\n  "))
    };
    Vec::from_iter(terms.iter().enumerate().map(picture)).join("\n")
}

impl Partizan for Terms {
    type Position = Position;
    type Move = Move;

    fn moves(&self, terms: &Position, side: Side) -> impl IntoIterator<Item = Move> {
        let places = terms.iter().enumerate();
        places.flat_map(move |(place, term)| term.moves(side).map(move |mv| (place, side, mv)))
    }

    fn play(&self, terms: &Position, side: Side, (place, _, mv): &Move) -> Position {
        let mut after = terms.clone();
        after[*place] = terms[*place].after(side, mv);
        after
    }

    fn split(&self, terms: Position) -> impl IntoIterator<Item = Position> {
        terms.into_iter().flat_map(|term| AnyRules.split(term)).map(|part| smallvec![part])
    }

    fn bounds(&self, terms: &Position) -> Option<RangeInclusive<Dyadic>> {
        only(terms).and_then(|term| AnyRules.bounds(term))
    }

    fn estimate(&self, terms: &Position) -> Option<f64> {
        terms.iter().map(|term| AnyRules.estimate(term)).sum()
    }

    fn known_value<'s>(&self, part: &Position, store: &'s Store) -> Result<Option<Value<'s>>> {
        only(part).map_or(Ok(None), |term| AnyRules.known_value(term, store))
    }

    fn owned_bytes(&self, terms: &Position) -> usize {
        let list = if terms.spilled() { size_of_val(&terms[..]) } else { 0 };
        list + terms.iter().map(|term| AnyRules.owned_bytes(term)).sum::<usize>()
    }
}

/// The one term of a part.
fn only(terms: &Position) -> Option<&AnyPosition> {
    terms.first().filter(|_| terms.len() == 1)
}
