//! A whole strategy: one move wherever its player is to move, and every reply of the other.

use std::collections::{HashMap, VecDeque};

use grundy_boards::Board;
use grundy_core::{Error, Game, Result, Score, distance::Request, engine::Budget};
use serde::Serialize;

use super::strategy::Strategy;
use crate::aim::Aim;

/// The moves that may be listed in search of the quickest win, in each position after the first.
/// Quick wins keep a strategy small, but this is paid for every position in it.
const CHEAP_IN_A_PLAN: u64 = 1_000;

/// A plan may take one part in this many of the memory, beside its solver.
const MEMORY_SHARE: usize = 8;

/// A strategy for the winner of a position, or in a draw for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Each position that it can lead to, in the order of their numbers. The start is the first.
    pub nodes: Vec<PlanNode>,
}

/// A position in a [`Plan`]. Points are those of the strategy's player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlanNode {
    /// Its number, counted from 0.
    pub id: usize,
    /// A picture of it.
    pub position: String,
    /// Whether the strategy's player is to move.
    pub our_turn: bool,
    /// The one move of that player, or every move of the other.
    pub moves: Vec<Branch>,
    /// The points for the end of the game, if it is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoff: Option<i128>,
}

/// A move in a [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// Its name.
    #[serde(rename = "move")]
    pub name: String,
    /// The number of the position that it leads to.
    pub to: usize,
    /// The points that the strategy's player gains or loses by it, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reward: Option<i128>,
}

impl Plan {
    /// Whether play can return to a position. If not, positions that no move leads to can be taken
    /// away, one after another, until none is left.
    fn has_cycle(&self) -> bool {
        let mut ways_in = vec![0_usize; self.nodes.len()];
        for branch in self.nodes.iter().flat_map(|node| &node.moves) {
            ways_in[branch.to] += 1;
        }
        let mut free = Vec::from_iter((ways_in[0] == 0).then_some(0));
        while let Some(id) = free.pop() {
            for branch in &self.nodes[id].moves {
                ways_in[branch.to] -= 1;
                free.extend((ways_in[branch.to] == 0).then_some(branch.to));
            }
        }
        ways_in.iter().any(|&ways| ways > 0)
    }
}

/// Makes the plans of one board.
pub struct Planner<'a, B: Board> {
    pub aim: Aim<'a, B>,
    pub strategy: &'a mut dyn Strategy<B>,
    pub budget: &'a Budget,
}

impl<B: Board> Planner<'_, B> {
    pub fn plan(&mut self, start: &B::Position, request: Request) -> Result<Plan> {
        let value = self.strategy.values(self.aim.game, std::slice::from_ref(start))?[0].value;
        let plan = self.explore(start, value >= 0, request)?;
        if value == 0 || !plan.has_cycle() {
            return Ok(plan);
        }
        // Moves that keep a win may still go round for ever. The quickest ones cannot.
        drop(plan);
        self.explore(start, value >= 0, Request::MOVE)
    }

    /// Numbers the positions as it meets them, nearest first.
    fn explore(&mut self, start: &B::Position, our_turn: bool, first: Request) -> Result<Plan> {
        let (aim, board) = (self.aim, self.aim.game);
        let later = Request { allowance: first.allowance.and(Some(CHEAP_IN_A_PLAN)), ..first };
        let mut ids = HashMap::from([((start.clone(), our_turn), 0)]);
        let mut waiting = VecDeque::from([(start.clone(), our_turn)]);
        let mut nodes = Vec::new();
        let mut bytes = 0;
        while let Some((position, our_turn)) = waiting.pop_front() {
            let id = nodes.len();
            let for_us = |points: Score| if our_turn { points.into() } else { -i128::from(points) };
            let moves: &mut dyn Iterator<Item = B::Move> = if our_turn {
                let request = if id == 0 { first } else { later };
                &mut self.strategy.quickest(aim, &position, request, self.budget)?.moves.into_iter()
            } else {
                &mut aim.moves(&position).into_iter()
            };
            let mut branches = Vec::new();
            for mv in moves {
                let next = (aim.play(&position, &mv), our_turn == aim.moves_again(&position, &mv));
                let count = ids.len();
                let to = *ids.entry(next).or_insert_with_key(|next| {
                    // It is held twice, in collections that may be half empty.
                    bytes += 4 * size_of_val(next) + 2 * aim.owned_bytes(&next.0);
                    waiting.push_back(next.clone());
                    count
                });
                let reward = Some(for_us(aim.reward(&position, &mv))).filter(|&it| it != 0);
                let name = board.move_name(&position, &mv);
                bytes += 2 * size_of::<Branch>() + name.capacity();
                branches.push(Branch { name, to, reward });
                check(self.budget, bytes, count)?;
            }
            let payoff = branches.is_empty().then(|| for_us(aim.payoff(&position)));
            let picture = board.draw(&position);
            branches.shrink_to_fit();
            bytes += 2 * size_of::<PlanNode>() + picture.capacity();
            nodes.push(PlanNode { id, position: picture, our_turn, moves: branches, payoff });
            check(self.budget, bytes, ids.len())?;
        }
        Ok(Plan { nodes })
    }
}

/// Fails if the work must stop, or a plan of so many `positions` takes too many `bytes`.
fn check(budget: &Budget, bytes: usize, positions: usize) -> Result<()> {
    if bytes > budget.memory() / MEMORY_SHARE {
        let reason = format!("the strategy has more than {positions} positions");
        return Err(Error::memory(budget.memory(), reason));
    }
    budget.check()
}
