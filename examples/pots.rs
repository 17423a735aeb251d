//! Pots of gold, with its line of play.

use grundy::pots::{Pick, Pots};

fn main() -> grundy::Result<()> {
    let pots = Pots::new([18, 9, 3, 8, 15, 9, 5, 19]);
    let solution = pots.solve()?;
    println!("first {}, second {}", solution.first(), solution.second());
    for Pick { player, end, coins, .. } in solution.line() {
        println!("{player:?} takes {coins} from the {end:?}");
    }
    Ok(())
}
