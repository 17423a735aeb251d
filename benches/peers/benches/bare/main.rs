//! Games with no hints, beside a search that knows nothing of them either.

mod blind;
mod games;
mod jobs;
mod numbered;

use blind::Blind;
use games::{connecting::Hex, scoring::Boxes};
use grundy::{Game, Negamax, Outcome, Score};
use grundy_peers::{compare, seed, time, time_both, wanted};
use jobs::{Ask, Visitor, openings};
use numbered::{Numbered, flat_array};

/// The ratio of each job so far.
struct Race(Vec<f64>);

impl Visitor for Race {
    fn visit<G: Game>(&mut self, job: &str, game: G, start: G::Position, moves: usize, ask: Ask) {
        if !wanted(job) {
            return;
        }
        let positions = openings(&game, &start, moves, seed());
        let reach = if ask == Ask::Outcome { 1 } else { Score::MAX };
        let solve = |position| match ask {
            Ask::Outcome => sign(Negamax::new(&game).outcome(position).unwrap()),
            Ask::Value => Negamax::new(&game).value(position).unwrap(),
        };
        let solve_blind = |position| Blind::new(&game).value(position, -reach, reach);
        let (ours, theirs) = time_both(
            || Vec::from_iter(positions.iter().map(solve)),
            || Vec::from_iter(positions.iter().map(solve_blind)),
        );
        self.0.push(compare(job, &ours, "game-blind search", &theirs));
    }
}

fn sign(outcome: Outcome) -> Score {
    Score::from(outcome == Outcome::Win) - Score::from(outcome == Outcome::Loss)
}

fn main() {
    let mut race = Race(Vec::new());
    jobs::visit_all(&mut race, seed());
    if let Some(least) = race.0.iter().copied().reduce(f64::min) {
        let mean = (race.0.iter().map(|ratio| ratio.ln()).sum::<f64>() / race.0.len() as f64).exp();
        println!("geometric mean {mean:.2}x, least {least:.2}x");
    }

    let job = "Dots and Boxes 3x3, numbered";
    if wanted(job) {
        let game = Numbered(Boxes::new(3, 3));
        let solve = || Negamax::new(&game).value(&game.0.start()).unwrap();
        let (ours, theirs) = time_both(solve, || flat_array(&game.0));
        compare(job, &ours, "flat array", &theirs);
    }

    let job = "Hex 5x5, the empty board";
    if wanted(job) {
        let solved = time(|| {
            let mut solver = Negamax::new(Hex::new(5, 5));
            (solver.outcome(&([0; 2], 0)).unwrap(), solver.work().nodes)
        });
        let (outcome, nodes) = solved.answer;
        assert_eq!(outcome, Outcome::Win, "the first player wins every board of Hex");
        println!("{job:<46} {:>8.3} s  {nodes} nodes", solved.seconds);
    }
}
