//! The hints of each ruleset against its bare rules, on seeded positions.

use fastrand::Rng;
use grundy_boards::Board;
use grundy_core::{Limits, Nimber, Result};

use super::{Opened, Visitor, open};
use crate::{Partizan, Store, check_partizan};

/// Checks a position. It returns into how many parts that splits, and how many have known values.
struct Check;

impl Visitor for Check {
    type Output = (usize, usize);

    fn visit<R: Partizan>(self, Opened { rules, board, .. }: Opened<R>) -> Self::Output {
        let (start, _) = board.read("").unwrap();
        check_partizan(&rules, &start).unwrap();
        let store = Store::new();
        let parts = Vec::from_iter(rules.split(start));
        (
            parts.len(),
            parts.iter().filter(|part| rules.known_value(part, &store).unwrap().is_some()).count(),
        )
    }

    fn visit_nimber(self, _: &dyn Fn() -> Result<Nimber>) -> Self::Output {
        panic!("the positions are small")
    }
}

/// Checks some drawn positions. Returns how many split, and how many parts have known values or none.
fn check(name: &str, count: usize, mut draw: impl FnMut(&mut Rng) -> String) -> [usize; 3] {
    let mut random = Rng::with_seed(1);
    let texts = std::iter::repeat_with(|| draw(&mut random));
    let mut found = [0; 3];
    for text in
        texts.filter(|text| Store::new().read_sum(&format!("{name}({text})")).is_ok()).take(count)
    {
        let (parts, known) = open(name, &text, &Limits::new().threads(1), Check).unwrap();
        found = [found[0] + usize::from(parts > 1), found[1] + known, found[2] + parts - known];
    }
    found
}

fn grid(random: &mut Rng, (rows, columns): (usize, usize), symbols: &[u8]) -> String {
    let mut row =
        || String::from_iter((0..columns).map(|_| char::from(*random.choice(symbols).unwrap())));
    Vec::from_iter((0..rows).map(|_| row())).join("|")
}

#[test]
fn nogo_konane_and_toppling_keep_their_values_in_parts_and_images() {
    assert!(check("nogo", 30, |random| grid(random, (1, 11), b"..xo"))[0] > 5);
    assert!(check("nogo", 40, |random| grid(random, (2, 7), b"...xo#"))[0] > 2);
    assert!(check("konane", 100, |random| grid(random, (1, 20), b".xo"))[0] > 20);
    assert!(check("konane", 150, |random| grid(random, (3, 7), b"....xo#"))[0] > 2);
    assert_eq!(check("toppling", 20, |random| grid(random, (1, 9), b"lre")), [0, 0, 20]);
}

/// A graph whose edges each join a named vertex to an earlier one, or to a new one.
fn graph(random: &mut Rng, colours: &[u8]) -> String {
    let mut vertices = 1;
    let mut edge = || {
        let from = random.usize(..vertices);
        let to = if random.u8(..3) == 0 { random.usize(..vertices) } else { vertices };
        vertices = vertices.max(to + 1);
        format!(":{from}{}:{to}", char::from(*random.choice(colours).unwrap()))
    };
    Vec::from_iter((0..8).map(|_| edge())).join(";")
}

#[test]
fn the_theorems_of_hackenbush_agree_with_a_search() {
    let [split, known, searched] = check("hackenbush", 60, |random| graph(random, b"e"));
    assert!(split > 10 && known > 60 && searched == 0);
    let [split, known, searched] = check("hackenbush", 150, |random| graph(random, b"lre"));
    assert!(split > 10 && known > 100 && searched > 10);
}

#[test]
fn impartial_terms_have_the_values_of_their_moves() {
    assert_eq!(check("cram", 10, |random| grid(random, (3, 4), b"...#")), [0, 10, 0]);
    assert_eq!(
        check("heap", 10, |random| format!("0.{}7|{}", random.u8(..8), random.u8(5..12))),
        [0, 10, 0]
    );
}
