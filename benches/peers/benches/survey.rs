//! Surveys against a plain loop and against `ogs`.

use grundy::heap::Survey;
use grundy_peers::{compare, time, wanted};
use ogs::{RC2Solver, RCSolver, Solver};

/// Each rule's preperiod and period.
type Periods = Vec<Option<(usize, usize)>>;

fn ours(survey: &Survey) -> Periods {
    let periods = survey.rows().map(|row| row.unwrap().period);
    periods.map(|found| found.map(|it| (it.preperiod as usize, it.period as usize))).collect()
}

/// Extends the table to twice its length until its last window has occurred before.
fn plain_period(moves: &[usize], values: &mut Vec<u8>) -> (usize, usize) {
    let window = moves[moves.len() - 1];
    values.clear();
    for len in std::iter::successors(Some(4 * window), |len| Some(2 * len)) {
        for heap in values.len()..len {
            let options =
                moves.iter().take_while(|&&size| size <= heap).map(|size| values[heap - size]);
            values.push(options.fold(0_u64, |seen, value| seen | 1 << value).trailing_ones() as u8);
        }
        let recurs = |shift: &usize| {
            (1..=window).all(|back| values[len - back] == values[len - back - shift])
        };
        if let Some(period) = (1..=len - window).find(recurs) {
            let exception = (0..len - period).rfind(|&heap| values[heap] != values[heap + period]);
            return (exception.map_or(0, |heap| heap + 1), period);
        }
    }
    unreachable!("every finite set is periodic")
}

/// Asks for the period at each power of two.
fn by_ogs<S: Solver<Stats = ()>>(code: usize) -> Option<(usize, usize)> {
    let game =
        format!("{}.{:03o}", code / 512 * 4, code % 512).trim_end_matches('0').parse().ok()?;
    let mut solver = S::with_capacity_stats(game, 8_193, ());
    [128, 256, 512, 1_024, 2_048, 4_096, 8_193].into_iter().find_map(|len| {
        solver.nth(len - solver.nimbers().len() - 1);
        solver.period()
    })
}

fn main() {
    let job = "survey of all subsets of 1..22";
    if wanted(job) {
        let plain = time(|| -> Periods {
            let (mut moves, mut values) = (Vec::new(), Vec::new());
            let period = |bits: usize| {
                moves.clear();
                moves.extend((1..=22).filter(|size| bits >> (size - 1) & 1 == 1));
                Some(plain_period(&moves, &mut values))
            };
            (1..1 << 22).map(period).collect()
        });
        compare(job, &time(|| ours(&Survey::subtraction(22).unwrap())), "plain loop", &plain);
    }
    let job = "survey of three-digit codes to 8,192";
    if wanted(job) {
        let ours = time(|| ours(&Survey::octal(3).unwrap().up_to(8_192)));
        compare(job, &ours, "ogs RC", &time(|| (0..1024).map(by_ogs::<RCSolver>).collect()));
        compare(job, &ours, "ogs RC2", &time(|| (0..1024).map(by_ogs::<RC2Solver>).collect()));
    }
}
