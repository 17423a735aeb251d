//! Every node of a graph: who wins from it, how soon, and with which move.

mod tokens;

use grundy_boards::{Board, Graph};
use grundy_core::{
    Error, Fate, Limits, Outcome, Result, Retrograde, SpragueGrundy, engine::Budget,
};
use serde::{Serialize, Serializer, ser::SerializeMap};
pub use tokens::{TokenMove, TokensAnswer};

use crate::aim::Aim;

/// A node's fate and best move.
type Verdict = (Fate, Option<u32>);

/// What each node takes beside the graph and the solver: its verdict, a copy of that while the
/// threads' lists are joined, and its places in the lists that a solver is given.
const BYTES_A_NODE: usize = 2 * size_of::<Verdict>() + 16;

/// The answer for a graph. It serializes as one map by node name for each field of a [`Node`].
#[derive(Clone, Debug)]
pub struct GraphAnswer<'a> {
    graph: &'a Graph,
    verdicts: Vec<Verdict>,
    nimbers: Option<Vec<u32>>,
    /// The answer for several tokens at once, if any were given.
    pub tokens: Option<TokensAnswer<'a>>,
}

/// The answer for one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<'a> {
    /// Its name.
    pub name: &'a str,
    /// The result for the player to move from it.
    pub outcome: Outcome,
    /// The moves to the end, if the winner hurries and the loser delays. A draw has none.
    pub distance: Option<u32>,
    /// The node to move to.
    pub best_move: Option<&'a str>,
    /// Its nimber, in normal play on a graph with no cycle.
    pub grundy: Option<u32>,
}

/// Solves every node, and if there are any, the tokens on the nodes with these names.
pub fn solve<'a>(
    graph: &'a Graph,
    tokens: &[String],
    misere: bool,
    limits: &Limits,
) -> Result<GraphAnswer<'a>> {
    let tokens = tokens.iter().map(|name| graph.read(name)).collect::<Result<Vec<_>>>()?;
    let game = Aim { game: graph, misere };
    let whole = Budget::new(limits);
    let taken = graph.bytes() + BYTES_A_NODE * graph.nodes().len();
    let limits = limits.clone().memory(whole.memory().saturating_sub(taken));
    let solve = || {
        let verdicts = verdicts(game, &limits)?;
        let drawn = verdicts.iter().any(|(fate, _)| fate.outcome == Outcome::Draw);
        let nimbers = if misere || drawn { None } else { nimbers(graph, &limits)? };
        let solve_tokens = || tokens::solve(game, &tokens, nimbers.as_deref(), &limits);
        let tokens = (!tokens.is_empty()).then(solve_tokens).transpose()?;
        Ok(GraphAnswer { graph, verdicts, nimbers, tokens })
    };
    solve().map_err(|error| whole.with_whole_limit(error))
}

fn verdicts(game: Aim<Graph>, limits: &Limits) -> Result<Vec<Verdict>> {
    let nodes = Vec::from_iter(game.game.nodes());
    let analysis = Retrograde::new(game).limits(limits).analyse(nodes.iter().copied())?;
    Budget::new(limits).map(&nodes, |node| {
        let fate = analysis.get(node).ok_or_else(|| Error::rules("it was not analysed", node))?;
        Ok((fate, analysis.best_move(node)))
    })
}

/// Each node's nimber, unless there is a cycle.
fn nimbers(graph: &Graph, limits: &Limits) -> Result<Option<Vec<u32>>> {
    match SpragueGrundy::new(graph).limits(limits).nimbers(&Vec::from_iter(graph.nodes())) {
        Err(Error::Cycle { .. }) => Ok(None),
        found => Ok(Some(found?.into_iter().map(u32::from).collect())),
    }
}

impl<'a> GraphAnswer<'a> {
    /// Every node, in the order in which they were first named.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        let name = |node| self.graph.node_name(node).unwrap_or_default();
        self.graph.nodes().zip(&self.verdicts).map(move |(node, (fate, best))| Node {
            name: name(node),
            outcome: fate.outcome,
            distance: fate.distance,
            best_move: best.map(name),
            grundy: self.nimbers.as_ref().map(|nimbers| nimbers[node as usize]),
        })
    }

    /// Whether the nodes have nimbers.
    pub fn has_nimbers(&self) -> bool {
        self.nimbers.is_some()
    }
}

/// One field of every node, by name.
struct ByName<'a, 'g, T>(&'a GraphAnswer<'g>, fn(Node<'g>) -> T);

impl<T: Serialize> Serialize for ByName<'_, '_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.nodes().map(|node| (node.name, self.1(node))))
    }
}

impl Serialize for GraphAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("outcomes", &ByName(self, |node| node.outcome.to_string()))?;
        map.serialize_entry("distances", &ByName(self, |node| node.distance))?;
        map.serialize_entry("best_moves", &ByName(self, |node| node.best_move))?;
        if self.has_nimbers() {
            map.serialize_entry("grundy", &ByName(self, |node| node.grundy))?;
        }
        if let Some(tokens) = &self.tokens {
            map.serialize_entry("tokens", tokens)?;
        }
        map.end()
    }
}
