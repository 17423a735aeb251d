use std::time::Duration;

use grundy_core::Error;

use super::{
    super::{Claim, Effort, split},
    *,
};

const KNOWN: [(&str, [u64; 3]); 13] = [
    ("4.[3]", [1, 4, 4]),
    ("0.[3]", [0, 1, 1]),
    ("0.8", [1, 3, 1]),
    ("0.1A", [4, 2, 1]),
    ("0.3F", [0, 6, 3]),
    ("0.3F3", [0, 10, 5]),
    ("0.8B", [7, 7, 4]),
    ("0.A3", [1, 4, 0]),
    ("0.28", [1, 53, 16]),
    ("0.9C", [28, 36, 16]),
    ("0.77", [71, 12, 0]),
    ("0.033300[3]", [0, 18, 6]),
    ("0.30033030[3]", [42, 9, 3]),
];

#[test]
fn known_patterns_are_seen_and_proven() {
    for (text, [preperiod, period, saltus]) in KNOWN {
        let (code, claim) = (code(text), Pattern::new(preperiod, period, saltus));
        let table = plain(&code, 200);
        assert_eq!(end_of(&table), Some(claim), "{text}");
        assert_eq!(verdict(&code, &table, claim), Verdict::Proven, "{text}");
        let weaker = Pattern::new(preperiod + 3, 2 * period, 2 * saltus);
        assert_eq!(verdict(&code, &table, weaker), Verdict::Proven, "{text}");
    }
}

#[test]
fn a_spoiled_claim_is_refuted() {
    for (text, [preperiod, period, saltus]) in KNOWN {
        let code = code(text);
        let table = plain(&code, 100);
        let spoiled = [
            preperiod.checked_sub(1).map(|preperiod| Pattern::new(preperiod, period, saltus)),
            saltus.checked_sub(1).map(|saltus| Pattern::new(preperiod, period, saltus)),
            Some(Pattern::new(preperiod, period + 1, saltus)),
            Some(Pattern::new(preperiod, period, saltus + 1)),
            Some(Pattern::new(preperiod, period, u64::MAX)),
        ];
        for claim in spoiled.into_iter().flatten() {
            assert_eq!(verdict(&code, &table, claim), Verdict::Refuted, "{text} {claim:?}");
        }
        let claim = Pattern::new(preperiod, period, saltus);
        for heap in 0..(preperiod + period) as usize {
            for change in [1, 2, u32::MAX] {
                let mut table = table.clone();
                table[heap] ^= change;
                assert_eq!(verdict(&code, &table, claim), Verdict::Refuted, "{text} {heap}");
            }
        }
    }
}

#[test]
fn a_pattern_that_fails_only_after_hundreds_of_heaps_is_refuted() {
    let cases = [
        ("0.6B", [94, 59, 32], 338),
        ("0.6729E", [69, 42, 32], 286),
        ("0.6C009", [66, 39, 32], 271),
        ("0.03A", [126, 2, 1], 289),
        ("0.078", [90, 2, 1], 225),
        ("0.003028", [83, 3, 1], 229),
    ];
    for (text, [preperiod, period, saltus], failure) in cases {
        let (code, claim) = (code(text), Pattern::new(preperiod, period, saltus));
        let table = plain(&code, failure + 1);
        assert_eq!(end_of(&table[..failure]), Some(claim), "{text}");
        assert_eq!(exception(&table, claim), Some(failure), "{text}");
        assert_eq!(verdict(&code, &table, claim), Verdict::Refuted, "{text}");
    }
}

/// A short pattern that is right about at least one heap past its start, if the table rises there.
fn guess(table: &[u32], random: &mut fastrand::Rng) -> Pattern {
    let (preperiod, period) = (random.usize(0..8), random.usize(1..9));
    let saltus = table[preperiod + period].saturating_sub(table[preperiod]);
    Pattern::new(preperiod as u64, period as u64, saltus.into())
}

#[test]
fn random_claims_are_proven_exactly_when_they_hold() {
    let mut random = fastrand::Rng::with_seed(3);
    // For codes that split and those that do not, the claims that are false and those that are true.
    let mut counts = [[0; 2]; 2];
    for _ in 0..500 {
        let code = random_code(&mut random);
        let table = plain(&code, 130);
        let mut claims: Vec<_> =
            [16, 24, 36].iter().filter_map(|&len| end_of(&table[..len])).collect();
        claims.extend((0..6).map(|_| guess(&table, &mut random)));
        let mut ways = code.head.iter().chain(&code.cycle).flat_map(|digit| digit.ways());
        let splits = ways.any(|way| way.count() > 1);
        for claim in claims {
            let holds = exception(&table, claim).is_none();
            let expected = if holds { Verdict::Proven } else { Verdict::Refuted };
            assert_eq!(verdict(&code, &table, claim), expected, "{code:?} {claim:?}");
            counts[usize::from(splits)][usize::from(holds)] += 1;
        }
    }
    assert!(counts.as_flattened().iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn the_direct_argument_agrees_with_the_automaton() {
    let (mut random, budget) = (fastrand::Rng::with_seed(4), budget());
    let mut counts = [0; 2];
    for _ in 0..300 {
        let (head, cycle) = (random.usize(0..16), random.usize(0..7));
        let mut digits = |count| {
            (0..count).map(|_| ['0', '1', '2', '3', '3'][random.usize(..5)]).collect::<String>()
        };
        let text = format!("0.{}[{}]", digits(head), digits(cycle));
        let code = code(&text);
        let table = plain(&code, 200);
        let guesses = (0..12).map(|_| guess(&table, &mut random));
        for claim in guesses.chain(end_of(&table[..60])) {
            let extended = Claim::new(&code, start_of(&table, claim), claim);
            let holds = split::holds(&extended, &mut Effort::new(EFFORT, &budget)).ok().unwrap();
            assert_eq!(verdict(&code, &table, claim) == Verdict::Proven, holds, "{text} {claim:?}");
            assert_eq!(exception(&table, claim).is_none(), holds, "{text} {claim:?}");
            counts[usize::from(holds)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn an_all_but_game_with_large_amounts_takes_little_effort() {
    // All but k runs through k values twice, and then through the next k.
    let table: Vec<u32> = (0..40_000).map(|heap| heap % 20_000).collect();
    let decide = |excluded: &[usize]| {
        let claim = Pattern::new(0, 40_000, 20_000);
        prove(&all_but(excluded), &table, claim, 5_000_000, &budget()).unwrap()
    };
    assert_eq!(decide(&[20_000]), Verdict::Proven);
    assert_eq!(decide(&[20_000, 40_000]), Verdict::Refuted);
}

#[test]
fn a_proof_keeps_to_its_limits() {
    for (text, claim) in [("0.3F", Pattern::new(0, 6, 3)), ("0.330[3]", Pattern::new(0, 6, 3))] {
        let start = plain(&code(text), 6);
        let decide = |start: &[u32], effort, limits: Limits| {
            prove(&code(text), start, claim, effort, &Budget::new(&limits))
        };
        assert_eq!(decide(&start, EFFORT, Limits::new()), Ok(Verdict::Proven));
        assert_eq!(decide(&start[1..], EFFORT, Limits::new()), Ok(Verdict::Undecided));
        assert_eq!(decide(&start, 50, Limits::new()), Ok(Verdict::Undecided));
        assert_eq!(decide(&start, EFFORT, Limits::new().memory(500)), Ok(Verdict::Undecided));
        let late = decide(&start, EFFORT, Limits::new().time(Duration::ZERO));
        assert!(matches!(late, Err(Error::Time { .. })));
    }
}
