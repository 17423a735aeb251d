//! The hints against a plain search of every move.

use std::collections::HashMap;

use fastrand::Rng;
use grundy_core::{Game, Score};

use super::{ConnectFour, ConnectFourBoard, Word};

/// The positions of a random game in which no player wins or allows a win if they can help it.
fn long_game<W: Word>(game: &ConnectFour<W>, random: &mut Rng) -> Vec<ConnectFourBoard<W>> {
    let next = |board: &ConnectFourBoard<W>| {
        let mut options = options(game, board);
        random.shuffle(&mut options);
        options.into_iter().min_by_key(|next| (game.payoff(next) < 0, wins_at_once(game, next)))
    };
    std::iter::successors(Some(game.start()), next).collect()
}

fn options<W: Word>(
    game: &ConnectFour<W>,
    board: &ConnectFourBoard<W>,
) -> Vec<ConnectFourBoard<W>> {
    game.moves(board).into_iter().map(|at| game.play(board, &at)).collect()
}

fn wins_at_once<W: Word>(game: &ConnectFour<W>, board: &ConnectFourBoard<W>) -> bool {
    options(game, board).iter().any(|next| game.payoff(next) < 0)
}

type Values<W> = HashMap<ConnectFourBoard<W>, Score>;

fn plain_value<W: Word>(
    game: &ConnectFour<W>,
    board: ConnectFourBoard<W>,
    values: &mut Values<W>,
) -> Score {
    if let Some(&value) = values.get(&board) {
        return value;
    }
    let worths = options(game, &board).into_iter().map(|next| -plain_value(game, next, values));
    let value = worths.max().unwrap_or_else(|| game.payoff(&board));
    values.insert(board, value);
    value
}

/// Checks the hints at every position that follows the ends of some random games. Returns how often
/// following up gave a bound: with an even and an odd number of squares left, and a quick win.
fn check_endings<W: Word>(game: &ConnectFour<W>, squares_left: u32) -> [usize; 3] {
    let (mut random, mut values) = (Rng::with_seed(1), Values::new());
    let squares = game.width * game.height;
    for _ in 0..60 {
        if let Some(&board) = long_game(game, &mut random).get((squares - squares_left) as usize) {
            plain_value(game, board, &mut values);
        }
    }
    let mut followed = [0; 3];
    for (board, &value) in &values {
        let place = || format!("{}x{}, {board:?}", game.width, game.height);
        let bounds = game.bounds(board);
        assert!(bounds.contains(&value), "{}: {value} is not in {bounds:?}", place());
        if bounds.start() == bounds.end() {
            continue;
        }
        let worths = game.candidates(board).into_iter().map(|at| -values[&game.play(board, &at)]);
        assert_eq!(worths.max(), Some(value), "{}", place());
        let stones = game.stones(board);
        let threats = game.threats(stones.theirs);
        if !(threats & stones.open).any()
            && let Some(most) = game.most_against_follow_up(stones, threats)
        {
            assert!(value <= most, "{}: {value} is more than {most}", place());
            followed[((squares - stones.played()) % 2) as usize] += 1;
            followed[2] += usize::from(most < -1);
        }
    }
    followed
}

#[test]
fn the_hints_hold_in_endings_on_boards_of_every_shape() {
    for (width, height) in [(4, 4), (5, 4), (4, 5), (5, 5), (6, 5), (7, 6), (6, 7), (8, 3), (4, 9)]
    {
        let followed = check_endings(&ConnectFour::new(width, height).unwrap(), 11);
        assert!(followed.iter().all(|&count| count > 10), "{width}x{height}: {followed:?}");
    }
    for (width, height) in [(9, 1), (7, 2), (3, 7), (2, 20)] {
        let followed = check_endings(&ConnectFour::new(width, height).unwrap(), 9);
        assert!(followed[0] > 0, "{width}x{height}");
    }
    let followed = check_endings(&ConnectFour::large(9, 7).unwrap(), 10);
    assert!(followed.iter().all(|&count| count > 5), "{followed:?}");
}

#[test]
fn every_win_in_two_is_seen() {
    let mut random = Rng::with_seed(2);
    for (width, height) in [(4, 4), (5, 5), (7, 6), (8, 7), (4, 15), (12, 3)] {
        let (game, mut wins) = (ConnectFour::new(width, height).unwrap(), 0);
        let is_lost = |board: &ConnectFourBoard| {
            let replies = options(&game, board);
            !replies.is_empty() && replies.iter().all(|reply| wins_at_once(&game, reply))
        };
        for board in (0..100).flat_map(|_| long_game(&game, &mut random)) {
            if game.payoff(&board) < 0 || wins_at_once(&game, &board) {
                continue;
            }
            let wins_in_two = options(&game, &board).iter().any(is_lost);
            let score = game.win_after(game.stones(&board).played() + 2);
            let seen = score > 0 && game.bounds(&board) == (score..=score);
            assert_eq!(seen, wins_in_two, "{width}x{height}, {board:?}");
            wins += usize::from(seen);
        }
        assert!(wins > 10, "{width}x{height}: {wins}");
    }
}
