//! The fast paths against the definitions, and the work that large cases take.

use std::{cell::Cell, collections::BTreeSet};

use fastrand::Rng;
use hashbrown::HashMap;

use super::Stars;
use crate::{Side, Store, Value};

thread_local! {
    /// The steps that this thread's calculators have taken.
    pub(crate) static STEPS: Cell<usize> = const { Cell::new(0) };
}

impl Drop for super::Calculator<'_> {
    fn drop(&mut self) {
        STEPS.set(STEPS.get() + self.steps);
    }
}

type Options = [Vec<usize>; 2];

/// Canonical forms by the definitions alone. It knows nothing of numbers, stops or stars.
#[derive(Default)]
struct Plain<'s> {
    forms: Vec<Options>,
    places: HashMap<Options, usize>,
    order: HashMap<(usize, usize), bool>,
    sums: HashMap<(usize, usize), usize>,
    copies: HashMap<Value<'s>, usize>,
}

impl<'s> Plain<'s> {
    fn form(&mut self, options: Options) -> usize {
        let options = options.map(|list| Vec::from_iter(BTreeSet::from_iter(list)));
        *self.places.entry(options).or_insert_with_key(|options| {
            self.forms.push(options.clone());
            self.forms.len() - 1
        })
    }

    /// The same tree, not simplified.
    fn copy(&mut self, value: Value<'s>) -> usize {
        if !self.copies.contains_key(&value) {
            let options = Side::BOTH.map(|side| value.options(side).unwrap());
            let options = options.map(|list| list.into_iter().map(|it| self.copy(it)).collect());
            let form = self.form(options);
            self.copies.insert(value, form);
        }
        self.copies[&value]
    }

    fn at_most(&mut self, a: usize, b: usize) -> bool {
        if !self.order.contains_key(&(a, b)) {
            let found = !self.forms[a][0].clone().into_iter().any(|it| self.at_most(b, it))
                && !self.forms[b][1].clone().into_iter().any(|it| self.at_most(it, a));
            self.order.insert((a, b), found);
        }
        self.order[&(a, b)]
    }

    fn no_better(&mut self, side: usize, a: usize, b: usize) -> bool {
        if side == 0 { self.at_most(a, b) } else { self.at_most(b, a) }
    }

    fn game(&mut self, options: Options) -> usize {
        let whole = self.form(options);
        let canonical = [0, 1].map(|side| {
            let mut waiting = self.forms[whole][side].clone();
            let mut met = BTreeSet::new();
            let mut kept = Vec::new();
            while let Some(option) = waiting.pop() {
                if met.insert(option) {
                    let answers = self.forms[option][1 - side].clone();
                    match answers.into_iter().find(|&it| self.no_better(side, it, whole)) {
                        Some(answer) => waiting.extend(&self.forms[answer][side]),
                        None => kept.push(option),
                    }
                }
            }
            let all = kept.clone();
            kept.retain(|&a| all.iter().all(|&b| a == b || !self.no_better(side, a, b)));
            kept
        });
        self.form(canonical)
    }

    fn sum(&mut self, a: usize, b: usize) -> usize {
        if !self.sums.contains_key(&(a, b)) {
            let options = [0, 1].map(|side| {
                let in_a = self.forms[a][side].iter().map(|&it| (it, b));
                let in_b = self.forms[b][side].iter().map(|&it| (a, it));
                let pairs = Vec::from_iter(in_a.chain(in_b));
                pairs.into_iter().map(|(a, b)| self.sum(a, b)).collect()
            });
            let found = self.game(options);
            self.sums.insert((a, b), found);
        }
        self.sums[&(a, b)]
    }
}

fn random_nus(random: &mut Rng, stars: u32) -> String {
    let number = random.choice(["0", "0", "0", "0", "0", "1", "-1", "1/2"]).unwrap();
    let ups = random.choice(["", "", "", "", "^", "v", "^^"]).unwrap();
    let stars = random.choice([1, 3, stars]).unwrap();
    format!("{number}{ups}*{}", random.u32(..stars))
}

pub(crate) fn random_game(random: &mut Rng, depth: u32) -> String {
    if depth == 0 || random.u8(..4) == 0 {
        return random_nus(random, 14);
    }
    let [left, right] = [(); 2].map(|()| {
        Vec::from_iter((0..random.usize(1..4)).map(|_| random_game(random, depth - 1))).join(",")
    });
    format!("{{{left}|{right}}}")
}

fn random_stalk(random: &mut Rng, edges: &str, len: usize) -> String {
    (0..len).map(|_| char::from(*random.choice(edges.as_bytes()).unwrap())).collect()
}

#[test]
fn sets_of_stars_agree_with_lists() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| {
            Stars::from_runs((0..random.usize(..4)).map(|_| random.u64(..50)..random.u64(..50)))
        });
        let listed = |stars: &Stars| BTreeSet::from_iter(stars.iter());
        let sums = a.iter().flat_map(|one| b.iter().map(move |other| one ^ other));
        assert_eq!(listed(&a.plus_each(&b)), sums.collect());
        assert_eq!(listed(&a.without(&b)), &listed(&a) - &listed(&b));
        assert_eq!(a.complement().plus(21), a.plus(21).complement());
        assert!((0..60).all(|star| a.contains(star) == listed(&a).contains(&star)));
    }
}

