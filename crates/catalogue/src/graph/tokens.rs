//! Several tokens on one graph: a move slides one of them along an edge, and they do not block.
//!
//! **The idea.** Without cycles each token is a Nim heap of its node's nimber. With cycles a node may
//! have no nimber, and is then *endless*. Smith's rule gives a node the nimber k if it has options of
//! all smaller nimbers and none of k, and each of its other options that has no smaller one has an
//! option of k, to which a move there can be turned back. One endless token beside tokens that sum to
//! k is won if it has an option of k, and is otherwise drawn. Two endless tokens are always drawn.
//!
//! **Source.** Smith, *Graphs and composite games* (1966); Fraenkel and Perl gave the algorithm.

use grundy_boards::Graph;
use grundy_core::{Error, Game, Limits, Outcome, Result, Retrograde, engine::Budget};
use serde::Serialize;

use crate::{aim::Aim, forms};

/// The answer for several tokens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TokensAnswer<'a> {
    /// The result for the player to move.
    #[serde(serialize_with = "forms::text")]
    pub outcome: Outcome,
    /// The nimber of the sum, in normal play, if each token has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u32>,
    /// The moves that leave a lost position. With cycles, some may bring the end no nearer.
    pub winning_moves: Vec<TokenMove<'a>>,
}

/// A move of one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TokenMove<'a> {
    /// Its place among the tokens, counted from 0.
    pub token: usize,
    /// The node that it is on.
    pub from: &'a str,
    /// The node to move it to.
    pub to: &'a str,
}

/// Solves some tokens, given the `nimbers` of a graph that has no cycle.
pub(super) fn solve<'a>(
    game: Aim<'a, Graph>,
    tokens: &[u32],
    nimbers: Option<&[u32]>,
    limits: &Limits,
) -> Result<TokensAnswer<'a>> {
    if game.misere {
        return by_search(game, tokens, limits);
    }
    let graph = game.game;
    let nimbers = match nimbers {
        Some(nimbers) => nimbers.iter().copied().map(Some).collect(),
        None => smiths_nimbers(graph, &Budget::new(limits))?,
    };
    let nimber = |node: u32| nimbers[node as usize];
    let sum = tokens.iter().filter_map(|&node| nimber(node)).fold(0, |sum, nimber| sum ^ nimber);
    let endless = tokens.iter().filter(|&&node| nimber(node).is_none()).count();
    let winning_moves = moves_that(graph, tokens, |token, to| {
        let from = nimber(tokens[token]);
        endless == usize::from(from.is_none()) && nimber(to) == Some(sum ^ from.unwrap_or(0))
    });
    let outcome = match (&winning_moves[..], endless) {
        ([], 0) => Outcome::Loss,
        ([], _) => Outcome::Draw,
        _ => Outcome::Win,
    };
    Ok(TokensAnswer { outcome, grundy: (endless == 0).then_some(sum), winning_moves })
}

fn moves_that<'a>(
    graph: &'a Graph,
    tokens: &[u32],
    wins: impl Fn(usize, u32) -> bool,
) -> Vec<TokenMove<'a>> {
    let name = |node| graph.node_name(node).unwrap_or_default();
    let mut moves = Vec::new();
    for (token, &from) in tokens.iter().enumerate() {
        let mut targets =
            Vec::from_iter(graph.moves(&from).into_iter().filter(|&to| wins(token, to)));
        targets.sort_unstable();
        targets.dedup();
        moves.extend(targets.into_iter().map(|to| TokenMove {
            token,
            from: name(from),
            to: name(to),
        }));
    }
    moves
}

