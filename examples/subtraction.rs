//! The subtraction game {1, 4, 5}: its table, its period, and a sum with a huge heap.

use grundy::heap::{HeapSolver, Natural, Subtraction, Table};

fn main() -> grundy::Result<()> {
    let rule = Subtraction::new([1, 4, 5])?;
    let table = Table::nimbers(&rule, 15)?;
    println!("{:?}", table.iter().collect::<Vec<_>>());
    if let Some(found) = table.period() {
        println!("period {} from heap {}", found.period, found.preperiod);
    }

    let verdict = HeapSolver::new(&rule).solve(["10^100".parse::<Natural>()?, 77.into()])?;
    println!("heaps of 10^100 and 77 are a {}", verdict.outcome);
    for winning in verdict.winning_moves {
        println!("leave {:?} in heap {}", winning.leaves, winning.heap);
    }
    Ok(())
}
