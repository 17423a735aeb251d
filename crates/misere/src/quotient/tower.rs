//! The quotients of heaps up to 1, 2, 3 and so on.
//!
//! Most heaps are like some position of smaller ones, and need only be given its element. For any
//! other, guesses are made and mended until one passes the verifier.

use grundy_core::{Error, Result, engine::Budget};

use super::{
    bits::Bits,
    guess::Candidate,
    machine::{Letter, Machine},
    monoid::{Element, Labels, Monoid},
    options::{Options, Rule},
    verifier::{Position, Verifier, too_large},
};

/// From this order on, the guesses at the next quotient are usually large enough to share.
const LARGE_ORDER: usize = 128;

/// A quotient that is verified, and the work so far on the next one.
pub struct Tower {
    kind: Labels,
    pub(super) verified: Candidate,
    proof: Proof,
    /// The latest guess with the next heap, once no element has served for that.
    guess: Option<Candidate>,
}

/// The verifiers of one monoid, after some heaps.
struct Proof {
    /// One for each label.
    verifiers: Vec<Verifier>,
    /// For each element, what its checked heaps answer at each label. A heap that answers all that an earlier
    /// one does fails only where that one would, so it needs no second check.
    checked: Vec<Vec<Vec<Bits>>>,
}

impl Proof {
    fn new(monoid: &Monoid, kind: Labels, budget: &Budget) -> Result<Self> {
        let labels = kind.cap().min(monoid.labels().iter().max().map_or(0, |label| label + 1));
        let threads = budget.threads();
        if usize::from(labels) * Verifier::least_bytes(monoid.order(), threads) > budget.memory() {
            return Err(too_large(monoid, budget));
        }
        let verifiers =
            (0..labels).map(|label| budget.check().map(|()| Verifier::new(monoid, label, threads)));
        Ok(Self {
            verifiers: verifiers.collect::<Result<_>>()?,
            checked: vec![Vec::new(); monoid.order()],
        })
    }

    /// Checks all heaps. Returns the least position that fails, unless none does.
    fn of(
        Candidate { monoid, heaps }: &Candidate,
        rule: &dyn Rule,
        kind: Labels,
        budget: &Budget,
    ) -> Result<Result<Self, Position>> {
        let mut proof = Self::new(monoid, kind, budget)?;
        let mut failures = Vec::new();
        for (heap, &element) in heaps.iter().enumerate() {
            budget.check()?;
            let Some(answered) = proof.answered(monoid, heaps, Options::of(rule, heap)?) else {
                failures.extend((element != 0).then(|| vec![heap]));
                continue;
            };
            for (verifier, answered) in proof.verifiers.iter().zip(&answered) {
                failures.extend(verifier.first_check(element.into(), answered).map(|others| {
                    let mut position = monoid.position(others);
                    position.insert(position.partition_point(|&other| other > heap), heap);
                    position
                }));
            }
            failures.extend(proof.second_check(monoid, heap, element.into(), answered, budget)?);
        }
        Ok(failures.into_iter().min().map_or(Ok(proof), Err))
    }

    fn bytes(&self) -> usize {
        let sets = self.checked.iter().map(Vec::len).sum::<usize>() * self.verifiers.len();
        self.verifiers.iter().map(Verifier::bytes).sum::<usize>()
            + sets * (self.checked.len() / 8 + 48)
    }

    /// What a heap answers at each label, unless it has no move.
    fn answered(&self, monoid: &Monoid, heaps: &[Element], options: Options) -> Option<Vec<Bits>> {
        let options = options.elements(heaps, monoid.order(), |a, b| monoid.product(a, b));
        (!options.is_empty())
            .then(|| self.verifiers.iter().map(|it| it.answered(&options)).collect())
    }

    /// Unless it passes, the proof is left as it was.
    fn second_check(
        &mut self,
        monoid: &Monoid,
        heap: usize,
        element: usize,
        answered: Vec<Bits>,
        budget: &Budget,
    ) -> Result<Option<Position>> {
        let answers_no_more =
            |earlier: &Vec<Bits>| earlier.iter().zip(&answered).all(|(a, b)| a.is_within(b));
        if self.checked[element].iter().any(answers_no_more) {
            return Ok(None);
        }
        let spare = budget.memory().saturating_sub(self.bytes()) / self.verifiers.len();
        let checks = self.verifiers.iter_mut().zip(&answered);
        let failures = checks.map(|(it, answered)| {
            it.second_check(monoid, (heap, element, answered), spare, budget)
        });
        let failure =
            failures.collect::<Result<Vec<_>>>().map(|all| all.into_iter().flatten().min());
        match failure {
            Ok(None) => self.checked[element].push(answered),
            _ => self.verifiers.iter_mut().for_each(|verifier| verifier.retract(heap)),
        }
        failure
    }
}

impl Tower {
    /// The quotient of heap 0 alone.
    pub fn new(kind: Labels) -> Self {
        let monoid = Monoid::trivial();
        let verifiers =
            (0..kind.cap().min(2)).map(|label| Verifier::new(&monoid, label, 1)).collect();
        let proof = Proof { verifiers, checked: vec![Vec::new()] };
        Self { kind, verified: Candidate { monoid, heaps: vec![0] }, proof, guess: None }
    }

