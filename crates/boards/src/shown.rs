//! Any game as a [`Board`].

use std::{fmt, ops::RangeInclusive};

use grundy_core::{Error, Game, Impartial, Result, Score};

use crate::board::{Board, words};

type Reader<G> = Box<dyn Fn(&str) -> Result<<G as Game>::Position> + Send + Sync>;
type Painter<G> = Box<dyn Fn(&<G as Game>::Position) -> String + Send + Sync>;
type Namer<G> = Box<dyn Fn(&<G as Game>::Position, &<G as Game>::Move) -> String + Send + Sync>;
type Mover<G> = Box<dyn Fn(&<G as Game>::Position) -> &'static str + Send + Sync>;

enum Reading<G: Game> {
    /// A text lists the moves played from this position.
    MovesFrom(G::Position),
    By(Reader<G>),
}

/// Makes a [`Board`] of any game, one from another crate included.
///
/// Positions are drawn and moves are named by `Debug`, until a builder method says otherwise.
///
/// ```
/// use grundy_boards::{Board, Shown, Wythoff};
///
/// let board = Shown::new(Wythoff, (5, 8)).drawn_by(|(a, b)| format!("{a} and {b}"));
/// assert_eq!(board.draw(&board.read("(1, 1) (0, 3)")?), "4 and 4");
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Shown<G: Game> {
    game: G,
    reading: Reading<G>,
    draw: Option<Painter<G>>,
    move_name: Option<Namer<G>>,
    mover: Option<Mover<G>>,
}

impl<G: Game> Shown<G> {
    /// A board whose positions are written as the moves played from `start`.
    pub fn new(game: G, start: G::Position) -> Self {
        Self::with(game, Reading::MovesFrom(start))
    }

    /// A board whose positions are read by `read`.
    pub fn read_by(
        game: G,
        read: impl Fn(&str) -> Result<G::Position> + Send + Sync + 'static,
    ) -> Self {
        Self::with(game, Reading::By(Box::new(read)))
    }

    fn with(game: G, reading: Reading<G>) -> Self {
        Self { game, reading, draw: None, move_name: None, mover: None }
    }

    /// Sets [`Board::draw`].
    #[must_use]
    pub fn drawn_by(self, draw: impl Fn(&G::Position) -> String + Send + Sync + 'static) -> Self {
        Self { draw: Some(Box::new(draw)), ..self }
    }

    /// Sets [`Board::move_name`].
    #[must_use]
    pub fn moves_named_by(
        self,
        name: impl Fn(&G::Position, &G::Move) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { move_name: Some(Box::new(name)), ..self }
    }

    /// Sets [`Board::mover`].
    #[must_use]
    pub fn mover_named_by(
        self,
        name: impl Fn(&G::Position) -> &'static str + Send + Sync + 'static,
    ) -> Self {
        Self { mover: Some(Box::new(name)), ..self }
    }

    /// Plays the moves that `text` names. A name may itself have spaces and commas, as `(1, 2)` has,
    /// so each move is the legal one whose name takes most of the pieces that are left.
    fn replay(&self, mut position: G::Position, text: &str) -> Result<G::Position> {
        let pieces: Vec<_> = pieces(text).collect();
        let mut rest = &pieces[..];
        for number in 1.. {
            let Some(next) = rest.first() else { break };
            let names = self.moves(&position).into_iter().map(|mv| self.move_name(&position, &mv));
            let longest = names.map(|name| self::pieces(&name).count()).max();
            let counts = (1..=longest.unwrap_or(0).min(rest.len())).rev();
            let mut found = counts.filter_map(|count| {
                Some((self.find_move(&position, &rest[..count].join(" "))?, count))
            });
            let Some((mv, count)) = found.next() else {
                let why = if longest.is_some() { "" } else { ": the game is already over" };
                let name: String = next.escape_debug().take(20).collect();
                return Err(Error::input(format!(
                    "move {number}, `{name}`, is illegal{why}\n  \
                     hint: a position is written as the moves played from the start"
                )));
            };
            position = self.play(&position, &mv);
            rest = &rest[count..];
        }
        Ok(position)
    }
}

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|piece| !piece.is_empty())
}

