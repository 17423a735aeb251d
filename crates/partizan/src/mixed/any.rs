//! Positions of any rules as positions of one game, so that one search can hold them side by side.

use std::{
    any::Any,
    fmt,
    hash::{Hash, Hasher},
    ops::RangeInclusive,
    sync::Arc,
};

use grundy_boards::{Board, Shown};
use grundy_core::Result;
use smallvec::SmallVec;

use crate::{Alternating, Dyadic, Partizan, Side, Store, Value};

/// The game whose positions bring their own rules. A move is a place in their list of moves, since a
/// search lists far more moves than it makes, and an [`AnyMove`] takes a block of memory.
pub(super) struct AnyRules;

/// A position of some rules, or its negative.
#[derive(Clone)]
pub(crate) struct AnyPosition {
    position: Arc<dyn Erased>,
    is_negative: bool,
}

/// A move of an [`AnyPosition`], which only that position understands.
#[derive(Clone, Debug)]
pub(crate) struct AnyMove(Arc<dyn Any + Send + Sync>);

/// The methods of [`Partizan`], on a position that holds its rules.
trait Erased: Any + Send + Sync {
    fn move_count(&self, side: Side) -> usize;
    fn play(&self, side: Side, place: usize) -> Arc<dyn Erased>;
    fn moves(&self, side: Side) -> Box<dyn Iterator<Item = AnyMove> + '_>;
    fn after(&self, side: Side, mv: &AnyMove) -> Arc<dyn Erased>;
    fn move_name(&self, side: Side, mv: &AnyMove) -> String;
    fn draw(&self) -> String;
    fn side_name(&self, side: Side) -> Option<&str>;
    fn canonical_parts(&self) -> SmallVec<[Arc<dyn Erased>; 2]>;
    fn known_value<'s>(&self, store: &'s Store) -> Result<Option<Value<'s>>>;
    fn bounds(&self) -> Option<RangeInclusive<Dyadic>>;
    fn estimate(&self) -> Option<f64>;
    fn bytes(&self) -> usize;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
    fn as_debug(&self) -> &dyn fmt::Debug;
}

struct Typed<P: Partizan> {
    game: Arc<Described<P>>,
    position: P::Position,
}

struct Described<P: Partizan> {
    rules: P,
    /// Without it, positions and moves are shown by `Debug`.
    board: Option<Shown<Alternating<P>>>,
}

impl<P: Partizan + Send + 'static> Typed<P> {
    fn at(&self, position: P::Position) -> Arc<dyn Erased> {
        Arc::new(Self { game: self.game.clone(), position })
    }

    fn own(mv: &AnyMove) -> &P::Move {
        mv.0.downcast_ref().expect("a move is given only to the position that listed it")
    }
}

impl<P: Partizan + Send + 'static> Erased for Typed<P> {
    fn move_count(&self, side: Side) -> usize {
        self.game.rules.moves(&self.position, side).into_iter().count()
    }

    fn play(&self, side: Side, place: usize) -> Arc<dyn Erased> {
        let mv = self.game.rules.moves(&self.position, side).into_iter().nth(place);
        let mv = mv.expect("a position always lists the same moves");
        self.at(self.game.rules.play(&self.position, side, &mv))
    }

    fn moves(&self, side: Side) -> Box<dyn Iterator<Item = AnyMove> + '_> {
        let moves = self.game.rules.moves(&self.position, side).into_iter();
        Box::new(moves.map(|mv| AnyMove(Arc::new(mv))))
    }

    fn after(&self, side: Side, mv: &AnyMove) -> Arc<dyn Erased> {
        self.at(self.game.rules.play(&self.position, side, Self::own(mv)))
    }

    fn move_name(&self, side: Side, mv: &AnyMove) -> String {
        match &self.game.board {
            Some(board) => board.move_name(&(self.position.clone(), side), Self::own(mv)),
            None => format!("{:?}", Self::own(mv)),
        }
    }

    fn draw(&self) -> String {
        match &self.game.board {
            Some(board) => board.draw(&(self.position.clone(), Side::Left)),
            None => format!("{:?}", self.position),
        }
    }

    fn side_name(&self, side: Side) -> Option<&str> {
        self.game.board.as_ref()?.mover(&(self.position.clone(), side))
    }

    fn known_value<'s>(&self, store: &'s Store) -> Result<Option<Value<'s>>> {
        self.game.rules.known_value(&self.position, store)
    }

    fn canonical_parts(&self) -> SmallVec<[Arc<dyn Erased>; 2]> {
        let parts = self.game.rules.split(self.position.clone()).into_iter();
        parts.map(|part| self.at(self.game.rules.canonical(part))).collect()
    }

    fn bounds(&self) -> Option<RangeInclusive<Dyadic>> {
        self.game.rules.bounds(&self.position)
    }

    fn estimate(&self) -> Option<f64> {
        self.game.rules.estimate(&self.position)
    }

    fn bytes(&self) -> usize {
        let counts_of_the_arc = 2 * size_of::<usize>();
        counts_of_the_arc + size_of::<Self>() + self.game.rules.owned_bytes(&self.position)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            // Rules that hold no data are the same wherever they were made.
            let same_rules = size_of::<P>() == 0 || Arc::ptr_eq(&self.game, &other.game);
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
    pub fn new<P: Partizan + Send + 'static>(
        rules: P,
        board: Option<Shown<Alternating<P>>>,
        position: P::Position,
    ) -> Self {
        let game = Arc::new(Described { rules, board });
        Self { position: Arc::new(Typed { game, position }), is_negative: false }
    }

    pub fn moves(&self, side: Side) -> impl Iterator<Item = AnyMove> {
        self.position.moves(self.role(side))
    }

    pub fn after(&self, side: Side, mv: &AnyMove) -> Self {
        Self { position: self.position.after(self.role(side), mv), ..*self }
    }

    pub fn move_name(&self, side: Side, mv: &AnyMove) -> String {
        self.position.move_name(self.role(side), mv)
    }

    pub fn draw(&self) -> String {
        self.position.draw()
    }

    /// What a player must know to read the picture: which pieces are Left's, or that it is negated.
    pub fn legend(&self) -> Option<String> {
        let name = self.position.side_name(self.role(Side::Left));
        match name.and_then(|name| name.split_once('(')) {
            Some((_, pieces)) => Some(format!("Left: {}", pieces.trim_end_matches(')'))),
            None => self.is_negative.then(|| "with the sides exchanged".into()),
        }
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

    fn known_value<'s>(&self, any: &AnyPosition, store: &'s Store) -> Result<Option<Value<'s>>> {
        match any.position.known_value(store)? {
            Some(value) if any.is_negative => value.negative().map(Some),
            known => Ok(known),
        }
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
