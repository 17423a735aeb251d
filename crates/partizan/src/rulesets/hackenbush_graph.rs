//! Hackenbush on any graph.
//!
//! Three theorems give most values without a search. A drawing in one side's colour is worth its
//! edges. One that stands on a single edge is the ordinal sum of that edge and the rest, which values
//! every tree. And in one that is all green, the vertices of a cycle can be fused, so that each of its
//! edges is worth a star.
//!
//! Source: Berlekamp, Conway and Guy, *Winning Ways*, chapter 7.

use std::sync::Arc;

use grundy_core::{Nimber, Result};
use smallvec::{SmallVec, smallvec};

use super::{
    drawing::{Drawing, Edge, Symbols},
    pieces::squares,
};
use crate::{Partizan, Side, Store, Value};

const GROUND: usize = 0;

/// Cut an edge of your own colour, or a green one. Whatever no longer stands on the ground is removed.
///
/// A move is an edge, counted from 0 in the order of the drawing.
#[derive(Clone)]
pub(super) struct HackenbushGraph(Arc<Links>);

struct Links {
    edges: Vec<Edge>,
    /// For each vertex, its edges with their other ends. A loop is there once.
    at: Vec<Vec<(usize, usize)>>,
}

/// A set of edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Edges(SmallVec<[u64; 2]>);

impl Edges {
    fn contains(&self, edge: usize) -> bool {
        self.0[edge / 64] >> (edge % 64) & 1 == 1
    }

    fn toggle(&mut self, edge: usize) {
        self.0[edge / 64] ^= 1 << (edge % 64);
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        (0..)
            .step_by(64)
            .zip(&self.0)
            .flat_map(|(first, &word)| squares(word).map(move |bit| first + usize::from(bit)))
    }
}

impl HackenbushGraph {
    /// Reads a [`Drawing`] such as `l(l;rl)`, whose walks begin on the ground.
    pub fn read(text: &str) -> Result<Self> {
        let symbols =
            Symbols { vertices: ".", edges: "lrebg", has_bare_vertices: true, most_edges: 1000 };
        let Drawing { vertices, mut edges, starts } = Drawing::read(text, symbols)?;
        let mut at = vec![Vec::new(); vertices.len()];
        for (number, edge) in edges.iter_mut().enumerate() {
            edge.ends = edge.ends.map(|end| if starts.contains(&end) { GROUND } else { end });
            let [from, to] = edge.ends;
            at[from].push((number, to));
            at[to].extend((from != to).then_some((number, from)));
        }
        Ok(Self(Arc::new(Links { edges, at })))
    }

    fn no_edges(&self) -> Edges {
        Edges(smallvec![0; self.0.edges.len().div_ceil(64)])
    }

    pub fn start(&self) -> Edges {
        let mut all = self.no_edges();
        (0..self.0.edges.len()).for_each(|edge| all.toggle(edge));
        all
    }

    pub fn draw(&self, standing: &Edges) -> String {
        let line = |edge: usize| {
            let Edge { ends, symbol } = self.0.edges[edge];
            let [from, to] =
                ends.map(|end| if end == GROUND { "the ground".into() } else { format!("v{end}") });
            format!("\n  {}:{} from {from} to {to}", edge + 1, symbol.to_ascii_uppercase())
        };
        format!("edges standing:{}", String::from_iter(standing.iter().map(line)))
    }

    /// The one side that may cut an edge, unless both may.
    fn owner(&self, edge: usize) -> Option<Side> {
        match self.0.edges[edge].symbol {
            'l' | 'b' => Some(Side::Left),
            'r' => Some(Side::Right),
            _ => None,
        }
    }

    /// The drawings that stand on `root` and meet nowhere else.
    fn parts(&self, mut left: Edges, root: usize) -> impl Iterator<Item = Edges> {
        self.0.at[root].iter().filter_map(move |&first| {
            let mut part = left.contains(first.0).then(|| self.no_edges())?;
            let mut waiting: SmallVec<[_; 32]> = smallvec![first];
            while let Some((edge, end)) = waiting.pop() {
                if left.contains(edge) {
                    left.toggle(edge);
                    part.toggle(edge);
                    waiting.extend(
                        self.0.at[end]
                            .iter()
                            .copied()
                            .filter(|it| end != root && left.contains(it.0)),
                    );
                }
            }
            Some(part)
        })
    }

