//! Nimbers of Cram and Chomp against `igs`. `MCGS` may name a folder with `cram.tsv` to check.

use std::collections::HashMap;

use grundy::{
    Impartial, SpragueGrundy,
    boards::{Board, Chomp, Cram},
};
use grundy_peers::{Timed, compare, data, time, wanted};
use igs::{
    games::{self, cram::SmallerComponentsFirst},
    solver::{
        Solver, br::BRDecomposableGameSolver, def::DefSimpleGameSolver,
        lvb::LVBDecomposableGameSolver,
    },
};

fn ours(game: impl Board + Impartial, size: &str) -> Timed<u8> {
    time(|| u32::from(SpragueGrundy::new(&game).nimber(&game.read(size).unwrap()).unwrap()) as u8)
}

fn main() {
    for (rows, columns) in [(5, 7), (5, 8)] {
        let job = format!("Cram {rows}x{columns}");
        if wanted(&job) {
            let game = games::Cram::new(columns, rows);
            let solver = || Solver::new(&game, HashMap::new(), (), SmallerComponentsFirst, ());
            let ours = ours(Cram, &format!("{rows}x{columns}"));
            compare(
                &job,
                &ours,
                "igs, aspiration sets",
                &time(|| solver().nimber_of_initial_br_aspset()),
            );
            compare(
                &job,
                &ours,
                "igs, Lemoine-Viennot",
                &time(|| solver().nimber_of_initial_lvb()),
            );
        }
    }
    if wanted("Chomp 10x12") {
        let game = games::ChompSkyline::new(12, 10);
        let theirs =
            time(|| Solver::new(&game, HashMap::new(), (), (), ()).nimber_of_initial_def());
        compare("Chomp 10x12", &ours(Chomp, "10x12"), "igs", &theirs);
    }
    if let Some(lines) = data("MCGS", "cram.tsv").filter(|_| wanted("check Cram")) {
        let mut solver = SpragueGrundy::new(Cram);
        for (board, nimber) in lines.iter().map(|line| line.split_once('\t').unwrap()) {
            assert_eq!(
                solver.nimber(&Cram.read(board).unwrap()).unwrap().to_string(),
                nimber,
                "{board}"
            );
        }
        println!("check Cram: all {} agree", lines.len());
    }
}
