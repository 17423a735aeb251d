//! The `grundy` command: it finds a game by name, and runs the same jobs as a user's own program.

use std::{path::Path, process::ExitCode};

use clap::{Args, Command, Subcommand};
use grundy_catalogue::{
    games::{self, AnyGame},
    grid::one_heap_rule,
};
use grundy_pots::Pots;
use grundy_read::numbers::{self, Layout};
use grundy_rules::Rule;

use super::start::start;
use crate::{
    args::Counted,
    commands::{graph, heaps, misere, period, play, pots, solve, survey, table, value, winner},
    failure::{Failure, Result},
    run::Run,
};

const EXAMPLES: &str = "\
Examples:
  grundy table 1,4,5 --to 30        Grundy values of a subtraction game
  grundy period 2,4,7               its period, with a proof
  grundy heaps nim 3 4 5            who wins a sum of heaps, and how
  grundy misere kayles              its misère quotient
  grundy pots 5 2 7 8               pots of gold
  grundy solve connect4 4453        a board game
  grundy value 'domineering(3x4)'   a partizan value
  grundy winner 'domineering(7x7)'  who wins a partizan sum, without its value
  grundy survey octal --digits 2    the period of every rule in a family
  grundy play chomp 4x5             play against perfect play

";

#[derive(Subcommand)]
enum Job {
    #[command(about = table::ABOUT, after_help = "\
Examples:
  grundy table 1,4,5 --to 30
  grundy table kayles --to 32 --genus
  grundy table 0.6 --to 2^24 --summary --checkpoint officers.ckpt
  grundy table squares --to 1e6 --summary --plot squares.svg
  grundy table wythoff --to 900x900 --summary --plot wythoff.svg     two heaps
  grundy table '(1,2),(2,1),(1,1)..' --to 12x12      two vectors and a ray
  grundy table squares --to 1e7 --outcomes --format bfile --output b.txt")]
    Table(WithRule<table::Args>),
    #[command(about = period::ABOUT, after_help = "\
Examples:
  grundy period 2,4,7
  grundy period 0.354 --checkpoint 354.ckpt
  grundy period 2,16,61,75,77 --outcomes
  grundy period 1,8,31,38,39 --limit 1000      exits with 3: no proof by then")]
    Period(WithRule<period::Args>),
    #[command(about = heaps::ABOUT, after_help = "\
Examples:
  grundy heaps nim 3 4 5
  grundy heaps kayles 10^40 77
  grundy heaps 1,4,5 10^100 77
  grundy heaps kayles 10^100 77 --misere
  grundy heaps nim --file contest.txt --cases --format json")]
    Heaps(WithRule<heaps::Args>),
    #[command(about = misere::ABOUT, after_help = "\
Examples:
  grundy misere kayles
  grundy misere 0.644 --format json
  grundy misere 0.07 --limit 33 --checkpoint dawson.ckpt      exits with 3: it is partial")]
    Misere(WithRule<misere::Args>),
    /// Solve pots of gold: take turns to take a pot from an end, to finish with the most coins
    #[command(after_help = "\
Examples:
  grundy pots 5 2 7 8
  grundy pots --file row.txt --no-line
  grundy pots --cases --no-line < contest.txt
  grundy pots --random 1e6 --seed 7 --no-line
  grundy pots -1 -2 -3 --take 3 --one-end")]
    Pots(pots::Args),
    /// Solve a board game, or every node of a graph
    #[command(after_help = "\
Examples:
  grundy solve connect4 4453 --moves       the columns played
  grundy solve tictactoe 'x.o|.x.|...' --line
  grundy solve chomp 3x4 --distance --strategy chomp.dot
  grundy solve cram 5x7
  grundy solve wythoff 10^18,77
  grundy solve moore:2 5,8,10
  grundy solve queens 8x8
  grundy solve node-kayles graph.dot
  grundy solve kalah:4x3
  grundy solve domineering 4x5 --right
  grundy solve connect4 --file positions.txt --format json
  grundy solve graph edges.txt             `from to` on each line
  grundy solve graph contest.txt --counted --tokens 1,4,4")]
    Solve(Solve),
    /// Give the canonical form, mean and temperature of a partizan game
    #[command(after_help = "\
Examples:
  grundy value '{3||2|1} + ^*'
  grundy value 'domineering(4x4)' --plot thermograph.svg
  grundy value 'toads(TT..FF) + clobber(xo|ox) - amazons(x..|..o)'
  grundy value 'hackenbush(LRR) + snort(0-1,1-2) + col(a-b) + subtraction(1,3|2|10)'
  grundy value 'hackenbush(l(l;rl)) + nogo(x..|..o) + cram(3x5) + heap(kayles|70)'
  grundy value 'heat(^[3], 1) + 2Tiny(2) + 1/2:*'
  grundy value 'cool(+-2, 1) + reduced({1*|0}) + atomic_weight(^^*) + tiny(2)'")]
    Value(value::Args),
    /// Say who wins a partizan sum and how, without finding its value
    #[command(after_help = "\
Examples:
  grundy winner 'domineering(7x7)'
  grundy winner 'domineering(4x5) - amazons(x..|..o) + {1|-1}' --moves
  grundy winner --file sums.txt --format csv")]
    Winner(winner::Args),
    /// Say how two partizan games compare
    #[command(after_help = "\
Examples:
  grundy compare ^ '*'
  grundy compare 'domineering(3x4)' -1")]
    Compare(value::CompareArgs),
    /// Find the period of every rule in a family
    #[command(after_help = "\
Examples:
  grundy survey subtraction --max-move 20 --records
  grundy survey octal --digits 3 --limit 8192 --summary
  grundy survey file rules.txt --limit 1e6 --format csv
  grundy survey subtraction --max-move 30 --shard 2/8 --checkpoint 2.ckpt --output 2.jsonl
  grundy survey merge *.jsonl --summary")]
    Survey(survey::Args),
    #[command(about = play::ABOUT, after_help = "\
Examples:
  grundy play tictactoe
  grundy play connect4:5x4 --second
  grundy play chomp 4x5
  grundy play domineering 4x4 --right
  grundy play 'konane(xo.|.ox) + toppling(lrre) - 1'
  grundy play pots 5 2 7 8
  grundy play heaps kayles 7 4")]
    Play(Play),
}

