//! Tables on all cores: for a built-in rule, and for a game of your own.

use grundy::{
    Game, Impartial, Layered, Nimber, SpragueGrundy,
    heap::{Subtraction, Table},
};

/// A king walks towards the corner (0, 0), from at most this many rows and columns away in all.
struct King(usize);

impl Game for King {
    type Position = (usize, usize);
    type Move = (usize, usize);

    fn moves(&self, &(x, y): &(usize, usize)) -> impl IntoIterator<Item = (usize, usize)> {
        [(1, 0), (0, 1), (1, 1)].into_iter().filter(move |&(dx, dy)| dx <= x && dy <= y)
    }
    fn play(&self, &(x, y): &(usize, usize), &(dx, dy): &(usize, usize)) -> (usize, usize) {
        (x - dx, y - dy)
    }
}

impl Impartial for King {}

/// Each diagonal is a layer, since every move leads to an earlier one.
impl Layered for King {
    fn layers(&self) -> impl IntoIterator<Item = usize> {
        1..=self.0 + 1
    }
    fn index(&self, &(x, y): &(usize, usize)) -> usize {
        (x + y) * (x + y + 1) / 2 + x
    }
    fn position(&self, index: usize) -> (usize, usize) {
        let diagonal = ((8 * index + 1).isqrt() - 1) / 2;
        let x = index - self.index(&(0, diagonal));
        (x, diagonal - x)
    }
}

fn main() -> grundy::Result<()> {
    let squares = Table::nimbers("squares".parse::<Subtraction>()?, 100_000)?;
    println!("subtract-a-square: {:?}", squares.summary());

    let mut solver = SpragueGrundy::new(King(1_000));
    println!("three kings: {:?}", solver.nimbers(&[(3, 4), (10, 10), (200, 71)])?);

    let table = solver.table()?;
    let lost = table.iter().filter(|&&nimber| nimber == Nimber::ZERO).count();
    println!("{lost} of {} squares are lost", table.len());
    Ok(())
}
