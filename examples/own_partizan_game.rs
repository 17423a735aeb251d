//! Define a partizan game, and win its sum with another: Toppling Dominoes.
//!
//! Each side topples one of its own dominoes to the left or right, with all that stand beyond it.

use grundy::partizan::{Evaluator, Partizan, Side, Side::*, Store};

struct Toppling;

impl Partizan for Toppling {
    type Position = Vec<Side>;
    /// The dominoes left standing.
    type Move = std::ops::Range<usize>;

    fn moves(&self, row: &Vec<Side>, side: Side) -> impl IntoIterator<Item = Self::Move> {
        let own = (0..row.len()).filter(move |&at| row[at] == side);
        own.flat_map(|at| [0..at, at + 1..row.len()])
    }
    fn play(&self, row: &Vec<Side>, _: Side, standing: &Self::Move) -> Vec<Side> {
        row[standing.clone()].to_vec()
    }
}

fn main() -> grundy::Result<()> {
    let store = Store::new();
    let (mut solver, row) = (Evaluator::new(Toppling, &store), vec![Left, Left, Right, Right]);
    let (value, other) = (solver.value(&row)?, store.read("clobber(xxo)")?);
    println!("{value} + {other} is won by the {} player", value.plus(other)?.winner()?);
    println!("Left wins it by leaving {:?}", solver.winning_moves(&row, Left, other)?);
    println!("its temperature is {}", value.temperature()?);
    Ok(())
}