pub fn grundy() -> ExitCode {
    let program = Command::new("grundy")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Exact answers for combinatorial games");
    start(program, EXAMPLES, |job, run| match job {
        Job::Table(WithRule { rule, args }) => args.run_named(&rule, run),
        Job::Period(WithRule { rule, args }) => args.run(one_heap_rule(&rule)?, run),
        Job::Heaps(WithRule { rule, args }) => args.run(rule_before_sizes(&rule, run)?, run),
        Job::Misere(WithRule { rule, args }) => args.run(one_heap_rule(&rule)?, run),
        Job::Pots(args) => args.run(run),
        Job::Solve(args) => args.run(run),
        Job::Value(args) => args.run(run),
        Job::Winner(args) => args.run(run),
        Job::Compare(args) => args.run(run),
        Job::Survey(args) => args.run(run),
        Job::Play(args) => args.run(run),
    })
}

#[derive(Args)]
struct WithRule<A: Args> {
    #[arg(help = grundy_rules::SPELLINGS)]
    rule: String,
    #[command(flatten)]
    args: A,
}

/// The shell makes `1 4 5` of `{1,4,5}`, and the 4 and the 5 then pass for heaps.
fn rule_before_sizes(text: &str, run: &Run) -> Result<Rule> {
    let rule = one_heap_rule(text)?;
    if text.parse::<u64>().is_ok() {
        let title = rule.title();
        run.note(format!("the first argument is the rule, here {title}; quote a set in braces"));
    }
    Ok(rule)
}

#[derive(Args)]
struct Solve {
    #[arg(help = games::SPELLINGS)]
    game: String,
    /// The moves played, a size, or a grid; for `graph`, the file [default: the start]
    position: Vec<String>,
    #[command(flatten)]
    args: solve::Args,
    /// In a partizan game, Right is to move
    #[arg(long)]
    right: bool,
    #[command(flatten)]
    counted: Counted,
    /// For a graph, also solve tokens on these nodes at once
    #[arg(long, value_name = "A,B,…")]
    tokens: Option<String>,
}

/// Whether this names node Kayles and a file, and not a board.
fn is_kayles_on_a_file(game: &str, position: &[String]) -> bool {
    let is_board =
        |text: &str| text.chars().all(|c| c.is_ascii_digit() || "xX×.#|/ '\"[]()".contains(c));
    games::family_of(game) == "nodekayles" && position.first().is_some_and(|text| !is_board(text))
}

