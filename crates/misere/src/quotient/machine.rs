//! A monoid as an automaton, whose letters are heaps and whose states are its elements.

use grundy_core::{Result, engine::Budget};
use hashbrown::HashMap;

/// State 0 is the empty position.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Machine {
    /// In rising order of their heaps.
    pub letters: Vec<Letter>,
    pub labels: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Letter {
    pub heap: usize,
    /// For each state, the state with one more such heap.
    pub next: Vec<u32>,
}

/// The place of a state that no position reaches.
const UNREACHED: u32 = u32::MAX;

/// The states that positions reach, in the order of the least position that reaches each.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    pub states: Vec<u32>,
    /// For each state, its place in `states`.
    pub places: Vec<u32>,
    /// For each place but 0, the place of that position without its largest heap, and the letter of that.
    steps: Vec<(u32, u32)>,
    /// The letters that those positions use.
    pub used: Vec<usize>,
}

impl Ranking {
    /// `next` takes a state and a letter. A least position stays least without its largest heap, so
    /// each letter is added, again and again, only to the positions that have been found.
    pub fn new(states: usize, letters: usize, next: impl Fn(usize, usize) -> usize) -> Self {
        let places = vec![UNREACHED; states];
        let mut ranking = Self { states: vec![0], places, steps: vec![(0, 0)], used: Vec::new() };
        ranking.places[0] = 0;
        for letter in 0..letters {
            if ranking.places[next(0, letter)] != UNREACHED {
                continue;
            }
            ranking.used.push(letter);
            let mut place = 0;
            while let Some(&state) = ranking.states.get(place) {
                let after = next(state as usize, letter);
                if ranking.places[after] == UNREACHED {
                    ranking.places[after] = ranking.states.len() as u32;
                    ranking.states.push(after as u32);
                    ranking.steps.push((place as u32, letter as u32));
                }
                place += 1;
            }
        }
        ranking
    }

    /// The letters of the least position at a place, largest first, each with the place of what follows it.
    pub fn steps(&self, place: usize) -> impl Iterator<Item = (usize, usize)> {
        let step = |place: usize| (place > 0).then(|| self.steps[place]);
        let steps = std::iter::successors(step(place), move |&(rest, _)| step(rest as usize));
        steps.map(|(rest, letter)| (letter as usize, rest as usize))
    }
}

impl Machine {
    /// The quotient of no heaps: whoever has no move has won.
    pub fn trivial() -> Self {
        Self { letters: Vec::new(), labels: vec![1] }
    }

    pub fn ranking(&self) -> Ranking {
        let next = |state, letter: usize| self.letters[letter].next[state] as usize;
        Ranking::new(self.labels.len(), self.letters.len(), next)
    }

    /// The same without the letters above a heap.
    pub fn up_to(&self, last: usize) -> Self {
        let letters = self.letters.iter().filter(|letter| letter.heap <= last).cloned().collect();
        Self { letters, labels: self.labels.clone() }
    }

    /// The least machine with the same labels, with its states in the order of their least positions
    /// and no letter that earlier ones can stand for. With it comes the new number of each old state.
    pub fn reduced(&self, budget: &Budget) -> Result<(Self, Vec<u32>)> {
        let (classes, members) = self.classes(budget)?;
        let next = |class: usize, letter: usize| {
            classes[self.letters[letter].next[members[class]] as usize] as usize
        };
        let Ranking { states, places, used, .. } =
            Ranking::new(members.len(), self.letters.len(), next);
        let letter = |letter: usize| Letter {
            heap: self.letters[letter].heap,
            next: states.iter().map(|&class| places[next(class as usize, letter)]).collect(),
        };
        let letters = used.into_iter().map(letter).collect();
        let labels = states.iter().map(|&class| self.labels[members[class as usize]]).collect();
        Ok((
            Self { letters, labels },
            classes.iter().map(|&class| places[class as usize]).collect(),
        ))
    }

    /// Moore's algorithm: it parts the states by their labels, and then by the classes that each
    /// letter leads to, until no class splits. Returns each state's class, and a member of each class.
    fn classes(&self, budget: &Budget) -> Result<(Vec<u32>, Vec<usize>)> {
        let mut classes = Vec::from_iter(self.labels.iter().map(|&label| u32::from(label)));
        let mut signatures = Vec::new();
        let mut count = 0;
        loop {
            budget.check()?;
            signatures.clear();
            for (state, &class) in classes.iter().enumerate() {
                signatures.push(class);
                signatures
                    .extend(self.letters.iter().map(|letter| classes[letter.next[state] as usize]));
            }
            let mut known = HashMap::with_capacity(2 * count);
            let mut members = Vec::new();
            for (state, signature) in signatures.chunks(1 + self.letters.len()).enumerate() {
                classes[state] = *known.entry(signature).or_insert_with(|| {
                    members.push(state);
                    members.len() as u32 - 1
                });
            }
            if std::mem::replace(&mut count, members.len()) == members.len() {
                return Ok((classes, members));
            }
        }
    }

    /// Whether the order in which heaps are added never matters.
    pub fn commutes(&self) -> bool {
        let agree = |a: &Letter, b: &Letter| {
            a.next
                .iter()
                .zip(&b.next)
                .all(|(&by_a, &by_b)| b.next[by_a as usize] == a.next[by_b as usize])
        };
        self.letters
            .iter()
            .enumerate()
            .all(|(place, a)| self.letters[..place].iter().all(|b| agree(a, b)))
    }
}
