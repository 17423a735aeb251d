//! Boards, graphs, and who wins a partizan sum.

use std::{cell::RefCell, path::PathBuf};

use grundy_boards::Graph;
use grundy_catalogue::{
    games::{AnyGame, Details, Solver},
    winner::of_expression,
};
use grundy_core::{Error, Game, Limits, Result};
use grundy_partizan::Side;
use grundy_read::{Context, Note, edges, items::expression_in};
use pyo3::prelude::*;

use crate::{convert::fields, errors::reworded, own::OwnBoard, run::Run};

/// The names of a graph's nodes, and its edges by the places of their ends among those.
#[derive(FromPyObject, IntoPyObject)]
pub struct Edges(Vec<String>, Vec<(u32, u32)>);

impl Edges {
    fn graph(&self) -> Result<Graph> {
        let Self(names, edges) = self;
        let mut graph = Graph::new();
        let nodes = names.iter().map(|name| graph.add_node(name)).collect::<Result<Vec<_>>>()?;
        if graph.nodes().len() < names.len() {
            return Err(Error::input("two different nodes have the same name"));
        }
        edges.iter().for_each(|&(from, to)| graph.join(nodes[from as usize], nodes[to as usize]));
        Ok(graph)
    }
}

/// A game and a position, as they are given.
#[derive(FromPyObject)]
#[expect(clippy::large_enum_variant, reason = "there is one for each call")]
pub enum Given {
    Named(String, String),
    NodeKayles(Edges),
    Own(OwnBoard),
}

/// Which solver of a game is meant, and where it is kept.
#[derive(FromPyObject)]
pub struct Which {
    misere: bool,
    right: bool,
    checkpoint: Option<PathBuf>,
}

/// Opens a solver, and has `work` use it on the text of the position. A new checkpoint knows its
/// game by that, unless another position is to be solved `first`.
fn with_solver<T: Send>(
    py: Python,
    run: &Run,
    given: Given,
    which: Which,
    first: Option<&str>,
    work: impl FnOnce(&mut Solver, &str) -> Result<T> + Send,
) -> PyResult<T> {
    run.job(py, matches!(given, Given::Own(_)), |limits| {
        let mut limits = limits.clone();
        let (game, position) = match given {
            Given::Named(name, position) => AnyGame::named(&name, &position, &limits)?,
            Given::NodeKayles(edges) => (AnyGame::node_kayles(&edges.graph()?)?, String::new()),
            Given::Own(board) => (board.open(&mut limits), String::new()),
        };
        if which.right && !game.is_partizan() {
            return Err(Error::input("only a partizan game has a Right"));
        }
        let solver = game.solver(which.misere, &limits);
        let mut solver = if which.right { solver.to_move(Side::Right) } else { solver };
        which
            .checkpoint
            .map(|path| solver.checkpoint(&path, first.unwrap_or(&position)))
            .transpose()?;
        work(&mut solver, &position)
    })
}

/// The solution of the given position or, if there is a list of `others`, of each of those.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    run: &Run,
    given: Given,
    which: Which,
    others: Option<Vec<String>>,
    wanted: (bool, bool, bool),
) -> PyResult<Bound<'py, PyAny>> {
    let (moves, line, distance) = wanted;
    let details = Details { moves, line, distance, best_move: true };
    let others = others.as_ref().map(|texts| Vec::from_iter(texts.iter().map(String::as_str)));
    let first = others.as_ref().and_then(|texts| texts.first().copied());
    let solutions = with_solver(py, run, given, which, first, |solver, position| match &others {
        None => Ok(vec![solver.solve(position, details)?]),
        Some(texts) => solver.solve_together(texts, details),
    })?;
    fields(py, &solutions)
}

#[pyfunction]
pub fn strategy<'py>(
    py: Python<'py>,
    run: &Run,
    given: Given,
    which: Which,
    quickest: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let plan =
        with_solver(py, run, given, which, None, |solver, text| solver.plan(text, quickest))?;
    fields(py, &plan.nodes)
}

#[pyfunction]
pub fn winner<'py>(
    py: Python<'py>,
    run: &Run,
    expression: &str,
    moves: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let decide = |limits: &Limits| of_expression(&expression_in(expression), moves, limits);
    fields(py, &run.job(py, false, decide)?)
}

/// The answer for every node, and for the tokens on the nodes with these names.
#[pyfunction]
pub fn graph<'py>(
    py: Python<'py>,
    run: &Run,
    edges: Edges,
    tokens: Vec<String>,
    misere: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let mut graph = None;
    let slot = &mut graph;
    let answer = run.job(py, false, move |limits| {
        let slot = slot;
        grundy_catalogue::graph::solve(slot.insert(edges.graph()?), &tokens, misere, limits)
    })?;
    fields(py, &answer)
}

/// The graph in a file, and each note that the file could be read in another way.
#[pyfunction]
pub fn read_graph(
    py: Python,
    run: &Run,
    path: PathBuf,
    counted: Option<bool>,
) -> PyResult<(Edges, Vec<String>)> {
    run.job(py, false, |limits| {
        let doubts = RefCell::new(Vec::new());
        let hear = |note: &Note| {
            if let Note::Doubt(doubt) = note {
                doubts.borrow_mut().push(reworded(doubt.clone()));
            }
        };
        let graph =
            edges::parse(&grundy_read::text(&path)?, counted, &Context::new(limits, &hear))?;
        let names = graph.nodes().filter_map(|node| graph.node_name(node)).map(Into::into);
        let mut edges = Vec::new();
        for from in graph.nodes() {
            edges.extend(graph.moves(&from).into_iter().map(|to| (from, to)));
        }
        Ok((Edges(names.collect(), edges), doubts.take()))
    })
}
