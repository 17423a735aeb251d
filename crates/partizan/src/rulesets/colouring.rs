//! Snort and Col.

use grundy_core::{Error, Result};

use super::drawing::{Drawing, Symbols};
use super::opened::{Opened, Request, Visitor};
use super::pieces::squares;
use crate::{Partizan, Side};

/// The players colour the vertices of a graph of up to 64, each in their own colour. In Snort,
/// neighbours may not differ; in Col, they may not be alike. A move is a vertex.
#[derive(Clone, Debug)]
pub struct Colouring {
    neighbours: Vec<u64>,
    is_snort: bool,
    names: Vec<String>,
    start: Uncoloured,
}

/// A position of [`Colouring`]: the vertices that each side may still colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uncoloured([u64; 2]);

impl Colouring {
    /// Snort on the vertices `0..vertices`.
    pub fn snort(vertices: usize, edges: &[(usize, usize)]) -> Result<Self> {
        Self::new((0..vertices.min(65)).map(|vertex| vertex.to_string()).collect(), edges, true)
    }

    /// Col on the vertices `0..vertices`.
    pub fn col(vertices: usize, edges: &[(usize, usize)]) -> Result<Self> {
        Ok(Self { is_snort: false, ..Self::snort(vertices, edges)? })
    }

    fn new(names: Vec<String>, edges: &[(usize, usize)], is_snort: bool) -> Result<Self> {
        if names.len() > 64 {
            return Err(Error::input("the graph has more than 64 vertices, which is the limit"));
        }
        let mut neighbours = vec![0; names.len()];
        for (number, &(a, b)) in (1..).zip(edges) {
            if a == b || a.max(b) >= names.len() {
                return Err(Error::input(format!(
                    "edge {number} does not join two different vertices of the graph"
                )));
            }
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        let start = Uncoloured([u64::MAX.unbounded_shr(64 - names.len() as u32); 2]);
        Ok(Self { neighbours, is_snort, names, start })
    }

    /// Reads paths such as `0-1-2, 2-3, 4`.
    fn read(text: &str, is_snort: bool) -> Result<Self> {
        let (mut names, mut edges) = (Vec::<String>::new(), Vec::new());
        let text = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
        for path in text.split([',', ';', ' ']).filter(|path| !path.is_empty()) {
            let mut before = None;
            for name in path.split('-') {
                if name.is_empty() || !name.chars().all(char::is_alphanumeric) {
                    return Err(Error::input(
                        "a graph is a list of edges between named vertices, as in 0-1,1-2, or a drawing, as in L-.-R",
                    ));
                } else if names.len() <= 64 && !names.iter().any(|known| known == name) {
                    names.push(name.into());
                }
                let vertex = names.iter().position(|known| known == name).unwrap_or(64);
                edges.extend(before.replace(vertex).map(|before| (before, vertex)));
            }
        }
        if edges.iter().any(|(a, b)| a == b) && names.iter().all(|name| name == "L" || name == "R")
        {
            return Err(Error::input(
                "L and R are names here\n  hint: for tinted vertices, write L(-L-R)",
            ));
        }
        Self::new(names, &edges, is_snort)
    }

    /// Reads a [`Drawing`] such as `L-.-.(-.;-R)`. A vertex `L` or `R` is *tinted*: it is as if it had
    /// a neighbour of that side's colour.
    fn drawn(text: &str, is_snort: bool) -> Result<Self> {
        let symbols =
            Symbols { vertices: ".lr", edges: "-", has_bare_vertices: false, most_edges: 64 * 63 };
        let Drawing { vertices, edges, .. } = Drawing::read(text, symbols)?;
        let names = (1..=vertices.len()).map(|number| number.to_string()).collect();
        let mut graph =
            Self::new(names, &Vec::from_iter(edges.iter().map(|edge| edge.ends.into())), is_snort)?;
        for (vertex, symbol) in vertices.into_iter().enumerate() {
            if let Some(side) = "lr".find(symbol).map(|place| Side::BOTH[place]) {
                graph.start.0[graph.barred_beside(side) as usize] ^= 1 << vertex;
            }
        }
        Ok(graph)
    }

    /// Who may not colour a neighbour of a vertex that `side` has coloured.
    fn barred_beside(&self, side: Side) -> Side {
        if self.is_snort { !side } else { side }
    }

    /// The graph with no vertex coloured.
    pub fn start(&self) -> Uncoloured {
        self.start
    }
}

impl Partizan for Colouring {
    type Position = Uncoloured;
    type Move = u8;

    fn moves(&self, open: &Uncoloured, side: Side) -> impl IntoIterator<Item = u8> {
        squares(open.0[side as usize])
    }

    fn play(&self, open: &Uncoloured, side: Side, &vertex: &u8) -> Uncoloured {
        let mut open = open.0.map(|open| open & !(1 << vertex));
        open[self.barred_beside(side) as usize] &= !self.neighbours[usize::from(vertex)];
        Uncoloured(open)
    }

    fn position_bytes(&self, open: &Uncoloured) -> Option<Vec<u8>> {
        Some(open.0.map(u64::to_le_bytes).concat())
    }

    fn split(&self, Uncoloured(open): Uncoloured) -> impl IntoIterator<Item = Uncoloured> {
        let mut left = open[0] | open[1];
        std::iter::from_fn(move || {
            let (mut part, mut edge) = (0, 1 << squares(left).next()?);
            while edge != 0 {
                (part, left) = (part | edge, left & !edge);
                edge = left
                    & squares(edge)
                        .fold(0, |all, vertex| all | self.neighbours[usize::from(vertex)]);
            }
            Some(Uncoloured(open.map(|open| open & part)))
        })
    }
}

impl Colouring {
    fn name(&self, vertex: u8) -> &str {
        &self.names[usize::from(vertex)]
    }

    /// The vertices that each side may colour, and which of those touch.
    fn draw(&self, Uncoloured([left, right]): &Uncoloured) -> String {
        let names = |bits| Vec::from_iter(squares(bits).map(|vertex| self.name(vertex))).join(" ");
        let live = left | right;
        let mut lines = format!("open to Left: {}\nopen to Right: {}", names(*left), names(*right));
        for vertex in squares(live) {
            let touched = self.neighbours[usize::from(vertex)] & live;
            if touched != 0 {
                lines += &format!("\n  {} touches {}", self.name(vertex), names(touched));
            }
        }
        lines
    }
}

pub(super) fn open_snort<V: Visitor>(request: Request<V>) -> Result<V::Output> {
    open(request, true)
}

pub(super) fn open_col<V: Visitor>(request: Request<V>) -> Result<V::Output> {
    open(request, false)
}

fn open<V: Visitor>(
    Request { text, visitor, .. }: Request<V>,
    is_snort: bool,
) -> Result<V::Output> {
    let is_drawing = text.contains(['.', '(', ':']);
    let graph = if is_drawing {
        Colouring::drawn(text, is_snort)
    } else {
        Colouring::read(text, is_snort)
    }?;
    let opened = Opened::from_start(graph.start(), graph, ["Left", "Right"], Colouring::draw);
    Ok(visitor.visit(opened.named(|graph, _, &vertex| graph.name(vertex).into())))
}
