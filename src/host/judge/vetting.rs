//! The references as one more validator, where they may have no answer to an input that keeps the constraints.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::panel::Panel;
use super::unjudged::Unjudged;
use super::witness::Witness;
use crate::core::base::progress::lock;
use crate::core::model::problem::Validator;

pub struct Vetting {
    panel: Arc<Panel>,
    witness: Option<Arc<Witness>>,
    /// The limits that have kept inputs out.
    over_limits: Mutex<BTreeSet<Unjudged>>,
}

impl Vetting {
    pub fn new(panel: Arc<Panel>, witness: Option<Arc<Witness>>) -> Arc<Self> {
        Arc::new(Self { panel, witness, over_limits: Mutex::default() })
    }

    pub fn validator(self: &Arc<Self>) -> Validator {
        let vetting = self.clone();
        Validator(Arc::new(move |text| vetting.objection(text)))
    }

    /// Why the input in `text` cannot be judge data, if it cannot.
    fn objection(&self, text: &[u8]) -> Result<Option<String>> {
        let problem = self.panel.problem();
        let input = problem.spec.read(text).map_err(|mistake| mistake.in_file("the input"))?;
        if let Some(why) = problem.objection(&input)? {
            return Ok(Some(why));
        }
        match (self.panel.solve_quickly(&input), &self.witness) {
            (Ok(Ok(answer)), Some(witness)) if witness.is_infinite(&input, &answer)? => {
                Ok(Some("it is probably illegal, as the reference's answer looks like an infinity".to_owned()))
            }
            (Ok(_), _) => Ok(None),
            (Err(error), _) => self.objection_for(error).map(Some),
        }
    }

    /// What `error` of the references says of an input. Where the problem is exact, only a split vote says anything.
    fn objection_for(&self, error: anyhow::Error) -> Result<String> {
        let message = error.to_string();
        let reason = Unjudged::of(&error).filter(|&reason| self.witness.is_some() || reason == Unjudged::NoMajority);
        match reason.ok_or(error)? {
            Unjudged::NoMajority => Ok(message),
            reason @ (Unjudged::ReferenceTooSlow | Unjudged::ReferenceTooLarge) => {
                lock(&self.over_limits).insert(reason);
                Ok(format!("{reason} on it ({})", reason.advice()))
            }
            _ => Ok("it is probably illegal, as the reference fails on it".to_owned()),
        }
    }

    /// A note for each limit that has kept inputs from being judge data.
    pub fn notes(&self) -> Vec<String> {
        let note = |reason: &Unjudged| format!("some inputs were left out, as {reason}: {}", reason.advice());
        lock(&self.over_limits).iter().map(note).collect()
    }
}
