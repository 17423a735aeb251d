//! Positions of any rules as positions of one game, so that one search can hold them side by side.

use std::{
    any::Any,
    fmt,
    hash::{Hash, Hasher},
    ops::RangeInclusive,
    sync::Arc,
};

use smallvec::SmallVec;

use crate::{Dyadic, Partizan, Side};

/// The game whose positions bring their own rules. A move is a place in their list of moves.
pub(super) struct AnyRules;

/// A position of some rules, or its negative.
#[derive(Clone)]
pub(super) struct AnyPosition {
    position: Arc<dyn Erased>,
    is_negative: bool,
}

/// The methods of [`Partizan`], on a position that holds its rules.
trait Erased: Any + Send + Sync {
    fn move_count(&self, side: Side) -> usize;
    fn play(&self, side: Side, place: usize) -> Arc<dyn Erased>;
    fn canonical_parts(&self) -> SmallVec<[Arc<dyn Erased>; 2]>;
    fn bounds(&self) -> Option<RangeInclusive<Dyadic>>;
    fn estimate(&self) -> Option<f64>;
    fn bytes(&self) -> usize;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
    fn as_debug(&self) -> &dyn fmt::Debug;
}

struct Typed<P: Partizan> {
    rules: Arc<P>,
    position: P::Position,
}

impl<P: Partizan + Send + 'static> Typed<P> {
    fn at(&self, position: P::Position) -> Arc<dyn Erased> {
        Arc::new(Self { rules: self.rules.clone(), position })
    }
}

impl<P: Partizan + Send + 'static> Erased for Typed<P> {
    fn move_count(&self, side: Side) -> usize {
        self.rules.moves(&self.position, side).into_iter().count()
    }

    fn play(&self, side: Side, place: usize) -> Arc<dyn Erased> {
        let mv = self.rules.moves(&self.position, side).into_iter().nth(place);
        let mv = mv.expect("a position always lists the same moves");
        self.at(self.rules.play(&self.position, side, &mv))
    }

    fn canonical_parts(&self) -> SmallVec<[Arc<dyn Erased>; 2]> {
        let parts = self.rules.split(self.position.clone()).into_iter();
        parts.map(|part| self.at(self.rules.canonical(part))).collect()
    }

    fn bounds(&self) -> Option<RangeInclusive<Dyadic>> {
        self.rules.bounds(&self.position)
    }

    fn estimate(&self) -> Option<f64> {
        self.rules.estimate(&self.position)
    }

    fn bytes(&self) -> usize {
        let counts_of_the_arc = 2 * size_of::<usize>();
        counts_of_the_arc + size_of::<Self>() + self.rules.owned_bytes(&self.position)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            // Rules that hold no data are the same wherever they were made.
            let same_rules = size_of::<P>() == 0 || Arc::ptr_eq(&self.rules, &other.rules);
            same_rules && self.position == other.position
        })
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.position.hash(&mut state);
    }

    fn as_debug(&self) -> &dyn fmt::Debug {
        &self.position
    }
}

impl AnyPosition {
    pub fn new<P: Partizan + Send + 'static>(rules: P, position: P::Position) -> Self {
        Self { position: Arc::new(Typed { rules: Arc::new(rules), position }), is_negative: false }
    }

    /// The same with the sides exchanged.
    pub fn negative(&self) -> Self {
        Self { position: self.position.clone(), is_negative: !self.is_negative }
    }

    /// The side whose moves `side` makes under the position's own rules.
    fn role(&self, side: Side) -> Side {
        if self.is_negative { !side } else { side }
    }
}

impl Partizan for AnyRules {
    type Position = AnyPosition;
    type Move = usize;

    fn moves(&self, any: &AnyPosition, side: Side) -> impl IntoIterator<Item = usize> {
        0..any.position.move_count(any.role(side))
    }

    fn play(&self, any: &AnyPosition, side: Side, &place: &usize) -> AnyPosition {
        AnyPosition { position: any.position.play(any.role(side), place), ..*any }
    }

    /// The parts come out canonical, which spares making each a second time.
    fn split(&self, any: AnyPosition) -> impl IntoIterator<Item = AnyPosition> {
        let AnyPosition { position, is_negative } = any;
        let parts = position.canonical_parts().into_iter();
        parts.map(move |position| AnyPosition { position, is_negative })
    }

    fn bounds(&self, any: &AnyPosition) -> Option<RangeInclusive<Dyadic>> {
        let (least, most) = any.position.bounds()?.into_inner();
        Some(if any.is_negative { -most..=-least } else { least..=most })
    }

    fn estimate(&self, any: &AnyPosition) -> Option<f64> {
        any.position.estimate().map(|lead| if any.is_negative { -lead } else { lead })
    }

    fn owned_bytes(&self, any: &AnyPosition) -> usize {
        any.position.bytes()
    }
}

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.is_negative == other.is_negative && self.position.equals(&*other.position)
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.position.hash_into(state);
        self.is_negative.hash(state);
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", if self.is_negative { "-" } else { "" }, self.position.as_debug())
    }
}
