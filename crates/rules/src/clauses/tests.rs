//! Compares compiled families with a plain interpreter of the clauses as they were written.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use grundy_heap::{
    Families, HeapRule, Heaps, Leaves,
    families::{Family, Set},
};

use super::{
    divisors::divisors,
    expr::{Binary, Expr, Var},
    fault::Fault,
    read::as_written,
    syntax::{Clause, Clauses, Item, Verb},
};
use crate::rule::Rule;

/// Past every heap of these tests, and past every k at which a random sequence is still below them.
const FAR: i64 = 120;

fn values(item: &Item, n: i64, k: i64) -> Result<Vec<i64>, Fault> {
    let value = |expr: &Expr| expr.value(&[n, 0, k]);
    Ok(match item {
        Item::One(it) => vec![value(it)?],
        Item::Range(low, None) => (value(low)?..=FAR).collect(),
        Item::Range(low, Some(high)) => (value(low)?..=value(high)?).collect(),
        Item::Named(it) => it.set().try_runs(FAR as u64).map(|run| run.unwrap().0 as i64).collect(),
        Item::Divisors(of) => {
            let of = value(of)?;
            (1..=of).filter(|divisor| of % divisor == 0).collect()
        }
    })
}

fn interpret(clause: &Clause, n: i64, moves: &mut BTreeSet<Heaps>) -> Result<(), Fault> {
    let parts = clause.condition.as_ref().map_or(Vec::new(), |it| it.operands(Binary::And));
    let holds = |vars, is_tested: &dyn Fn(&Expr) -> bool| {
        let mut tested = parts.iter().filter(|part| is_tested(part));
        tested.try_fold(true, |so_far, part| Ok::<_, Fault>(so_far && part.value(&vars)? == 1))
    };
    if !holds([n, 0, 0], &|part| !part.mentions(Var::X) && !part.mentions(Var::K))? {
        return Ok(());
    }
    let is_open = clause.counter.as_ref().is_some_and(Item::is_open);
    let counts = clause.counter.as_ref().map_or(Ok(vec![0]), |counter| values(counter, n, 0))?;
    let halves = [Item::Range(Expr::Number(1), Some(Expr::Number(n / 2)))];
    for item in if clause.verb == Verb::Split { &halves } else { clause.items.as_slice() } {
        let mut latest = None;
        for &k in &counts {
            if !is_open && !holds([n, 0, k], &|part| !part.mentions(Var::X))? {
                continue;
            }
            for x in values(item, n, k)? {
                if is_open && latest.replace(x) >= Some(x) {
                    return Err(Fault::NotRising);
                }
                let ways = match clause.verb {
                    Verb::Take => vec![[0, n - x]],
                    Verb::TakeThenSplit if x < 0 => vec![],
                    Verb::TakeThenSplit => (1..n - x).map(|part| [part, n - x - part]).collect(),
                    Verb::Leave => vec![[0, x]],
                    Verb::Split => vec![[x, n - x]],
                };
                for way in ways {
                    if way.iter().all(|part| (0..n).contains(part)) && holds([n, x, k], &|_| true)?
                    {
                        moves.insert(way.map(|part| part as u64).into());
                    }
                }
            }
            if is_open && latest > Some(n) {
                break;
            }
        }
    }
    Ok(())
}

/// One of the choices, which are parted by `|`, with a small number for each `#`.
fn pick(random: &mut Rng, choices: &str) -> String {
    let choice = random.choice(choices.split('|').collect::<Vec<_>>()).unwrap();
    choice.chars().map(|c| if c == '#' { random.char('1'..='6') } else { c }).collect()
}

fn random_clause(random: &mut Rng) -> String {
    let ends = "0|#|#|1#|n|n|n-1|n-#|n+#|n/#|#n|#-n|isqrt(n)|log2(n)|min(n,1#)|max(#,n/#)|n%#|\
        gcd(n,12)|n/(n-#)|-#|(n-9)/-#|#*n/#";
    let item = |random: &mut Rng| match random.u8(0..6) {
        0 => pick(random, ends),
        1 => pick(
            random,
            "squares|cubes|primes|fibonacci|triangular|powers:3|divisors(n)|divisors(1#)|divisors(n-#)",
        ),
        2 => pick(random, "0..|1..|#..|n-#..|n/2.."),
        _ => format!("{}..{}", pick(random, "0|1|1|#|n/#|n-#"), pick(random, ends)),
    };
    let mut tests =
        "x % # == 1|x % # != 0|x*x % 1# < #|gcd(x, #) = 1|x != #|x != n|x < n|x == n|n % 2 == 0|\
        n > #|x != n - x|x < n - x|2x != n|x > n - x|x <= n/#|x >= isqrt(n)|x < n/(n-#)|n % x == 0|\
        x*x < 5#|(x == 9 or n/(x-9) != #)|1#/(x-#) > 0|#x - # <= #n|#x > n|#x == n + #|-#x >= -1#|# <= x < 1#|n/# > x"
            .to_owned();
    let verb = pick(random, "take|take|take|leave|leave|split");
    let mut text = verb.clone();
    if verb != "split" && random.u8(0..3) == 0 {
        let value = pick(
            random,
            "k|#k+#|#k-1#|k^2|k*k+#|k^3|2^k|k(k+1)/2|n/k|n-k|k*n/#|k%#|k,k^2+n|k*k-#k",
        );
        let counter = pick(random, "0..|1..|1..|#..|1..1#|0..#|1..n|n/2..|primes|divisors(n)|#");
        text += &format!(" {value} for k in {counter}");
        tests += "|k != #|k % 2 == 1|k > 0|k < n|x > k";
    } else if verb != "split" {
        let items: Vec<_> = (0..random.usize(1..=2)).map(|_| item(random)).collect();
        text += &format!(" {}", items.join(", "));
    }
    for index in 0..random.usize(0..5).saturating_sub(1) {
        let joint = if index == 0 { "if".into() } else { pick(random, "and|and|and|or|and not") };
        text += &format!(" {joint} {}", pick(random, &tests));
    }
    text + if verb == "take" && random.u8(0..6) == 0 { " then split" } else { "" }
}

