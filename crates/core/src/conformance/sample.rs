//! The positions that a conformance check examines.

use hashbrown::HashSet;

use crate::Game;

const NEAR_START: usize = 20_000;
const PLAYOUTS: usize = 100;
const PLAYOUT_MOVES: usize = 2_000;
/// Bounds the search near the start when positions have very many moves.
const MOVES_NEAR_START: usize = 4_000_000;

/// Runs of positions, in each of which the later ones tend to be easier to solve: seeded random
/// games, and then the positions nearest the start, which in a small game are all of them.
pub(super) fn runs<G: Game>(game: &G, start: &G::Position) -> Vec<Vec<G::Position>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut playout = |_| {
        let next = |position: &G::Position| {
            let moves: Vec<_> = game.moves(position).into_iter().collect();
            random.choice(&moves).map(|mv| game.play(position, mv))
        };
        std::iter::successors(Some(start.clone()), next).take(PLAYOUT_MOVES).collect()
    };
    let mut runs: Vec<Vec<_>> = (0..PLAYOUTS).map(&mut playout).collect();

    let mut near = vec![start.clone()];
    let mut seen = HashSet::<_>::from([start.clone()]);
    let mut done = 0;
    let mut moves = 0;
    while done < near.len() && near.len() < NEAR_START && moves < MOVES_NEAR_START {
        let position = near[done].clone();
        for mv in game.moves(&position) {
            let next = game.play(&position, &mv);
            if near.len() < NEAR_START && seen.insert(next.clone()) {
                near.push(next);
            }
            moves += 1;
        }
        done += 1;
    }
    runs.push(near);
    runs
}
