//! `solve graph` on random acyclic graphs of two sizes, to show how its cost grows.

use std::{fmt::Write, fs, process::Stdio};

use grundy_peers::{grundy, measure, seed, wanted};

fn main() {
    let (file, mut random) =
        (tempfile::NamedTempFile::new().unwrap(), fastrand::Rng::with_seed(seed()));
    for exponent in [6, 7] {
        let (job, edges) = (format!("graph of 10^{exponent} edges"), 10_u32.pow(exponent));
        if wanted(&job) {
            let mut text = String::new();
            for _ in 0..edges {
                let from = random.u32(1..edges / 4);
                writeln!(text, "{from} {}", random.u32(..from)).unwrap();
            }
            fs::write(&file, text).unwrap();
            let mut command = grundy("solve graph --format json");
            command.arg(file.path());
            let runs = [(); 3].map(|()| measure(&command, Stdio::null()));
            let seconds = runs.iter().map(|run| run.1).fold(f64::INFINITY, f64::min);
            println!("{job:<46} {seconds:>8.3} s  {:.0} MB", runs[0].2);
        }
    }
}
