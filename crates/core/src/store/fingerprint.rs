//! Telling one game from another by how it plays.
//!
//! Rules are code, which can be edited while the game keeps its name. So a file holds digests of what
//! the rules did at a sample of positions: those of some random games, and those nearest the start.
//! Only the bare rules count, and the options of a position are sorted by their bytes. So a new
//! hint, or another order of moves, leaves a file in use.
//!
//! The sample is part of the file format. To change it, or any constant here, would make every
//! existing file look like that of another game.

use std::collections::{HashSet, VecDeque};

use crc32fast::Hasher;

use crate::{Error, Game, Result, Score, engine::Budget};

/// The options that a sample lists in random games, and as many again near the start.
#[derive(Clone, Copy)]
pub(super) struct Size {
    options: usize,
    /// The first game goes on for this many, so that it reaches an end even in a deep game.
    first_game: usize,
}

/// For the start of the game, each time that a file is opened.
pub(super) const THOROUGH: Size = Size { options: 1 << 15, first_game: 1 << 22 };

/// For each position that a caller asks about.
pub(super) const BRIEF: Size = Size { options: 1 << 9, first_game: 1 << 9 };

/// A position with more moves than this is not looked into, which bounds the memory.
const WIDEST: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint {
    /// Of the bytes of the first position.
    pub start: u32,
    /// Of the options of each position, and their extra turns.
    pub moves: u32,
    /// Of the rewards and payoffs.
    pub scores: u32,
}

/// A position and its game, with their types hidden so that the sampling is compiled once.
pub(super) trait Node<'a> {
    fn bytes(&self) -> Result<Vec<u8>>;

    /// `None` unless the game is over.
    fn payoff(&self) -> Option<Score>;

    /// Passes on each option with its reward and its extra turn, up to one more than [`WIDEST`].
    fn options(&self, found: &mut dyn FnMut(Box<dyn Node<'a> + 'a>, Score, bool));
}

impl<'a, G: Game> Node<'a> for (&'a G, G::Position) {
    fn bytes(&self) -> Result<Vec<u8>> {
        self.0.position_bytes(&self.1).ok_or_else(no_bytes)
    }

    fn payoff(&self) -> Option<Score> {
        let (game, position) = self;
        game.moves(position).into_iter().next().is_none().then(|| game.payoff(position))
    }

    fn options(&self, found: &mut dyn FnMut(Box<dyn Node<'a> + 'a>, Score, bool)) {
        let &(game, ref from) = self;
        for mv in game.moves(from).into_iter().take(WIDEST + 1) {
            let next = Box::new((game, game.play(from, &mv)));
            found(next, game.reward(from, &mv), game.moves_again(from, &mv));
        }
    }
}

fn no_bytes() -> Error {
    Error::input(
        "this game cannot be kept in a checkpoint, because it does not say how a position becomes \
         bytes\n  hint: a game of your own says so with `Game::position_bytes`",
    )
}

struct Branch<'a> {
    /// The bytes of the option, the reward and the extra turn.
    key: (Vec<u8>, Score, bool),
    payoff: Option<Score>,
    node: Box<dyn Node<'a> + 'a>,
}

struct Sampler<'b> {
    moves: Hasher,
    scores: Hasher,
    /// The options listed so far, and one more for each position.
    listed: usize,
    random: u64,
    budget: &'b Budget,
}

impl Fingerprint {
    pub fn of<'a>(start: &dyn Node<'a>, size: Size, budget: &Budget) -> Result<Self> {
        let bytes = start.bytes()?;
        let mut sampler =
            Sampler { moves: Hasher::new(), scores: Hasher::new(), listed: 0, random: 1, budget };
        sampler.note_payoff(start.payoff());
        sampler.play(start, false, size.first_game)?;
        sampler.listed = 0;
        let mut long = true;
        while sampler.listed < size.options {
            sampler.play(start, long, size.options)?;
            long = !long;
        }
        sampler.spread(start, 2 * size.options)?;
        let Sampler { moves, scores, .. } = sampler;
        let start = crc32fast::hash(&bytes);
        Ok(Self { start, moves: moves.finalize(), scores: scores.finalize() })
    }

    /// All three digests in one.
    pub fn digest(self) -> u32 {
        crc32fast::hash([self.start, self.moves, self.scores].map(u32::to_le_bytes).as_flattened())
    }

    /// What tells the two apart, if anything does.
    pub fn difference(self, other: Self) -> Option<&'static str> {
        if self.start != other.start {
            Some(OTHER_START)
        } else if self.moves != other.moves {
            Some("its moves differ, or where play ends")
        } else {
            (self.scores != other.scores).then_some("its rewards or payoffs differ")
        }
    }
}

pub(super) const OTHER_START: &str =
    "its first position differs, as with another size of board, or between normal and misère play";

impl Sampler<'_> {
    fn note_payoff(&mut self, payoff: Option<Score>) {
        self.moves.update(&[payoff.is_some().into()]);
        self.scores.update(&payoff.unwrap_or(0).to_le_bytes());
    }

    /// The distinct options of a position in order, which it adds to the digests.
    fn visit<'a>(&mut self, node: &dyn Node<'a>) -> Result<Vec<Branch<'a>>> {
        self.budget.check()?;
        let mut found = Vec::new();
        node.options(&mut |node, reward, again| found.push((node, reward, again)));
        if found.len() > WIDEST {
            self.listed += WIDEST;
            found.clear();
        }
        let mut branches = Vec::with_capacity(found.len());
        for (node, reward, again) in found {
            branches.push(Branch {
                key: (node.bytes()?, reward, again),
                payoff: node.payoff(),
                node,
            });
        }
        branches.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        branches.dedup_by(|a, b| a.key == b.key);
        self.listed += 1 + branches.len();
        self.moves.update(&(branches.len() as u32).to_le_bytes());
        for Branch { key: (bytes, reward, again), payoff, .. } in &branches {
            self.moves.update(bytes);
            self.moves.update(&[(*again).into()]);
            self.scores.update(&reward.to_le_bytes());
            self.note_payoff(*payoff);
        }
        Ok(branches)
    }

    /// Plays a random game, until `until` options have been listed. A `long` one goes on while it
    /// can, which finds ends that chance seldom does, such as a full board.
    fn play<'a>(&mut self, start: &dyn Node<'a>, long: bool, until: usize) -> Result<()> {
        let mut branches = self.visit(start)?;
        while self.listed < until {
            branches.retain(|branch| !long || branch.payoff.is_none());
            if branches.is_empty() {
                break;
            }
            let chosen = self.random_below(branches.len());
            branches = self.visit(&*branches[chosen].node)?;
        }
        Ok(())
    }

    /// Knuth's generator for MMIX. A library's could change between versions.
    fn random_below(&mut self, count: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005);
        self.random = self.random.wrapping_add(1_442_695_040_888_963_407);
        (((self.random >> 32) * count as u64) >> 32) as usize
    }

    /// Visits positions breadth first, until `until` options have been listed.
    fn spread<'a>(&mut self, start: &dyn Node<'a>, until: usize) -> Result<()> {
        let mut met = HashSet::new();
        let mut queue = VecDeque::from(self.visit(start)?);
        while self.listed < until
            && let Some(Branch { key: (bytes, ..), node, .. }) = queue.pop_front()
        {
            if met.insert(bytes) {
                queue.extend(self.visit(&*node)?);
            }
        }
        Ok(())
    }
}
