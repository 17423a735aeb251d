//! A position of the search, and what its bounds say of it.

use grundy_core::Result;
use smallvec::SmallVec;

use crate::{
    Dyadic, Partizan, Side,
    forms::{Calculator, Id},
};

/// Canonical forms that are to be added. Most sums have one at most.
pub(super) type Values = SmallVec<[Id; 4]>;

/// A sum of games, and who is to move in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sum<K> {
    /// The parts whose values are not known: each canonical, in the order of their hashes.
    pub parts: SmallVec<[K; 1]>,
    /// The values of the rest: sorted, and without 0. Several stay apart if they are dear to add.
    pub values: Values,
    pub mover: Side,
}

impl<K> Sum<K> {
    pub fn terms(&self) -> usize {
        self.parts.len() + self.values.len()
    }

    /// What it keeps on the heap.
    pub fn owned_bytes(&self, game: &impl Partizan<Position = K>) -> usize {
        let parts = if self.parts.spilled() { self.parts.capacity() * size_of::<K>() } else { 0 };
        let values = if self.values.spilled() { size_of_val(&self.values[..]) } else { 0 };
        parts + values + self.parts.iter().map(|part| game.owned_bytes(part)).sum::<usize>()
    }
}

/// The least and the most that some parts are worth together, if each has bounds.
#[derive(Clone, Copy)]
pub(super) struct Bounds(Option<[Dyadic; 2]>);

impl Bounds {
    #[inline]
    pub fn of<'a, P: Partizan<Position: 'a>>(
        game: &P,
        parts: impl IntoIterator<Item = &'a P::Position>,
    ) -> Self {
        let of_none = Self(Some([Dyadic::ZERO; 2]));
        parts.into_iter().fold(of_none, |bounds, part| bounds.with(game, part))
    }

    /// With one more part. Bounds that are too large to hold are no bounds.
    #[inline]
    pub fn with<P: Partizan>(self, game: &P, part: &P::Position) -> Self {
        Self(self.0.and_then(|[least, most]| {
            let (low, high) = game.bounds(part)?.into_inner();
            Some([least.plus(low).ok()?, most.plus(high).ok()?])
        }))
    }

    /// Who wins such parts beside `values`, if one side does even where they are at their worst.
    #[inline]
    pub fn winner(
        self,
        values: &[Id],
        mover: Side,
        calculator: &mut Calculator,
    ) -> Result<Option<Side>> {
        let Some(worst) = self.0 else { return Ok(None) };
        for side in Side::BOTH {
            if is_sure_to_win(side, worst[side as usize], values, mover, calculator)? {
                return Ok(Some(side));
            }
        }
        Ok(None)
    }
}

/// Whether `side` wins `number` plus `values`. With several values, "no" only means "not shown".
///
/// She can answer each move in the value where it was made, and so reach the sum of the stops at
/// which her opponent begins. If she begins herself, she gets her own stop in any one of them.
fn is_sure_to_win(
    side: Side,
    number: Dyadic,
    values: &[Id],
    mover: Side,
    calculator: &mut Calculator,
) -> Result<bool> {
    let hers = |number: Dyadic| if side == Side::Left { number } else { -number };
    let mut lead = hers(number);
    let mut first_move = Dyadic::ZERO;
    for &value in values {
        let stops = calculator.form(value).stops.map(hers);
        lead = lead.plus(stops[!side as usize])?;
        first_move = first_move.max(stops[side as usize].plus(-stops[!side as usize])?);
    }
    if side == mover {
        lead = lead.plus(first_move)?;
    }
    match *values {
        _ if lead != Dyadic::ZERO => Ok(lead > Dyadic::ZERO),
        [] => Ok(side != mover),
        [value] => {
            let par = calculator.number(-number)?;
            Ok(winner_of_difference(value, par, mover, calculator)? == side)
        }
        _ => Ok(false),
    }
}

/// Who wins `a - b`.
pub(super) fn winner_of_difference(
    a: Id,
    b: Id,
    mover: Side,
    calculator: &mut Calculator,
) -> Result<Side> {
    Ok(if calculator.no_better(mover, a, b)? { !mover } else { mover })
}
