//! Misère quotients on all threads against one. No peer can be installed from a registry.

use grundy::{heap::Rule, misere::Quotient};
use grundy_peers::{compare, time_both, wanted};

fn main() {
    for (code, last) in [("0.07", 33), ("0.644", u64::MAX), ("0.77", u64::MAX), ("0.6", 16)] {
        let job = format!("quotient of {code}");
        if wanted(&job) {
            let solve = |threads| {
                let mut quotient = Quotient::new(code.parse::<Rule>().unwrap()).threads(threads);
                quotient.extend_to(last).unwrap();
                (quotient.order(), quotient.period(), quotient.checked_to())
            };
            let (shared, alone) = time_both(|| solve(0), || solve(1));
            compare(&job, &shared, "one thread", &alone);
        }
    }
}
