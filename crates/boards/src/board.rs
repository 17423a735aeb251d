//! Games that people can read and write.

use grundy_core::{Error, Game, Result, Score};

/// A game whose positions can be read from text and drawn, and whose moves have names.
pub trait Board: Game {
    /// The position that `text` describes. An error gives the place of the fault. Where a game has
    /// a first position, that is the empty text.
    fn read(&self, text: &str) -> Result<Self::Position>;

    /// A picture of a position, in lines of text.
    fn draw(&self, position: &Self::Position) -> String;

    /// The name of a move, as a person would type it.
    fn move_name(&self, position: &Self::Position, mv: &Self::Move) -> String;

    /// How the picture shows the player to move, if the players differ.
    fn mover(&self, position: &Self::Position) -> Option<&str> {
        let _ = position;
        None
    }

    /// The mover's lead in points that are already banked, in a game that keeps such points.
    fn banked(&self, position: &Self::Position) -> Option<Score> {
        let _ = position;
        None
    }

    /// Whether a position is a list of any length, and so takes a whole line of a file.
    #[doc(hidden)]
    fn takes_whole_lines(&self) -> bool {
        false
    }

    /// The fewest positions that finding the nimber must remember, where that is known.
    #[doc(hidden)]
    fn least_positions(&self, position: &Self::Position) -> u64 {
        let _ = position;
        0
    }

    /// The legal move with this name, whatever its letter case and separators.
    fn find_move(&self, position: &Self::Position, name: &str) -> Option<Self::Move> {
        let wanted = words(name);
        self.moves(position).into_iter().find(|mv| words(&self.move_name(position, mv)) == wanted)
    }
}

/// The letters and digits of a name, in lower case and in their groups.
pub(crate) fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Plays named moves from `position`. If `joined` is set, each character is a move of its own.
pub(crate) fn replay<B: Board>(
    board: &B,
    mut position: B::Position,
    text: &str,
    joined: bool,
    why_illegal: impl Fn(&str) -> String,
) -> Result<B::Position> {
    let words =
        text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty());
    let names = words.flat_map(|word| word.split_inclusive(move |_| joined));
    for (number, name) in (1..).zip(names) {
        let Some(mv) = board.find_move(&position, name) else {
            let over = board.moves(&position).into_iter().next().is_none();
            let why = if over { "the game is already over".into() } else { why_illegal(name) };
            let name: String = name.escape_debug().take(20).collect();
            return Err(Error::input(format!("move {number}, `{name}`, is illegal: {why}")));
        };
        position = board.play(&position, &mv);
    }
    Ok(position)
}
