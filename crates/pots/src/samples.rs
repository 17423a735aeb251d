//! Seeded rows of many shapes, for tests.

use fastrand::Rng;

/// So many rows of up to `longest` pots, each made of a few stretches that rise, fall or do neither.
pub(crate) fn rows(count: u64, longest: usize) -> impl Iterator<Item = Vec<i64>> {
    (0..count).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let ranges =
            [0..=0, 7..=7, -2..=2, 1..=20, -99..=-1, 990..=999, 1..=9_999, i64::MIN..=i64::MAX];
        let range = rng.choice(ranges).unwrap();
        let mut coins = Vec::from_iter((0..rng.usize(1..=longest)).map(|_| rng.i64(range.clone())));
        let stretch = coins.len().div_ceil(rng.usize(1..6));
        for stretch in coins.chunks_mut(stretch) {
            match rng.u8(..3) {
                0 => stretch.sort_unstable(),
                1 => stretch.sort_unstable_by(|a, b| b.cmp(a)),
                _ => {}
            }
        }
        let turn = rng.usize(..coins.len());
        coins.rotate_left(turn);
        coins
    })
}
