//! The built-in games by name.

use grundy_boards::{Chomp, ConnectFour, Cram, Kalah, TicTacToe, Wythoff, grid::dimensions};
use grundy_core::{Error, Result};
use grundy_grid::Vectors;
use grundy_partizan::{
    Partizan,
    rulesets::{self, Opened, Visitor},
};
use grundy_read::{excerpt, plain};
use grundy_rules::Rule;

use super::any::AnyGame;

/// The ways to write a game, for help and hints.
pub const SPELLINGS: &str = "connect4 or connect4:WIDTHxHEIGHT, tictactoe or \
    tictactoe:ROWSxCOLUMNSxK, chomp, cram, wythoff, kalah or kalah:HOLESxSEEDS, a partizan ruleset \
    such as domineering, a rule for two heaps such as '(1,2),(2,1)', or graph";

struct AsGame;

impl Visitor for AsGame {
    type Output = AnyGame<'static>;

    fn visit<R: Partizan + 'static>(self, opened: Opened<R>) -> Self::Output {
        AnyGame::partizan(opened.rules, opened.board)
    }
}

impl AnyGame<'static> {
    /// The built-in game with this name, and what is left of `position` for its solver to read.
    /// A partizan ruleset is read together with its position, and leaves nothing.
    // Inlined, this leaves the solvers of the rulesets to be compiled in the caller's crate, side by
    // side with those of the boards in this one.
    #[inline]
    pub fn named(name: &str, position: &str) -> Result<(Self, String)> {
        if Vectors::is_list(name) {
            return Ok((Self::two_heaps(name.parse::<Vectors>()?.into()), position.into()));
        }
        let (ruleset, inside) = name.split_once('(').unwrap_or((name, ""));
        let ruleset = ruleset.to_lowercase();
        if rulesets::NAMES.contains(&ruleset.as_str()) {
            let position = plain(&format!("{inside} {position}"));
            let mut game = rulesets::open(&ruleset, &position, AsGame)?;
            game.opened_at = Some(position);
            return Ok((game, String::new()));
        }
        Ok((Self::board_named(name)?, position.into()))
    }

    fn board_named(name: &str) -> Result<Self> {
        let (family, size) = name.split_once(':').unwrap_or((name, ""));
        let family = family.to_lowercase().replace(['-', '_', '\''], "");
        let sizes = if size.is_empty() { Some(vec![]) } else { dimensions(size) };
        let sized = |mut game: Self| {
            game.sized_name = Some(family.clone());
            game
        };
        Ok(match (family.as_str(), sizes.as_deref()) {
            ("connect4" | "connectfour", Some([])) => sized(connect_four(7, 6)?),
            ("connect4" | "connectfour", Some(&[width, height])) => {
                sized(connect_four(width, height)?)
            }
            ("tictactoe", Some([])) => sized(Self::finite_board(TicTacToe::new(3, 3, 3)?)),
            ("tictactoe", Some(&[rows, columns, k])) => {
                sized(Self::finite_board(TicTacToe::new(rows, columns, k)?))
            }
            ("kalah", Some([])) => sized(Self::finite_board(Kalah::new(6, 4)?)),
            ("kalah", Some(&[holes, seeds])) => {
                sized(Self::finite_board(Kalah::new(holes, seeds)?))
            }
            ("chomp", Some([])) => Self::finite_impartial(Chomp),
            ("cram", Some([])) => Self::finite_impartial(Cram),
            ("wythoff" | "wythoffs", Some([])) => Self::finite_impartial(Wythoff),
            ("chomp" | "cram" | "wythoff", _) => {
                let reason =
                    format!("the size is a position of its own\n  hint: write {family} {size}");
                return Err(Error::input(reason));
            }
            _ => return Err(unknown(name, &family)),
        })
    }
}

fn connect_four(width: usize, height: usize) -> Result<AnyGame<'static>> {
    match ConnectFour::new(width, height) {
        Ok(game) => Ok(AnyGame::finite_board(game)),
        Err(_) => ConnectFour::large(width, height).map(AnyGame::finite_board),
    }
}

fn unknown(name: &str, family: &str) -> Error {
    let hint = match family {
        "connect4" | "connectfour" => "write a size as connect4:WIDTHxHEIGHT".into(),
        "tictactoe" => "write a size as tictactoe:ROWSxCOLUMNSxK, with K in a row to win".into(),
        "kalah" => "write a size as kalah:HOLESxSEEDS".into(),
        _ if rulesets::NAMES.contains(&family) => format!("write {family} POSITION"),
        _ if name.parse::<Rule>().is_ok() => format!(
            "it is a heap game, so try grundy heaps {name} 3 4 5, or grundy play heaps {name} 3 4 5"
        ),
        _ => SPELLINGS.into(),
    };
    Error::input(format!("{} is not a known game\n  hint: {hint}", excerpt(name)))
}
