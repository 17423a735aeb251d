//! Rules as a user writes them.

use std::collections::BTreeSet;

use fastrand::Rng;
use grundy_heap::{HeapRule, Heaps, Table};
use grundy_rules::Rule;

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn options(rule: &Rule, heap: u64) -> BTreeSet<Heaps> {
    rule.options(heap).into_iter().collect()
}

fn refusal(text: &str) -> String {
    text.parse::<Rule>().expect_err(text).to_string()
}

#[test]
fn tables_have_the_known_values() {
    for (text, values) in [
        ("take 1..n/2", &[0, 0, 1, 0, 2, 1, 3, 0, 4, 2][..]),
        ("take divisors(n) if x < n", &[0, 0, 1, 0, 2, 0, 1, 0, 3]),
        ("triangular", &[0, 1, 0, 1, 0, 1, 2, 3, 2]),
        ("lasker", &[0, 1, 2, 4, 3, 5, 6, 8, 7]),
        ("0.3F", &[0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5, 6, 7, 8]),
        ("0.E", &[0, 0, 1, 2, 3, 4, 1, 5, 3, 2, 1, 5, 8, 2, 6]),
        ("all-but:1,4,5", &[0, 0, 1, 1, 2, 0, 3, 1, 2, 2, 3, 3, 4]),
        // The ruler function, and the numbers with an odd count of ones.
        ("turning:1+C", &[0, 1, 2, 1, 4, 1, 2, 1, 8]),
        ("turning:1-3", &[0, 1, 2, 4, 7, 8, 11, 13, 14]),
    ] {
        let table = Table::nimbers(rule(text), values.len() as u64 - 1).unwrap();
        assert!(table.iter().eq(values.iter().copied()), "{text}");
    }
}

#[test]
fn a_table_has_the_values_of_the_listed_moves() {
    for text in [
        "take 1..n if gcd(x, n) == 1",
        "leave n/k for k in 2..n",
        "split if x*x % n != 1",
        "take k^2 + n%3 for k in 1.. then split",
        "take divisors(n), n/3..n/2",
    ] {
        let rule = rule(text);
        let mut values = vec![0];
        for heap in 1..=200 {
            let worth =
                |left: &Heaps| left.iter().fold(0, |sum, &part| sum ^ values[part as usize]);
            let reached: BTreeSet<_> = options(&rule, heap).iter().map(worth).collect();
            values.extend((0..).find(|value| !reached.contains(value)));
        }
        assert!(Table::nimbers(rule, 200).unwrap().iter().eq(values), "{text}");
    }
    let error = Table::nimbers(rule("take 1..n if 9/(n+x-150) > 0"), 200).err().unwrap();
    assert!(error.to_string().contains("divides by zero, at heap 75"), "{error}");
}

/// Checkpoints record these names. The first of each line is the name of all that follow it.
#[test]
fn the_spellings_of_a_rule_share_one_name() {
    for line in [
        "1,4,5|[1,4,5]|{1 4 5}|1;4;5|(5,4,1)|take 1,4,5|TAKE {5, 4, 1};|leave n-1, n-5..n-4|all-but:2,3,6..",
        "nim|0.[3]|0.33[33]|take 1..n|1..|leave 0..n-1|turning:1-2|take k for k in 1..",
        "grundy|4!.0|4?.0|split if x != n - x|Split where 2*x ≠ n",
        "lasker|Lasker's Nim|4.[3]|split; take 1..n|nim; split|1..; split",
        "squares|take k² for k in 1..|take i**2 for i in 0..",
        "powers:2|take 2^k for k in 0..|take powers of 2",
        "triangular|take k*(k+1)/2 for k in 1..|take k(k+1)/2 for k in 1..",
        "all-but:2,3,7|1,4..6,8..|[1, 4..6, 8..]|All but {2, 3, 7}|0.3003330[3]|take 1.. if x<2 || x>3 && x!=7",
        "4.33|1,2; split|04.330|4.33[0]|take 1 to 2; split",
        "0.77|kayles|take 1,2; take 1,2 then split|0.{0,1,2}7",
        "0.[30]|take 1..n if x % 2 = 1|take 2k-1 for k in 1..|0.3[03]",
        "0.3F|.3f|0.3{0,1,2,3}",
        "0.{1+}!|0.{1,2!+}",
        "30|0.3E2",
        "0.3E2[0]|0.3{1,2,3}2",
        "take 1..n/2|1..n/2|remove 1 ..= n // 2|'take 1..(n)/(1+1)'",
        "take 1..2*n/3 if 2 <= x and x < n-1; split|split;take 1..2n/3 if 2≤x<n−1",
        "turning:4FS|Turning: 4sf",
        "turning:1-5C|turning:1+CC(5)|turning:1..5CS",
    ] {
        let name = line.split('|').next().unwrap();
        for text in line.replace("||", "or").split('|') {
            assert_eq!(rule(text).name(), name, "{text}");
        }
    }
    assert_eq!(rule("take 4, 1").title(), rule("1,4").title());
}