impl<G: Game> Board for Shown<G> {
    fn read(&self, text: &str) -> Result<G::Position> {
        match &self.reading {
            Reading::MovesFrom(start) => self.replay(start.clone(), text),
            Reading::By(read) => read(text),
        }
    }

    fn draw(&self, position: &G::Position) -> String {
        self.draw.as_ref().map_or_else(|| format!("{position:?}"), |draw| draw(position))
    }

    fn move_name(&self, position: &G::Position, mv: &G::Move) -> String {
        self.move_name.as_ref().map_or_else(|| format!("{mv:?}"), |name| name(position, mv))
    }

    fn mover(&self, position: &G::Position) -> Option<&str> {
        self.mover.as_ref().map(|name| name(position))
    }

    /// Names may differ only in a sign or a letter's case, so an exact one comes first, and a
    /// looser spelling counts only if it fits one name.
    fn find_move(&self, position: &G::Position, name: &str) -> Option<G::Move> {
        let named = |mv| (self.move_name(position, &mv), mv);
        let moves: Vec<_> = self.moves(position).into_iter().map(named).collect();
        let bare =
            |name: &str| name.replace(|c: char| "()[]\"'".contains(c), " ").replace('−', "-");
        let exact = moves.iter().find(|(other, _)| pieces(&bare(other)).eq(pieces(&bare(name))));
        let signs =
            |name: &str| bare(name).split([' ', ',']).filter(|it| it.starts_with('-')).count();
        let mut loose = moves
            .iter()
            .filter(|(other, _)| words(other) == words(name) && signs(other) == signs(name));
        let only = loose.next().filter(|first| loose.all(|other| other.0 == first.0));
        exact.or(only).map(|(_, mv)| mv.clone())
    }
}

impl<G: Game> Game for Shown<G> {
    type Position = G::Position;
    type Move = G::Move;

    #[inline(always)]
    fn moves(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(position)
    }
    #[inline(always)]
    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.game.play(position, mv)
    }
    #[inline(always)]
    fn payoff(&self, position: &G::Position) -> Score {
        self.game.payoff(position)
    }
    #[inline(always)]
    fn reward(&self, position: &G::Position, mv: &G::Move) -> Score {
        self.game.reward(position, mv)
    }
    #[inline(always)]
    fn moves_again(&self, position: &G::Position, mv: &G::Move) -> bool {
        self.game.moves_again(position, mv)
    }
    #[inline(always)]
    fn position_count(&self) -> Option<usize> {
        self.game.position_count()
    }
    #[inline(always)]
    fn position_number(&self, position: &G::Position) -> Option<usize> {
        self.game.position_number(position)
    }
    fn position_bytes(&self, position: &G::Position) -> Option<Vec<u8>> {
        self.game.position_bytes(position)
    }
    #[inline(always)]
    fn canonical(&self, position: G::Position) -> G::Position {
        self.game.canonical(position)
    }
    #[inline(always)]
    fn bounds(&self, position: &G::Position) -> RangeInclusive<Score> {
        self.game.bounds(position)
    }
    #[inline(always)]
    fn candidates(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.candidates(position)
    }
    #[inline(always)]
    fn moves_left(&self, position: &G::Position, margin: Score) -> Option<u32> {
        self.game.moves_left(position, margin)
    }
    #[inline(always)]
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.game.owned_bytes(position)
    }
}

impl<G: Impartial> Impartial for Shown<G> {
    #[inline(always)]
    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        self.game.split(position)
    }
    #[inline(always)]
    fn difficulty(&self, part: &G::Position) -> f32 {
        self.game.difficulty(part)
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Shown<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shown").field("game", &self.game).finish_non_exhaustive()
    }
}
