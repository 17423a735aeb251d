//! Finds out which [`Rule`] suits a game, by trying each on small parts of the real search.
//!
//! When a move has just been refuted in a few dozen nodes, the next one is likely to take about as
//! many. That next search is a trial, and is made wholly by one rule: by turns the champion, and one
//! of its rivals. Its cost is the logarithm of its nodes over those of the search before it.
//!
//! A rival's lead is the sum of what its trials saved on the champion's mean cost. The lead wanders,
//! and drifts up or down as the rival is better or worse. When it is too high for chance, the rival
//! becomes champion. When it is as far below 0, the rival starts again and is tried less often, so
//! a poor rule soon costs next to nothing. This is Wald's sequential test.

use std::ops::RangeInclusive;

use super::rule::Rule;

/// The nodes of a search that may be followed by a trial. In a smaller one the order hardly shows,
/// and in a larger one a poor rule would waste much.
const YARDSTICKS: RangeInclusive<u64> = 16..=256;

/// A trial is broken off at this many times its yardstick.
const PATIENCE: u64 = 8;

/// The lead that decides. Costs scatter by about 1.5, so a rule that costs 0.3 more than the
/// champion wins once in 200 contests, and one that costs 0.5 less wins in about 40 trials.
const DECISIVE: f32 = 20.0;

/// The champion's mean cost is over about this many trials, and no rival is tried before it has some.
const MEMORY: u32 = 64;
const FIRST_TRIALS: u32 = 8;

/// A rival waits for this many times the nodes of its last trial, and four times as many after each
/// loss. Trials unsettle the order, and at a third of this rest they cost a tenth more nodes.
const FIRST_REST: u64 = 48;

/// One thread's trials.
pub(super) struct Contest {
    champion: Rule,
    mean_cost: f32,
    champion_trials: u32,
    champion_is_next: bool,
    rivals: [Rival; 3],
    trial: Option<Trial>,
}

struct Rival {
    rule: Rule,
    lead: f32,
    rest: u64,
    /// The count of nodes from which it may be tried again.
    rested_at: u64,
}

struct Trial {
    /// Its place among the rivals, or `None` for the champion.
    rival: Option<usize>,
    /// The depth of the stack before and after it.
    depth: usize,
    first_node: u64,
    yardstick: u64,
}

impl Contest {
    pub fn new(champion: Rule) -> Self {
        let rival = |rule| Rival { rule, lead: 0.0, rest: FIRST_REST, rested_at: 0 };
        Self {
            champion,
            mean_cost: 0.0,
            champion_trials: 0,
            champion_is_next: true,
            rivals: champion.rivals().map(rival),
            trial: None,
        }
    }

    pub fn champion(&self) -> Rule {
        self.champion
    }

    /// The rule to order by at present.
    pub fn rule(&self) -> Rule {
        let rival = self.trial.as_ref().and_then(|trial| trial.rival);
        rival.map_or(self.champion, |place| self.rivals[place].rule)
    }

    /// Whether the trial is over, now that the search is back at `depth` with this many `nodes`.
    #[inline(always)]
    pub fn is_trial_over(&self, depth: usize, nodes: u64) -> bool {
        self.trial.as_ref().is_some_and(|trial| {
            depth <= trial.depth || nodes > trial.first_node + PATIENCE * trial.yardstick
        })
    }

    /// Whether a trial may follow a search of `yardstick` nodes.
    #[inline(always)]
    pub fn may_begin(&self, yardstick: u64) -> bool {
        YARDSTICKS.contains(&yardstick) && self.trial.is_none()
    }

    /// Makes a trial of the next search from `depth`, if one is due.
    pub fn begin(&mut self, depth: usize, nodes: u64, yardstick: u64) {
        let rival = if self.champion_is_next {
            None
        } else {
            let rested = self.rivals.iter().position(|rival| rival.rested_at <= nodes);
            let Some(place) = rested else { return };
            Some(place)
        };
        self.trial = Some(Trial { rival, depth, first_node: nodes, yardstick });
    }

    /// Scores the trial, which may change the champion.
    pub fn finish(&mut self, nodes: u64) {
        let Some(trial) = self.trial.take() else { return };
        let spent = nodes.saturating_sub(trial.first_node);
        // With one node or none, no move was searched and the order played no part.
        if spent < 2 {
            return;
        }
        let cost = (spent as f32 / trial.yardstick as f32).log2();
        let Some(place) = trial.rival else {
            self.champion_trials = MEMORY.min(self.champion_trials + 1);
            self.mean_cost += (cost - self.mean_cost) / self.champion_trials as f32;
            self.champion_is_next = self.champion_trials < FIRST_TRIALS;
            return;
        };
        self.champion_is_next = true;
        let rival = &mut self.rivals[place];
        rival.lead += self.mean_cost - cost;
        if rival.lead < -DECISIVE {
            rival.lead = 0.0;
            rival.rest = rival.rest.saturating_mul(4);
        }
        rival.rested_at = nodes.saturating_add(rival.rest.saturating_mul(spent));
        if rival.lead > DECISIVE {
            *self = Self::new(rival.rule);
        }
    }

    /// Forgets the trial and the rests, for a search that counts its nodes from 0 again.
    pub fn restart(&mut self) {
        self.trial = None;
        self.rivals.iter_mut().for_each(|rival| rival.rested_at = 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The champion after many trials, in which each rule's searches are `size` times the usual.
    fn winner(size: impl Fn(Rule) -> f32) -> Rule {
        let mut random = fastrand::Rng::with_seed(1);
        let mut contest = Contest::new(Rule::FIRST);
        let mut nodes = 0;
        for _ in 0..20_000 {
            contest.begin(1, nodes, 64);
            nodes += (size(contest.rule()) * (3.5 + 5.0 * random.f32()).exp2()) as u64;
            contest.finish(nodes);
        }
        contest.champion()
    }

    #[test]
    fn the_rule_with_the_smallest_searches_wins() {
        for best in Rule::ALL {
            let faults = |rule: Rule| {
                u8::from(rule.greedy != best.greedy) + u8::from(rule.then != best.then)
            };
            assert_eq!(winner(|rule| 1.5_f32.powi(faults(rule).into())), best);
        }
    }
}
