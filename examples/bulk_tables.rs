//! Whole tables: for a built-in rule on one heap, and for a rule of your own on two.

use grundy::heap::{Subtraction, Table, TwoHeapRule, TwoHeapTable, Vectors, check_two_heap_rule};

/// A king walks towards the corner (0, 0), which is so many rows and columns away.
struct King;

const STEPS: [(u64, u64); 3] = [(1, 0), (0, 1), (1, 1)];

impl TwoHeapRule for King {
    fn name(&self) -> String {
        "king".into()
    }
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        let steps = STEPS.into_iter().filter(move |&(p, q)| p <= a && q <= b);
        steps.map(move |(p, q)| (a - p, b - q))
    }
    /// Optional: the same moves as three vectors and no ray, for a much faster table.
    fn vectors(&self) -> Option<Vectors> {
        Vectors::new(STEPS, []).ok()
    }
}

fn main() -> grundy::Result<()> {
    let squares = Table::nimbers("squares".parse::<Subtraction>()?, 100_000)?;
    println!("subtract-a-square: {:?}", squares.summary());

    check_two_heap_rule(&King, 20, 20)?;
    let table = TwoHeapTable::nimbers(King, 999, 999)?;
    println!("a king 200 rows and 71 columns away: {:?}", table.get(200, 71));
    println!("{} of a million squares are lost", table.summary().zeros);
    Ok(())
}
