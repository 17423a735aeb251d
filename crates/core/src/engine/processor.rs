//! The instruction set on which vector code runs, and the environment variable that caps it.

use std::{env, mem::discriminant, sync::LazyLock};

use fearless_simd::Level;

use crate::{Error, Result};

const VARIABLE: &str = "GRUNDY_SIMD";

/// The names of the caps, each with its [`rank`]. Ranks are alike across processors, so that one
/// setting serves a mixed cluster: `neon` on x86 is SSE4, and `avx2` on Arm is Neon.
const CAPS: [(&str, u8); 5] = [("scalar", 0), ("sse4", 1), ("neon", 1), ("avx2", 2), ("avx512", 3)];

static CHOSEN: LazyLock<Result<Level>> =
    LazyLock::new(|| capped(&env::var_os(VARIABLE).unwrap_or_default().to_string_lossy()));

/// Rank 0 has no byte shuffles. On x86-64 that is SSE2, which the compiler uses everywhere.
fn rank(level: &Level) -> u8 {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => 3,
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => 2,
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) => 1,
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => 1,
        _ => 0,
    }
}

/// Every instruction set that this processor can run, each once and the best first. Tests run each
/// kernel on all of them, whatever the cap.
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)]
            .into_iter()
            .flatten(),
    );
    #[cfg(target_arch = "aarch64")]
    levels.push(Level::fallback());
    #[cfg(not(target_arch = "aarch64"))]
    levels.push(Level::baseline());
    levels.dedup_by_key(|level| discriminant(level));
    levels
}

/// The best instruction set that `setting` allows. An empty one allows any.
fn capped(setting: &str) -> Result<Level> {
    let name = setting.trim();
    let cap = match CAPS.iter().find(|cap| cap.0.eq_ignore_ascii_case(name)) {
        Some(&(_, cap)) => cap,
        None if name.is_empty() => u8::MAX,
        None => {
            let names = CAPS.map(|cap| cap.0).join(", ");
            return Err(Error::input(format!(
                "{VARIABLE} is `{}`, which is no instruction set\n  hint: use one of {names}",
                name.escape_debug()
            )));
        }
    };
    let allowed = instruction_sets().into_iter().find(|level| rank(level) <= cap);
    Ok(allowed.unwrap_or(Level::baseline()))
}

/// The instruction set that all vector code uses.
pub fn instruction_set() -> Level {
    CHOSEN.as_ref().map_or(Level::baseline(), |&level| level)
}

/// Fails if the cap is misspelt, since a benchmark would then time something else.
pub fn check_instruction_set() -> Result<()> {
    CHOSEN.as_ref().map(drop).map_err(Clone::clone)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_instruction_set_below_the_best_is_left_out() {
        let ranks = Vec::from_iter(instruction_sets().iter().map(rank));
        let expected = rank(&Level::baseline())..=rank(&Level::new());
        assert!(expected.into_iter().all(|rank| ranks.contains(&rank)), "{ranks:?}");
    }

    #[test]
    fn a_cap_gives_the_best_set_that_it_allows() {
        let ranks = Vec::from_iter(instruction_sets().iter().map(rank));
        let (best, least) = (ranks[0], ranks[ranks.len() - 1]);
        for (name, cap) in CAPS.into_iter().chain([("", best), (" AVX2 ", 2)]) {
            assert_eq!(rank(&capped(name).unwrap()), cap.clamp(least, best), "{name}");
        }
        assert!(capped("avx3").unwrap_err().to_string().contains("GRUNDY_SIMD is `avx3`"));
    }
}
