//! The instruction sets on which a kernel can be run.

use std::mem::discriminant;

use fearless_simd::Level;

/// Every instruction set that this processor can run, each once and the best first. Tests run each
/// kernel on all of them, whichever a table would choose.
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)]
            .into_iter()
            .flatten(),
    );
    levels.push(Level::baseline());
    levels.dedup_by_key(|level| discriminant(level));
    levels
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn no_instruction_set_below_the_best_is_left_out() {
        let rank = |level: &Level| match level {
            Level::Avx512(_) => 3,
            Level::Avx2(_) => 2,
            Level::Sse4_2(_) => 1,
            _ => 0,
        };
        let ranks = Vec::from_iter(instruction_sets().iter().map(rank));
        let expected = rank(&Level::baseline())..=rank(&Level::new());
        assert!(expected.into_iter().all(|rank| ranks.contains(&rank)), "{ranks:?}");
    }
}