fn kinds(families: &Families) -> Vec<&'static str> {
    let kind = |family: &Family| match family {
        Family::Range(_) => "range",
        Family::Listed(_) => "list",
        Family::Takes(takes) if takes.when.is_some() => "guarded",
        Family::Takes(takes) => match (&takes.amounts, takes.leaves) {
            (_, Leaves::Two) => "two",
            (_, Leaves::TwoUnequal) => "unequal",
            (Set::Runs(_), _) => "runs",
            (Set::Every { .. }, _) => "every",
            (Set::Rising(_), _) => "rising",
            _ => "named",
        },
    };
    BTreeSet::from_iter(families.0.iter().map(kind)).into_iter().collect()
}

#[test]
fn families_have_the_moves_that_the_clauses_say() {
    let mut random = Rng::with_seed(1);
    let mut reached = BTreeMap::<&str, u32>::new();
    for _ in 0..4000 {
        let clauses: Vec<_> =
            (0..random.usize(1..=2)).map(|_| random_clause(&mut random)).collect();
        let text = clauses.join("; ");
        let Ok(written) = as_written(&text, 0) else { continue };
        let families = Clauses::read(&text, 0).unwrap().families();
        kinds(&families).into_iter().for_each(|kind| *reached.entry(kind).or_default() += 1);
        let rule: Rule = text.parse().unwrap();
        let again: Rule = rule.name().parse().unwrap();
        assert_eq!(again.name(), rule.name(), "{text}");
        for heap in (1..=16).chain([25, 36, 47]) {
            let mut expected = BTreeSet::new();
            let meaning =
                written.iter().try_for_each(|it| interpret(it, heap as i64, &mut expected));
            let compiled: Result<BTreeSet<_>, _> = families.try_options(heap).collect();
            if meaning.is_err() {
                // Families may do without a value that has no bearing on the moves.
                *reached.entry("fault").or_default() += u32::from(compiled.is_err());
                continue;
            }
            assert_eq!(compiled.as_ref(), Ok(&expected), "{text} at {heap}");
            assert_eq!(BTreeSet::from_iter(again.options(heap)), expected, "{text} as {again}");
        }
    }
    assert!(reached.len() == 10 && reached.values().all(|&count| count >= 10), "{reached:?}");
}

#[test]
fn each_clause_gets_its_tightest_family() {
    for (text, expected) in [
        ("take 1..n", "runs"),
        ("take 1..n-1; leave 0; leave n-3..n-2", "runs"),
        ("take 1..10^12 if x != 2", "runs"),
        ("take 1..min(n, 5), divisors(12); take k^2 for k in 1..9", "runs"),
        ("take 1..n if x % 2 == 1", "every"),
        ("take 3k-7 for k in 1..", "every"),
        ("take k^2+1 for k in 1..", "rising"),
        ("take k^2 for k in 1..; take 3^j for j in 0..; take primes", "named"),
        ("take squares if n % 2 == 0", "guarded"),
        ("take 1..n/2; leave n/3; take 2..isqrt(n) if n % 2 == 0", "range"),
        ("take 1..n if 3x <= n; take k for k in 1..n if k <= log2(n)", "range"),
        ("split; take 1..3 then split", "two"),
        ("split if x != n - x; split if x < n - x; split if 2x != n; split if n > 2x", "unequal"),
        ("take primes if x % 4 == 1", "list runs"),
        ("take divisors(n) if x < n; split if x != n/2", "list"),
    ] {
        assert_eq!(
            kinds(&Clauses::read(text, 0).unwrap().families()).join(" "),
            expected,
            "{text}"
        );
    }
}

#[test]
fn divisors_are_those_that_trial_finds() {
    let large = [32_771 * 32_771, 32_749 * 32_771 * 6, 999_983 * 999_979, 963_761_198_400];
    for number in (-2..2000).chain(large) {
        let small = (1..).take_while(|it| it * it <= number).filter(|it| number % it == 0);
        let expected: BTreeSet<i64> = small.flat_map(|it| [it, number / it]).collect();
        let mut found = divisors(number).unwrap();
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(expected));
    }
    assert_eq!(divisors((1 << 61) - 1), Err(Fault::HardToFactor));
}
