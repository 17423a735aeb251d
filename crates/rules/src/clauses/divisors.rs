//! The divisors of a number, from its prime factors.

use std::sync::LazyLock;

use grundy_heap::families::Set;

use super::fault::Fault;

/// The largest trial divisor. It is enough for any number up to 10^12.
const LAST_TRIAL: u64 = 1 << 20;

/// The primes up to here have a table, which is enough for any number up to 10^9.
const LAST_TABLED: u64 = 1 << 15;

/// An odd prime, and what tests a number for that factor with one multiplication.
///
/// To multiply by the inverse modulo 2^64 permutes the numbers, and takes each multiple of the prime
/// to its quotient. So the multiples are those that land on the largest quotient or below it.
struct Trial {
    prime: u64,
    inverse: u64,
    largest_quotient: u64,
}

static TRIALS: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let trial = |(prime, _): (u64, u64)| {
        // An odd number is its own inverse to 3 bits, and each step of Newton's method doubles them.
        let improve = |it: u64, _| it.wrapping_mul(2_u64.wrapping_sub(prime.wrapping_mul(it)));
        Trial { prime, inverse: (0..5).fold(prime, improve), largest_quotient: u64::MAX / prime }
    };
    Set::Primes.try_runs(LAST_TABLED).flatten().skip(1).map(trial).collect()
});

/// The divisors of `number`, in no order. A number below 1 has none.
pub fn divisors(number: i64) -> Result<Vec<i64>, Fault> {
    let Ok(mut rest @ 1..) = u64::try_from(number) else { return Ok(Vec::new()) };
    let mut found = Vec::with_capacity(32);
    found.push(1);
    divide_out(2, &mut rest, &mut found);
    for trial in TRIALS.iter() {
        if trial.prime * trial.prime > rest {
            break;
        }
        if rest.wrapping_mul(trial.inverse) <= trial.largest_quotient {
            divide_out(trial.prime, &mut rest, &mut found);
        }
    }
    let mut odd = LAST_TABLED + 1;
    while odd * odd <= rest {
        if odd > LAST_TRIAL {
            return Err(Fault::HardToFactor);
        }
        divide_out(odd, &mut rest, &mut found);
        odd += 2;
    }
    if rest > 1 {
        divide_out(rest, &mut rest, &mut found);
    }
    Ok(found)
}

/// Takes every factor `prime` out of `rest`, and adds the divisors that have it to `found`.
fn divide_out(prime: u64, rest: &mut u64, found: &mut Vec<i64>) {
    let without = found.len();
    while rest.is_multiple_of(prime) {
        *rest /= prime;
        for index in found.len() - without..found.len() {
            found.push(found[index] * prime as i64);
        }
    }
}
