//! A token on a directed graph.

use std::{hash::BuildHasher, hint::black_box};

use grundy_core::{Error, Game, Impartial, Result};
use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};
use smallvec::SmallVec;

use crate::Board;

/// Move a token along an edge of a graph with named nodes; whoever cannot move loses.
///
/// A position is a node and so is a move. Nodes are numbered from 0 as they are first named.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// Every name, one after another, and where each ends.
    names: String,
    name_ends: Vec<usize>,
    /// Each node with part of its name's hash, so that growing the table reads no names.
    index: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    edges: Vec<SmallVec<[u32; 4]>>,
    edge_count: usize,
}

fn name_in<'a>(names: &'a str, ends: &[usize], node: u32) -> &'a str {
    let start = node.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &names[start..ends[node as usize]]
}

fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

impl Graph {
    /// A graph with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// The node with this name, which is added if it is new.
    pub fn add_node(&mut self, name: &str) -> Result<u32> {
        let Self { names, name_ends, index, hasher, edges, .. } = self;
        let tag = hasher.hash_one(name) as u32;
        let same = |&(node, its_tag): &(u32, u32)| {
            its_tag == tag && name_in(names, name_ends, node) == name
        };
        match index.entry(spread(tag), same, |entry| spread(entry.1)) {
            Entry::Occupied(entry) => Ok(entry.get().0),
            Entry::Vacant(entry) => {
                let count = u32::try_from(edges.len() + 1)
                    .map_err(|_| Error::overflow("the number of nodes"))?;
                entry.insert((count - 1, tag));
                names.push_str(name);
                name_ends.push(names.len());
                edges.push(SmallVec::new());
                Ok(count - 1)
            }
        }
    }

    /// Adds a move, and its nodes if they are new.
    pub fn add_edge(&mut self, from: &str, to: &str) -> Result<()> {
        let (from, to) = (self.add_node(from)?, self.add_node(to)?);
        self.join(from, to);
        Ok(())
    }

    /// Adds a move between two of its nodes.
    #[doc(hidden)]
    #[inline]
    pub fn join(&mut self, from: u32, to: u32) {
        self.edges[from as usize].push(to);
        self.edge_count += 1;
    }

    /// As [`add_edge`](Self::add_edge) for each, but faster once the graph is large.
    pub fn add_edges(&mut self, edges: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<()> {
        for edges in edges.chunks(32) {
            // Finding a name takes three reads, each waiting for the last. Making each read for
            // many names in one loop lets the waits overlap, and leaves the results in the cache.
            let names = edges.iter().flat_map(|(from, to)| [from.as_ref(), to.as_ref()]);
            let tags: SmallVec<[_; 64]> =
                names.map(|name| self.hasher.hash_one(name) as u32).collect();
            let likely = tags.iter().filter_map(|&tag| self.index.find(spread(tag), |_| true));
            let nodes: SmallVec<[_; 64]> = likely.map(|entry| entry.0 as usize).collect();
            let touch = |&node: &usize| {
                self.edges[node].len()
                    + self
                        .names
                        .as_bytes()
                        .get(self.name_ends[node].wrapping_sub(1))
                        .map_or(0, |&byte| byte.into())
            };
            black_box(nodes.iter().map(touch).sum::<usize>());
            edges.iter().try_for_each(|(from, to)| self.add_edge(from.as_ref(), to.as_ref()))?;
        }
        Ok(())
    }

    /// About how much memory it takes.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        // The edges of a node with many are in a block that may be only half full.
        self.names.len()
            + size_of_val(&self.name_ends[..])
            + self.index.allocation_size()
            + size_of_val(&self.edges[..])
            + 2 * size_of::<u32>() * self.edge_count
    }

    /// All of the nodes.
    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.edges.len() as u32
    }

    /// The name of a node, if there is such a node.
    pub fn node_name(&self, node: u32) -> Option<&str> {
        self.nodes().contains(&node).then(|| name_in(&self.names, &self.name_ends, node))
    }
}

impl Game for Graph {
    type Position = u32;
    type Move = u32;

    #[inline]
    fn moves(&self, &node: &u32) -> impl IntoIterator<Item = u32> {
        self.edges.get(node as usize).map_or(&[][..], |edges| edges).iter().copied()
    }

    #[inline]
    fn play(&self, _: &u32, &to: &u32) -> u32 {
        to
    }
}

impl Impartial for Graph {}

impl Board for Graph {
    fn read(&self, name: &str) -> Result<u32> {
        let found = self.index.find(spread(self.hasher.hash_one(name) as u32), |entry| {
            self.node_name(entry.0) == Some(name)
        });
        found.map(|entry| entry.0).ok_or_else(|| Error::input(format!("there is no node {name:?}")))
    }

    fn draw(&self, node: &u32) -> String {
        format!("the token is on {}", self.move_name(node, node))
    }

    fn move_name(&self, _: &u32, &to: &u32) -> String {
        self.node_name(to).unwrap_or_default().escape_debug().to_string()
    }

    /// Names that differ only in case or punctuation are different nodes.
    fn find_move(&self, node: &u32, name: &str) -> Option<u32> {
        self.moves(node).into_iter().find(|to| self.move_name(node, to) == name.trim())
    }
}