/// Each node's nimber, or `None` if it is endless.
fn smiths_nimbers(graph: &Graph, budget: &Budget) -> Result<Vec<Option<u32>>> {
    // The edges backwards take no more than the graph does.
    if graph.bytes() > budget.memory() {
        return Err(Error::memory(budget.memory(), "the graph has too many edges for its tokens"));
    }
    let count = graph.nodes().len();
    let mut sources = vec![Vec::new(); count];
    for from in graph.nodes() {
        graph.moves(&from).into_iter().for_each(|to| sources[to as usize].push(from));
    }
    let mut nimbers = vec![None; count];
    // Whether a node has no nimber yet, and has options of all those so far.
    let mut is_open = vec![true; count];
    for nimber in 0.. {
        budget.check()?;
        // For each node, its options with no smaller nimber and, so far, no option of this one.
        let has_none = |to: &u32| nimbers[*to as usize].is_none();
        let unanswered =
            graph.nodes().map(|from| graph.moves(&from).into_iter().filter(has_none).count());
        let mut unanswered = Vec::from_iter(unanswered);
        let mut has_option = vec![false; count];
        let mut ready =
            Vec::from_iter((0..count).filter(|&node| is_open[node] && unanswered[node] == 0));
        if ready.is_empty() {
            break;
        }
        while let Some(node) = ready.pop() {
            nimbers[node] = Some(nimber);
            for source in sources[node].iter().map(|&source| source as usize) {
                if nimbers[source].is_some() || std::mem::replace(&mut has_option[source], true) {
                    continue;
                }
                for earlier in sources[source].iter().map(|&earlier| earlier as usize) {
                    unanswered[earlier] -= 1;
                    ready.extend((is_open[earlier] && unanswered[earlier] == 0).then_some(earlier));
                }
            }
        }
        is_open.iter_mut().zip(has_option).for_each(|(is_open, has_option)| *is_open &= has_option);
    }
    Ok(nimbers)
}

/// The tokens as one game, whose position is their nodes in rising order.
struct Together<'a>(Aim<'a, Graph>);

fn after_moving(tokens: &[u32], token: usize, to: u32) -> Vec<u32> {
    let mut tokens = tokens.to_vec();
    tokens[token] = to;
    tokens.sort_unstable();
    tokens
}

impl Game for Together<'_> {
    type Position = Vec<u32>;
    type Move = (usize, u32);

    fn moves(&self, tokens: &Vec<u32>) -> impl IntoIterator<Item = (usize, u32)> {
        let of_token = |(token, from)| self.0.moves(from).into_iter().map(move |to| (token, to));
        tokens.iter().enumerate().flat_map(of_token)
    }
    fn play(&self, tokens: &Vec<u32>, &(token, to): &(usize, u32)) -> Vec<u32> {
        after_moving(tokens, token, to)
    }
    fn payoff(&self, _: &Vec<u32>) -> grundy_core::Score {
        if self.0.misere { 1 } else { -1 }
    }
    fn owned_bytes(&self, tokens: &Vec<u32>) -> usize {
        size_of_val(&tokens[..])
    }
}

/// Analyses every placing that the tokens can reach, since nimbers say nothing about misère play.
fn by_search<'a>(
    game: Aim<'a, Graph>,
    tokens: &[u32],
    limits: &Limits,
) -> Result<TokensAnswer<'a>> {
    let mut start = tokens.to_vec();
    start.sort_unstable();
    let analysis = Retrograde::new(Together(game)).limits(limits).analyse([start.clone()])?;
    let outcome = |tokens: &Vec<u32>| analysis.get(tokens).map(|fate| fate.outcome);
    let wins = |token, to| outcome(&after_moving(tokens, token, to)) == Some(Outcome::Loss);
    Ok(TokensAnswer {
        outcome: outcome(&start).ok_or_else(|| Error::rules("it was not analysed", &start))?,
        grundy: None,
        winning_moves: moves_that(game.game, tokens, wins),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nimbers_agree_with_a_search_of_all_the_tokens() {
        let mut random = fastrand::Rng::with_seed(1);
        let limits = Limits::new().threads(1);
        let mut outcomes = [0; 3];
        for _ in 0..1_500 {
            let mut graph = Graph::new();
            for _ in 0..random.usize(1..16) {
                // Most edges lead downwards, or nearly every position would be drawn.
                let from = random.u8(1..9);
                let end = if random.u8(..5) == 0 { 9 } else { from };
                graph.add_edge(&from.to_string(), &random.u8(..end).to_string()).unwrap();
            }
            let tokens = Vec::from_iter((0..random.usize(1..4)).map(|_| random.u32(graph.nodes())));
            let game = Aim { game: &graph, misere: false };
            let found = solve(game, &tokens, None, &limits).unwrap();
            outcomes[found.outcome as usize] += 1;
            let expected = by_search(game, &tokens, &limits).unwrap();
            assert_eq!(TokensAnswer { grundy: None, ..found }, expected, "{graph:?} {tokens:?}");
        }
        assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
    }
}
