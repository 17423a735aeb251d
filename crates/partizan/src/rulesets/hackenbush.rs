//! Hackenbush stalks.

use std::str::FromStr;

use grundy_boards::grid::Grid;
use grundy_core::{Error, Result};

use super::hackenbush_graph::HackenbushGraph;
use super::opened::{Opened, Request, Visitor};
use crate::{Partizan, Side};

/// One stalk of up to 1,000 edges. Cutting an edge removes it and all above it.
///
/// It is read from the ground up, as in `LRLE`: `L` or `B` is Left's edge, `R` is Right's, and `E`
/// or `G` is either's. A position is the number of edges standing, and a move is the number left.
#[derive(Clone, Debug)]
pub struct Hackenbush(Vec<char>);

impl Hackenbush {
    /// The whole stalk.
    pub fn start(&self) -> usize {
        self.0.len()
    }

    /// The edges that stand, numbered from the ground.
    fn draw(&self, &height: &usize) -> String {
        (1..).zip(&self.0[..height]).fold("ground".into(), |text, (number, edge)| {
            format!("{text} {number}:{}", edge.to_uppercase())
        })
    }
}

impl Partizan for Hackenbush {
    type Position = usize;
    type Move = usize;

    fn moves(&self, &height: &usize, side: Side) -> impl IntoIterator<Item = usize> {
        let barred = if side == Side::Left { "r" } else { "lb" };
        (0..height.min(self.0.len())).filter(move |&edge| !barred.contains(self.0[edge]))
    }

    fn play(&self, _: &usize, _: Side, &edge: &usize) -> usize {
        edge
    }

    fn position_bytes(&self, &height: &usize) -> Option<Vec<u8>> {
        Some(String::from_iter(self.0.iter().take(height)).into_bytes())
    }
}

impl FromStr for Hackenbush {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::input("no row was given\n  hint: write one such as LRRE"));
        }
        let grid = Grid::read(text, "lrebg", 1000)?;
        if grid.rows > 1 || grid.squares.contains(&'.') {
            return Err(Error::input("a stalk is one row of edges, as in LRRL"));
        }
        Ok(Self(grid.squares))
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    const SIDES: [&str; 2] = ["Left (L)", "Right (R)"];

    if text.contains(['(', ';', ',', ':']) {
        let graph = HackenbushGraph::read(text)?;
        let opened = Opened::from_start(graph.start(), graph, SIDES, HackenbushGraph::draw);
        return Ok(visitor.visit(opened.named(|_, _, edge| (edge + 1).to_string())));
    }
    let stalk: Hackenbush = text.parse()?;
    let opened = Opened::from_start(stalk.start(), stalk, SIDES, Hackenbush::draw);
    Ok(visitor.visit(opened.named(|_, _, edge| (edge + 1).to_string())))
}
