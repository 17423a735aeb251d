//! The part of the automaton that has been reached, with its states numbered.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{
    claim::Claim,
    effort::{Attempt, Effort, LOOK_UP, Stop},
    state::{State, Symbol},
};

/// The number of a state.
pub(super) type Id = u32;

/// The states that follow one state, for each symbol.
type Successors = [SmallVec<[Id; 4]>; 4];

pub(super) struct Automaton<'a> {
    claim: &'a Claim,
    ids: HashMap<State, Id>,
    states: Vec<State>,
    /// Worked out when they are first wanted.
    successors: Vec<Option<Successors>>,
    /// The states of the set that is being gathered. All are false between calls.
    gathered: Vec<bool>,
}

impl<'a> Automaton<'a> {
    pub fn new(claim: &'a Claim) -> Self {
        Self { claim, ids: HashMap::new(), states: vec![], successors: vec![], gathered: vec![] }
    }

    /// How many states have a number.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// The number of a state, if it has one.
    pub fn find(&self, state: State) -> Option<Id> {
        self.ids.get(&state.sorted()).copied()
    }

    /// The number of a state, which is given one if need be.
    pub fn number(&mut self, state: State, effort: &mut Effort) -> Attempt<Id> {
        effort.spend(LOOK_UP)?;
        if let Some(id) = self.find(state) {
            return Ok(id);
        }
        effort.keep::<([State; 2], Successors, [usize; 4])>(1)?;
        let id = Id::try_from(self.len()).or(Err(Stop::Spent))?;
        self.ids.insert(state.sorted(), id);
        self.states.push(state.sorted());
        self.successors.push(None);
        self.gathered.push(false);
        Ok(id)
    }

    /// How many parts with laps a state has.
    pub fn parts(&self, id: Id) -> usize {
        self.states[id as usize].parts.iter().flatten().count()
    }

    pub fn accepts(&self, id: Id) -> bool {
        self.states[id as usize].accepts()
    }

    /// The states that may follow one state on reading a symbol.
    pub fn next(&mut self, id: Id, symbol: Symbol, effort: &mut Effort) -> Attempt<&[Id]> {
        self.expand(id, effort)?;
        Ok(self.successors[id as usize].as_ref().map_or(&[], |all| &all[symbol.index()]))
    }

    /// The states that may follow any of a set, each once.
    pub fn advance(&mut self, set: &[Id], symbol: Symbol, effort: &mut Effort) -> Attempt<Vec<Id>> {
        effort.spend(LOOK_UP + 3 * set.len())?;
        set.iter().try_for_each(|&id| self.expand(id, effort))?;
        let mut next = Vec::new();
        for all in set.iter().filter_map(|&id| self.successors[id as usize].as_ref()) {
            for &id in &all[symbol.index()] {
                if !std::mem::replace(&mut self.gathered[id as usize], true) {
                    next.push(id);
                }
            }
        }
        next.iter().for_each(|&id| self.gathered[id as usize] = false);
        Ok(next)
    }

    #[inline]
    fn expand(&mut self, id: Id, effort: &mut Effort) -> Attempt<()> {
        if self.successors[id as usize].is_none() {
            let state = self.states[id as usize];
            let mut all = Successors::default();
            for guess in state.guesses() {
                let (symbol, next) = state.step(guess, self.claim);
                let next = self.number(next, effort)?;
                if !all[symbol.index()].contains(&next) {
                    all[symbol.index()].push(next);
                }
            }
            self.successors[id as usize] = Some(all);
        }
        Ok(())
    }
}