#[test]
fn sums_and_comparisons_with_large_stars_agree_with_the_definitions() {
    let mut random = Rng::with_seed(2);
    let mut wide_sums = 0;
    for case in 0..2000 {
        let store = Store::new();
        let mut plain = Plain::default();
        let text = match case % 6 {
            0 => format!("hackenbush(E{})", random_stalk(&mut random, "LRE", 4)),
            1 => format!("tiny({})", random_game(&mut random, 1)),
            _ => random_game(&mut random, 1 + case % 2),
        };
        let added = format!("{}*{}", random.choice(["", "", "1", "v"]).unwrap(), random.u32(8..20));
        let [game, star] = [&text, &added].map(|text| store.read(text).unwrap());
        let sum = game.plus(star).unwrap();
        let [a, b] = [game, star].map(|value| plain.copy(value));
        assert_eq!(plain.copy(sum), plain.sum(a, b), "{text} + {added}");
        assert_eq!(sum.minus(star).unwrap(), game, "{text} + {added}");
        let is_compact = store.arena.form(sum.id).nus.is_some();
        wide_sums += usize::from(!is_compact && sum.options(Side::Left).unwrap().len() >= 8);
        for _ in 0..8 {
            let other = store.read(&random_nus(&mut random, 30)).unwrap();
            let [a, b] = [sum, other].map(|value| plain.copy(value));
            let order = sum.compare(other).unwrap();
            assert_eq!(order.is_some_and(|it| it.is_le()), plain.at_most(a, b), "{sum}, {other}");
            assert_eq!(order.is_some_and(|it| it.is_ge()), plain.at_most(b, a), "{sum}, {other}");
        }
    }
    assert!(wide_sums > 50, "{wide_sums}");
}

#[test]
fn a_sum_with_a_remembered_star_agrees_with_the_definitions() {
    let mut random = Rng::with_seed(6);
    let mut starred = 0;
    for _ in 0..40 {
        let store = Store::new();
        let mut plain = Plain::default();
        let game = random.choice(["tiny(1)", "{0|v*}", "miny(1/2)", "{1*|0,*}"]).unwrap();
        let text = format!("{game} + *{}", random.u32(34..44));
        let other_text = random_game(&mut random, 1);
        let [wide, other] = [&text, &other_text].map(|text| store.read(text).unwrap());
        starred += usize::from(store.calculate(|it| Ok(it.is_starred(wide.id))).unwrap());
        let [a, b] = [wide, other].map(|value| plain.copy(value));
        assert_eq!(plain.copy(wide.plus(other).unwrap()), plain.sum(a, b), "{text} + {other_text}");
        assert_eq!(wide.minus(wide).unwrap(), store.zero(), "{text}");
    }
    assert!(starred > 20, "{starred}");
}

#[test]
fn long_lists_of_options_agree_with_the_definitions() {
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        let store = Store::new();
        let mut plain = Plain::default();
        let options = [(); 2].map(|()| {
            let mut texts = Vec::from_iter((0..random.u32(..45)).map(|star| format!("*{star}")));
            let gaps = random.u8(..2) * 20;
            texts.retain(|_| random.u8(..) >= gaps);
            texts.extend((0..random.usize(..3)).map(|_| random_game(&mut random, 1)));
            texts.extend(random.bool().then(|| format!("tiny(1) + *{}", random.u32(..45))));
            Vec::from_iter(texts.iter().map(|text| store.read(text).unwrap()))
        });
        let found = store.game(&options[0], &options[1]).unwrap();
        let copies = options.each_ref().map(|list| list.iter().map(|&it| plain.copy(it)).collect());
        assert_eq!(plain.copy(found), plain.game(copies), "{options:?}");
    }
}

#[test]
fn stalks_agree_with_the_definitions() {
    let mut random = Rng::with_seed(4);
    for edges in ["E", "LRE", "LREEEE", "LR", "LE", "RRRE"].repeat(4) {
        let store = Store::new();
        let mut plain = Plain::default();
        let stalk =
            random_stalk(&mut random, "LRE", 2) + "E" + &random_stalk(&mut random, edges, 90);
        let mut options = Options::default();
        for edge in stalk.chars() {
            let below = plain.game(options.clone());
            options[0].extend((edge != 'R').then_some(below));
            options[1].extend((edge != 'L').then_some(below));
        }
        let found = store.read(&format!("hackenbush({stalk})")).unwrap();
        assert_eq!(plain.copy(found), plain.game(options), "{stalk}");
    }
}

/// The steps of all that the command does with an expression.
fn steps_to_describe(text: &str) -> usize {
    let store = Store::new().threads(1);
    STEPS.set(0);
    let value = store.read(text).unwrap();
    value.thermograph().unwrap();
    value.winner().unwrap();
    value.birthday().unwrap();
    value.compare(store.read("*9998").unwrap()).unwrap();
    if let Ok(printed) = value.text() {
        assert!(store.read(&printed).unwrap() == value, "{text}");
    }
    STEPS.get()
}

#[test]
fn a_stalk_takes_quadratic_work() {
    let mut random = Rng::with_seed(5);
    for (foot, edges) in [("EE", "E"), ("LE", "E"), ("EL", "E"), ("EE", "LR"), ("EL", "LRE")] {
        let stalk = random_stalk(&mut random, edges, 998);
        let steps = steps_to_describe(&format!("hackenbush({foot}{stalk})"));
        assert!(steps < 20 * 1000 * 1000, "{foot}, {edges}: {steps}");
    }
}

#[test]
fn a_large_star_takes_linear_work() {
    let games = "{1|0} {0|*2} tiny(1) miny(1/2)+^ +-(1,*) {2|{1|0}} {^|*} {^^|v*} {0,*|-1} \
        {*9000|-1} tiny(1)+*5000 *9999+tiny(1)+{1|0} domineering(2x5) domineering(4x4) clobber(xox|ox.) hackenbush(ELRL)";
    for game in games.split(' ') {
        for star in ["*9999", "^*9999", "1v3*8192"] {
            let steps = steps_to_describe(&format!("{game} + {star}"));
            assert!(steps < 200 * 10_000, "{game} + {star}: {steps}");
        }
    }
}
