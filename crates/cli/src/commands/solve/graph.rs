//! `grundy solve graph`.

use std::{io::Write, path::Path};

use grundy::{
    Error, Fate, Game, Limits, Misere, Nimber, Outcome, Retrograde, SpragueGrundy, boards::Graph,
};
use grundy_core::engine::Budget;

use crate::{
    args::Format,
    failure::Result,
    input::{self, edges},
    output::{Output, csv_text},
    run::Run,
};

/// The limits of a solver: what the graph and the lists of answers leave of the run's.
fn limits(graph: &Graph, run: &Run) -> Limits {
    /// An answer, and a copy of it while the threads' lists are joined.
    const BYTES_A_NODE: usize = 2 * size_of::<(Fate, Option<u32>)>() + 16;

    let taken = graph.bytes() + BYTES_A_NODE * graph.nodes().len();
    run.limits.clone().memory(run.memory().saturating_sub(taken))
}

/// Each node's fate and best move.
fn analyse(
    game: impl Game<Position = u32, Move = u32>,
    graph: &Graph,
    run: &Run,
) -> Result<Vec<(Fate, Option<u32>)>> {
    let analysis = Retrograde::new(game).limits(&limits(graph, run)).analyse(graph.nodes())?;
    let verdict = |node: &u32| {
        let fate = analysis.get(node).ok_or_else(|| Error::rules("it was not analysed", node))?;
        Ok((fate, analysis.best_move(node)))
    };
    Ok(Budget::new(&run.limits).map(&Vec::from_iter(graph.nodes()), verdict)?)
}

/// Each node's nimber, unless there is a cycle.
fn nimbers(graph: &Graph, run: &Run) -> Result<Option<Vec<Nimber>>> {
    match SpragueGrundy::new(graph)
        .limits(&limits(graph, run))
        .nimbers(&Vec::from_iter(graph.nodes()))
    {
        Err(Error::Cycle { .. }) => Ok(None),
        found => Ok(Some(found?)),
    }
}

pub fn solve(path: &Path, misere: bool, run: &Run) -> Result {
    let format = run.format()?;
    let graph = edges::parse(&input::read(path)?, run)?;
    let fates = if misere {
        analyse(Misere::new(&graph), &graph, run)
    } else {
        analyse(&graph, &graph, run)
    }?;
    let drawn = fates.iter().any(|(fate, _)| fate.outcome == Outcome::Draw);
    let nimbers = if misere || drawn { None } else { nimbers(&graph, run)? };
    let report = Report { graph: &graph, fates, nimbers };
    let mut out = Output::stdout(run);
    if format == Format::Json { report.json(&mut out) } else { report.rows(&mut out, format) }?;
    out.finish()
}

struct Report<'a> {
    graph: &'a Graph,
    fates: Vec<(Fate, Option<u32>)>,
    nimbers: Option<Vec<Nimber>>,
}

impl Report<'_> {
    fn name(&self, node: u32) -> &str {
        self.graph.node_name(node).unwrap_or_default()
    }

    fn json(&self, out: &mut Output) -> Result {
        self.object(out, "{\"outcomes\"", |out, node| {
            write!(out, "\"{}\"", self.fates[node].0.outcome)
        })?;
        self.object(out, ",\"distances\"", |out, node| {
            Ok(serde_json::to_writer(out, &self.fates[node].0.distance)?)
        })?;
        let best = |node: usize| self.fates[node].1.map(|to| self.name(to));
        self.object(out, ",\"best_moves\"", |out, node| {
            Ok(serde_json::to_writer(out, &best(node))?)
        })?;
        if let Some(nimbers) = &self.nimbers {
            self.object(out, ",\"grundy\"", |out, node| write!(out, "{}", nimbers[node]))?;
        }
        Ok(writeln!(out, "}}")?)
    }

    /// One object from each node's name to what `value` writes.
    fn object(
        &self,
        out: &mut Output,
        key: &str,
        value: impl Fn(&mut Output, usize) -> std::io::Result<()>,
    ) -> Result {
        write!(out, "{key}:{{")?;
        for node in self.graph.nodes() {
            out.text(if node > 0 { "," } else { "" });
            serde_json::to_writer(&mut *out, self.name(node)).map_err(std::io::Error::from)?;
            out.text(":");
            value(out, node as usize)?;
            out.spill()?;
        }
        Ok(write!(out, "}}")?)
    }

    fn rows(&self, out: &mut Output, format: Format) -> Result {
        let csv = format == Format::Csv;
        let name = |node| {
            if csv {
                csv_text(self.name(node)).into_owned()
            } else {
                self.name(node).replace(char::is_control, "\u{fffd}")
            }
        };
        let width =
            self.graph.nodes().map(|node| self.name(node).len()).fold(9, usize::max).min(30);
        let row = |out: &mut Output, [node, outcome, distance, best, nimber]: [&str; 5]| {
            if csv {
                return writeln!(out, "{node},{outcome},{distance},{best},{nimber}");
            }
            writeln!(
                out,
                "{}",
                format!("{node:<width$}  {outcome:<7}  {distance:>8}  {best:<width$}  {nimber}")
                    .trim_end()
            )
        };
        if !csv {
            writeln!(
                out,
                "The outcome is for the player to move from each node, and the distance counts moves to the end."
            )?;
        }
        row(
            out,
            [
                "node",
                "outcome",
                "distance",
                "best_move",
                if csv || self.nimbers.is_some() { "grundy" } else { "" },
            ],
        )?;
        for (node, (fate, best)) in (0..).zip(&self.fates) {
            let distance = fate.distance.map(|distance| distance.to_string()).unwrap_or_default();
            let nimber = self
                .nimbers
                .as_ref()
                .map(|nimbers| nimbers[node as usize].to_string())
                .unwrap_or_default();
            row(
                out,
                [
                    &name(node),
                    &fate.outcome.to_string(),
                    &distance,
                    &best.map(name).unwrap_or_default(),
                    &nimber,
                ],
            )?;
            out.spill()?;
        }
        Ok(())
    }
}
