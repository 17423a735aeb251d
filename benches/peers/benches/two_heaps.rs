//! Tables of two heaps against a plain loop, for rules drawn at random.

use fastrand::Rng;
use grundy::heap::{TwoHeapRule, TwoHeapTable, Vectors};
use grundy_peers::{compare, seed, time_both, wanted};

type Moves = Vec<(usize, usize)>;

/// For each position, stamps the values of its options and scans for the first gap.
fn plain_loop(singles: &Moves, rays: &Moves, last: usize) -> Vec<u16> {
    let width = last + 1;
    let mut values = vec![0_u16; width * width];
    let mut stamps = vec![u32::MAX; 1 << 16];
    let stamps: &mut [u32; 1 << 16] = stamps.as_mut_slice().try_into().unwrap();
    for a in 0..width {
        for b in 0..width {
            let here = a * width + b;
            for &(p, q) in singles {
                if p <= a && q <= b {
                    stamps[usize::from(values[here - p * width - q])] = here as u32;
                }
            }
            for &(p, q) in rays {
                let (mut x, mut y) = (a, b);
                while p <= x && q <= y {
                    (x, y) = (x - p, y - q);
                    stamps[usize::from(values[x * width + y])] = here as u32;
                }
            }
            values[here] = stamps.iter().take_while(|&&stamp| stamp == here as u32).count() as u16;
        }
    }
    values
}

/// Wythoff's game as a user would write it, with nothing declared.
struct Queen;

impl TwoHeapRule for Queen {
    fn name(&self) -> String {
        "queen".into()
    }
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        let both = (1..=a.min(b)).map(move |taken| (a - taken, b - taken));
        (0..a).map(move |x| (x, b)).chain((0..b).map(move |y| (a, y))).chain(both)
    }
}

/// Single vectors, with nothing declared.
struct Steps(Moves);

impl TwoHeapRule for Steps {
    fn name(&self) -> String {
        format!("{:?}", self.0)
    }
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        let steps = self.0.iter().map(|&(p, q)| (p as u64, q as u64));
        steps.filter(move |&(p, q)| p <= a && q <= b).map(move |(p, q)| (a - p, b - q))
    }
}

fn vectors(singles: &Moves, rays: &Moves) -> Vectors {
    let wide = |&(p, q): &(usize, usize)| (p as u64, q as u64);
    Vectors::new(singles.iter().map(wide), rays.iter().map(wide)).unwrap()
}

fn race(job: &str, rule: impl TwoHeapRule, singles: &Moves, rays: &Moves, last: usize) {
    let job = format!("{job}, {last}x{last}");
    if wanted(&job) {
        let (ours, plain) = time_both(
            || TwoHeapTable::nimbers(&rule, last as u64, last as u64).unwrap(),
            || plain_loop(singles, rays, last),
        );
        let values = |table: TwoHeapTable| {
            (0..).map_while(|a| table.row(a)).flatten().map(|value| value as u16).collect()
        };
        compare(&job, &ours.map(values), "plain loop", &plain);
    }
}

/// So many different vectors, with amounts up to `longest`.
fn random_moves(random: &mut Rng, count: usize, longest: usize) -> Moves {
    let mut all: Moves = (0..=longest).flat_map(|p| (0..=longest).map(move |q| (p, q))).collect();
    random.shuffle(&mut all[1..]);
    all[1..=count].to_vec()
}

fn main() {
    let mut random = Rng::with_seed(seed());
    let wythoff = vec![(1, 0), (0, 1), (1, 1)];
    let mut with_rays = vec![(vec![], wythoff.clone())];
    for (singles, rays) in [(1, 1), (0, 2), (2, 2), (2, 3), (0, 5)] {
        with_rays.push((random_moves(&mut random, singles, 5), random_moves(&mut random, rays, 3)));
    }
    for (singles, rays) in &with_rays {
        let rule = vectors(singles, rays);
        race(&format!("rays {rule}"), rule, singles, rays, 900);
    }
    for (count, longest) in [(2, 3), (4, 3), (8, 6), (20, 9)] {
        // One move stays in its row, which a row at a time cannot do side by side.
        let mut singles = random_moves(&mut random, count - 1, longest);
        singles.push((0, 1));
        race(&format!("{count} vectors"), vectors(&singles, &vec![]), &singles, &vec![], 2000);
    }
    let few = random_moves(&mut random, 8, 6);
    race("options only, 8 vectors", Steps(few.clone()), &few, &vec![], 2000);
    race("options only, Wythoff", Queen, &vec![], &wythoff, 600);
}