/// The game with this name, and the text of its position.
fn board(
    name: &str,
    position: &[String],
    counted: Counted,
    run: &Run,
) -> Result<(AnyGame<'static>, String)> {
    if is_kayles_on_a_file(name, position) {
        let graph = graph::read(position[0].as_ref(), counted, run)?;
        Ok((AnyGame::node_kayles(&graph)?, position[1..].join(" ")))
    } else if counted.counted.is_some() {
        Err(Failure::input("--counted is for the file of a graph"))
    } else {
        Ok(AnyGame::named(name, &position.join(" "), &run.limits)?)
    }
}

impl Solve {
    fn run(mut self, run: &Run) -> Result {
        if self.game.eq_ignore_ascii_case("graph") {
            return self.graph(run);
        } else if self.tokens.is_some() {
            return Err(Failure::input("--tokens is for `solve graph`"));
        }
        if games::family_of(&self.game) == "nodekayles"
            && let Some(path) = self.args.file.take()
        {
            let game = AnyGame::node_kayles(&graph::read(&path, self.counted, run)?)?;
            return self.args.run(&game, "", self.right, run);
        }
        let (game, position) = board(&self.game, &self.position, self.counted, run)?;
        self.args.run(&game, &position, self.right, run)
    }

    fn graph(&self, run: &Run) -> Result {
        let solve = |path: &Path| {
            let graph = graph::read(path, self.counted, run)?;
            graph::run(&graph, self.tokens.as_deref(), self.args.misere, run)
        };
        let solve::Args { file, moves, line, strategy, kept, .. } = &self.args;
        match (&self.position[..], file) {
            _ if *moves || *line || strategy.is_some() || self.right => Err(Failure::input(
                "a graph has no --moves, --line, --strategy or --right: \
                 every node is listed with its best move",
            )),
            _ if kept.checkpoint.is_some() => Err(Failure::input(
                "a graph has no --checkpoint: it is solved backwards from its ends, in one pass",
            )),
            ([path], None) => solve(path.as_ref()),
            ([], Some(path)) => solve(path),
            _ => Err(Failure::input("`solve graph` takes one file of edges")),
        }
    }
}

#[derive(Args)]
struct Play {
    /// A game of `solve`, pots or heaps
    game: String,
    /// The position; for pots the coins, for heaps the rule and the sizes, for graph a file and a node
    position: Vec<String>,
    #[command(flatten)]
    args: play::Args,
    /// In a partizan game, be Right instead of Left
    #[arg(long)]
    right: bool,
    #[command(flatten)]
    counted: Counted,
    #[command(flatten, next_help_heading = "Rules of pots")]
    pots: pots::RuleArgs,
}

impl Play {
    /// The pots of a game that is given none.
    const RANDOM_POTS: usize = 8;

    fn run(self, run: &Run) -> Result {
        let (game, position) = self.game(run)?;
        self.args.run(&game, &position, self.right, run)
    }

    fn game(&self, run: &Run) -> Result<(AnyGame<'static>, String)> {
        let name = self.game.to_lowercase();
        Ok(match (name.as_str(), &self.position[..]) {
            ("pots", coins) => {
                let layout = Layout { counted: self.counted.counted.or(Some(false)), cases: false };
                let mut coins = numbers::parse(&coins.join(" "), layout)?.row;
                if coins.is_empty() {
                    let seed = std::process::id().into();
                    coins = Pots::random(Self::RANDOM_POTS, seed, None)?.coins().into();
                }
                (AnyGame::pots(coins, self.pots.rules())?, String::new())
            }
            _ if self.pots.rules() != Default::default() => {
                return Err(Failure::input("--take, --one-end and --circle are for `play pots`"));
            }
            ("heaps", [rule, sizes @ ..]) if !sizes.is_empty() => {
                (AnyGame::heaps(one_heap_rule(rule)?), sizes.join(" "))
            }
            ("heaps", _) => {
                return Err(Failure::input(
                    "`play heaps` takes a rule and sizes\n  hint: try grundy play heaps nim 3 4 5",
                ));
            }
            ("graph", [path, node @ ..]) => {
                let graph = graph::read(path.as_ref(), self.counted, run)?;
                let first = graph.node_name(0).unwrap_or_default().into();
                (AnyGame::graph(graph), if node.is_empty() { first } else { node.join(" ") })
            }
            ("graph", _) => return Err(Failure::input("`play graph` takes a file of edges")),
            (_, position) => board(&self.game, position, self.counted, run)?,
        })
    }
}