    /// The value of what stands on `root`, if the theorems give it.
    fn value_on<'s>(
        &self,
        root: usize,
        standing: Edges,
        store: &'s Store,
    ) -> Result<Option<Value<'s>>> {
        let mut sum = store.zero();
        for part in self.parts(standing, root) {
            let deeper = || self.value_of_part(root, part, store);
            let Some(value) = stacker::maybe_grow(256 << 10, 2 << 20, deeper)? else {
                return Ok(None);
            };
            sum = sum.plus(value)?;
        }
        Ok(Some(sum))
    }

    fn value_of_part<'s>(
        &self,
        root: usize,
        mut part: Edges,
        store: &'s Store,
    ) -> Result<Option<Value<'s>>> {
        let feet = self.0.at[root].iter().filter(|(edge, _)| part.contains(*edge));
        let feet = SmallVec::<[_; 4]>::from_iter(feet.copied());
        let (foot, above) = feet[0];
        let owner = self.owner(foot);
        let number =
            |side, count: i32| store.number(if side == Side::Left { count } else { -count });
        if part.iter().all(|edge| self.owner(edge) == owner) {
            let mut depths = vec![0; self.0.at.len()];
            return Ok(Some(match owner {
                Some(side) => number(side, part.iter().count() as i32)?,
                None => store.star(self.fuse(root, 1, &mut part, &mut depths).0.into())?,
            }));
        } else if feet.len() > 1 {
            return Ok(None);
        }
        part.toggle(foot);
        let Some(branch) = self.value_on(above, part, store)? else { return Ok(None) };
        let base = owner.map_or_else(|| store.star(Nimber::from(1)), |side| number(side, 1))?;
        base.ordinal_sum(branch).map(Some)
    }

    /// Walks the green edges that are `left` from a vertex, depth first. Returns their nimber, and the
    /// least depth to which any of them leads back. An edge is on a cycle if one beyond it leads back.
    fn fuse(&self, vertex: usize, depth: u32, left: &mut Edges, depths: &mut [u32]) -> (u32, u32) {
        depths[vertex] = depth;
        let (mut nimber, mut least) = (0, depth);
        for &(edge, end) in &self.0.at[vertex] {
            if left.contains(edge) {
                left.toggle(edge);
                let (beyond, back) = match depths[end] {
                    0 => self.fuse(end, depth + 1, left, depths),
                    met => (0, met),
                };
                nimber ^= if back <= depth { beyond ^ 1 } else { beyond + 1 };
                least = least.min(back);
            }
        }
        (nimber, least)
    }
}

impl Partizan for HackenbushGraph {
    type Position = Edges;
    type Move = usize;

    fn moves(&self, standing: &Edges, side: Side) -> impl IntoIterator<Item = usize> {
        standing.iter().filter(move |&edge| self.owner(edge) != Some(!side))
    }

    fn play(&self, standing: &Edges, _: Side, &edge: &usize) -> Edges {
        let mut uncut = standing.clone();
        uncut.toggle(edge);
        let mut standing = self.no_edges();
        for part in self.parts(uncut, GROUND) {
            standing.0.iter_mut().zip(part.0).for_each(|(all, more)| *all |= more);
        }
        standing
    }

    fn position_bytes(&self, standing: &Edges) -> Option<Vec<u8>> {
        Some(standing.0.iter().flat_map(|word| word.to_le_bytes()).collect())
    }

    fn split(&self, standing: Edges) -> impl IntoIterator<Item = Edges> {
        self.parts(standing, GROUND)
    }

    fn known_value<'s>(&self, part: &Edges, store: &'s Store) -> Result<Option<Value<'s>>> {
        self.value_on(GROUND, part.clone(), store)
    }

    fn owned_bytes(&self, edges: &Edges) -> usize {
        if edges.0.spilled() { size_of_val(&edges.0[..]) } else { 0 }
    }
}