#[test]
fn arithmetic_is_that_of_whole_numbers() {
    for (text, value) in [
        ("2+3*4^2", 50),
        ("2^3^2", 512),
        ("-2^2+9", 5),
        ("20-7-3", 10),
        ("9+-7/2", 5),
        ("9+7/-2", 5),
        ("-7 mod 5", 3),
        ("9+7%-5", 6),
        ("2+(-1)^1e9", 3),
        ("isqrt(99)+log2(1023)*10", 99),
        ("gcd(12,18,-8)*max(1,5,3)+min(4,abs(-1))", 11),
    ] {
        assert_eq!(rule(&format!("take {text}")).name(), value.to_string(), "{text}");
    }
}

#[test]
fn a_mistake_is_shown_at_its_place() {
    // The caret belongs under the character after the `@`.
    for (marked, said) in [
        ("take 1..n/@", "expected a number"),
        ("take 1..@sqrt(n)", "isqrt"),
        ("take 1@-3", "1..3"),
        ("take 1 @2", "`,`"),
        ("take 1,2 @split", "`;`"),
        ("take @k^2", "needs a `for`"),
        ("take 1..n if n ≥ 2 and x % 2@", "a comparison"),
        ("take 1..n/2@n", "two ways"),
        ("take n^2 for @n in 1..", "another letter"),
        ("take 1@/0", "divides by zero"),
        ("take @5..3", "backwards"),
        ("take 1,@000", "starts with 0"),
        ("@0,8..", "below 1"),
        ("0.7@G", "not a digit"),
        ("0.[3]@3", "nothing can follow"),
        ("@1.7", "only 0 or 4"),
        ("0.{2,@1+}", "twice"),
        ("turning:3@X", "C, E, S or F"),
        ("all-but:@squares", "only amounts"),
    ] {
        let message = refusal(&marked.replace('@', ""));
        let column = marked.chars().position(|c| c == '@').unwrap();
        let caret = format!("\n  {}^\n  hint: ", " ".repeat(column));
        assert!(message.contains(&caret) && message.contains(said), "{message}");
    }
    assert!(refusal("sqares").contains("not a known rule"));
    assert!(refusal("0,77").contains("0 cannot be a move"));
}

#[test]
fn a_fault_names_the_first_heap_that_has_it() {
    for (text, said) in [
        ("take 1..n/(n-7)", "divides by zero, at heap 7"),
        ("take 1..n if x^n > 0", "overflows, at heap 16"),
        ("take 1,2 if 9/(n-4) > 0", "divides by zero, at heap 4"),
        ("take 1.. if 9/(x-30) > 0", "divides by zero, at heap 30"),
        ("take min(k^2, 16) for k in 1..", "does not rise, at heap 16"),
        ("leave n-k for k in 1..", "does not rise, at heap 1"),
        ("leave 0..n if n % x == 0", "divides by zero, at heap 1"),
        ("take k^2 for k in 1..1e15", "tokens, at heap 1"),
    ] {
        let families = rule(text).families().unwrap();
        let error = (1..50).find_map(|heap| families.try_options(heap).find_map(Result::err));
        assert!(error.as_ref().unwrap().to_string().contains(&format!("{said}\n")), "{error:?}");
    }
}

#[test]
fn text_past_a_limit_is_refused() {
    for piece in ["(", "-", "n^", "n+", "abs(", "min(1,"] {
        assert!(refusal(&format!("take {}n", piece.repeat(1000))).contains("levels deep"));
    }
    assert!(refusal(&format!("split if {}x", "not ".repeat(1000))).contains("levels deep"));
    assert!(refusal(&format!("take {}n", "n,".repeat(100_000))).contains("longer than"));
    assert!(refusal(&format!("0.{}", "F".repeat(1001))).contains("1000 digits"));
}

