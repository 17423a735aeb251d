//! A heap rule as a whole program: `cargo run --release --example lasker -- table --to 99`.

use grundy::heap::{HeapRule, Heaps};

/// Lasker's Nim: take any number from a heap, or split it in two.
struct Lasker;

impl HeapRule for Lasker {
    fn name(&self) -> String {
        "Lasker's Nim".into()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        let splits = (1..=heap / 2).map(move |part| Heaps::from([part, heap - part]));
        (0..heap).map(|rest| Heaps::from([rest])).chain(splits)
    }
}

fn main() -> std::process::ExitCode {
    grundy_cli::run_heap_rule(Lasker)
}
