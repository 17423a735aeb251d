//! Define a game and solve it: take 1, 2 or 3 stones, but not as many as the last turn took.

use grundy::{Game, Impartial, Negamax, SpragueGrundy, check_impartial};

struct NoRepeat;

impl Game for NoRepeat {
    /// The stones left, and what the last turn took.
    type Position = (u32, u32);
    type Move = u32;

    fn moves(&self, &(stones, last): &(u32, u32)) -> impl IntoIterator<Item = u32> {
        (1..=stones.min(3)).filter(move |&take| take != last)
    }
    fn play(&self, &(stones, _): &(u32, u32), &take: &u32) -> (u32, u32) {
        (stones - take, take)
    }
}

impl Impartial for NoRepeat {}

fn main() -> grundy::Result<()> {
    let start = (21, 0);
    check_impartial(&NoRepeat, &start)?;

    let mut solver = Negamax::new(NoRepeat);
    println!("21 stones are a {} for the first player", solver.outcome(&start)?);
    println!("perfect play takes {:?}", solver.line(&start)?);
    println!("the nimber is {}", SpragueGrundy::new(NoRepeat).nimber(&start)?);
    Ok(())
}
