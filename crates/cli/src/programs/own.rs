//! The programs that are made from a user's own game or rule.

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, Command, Subcommand};
use grundy_catalogue::games::AnyGame;
use grundy_grid::AnyRule;
use grundy_rules::Rule;

use super::start::start;
use crate::{
    args::picture_path,
    commands::{heaps, misere, period, play, solve, table, value, winner},
    failure::Failure,
};

fn program(about: String) -> Command {
    // The help shows the name that the program was called by.
    Command::new("game").about(about)
}

#[derive(Args)]
struct Position {
    /// The position, such as the moves played [default: the start]
    position: Vec<String>,
}

impl Position {
    fn text(&self) -> String {
        self.position.join(" ")
    }
}

#[derive(Args)]
struct With<A: Args> {
    #[command(flatten)]
    start: Position,
    #[command(flatten)]
    args: A,
}

#[derive(Subcommand)]
enum OfGame {
    /// Say who wins a position, and how
    Solve(With<solve::Args>),
    #[command(about = play::ABOUT)]
    Play(With<play::Args>),
}

pub fn for_game(game: &AnyGame) -> ExitCode {
    let program = program("Solve and play this game exactly".into());
    start(program, "", |command, run| match command {
        OfGame::Solve(With { start, args }) => args.run(game, &start.text(), false, run),
        OfGame::Play(With { start, args }) => args.run(game, &start.text(), false, run),
    })
}

#[derive(Subcommand)]
enum OfPartizan {
    /// Say who wins a position, and how
    Solve {
        #[command(flatten)]
        rest: With<solve::Args>,
        /// Right is to move
        #[arg(long)]
        right: bool,
    },
    #[command(about = play::ABOUT)]
    Play {
        #[command(flatten)]
        rest: With<play::Args>,
        /// Be Right instead of Left
        #[arg(long)]
        right: bool,
    },
    /// Say who wins a position whoever begins, without finding its value
    Winner(With<winner::Wanted>),
    /// Give the canonical form, mean and temperature of a position
    Value {
        #[command(flatten)]
        start: Position,
        /// Draw the thermograph as SVG
        #[arg(long, value_name = "F", value_parser = picture_path)]
        plot: Option<PathBuf>,
    },
}

pub fn for_partizan(game: &AnyGame) -> ExitCode {
    let program = program("Solve, play and value this game exactly".into());
    start(program, "", |command, run| match command {
        OfPartizan::Solve { rest, right } => rest.args.run(game, &rest.start.text(), right, run),
        OfPartizan::Play { rest, right } => rest.args.run(game, &rest.start.text(), right, run),
        OfPartizan::Winner(With { start, args }) => args.run(game, &start.text(), run),
        OfPartizan::Value { start, plot } => {
            run.format()?;
            let answer = game.value(&start.text(), &run.limits);
            let answer = answer.ok_or_else(|| Failure::input("the game is not partizan"))??;
            value::print_one(&answer, &answer.value, plot.as_deref(), run)
        }
    })
}

#[derive(Subcommand)]
enum OfRule {
    #[command(about = table::ABOUT)]
    Table(table::Args),
    #[command(about = period::ABOUT)]
    Period(period::Args),
    #[command(about = heaps::ABOUT)]
    Heaps(heaps::Args),
    #[command(about = misere::ABOUT)]
    Misere(misere::Args),
    #[command(about = play::ABOUT)]
    Play {
        /// The size of each heap
        #[arg(value_name = "SIZE", required = true)]
        sizes: Vec<String>,
        #[command(flatten)]
        args: play::Args,
    },
}

pub fn for_rule(rule: Rule) -> ExitCode {
    let program = program(format!("Exact answers for the heap game {}", rule.title()));
    start(program, "", |command, run| match command {
        OfRule::Table(args) => args.run(rule, run),
        OfRule::Period(args) => args.run(rule, run),
        OfRule::Heaps(args) => args.run(rule, run),
        OfRule::Misere(args) => args.run(rule, run),
        OfRule::Play { sizes, args } => {
            // `grundy` needs the word `heaps` here, so it may come out of habit.
            let sizes = sizes.strip_prefix(&["heaps".to_owned()]).unwrap_or(&sizes);
            args.run(&AnyGame::heaps(rule), &sizes.join(" "), false, run)
        }
    })
}

#[derive(Subcommand)]
enum OfTwoHeaps {
    /// Print the Grundy values of two heaps, up to a size for each
    Table(table::Args),
    /// Say who wins two heaps, such as 10,20, and how
    Solve(With<solve::Args>),
    #[command(about = play::ABOUT)]
    Play(With<play::Args>),
}

pub fn for_two_heaps(rule: AnyRule<'static>) -> ExitCode {
    let program = program(format!("Exact answers for the game {} on two heaps", rule.name()));
    let game = AnyGame::two_heaps(rule.clone());
    start(program, "", |command, run| match command {
        OfTwoHeaps::Table(args) => args.run_two_heaps(rule, run),
        OfTwoHeaps::Solve(With { start, args }) => args.run(&game, &start.text(), false, run),
        OfTwoHeaps::Play(With { start, args }) => args.run(&game, &start.text(), false, run),
    })
}
