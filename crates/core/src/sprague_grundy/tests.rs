use crate::{Game, Impartial, SpragueGrundy};

/// Take one to three stones. The multiples of four are lost.
struct Stones;

impl Game for Stones {
    type Position = u32;
    type Move = u32;

    fn moves(&self, stones: &u32) -> impl IntoIterator<Item = u32> {
        1..=3.min(*stones)
    }
    fn play(&self, stones: &u32, taken: &u32) -> u32 {
        stones - taken
    }
}

impl Impartial for Stones {}

#[test]
fn the_best_move_is_the_first_that_wins_or_else_the_first() {
    let mut solver = SpragueGrundy::new(Stones);
    assert_eq!(solver.best_move(&0), Ok(None));
    assert_eq!(solver.best_move(&7), Ok(Some(3)));
    assert_eq!(solver.best_move(&8), Ok(Some(1)));
    assert_eq!(solver.line(&0), Ok(vec![]));
    assert_eq!(solver.line(&10), Ok(vec![2, 1, 3, 1, 3]));
}
