//! Retrograde analysis against a plain fixed-point loop.

use crate::common::{Edge, Maze};
use grundy::{Error, Outcome, Retrograde};

/// Decides, round by round, every node that the earlier rounds settle.
fn plain(maze: &Maze) -> Vec<Option<(bool, u32)>> {
    let ended = |node: usize| {
        (maze.edges[node].is_empty() && maze.payoffs[node] != 0)
            .then_some((maze.payoffs[node] > 0, 0))
    };
    let mut fates: Vec<_> = (0..maze.edges.len()).map(ended).collect();
    for distance in 1.. {
        let before = fates.clone();
        for (fate, edges) in fates
            .iter_mut()
            .zip(&maze.edges)
            .filter(|(fate, edges)| fate.is_none() && !edges.is_empty())
        {
            let mut good =
                edges.iter().map(|edge| before[edge.to].map(|(won, _)| won == edge.again));
            let won = good.clone().any(|good| good == Some(true));
            *fate = (won || good.all(|good| good == Some(false))).then_some((won, distance));
        }
        if fates == before {
            break;
        }
    }
    fates
}

#[test]
fn games_with_cycles_and_extra_turns_agree_with_the_plain_loop() {
    let mut random = fastrand::Rng::with_seed(1);
    for (round, threads) in (0..120).zip([1, 2, 5].into_iter().cycle()) {
        let nodes = if round < 6 { 60_000 } else { random.usize(1..60) };
        let mut maze = Maze::new(round, nodes, 1);
        for edge in maze.edges.iter_mut().flatten() {
            *edge = Edge {
                to: if random.u8(..4) == 0 { random.usize(..nodes) } else { edge.to },
                reward: 0,
                ..*edge
            };
        }
        let (analysis, expected) =
            (Retrograde::new(&maze).threads(threads).analyse(0..nodes).unwrap(), plain(&maze));
        assert_eq!(analysis.iter().count(), nodes);
        for node in 0..nodes {
            let fate = analysis.get(&node).unwrap();
            assert_eq!(
                fate.distance.map(|distance| (fate.outcome == Outcome::Win, distance)),
                expected[node]
            );
            let after = |edge: &&Edge| {
                expected[edge.to].map(|(won, distance)| (won == edge.again, distance + 1))
                    == expected[node]
            };
            assert_eq!(analysis.best_move(&node).as_ref(), maze.edges[node].iter().find(after));
        }
    }
}

#[test]
fn rewards_and_too_little_memory_are_errors() {
    let mut maze = Maze::new(0, 2, 0);
    maze.edges[1] = vec![Edge { to: 0, reward: 5, again: false }];
    let refused = Retrograde::new(&maze).analyse([1]).err().unwrap();
    assert!(refused.to_string().contains("takes no rewards"), "{refused}");
    let endless =
        Retrograde::new(crate::common::Chain { loop_at: None }).memory(1 << 20).analyse([u64::MAX]);
    assert!(matches!(endless, Err(Error::Memory { .. })));
}