    /// The quotient of a machine whose states are given to some heaps, if the verifier passes it.
    pub(super) fn checked(
        machine: &Machine,
        heaps: &[Element],
        rule: &dyn Rule,
        kind: Labels,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (machine, elements) = machine.reduced(budget)?;
        let monoid = Monoid::new(machine, budget)?;
        let element = |&state: &Element| Element::try_from(elements[usize::from(state)]).ok();
        let Some(heaps) = heaps.iter().map(element).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let is_its_heap =
            |it: &Letter| heaps.get(it.heap).is_some_and(|&of_heap| it.next[0] == of_heap.into());
        let has_sound_labels =
            monoid.labels()[0] == 1 && monoid.labels().iter().all(|&label| label <= kind.cap());
        if !has_sound_labels || !monoid.machine.letters.iter().all(is_its_heap) {
            return Ok(None);
        }
        let rest = budget.with_memory(budget.memory().saturating_sub(monoid.bytes()));
        let verified = Candidate { monoid, heaps };
        let proof = Proof::of(&verified, rule, kind, &rest)?;
        Ok(proof.ok().map(|proof| Self { kind, verified, proof, guess: None }))
    }

    /// The quotient of only the heaps up to `last`, verified afresh.
    pub fn up_to(&self, last: usize, rule: &dyn Rule, budget: &Budget) -> Result<Self> {
        let Candidate { monoid, heaps } = &self.verified;
        let tower =
            Self::checked(&monoid.machine.up_to(last), &heaps[..=last], rule, self.kind, budget)?;
        tower.ok_or_else(|| Error::rules("the moves of a heap have changed", &last))
    }

    #[cfg(test)]
    pub(super) fn is_shared(&self) -> bool {
        self.proof.verifiers[0].is_shared()
    }

    /// The monoid that is verified.
    pub fn monoid(&self) -> &Monoid {
        &self.verified.monoid
    }

    /// The element of each heap for which it is.
    pub fn heaps(&self) -> &[Element] {
        &self.verified.heaps
    }

    /// About what it takes in memory.
    pub fn bytes(&self) -> usize {
        let guess = self.guess.as_ref().map_or(0, |guess| guess.monoid.bytes());
        self.monoid().bytes() + self.proof.bytes() + guess + 4 * size_of_val(self.heaps())
    }

    /// Adds the next heap. If the quotient is then infinite, only a limit ends the call. After an
    /// error the quotient is as it was, and another call goes on from the latest guess.
    pub fn add_heap(&mut self, rule: &dyn Rule, budget: &Budget) -> Result<()> {
        budget.check()?;
        self.try_to_add(rule, budget).map_err(|error| budget.with_whole_limit(error))
    }

    fn try_to_add(&mut self, rule: &dyn Rule, budget: &Budget) -> Result<()> {
        let beside = |bytes: usize| budget.with_memory(budget.memory().saturating_sub(bytes));
        if self.bytes() > budget.memory() || self.heaps().len() >= u32::MAX as usize {
            return Err(Error::memory(budget.memory(), "the quotient has too many heaps"));
        } else if self.guess.is_none() {
            if let Some(element) = self.old_element(rule, &beside(self.monoid().bytes()))? {
                self.verified.heaps.push(element as Element);
                return Ok(());
            }
            self.guess = Some(self.verified.extended(rule, self.kind, &beside(self.bytes()))?);
        }
        // Threads hand over work sooner from inside their pool, but a small quotient starts none.
        let is_large = self.monoid().order() >= LARGE_ORDER;
        let mut mend = || self.mend_guess(rule, budget);
        if is_large { budget.install(mend) } else { mend() }
    }

    /// Mends the guess until it passes, and so becomes the quotient.
    fn mend_guess(&mut self, rule: &dyn Rule, budget: &Budget) -> Result<()> {
        while let Some(guess) = &self.guess {
            let spare = budget.with_memory(budget.memory().saturating_sub(self.bytes()));
            match Proof::of(guess, rule, self.kind, &spare)? {
                Err(failure) => self.guess = Some(guess.mended(&failure, rule, self.kind, &spare)?),
                Ok(proof) => {
                    self.proof = proof;
                    self.guess.take().into_iter().for_each(|guess| self.verified = guess);
                }
            }
        }
        Ok(())
    }

    /// The element with which the next heap passes both checks, if there is one.
    fn old_element(&mut self, rule: &dyn Rule, budget: &Budget) -> Result<Option<usize>> {
        let Self { verified: Candidate { monoid, heaps }, proof, .. } = self;
        let Some(answered) = proof.answered(monoid, heaps, Options::of(rule, heaps.len())?) else {
            return Ok(Some(0));
        };
        for element in 0..monoid.order() {
            let may_pass = proof.verifiers.iter().zip(&answered).all(|(verifier, answered)| {
                verifier.first_check(element, answered).is_none()
                    && !verifier.fails_at_once(element, answered)
            });
            if may_pass
                && proof
                    .second_check(monoid, heaps.len(), element, answered.clone(), budget)?
                    .is_none()
            {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }
}
