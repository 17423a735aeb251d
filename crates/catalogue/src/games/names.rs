//! The built-in games by name.

use grundy_boards::{
    Chomp, ConnectFour, Cram, Euclid, FibonacciNim, Graph, Kalah, MooreNim, NodeKayles, Staircase,
    TicTacToe,
    grid::{Grid, dimensions},
};
use grundy_core::{Error, Limits, Nimber, Result};
use grundy_grid::Vectors;
use grundy_partizan::{
    Partizan, open_sum,
    rulesets::{self, Opened, Visitor},
};
use grundy_read::{excerpt, plain};
use grundy_rules::Rule;

use super::any::AnyGame;

/// The ways to write a game, for help and hints.
pub const SPELLINGS: &str = "connect4 or connect4:WIDTHxHEIGHT, tictactoe or \
    tictactoe:ROWSxCOLUMNSxK, chomp, cram, kalah or kalah:HOLESxSEEDS, wythoff, staircase, moore:K, \
    euclid, fibonacci-nim, node-kayles, queens, a partizan ruleset such as domineering or a sum of \
    them, a rule for two heaps such as '(1,2),(2,1)', or graph";

struct AsGame;

impl Visitor for AsGame {
    type Output = Result<AnyGame<'static>>;

    fn visit<R: Partizan + 'static>(self, opened: Opened<R>) -> Self::Output {
        Ok(AnyGame::partizan_without_values(opened.rules, opened.board))
    }

    fn visit_nimber(self, _: &dyn Fn() -> Result<Nimber>) -> Self::Output {
        Err(rulesets::too_many_moves())
    }
}

impl AnyGame<'static> {
    /// The built-in game with this name, and what is left of `position` for its solver to read.
    /// A partizan ruleset is read together with its position, and leaves nothing.
    // Inlined, this leaves the solvers of the rulesets to be compiled in the caller's crate, side by
    // side with those of the boards in this one.
    #[inline]
    pub fn named(name: &str, position: &str, limits: &Limits) -> Result<(Self, String)> {
        if Vectors::is_list(name) {
            return Ok((Self::two_heaps(name.parse::<Vectors>()?.into()), position.into()));
        }
        let whole = format!("{name} {position}");
        let (head, inside, after) = split_call(name, &whole);
        let ruleset = family_of(head);
        let (mut game, opened_at) = if ruleset == "cram" && after.is_empty() {
            return Ok((Self::board_named(head, inside)?, inside.into()));
        } else if rulesets::is_name(&ruleset) && !head.starts_with('-') && after.is_empty() {
            // Brackets around a position are dropped, unless some belong to it.
            let bare = plain(inside);
            let position = if inside.contains(':') || bare.contains(['(', ')']) {
                inside.into()
            } else {
                bare
            };
            (rulesets::open(&ruleset, &position, limits, AsGame)??, position)
        } else if name.contains(['(', '|']) {
            (open_sum(&whole, limits, AsGame)??, whole.trim().into())
        } else {
            return Ok((Self::board_named(name, position)?, position.into()));
        };
        game.opened_at = Some(opened_at);
        Ok((game, String::new()))
    }

    /// Node Kayles on a graph. A position is the vertices that have been chosen.
    pub fn node_kayles(graph: &Graph) -> Result<Self> {
        NodeKayles::graph(graph).map(Self::finite_impartial)
    }

    fn board_named(name: &str, position: &str) -> Result<Self> {
        let (family, size) = name.split_once(':').unwrap_or((name, ""));
        let family = family_of(family);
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
            ("wythoff" | "wythoffs", Some([])) => Self::wythoff(),
            ("staircase" | "staircasenim", Some([])) => Self::solved(Staircase),
            ("moore" | "mooresnim", Some(&[most])) => Self::solved(MooreNim::new(most)?),
            ("euclid", Some([])) => Self::solved(Euclid),
            ("fibonaccinim", Some([])) => Self::solved(FibonacciNim),
            ("nodekayles", Some([])) => on_board(NodeKayles::grid, position)?,
            ("queens", Some([])) => on_board(NodeKayles::queens, position)?,
            ("chomp" | "cram" | "wythoff" | "nodekayles" | "queens", _) => {
                let reason =
                    format!("the size is a position of its own\n  hint: write {family} {size}");
                return Err(Error::input(reason));
            }
            _ => return Err(unknown(name, &family)),
        })
    }
}

/// Takes `whole`, which begins with `name`, as a ruleset, its position, and whatever comes after the
/// bracket that closes that.
fn split_call<'a>(name: &'a str, whole: &'a str) -> (&'a str, &'a str, &'a str) {
    let Some((head, _)) = name.split_once('(') else {
        return (name, whole[name.len()..].trim(), "");
    };
    let rest = &whole[head.len() + 1..];
    let inside = rest.chars().take(rulesets::before_closing(rest.chars()));
    let (inside, after) = rest.split_at(inside.map(char::len_utf8).sum());
    (head, inside.trim(), after.get(1..).unwrap_or_default().trim())
}

/// A name without its capitals and punctuation.
pub fn family_of(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', '\'', ' '], "")
}

/// Node Kayles on a board of the size of `position`, or for a list of positions on the largest square.
fn on_board(
    new: fn(usize, usize) -> Result<NodeKayles>,
    position: &str,
) -> Result<AnyGame<'static>> {
    const LARGEST_SIDE: usize = 16;

    let (rows, columns) = match plain(position).as_str() {
        "" => (LARGEST_SIDE, LARGEST_SIDE),
        text => {
            Grid::read(text, ".#", LARGEST_SIDE.pow(2)).map(|grid| (grid.rows, grid.columns))?
        }
    };
    new(rows, columns).map(AnyGame::finite_impartial)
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
        "moore" => "write moore:K, where a move takes from up to K heaps".into(),
        _ if rulesets::is_name(family) => format!("write {family} POSITION"),
        _ if name.parse::<Rule>().is_ok() => format!(
            "it is a heap game, so try grundy heaps {name} 3 4 5, or grundy play heaps {name} 3 4 5"
        ),
        _ => SPELLINGS.into(),
    };
    Error::input(format!("{} is not a known game\n  hint: {hint}", excerpt(name)))
}