#[test]
fn coins_turn_in_the_sets_that_the_code_allows() {
    type Allows = fn(&[u64]) -> bool;
    let shapes: [(&str, Allows); 6] = [
        ("", |_| true),
        ("C", |coins| coins.windows(2).all(|pair| pair[1] == pair[0] + 1)),
        ("C(5)", |coins| coins[coins.len() - 1] - coins[0] < 5),
        ("E", |coins| coins.windows(3).all(|it| it[0] + it[2] == 2 * it[1])),
        ("S", |coins| {
            coins.iter().all(|it| coins.contains(&(coins[0] + coins[coins.len() - 1] - it)))
        }),
        ("F", |coins| coins[0] == 1),
    ];
    let counts = [("1", 1..=1), ("2", 2..=2), ("1-2", 1..=2), ("3-5", 3..=5), ("1+", 1..=99)];
    let pairs = shapes.iter().flat_map(|first| shapes.iter().map(move |second| (first, second)));
    for ((first, second), (count, allowed)) in
        pairs.flat_map(|pair| counts.clone().map(|it| (pair, it)))
    {
        let rule = rule(&format!("turning:{count}{}{}", first.0, second.0));
        for heap in 1..=9 {
            let sets = (1 << (heap - 1)..1 << heap)
                .map(|bits: u32| {
                    Vec::from_iter((1..=heap).filter(|coin| bits >> (coin - 1) & 1 == 1))
                })
                .filter(|coins| {
                    allowed.contains(&coins.len()) && first.1(coins) && second.1(coins)
                });
            let expected = sets.map(|coins| coins.into_iter().filter(|&it| it < heap).collect());
            assert_eq!(options(&rule, heap), expected.collect(), "{rule} at {heap}");
        }
    }
    for endless in ["turning:1-9", "turning:1+S", "0.*"] {
        assert_eq!(rule(endless).options(500).into_iter().take(1000).count(), 1000);
    }
}

/// Every list of parts of at least `least`, largest first, that adds up to `total`.
fn partitions(total: u64, least: u64) -> Vec<Vec<u64>> {
    let with = |part| {
        partitions(total - part, part).into_iter().map(move |rest| [rest, vec![part]].concat())
    };
    if total == 0 { vec![vec![]] } else { (least..=total).flat_map(with).collect() }
}

#[test]
fn a_digit_leaves_the_partitions_that_it_allows() {
    type Allows = fn(&[u64]) -> bool;
    let marks: [(&str, Allows); 4] = [
        ("", |_| true),
        ("!", |parts| parts.windows(2).all(|pair| pair[0] != pair[1])),
        ("?", |parts| parts.len() < 2 || parts.first() != parts.last()),
        ("=", |parts| parts.first() == parts.last()),
    ];
    let digits = [("F", 0..=3), ("C", 2..=3), ("{3,4}", 3..=4), ("{3+}", 3..=99), ("*", 0..=99)];
    for ((mark, allows), (digit, counts)) in
        marks.iter().flat_map(|mark| digits.clone().map(|it| (mark, it)))
    {
        let places = [("0.0@", vec![2]), ("0.[00@]", vec![3, 6, 9, 12]), ("@0.0", vec![-1])];
        for (place, amounts) in places.into_iter().filter(|it| it.1[0] > 0 || *counts.start() > 2) {
            let rule = rule(&place.replace('@', &format!("{digit}{mark}")));
            for heap in 1..=14_u64 {
                let rests =
                    amounts.iter().filter_map(|amount: &i64| heap.checked_add_signed(-amount));
                let expected = rests
                    .flat_map(|rest| partitions(rest, 1))
                    .filter(|parts| counts.contains(&parts.len()) && allows(parts));
                assert_eq!(
                    options(&rule, heap),
                    expected.map(Heaps::from_iter).collect(),
                    "{rule}"
                );
            }
        }
    }
}

#[test]
fn whatever_is_read_is_read_back_from_its_name() {
    let clauses = "n|n|n|x|k|1|2|7|0|1e18|9223372036854775807|..|..|,|;|+|-|-|*|/|%|^|(|)|(n-2)|isqrt(n)|\
        min(n,|divisors(| if | if x<| if x!=| and | not |=|≤| for k in 1..| then split|split|squares|²|é| ";
    let codes = "0|0|3|4|8|E|f|*|!|?|=|[|]|[3]|[04]|{0,2!}|{3?+}|{|}|,|+|.|·|é";
    let notations = [
        ("take |leave |take 1..|split if x|all-but:|", clauses),
        ("0.|4.|.|8|", codes),
        ("turning:|turning:2", "1|3|0|-|+|C|C(4)|(|)|e|S|F|é| "),
    ];
    let mut random = Rng::with_seed(1);
    for (openings, pieces) in notations {
        let openings: Vec<_> = openings.split('|').collect();
        let pieces: Vec<_> = pieces.split('|').collect();
        let mut names = BTreeSet::new();
        for _ in 0..20_000 {
            let mut text = random.choice(&openings).unwrap().to_string();
            text.extend((0..random.usize(1..7)).map(|_| *random.choice(&pieces).unwrap()));
            let Ok(first) = text.parse::<Rule>() else { continue };
            let again = rule(&first.name());
            assert_eq!(again.name(), first.name(), "{text}");
            for heap in [1, 2, 7] {
                assert_eq!(options(&again, heap), options(&first, heap), "{text}");
            }
            names.insert(first.name());
        }
        assert!(names.len() > 100, "{openings:?}: {}", names.len());
    }
}
