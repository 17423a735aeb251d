//! Graphs that are written as a walk along their edges, as CGSuite writes them.
//!
//! | Text | Meaning |
//! |---|---|
//! | `.-.-.`, or with bare vertices `lrl` | Vertices, and the edges that lead from each to the next |
//! | `(A;B)` | Walks that each begin at the vertex before the bracket |
//! | `:X`, `:{name}` | Names a vertex. Where a name comes again, it is the same vertex |
//! | `A;B` | Walks that begin apart |

use std::{iter::Peekable, vec};

use grundy_core::{Error, Result};
use hashbrown::HashMap;

/// The symbol of a vertex that has no colour.
const PLAIN: char = '.';

/// The lower-case symbols of a ruleset.
#[derive(Clone, Copy)]
pub(super) struct Symbols {
    pub vertices: &'static str,
    pub edges: &'static str,
    /// Whether a vertex needs no symbol.
    pub has_bare_vertices: bool,
    pub most_edges: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [usize; 2],
    pub symbol: char,
}

#[derive(Default)]
pub(super) struct Drawing {
    pub vertices: Vec<char>,
    pub edges: Vec<Edge>,
    /// The new vertices at which walks begin, outside all brackets.
    pub starts: Vec<usize>,
}

struct Reader {
    /// The characters that are left, each with its place, counted from 1.
    rest: Peekable<vec::IntoIter<(usize, char)>>,
    symbols: Symbols,
    names: HashMap<String, usize>,
    drawing: Drawing,
}

impl Drawing {
    pub fn read(text: &str, symbols: Symbols) -> Result<Self> {
        let counts = |&(_, c): &(usize, char)| !c.is_whitespace() && c != '"';
        let rest = Vec::from_iter((1..).zip(text.chars()).filter(counts)).into_iter().peekable();
        Reader { rest, symbols, names: HashMap::new(), drawing: Self::default() }.walks()
    }
}

impl Reader {
    /// The next character in lower case, if it is among `allowed`.
    fn eat(&mut self, allowed: &str) -> Option<char> {
        let next = self.rest.next_if(|(_, c)| allowed.contains(c.to_ascii_lowercase()));
        next.map(|(_, c)| c.to_ascii_lowercase())
    }

    fn expected<T>(&mut self, what: &str) -> Result<T> {
        Err(Error::input(match self.rest.peek() {
            Some((place, found)) => {
                format!("character {place} of the graph is {found:?}, in place of {what}")
            }
            None => format!("the graph ends, in place of {what}"),
        }))
    }

    fn walks(mut self) -> Result<Drawing> {
        let Symbols { edges, most_edges, .. } = self.symbols;
        let mut at = self.start()?;
        // The vertex before each bracket that is open.
        let mut forks = Vec::new();
        while self.rest.peek().is_some() || !forks.is_empty() {
            if let Some(symbol) = self.eat(edges) {
                let ends = [at, self.vertex()?];
                self.drawing.edges.push(Edge { ends, symbol });
                at = ends[1];
            } else if self.eat("(").is_some() {
                forks.push(at);
            } else if self.eat(";,").is_some() {
                at = forks.last().map_or_else(|| self.start(), |&fork| Ok(fork))?;
            } else if let Some(fork) = forks.pop_if(|_| self.eat(")").is_some()) {
                at = fork;
            } else {
                let or_bracket = if forks.is_empty() { "" } else { " or `)`" };
                return self.expected(&format!("an edge (one of `{edges}`){or_bracket}"));
            }
            if self.drawing.edges.len().max(self.drawing.starts.len()) > most_edges {
                return Err(Error::input(format!(
                    "the graph has more than {most_edges} edges or pieces, which is the limit"
                )));
            }
        }
        Ok(self.drawing)
    }

    fn start(&mut self) -> Result<usize> {
        let new = self.drawing.vertices.len();
        let vertex = self.vertex()?;
        self.drawing.starts.extend((vertex == new).then_some(vertex));
        Ok(vertex)
    }

    /// Reads the symbol and the name of a vertex, either of which may be missing.
    fn vertex(&mut self) -> Result<usize> {
        let Symbols { vertices: allowed, has_bare_vertices, .. } = self.symbols;
        let symbol = self.eat(allowed);
        let name = self.eat(":").map(|_| self.name()).transpose()?;
        if symbol.is_none() && name.is_none() && !has_bare_vertices {
            return self.expected(&format!("a vertex (one of `{allowed}`)"));
        }
        let vertices = &mut self.drawing.vertices;
        let new = vertices.len();
        let vertex = name.map_or(new, |name| *self.names.entry(name).or_insert(new));
        vertices.extend((vertex == new).then_some(PLAIN));
        match symbol.filter(|&symbol| symbol != PLAIN) {
            Some(symbol) if ![PLAIN, symbol].contains(&vertices[vertex]) => {
                return Err(Error::input(format!("vertex {} is given two colours", vertex + 1)));
            }
            Some(symbol) => vertices[vertex] = symbol,
            None => {}
        }
        Ok(vertex)
    }

    /// One letter or digit, or several in braces.
    fn name(&mut self) -> Result<String> {
        let is_long = self.eat("{").is_some();
        let letters =
            std::iter::from_fn(|| self.rest.next_if(|(_, c)| c.is_alphanumeric() || *c == '_'));
        let name =
            String::from_iter(letters.take(if is_long { usize::MAX } else { 1 }).map(|(_, c)| c));
        if name.is_empty() {
            self.expected("a name")
        } else if is_long && self.eat("}").is_none() {
            self.expected("`}`")
        } else {
            Ok(name)
        }
    }
}
