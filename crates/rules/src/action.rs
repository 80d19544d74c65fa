//! An action, and the result that its participants agree on.

use crate::Error;
use crate::equipment::Verdict;
use runehold_world::{ActionClass, Axis, Id, Ruleset, Value};
use smallvec::SmallVec;
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub class: ActionClass,
    pub origin: Option<Id>,
    pub target: Id,
    pub details: Vec<(Cow<'static, str>, Value)>,
    /// Nobody is polled but the built-in rule, which may not refuse; all are told. For what cannot be prevented,
    /// such as a destroyed ring coming off.
    pub forced: bool,
}

impl Action {
    pub fn new(class: ActionClass, origin: impl Into<Option<Id>>, target: Id) -> Self {
        Self { class, origin: origin.into(), target, details: Vec::new(), forced: false }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.details.push((name.into(), value.into()));
        self
    }

    /// Nil if it was not given.
    pub fn detail(&self, name: &str) -> &Value {
        self.details.iter().find(|(key, _)| key == name).map_or(&Value::Nil, |(_, value)| value)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    axes: SmallVec<[(Axis, f64); 2]>,
    reasons: Vec<(&'static str, f64)>,
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// Markup for the origin to read. Empty if the refuser gave no reason.
    pub message: String,
    /// What an equipment operation reports.
    pub verdict: Verdict,
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self { message, verdict: Verdict::Forbidden }
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl Outcome {
    /// Each axis at 0, or at the nearest end of its range.
    pub(crate) fn begin(ruleset: &Ruleset, class: ActionClass) -> Result<Self, Error> {
        let rule = ruleset.action.get(&class).ok_or_else(|| Error::undefined(class))?;
        let mut outcome = Self::of(rule.axes.iter().map(|&axis| (axis, 0.0)));
        outcome.clamp(ruleset);
        Ok(outcome)
    }

    pub(crate) fn of(axes: impl IntoIterator<Item = (Axis, f64)>) -> Self {
        Self { axes: axes.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn clamp(&mut self, ruleset: &Ruleset) {
        for (axis, value) in &mut self.axes {
            *value = ruleset.axis.get(axis).map_or(*value, |rule| rule.clamp(*value));
        }
    }

    pub fn axes(&self) -> &[(Axis, f64)] {
        &self.axes
    }

    /// None for an axis that the class lacks.
    pub fn get(&self, axis: Axis) -> Option<f64> {
        self.axes.iter().find(|(other, _)| *other == axis).map(|&(_, value)| value)
    }

    pub fn get_mut(&mut self, axis: Axis) -> Option<&mut f64> {
        self.axes.iter_mut().find(|(other, _)| *other == axis).map(|(_, value)| value)
    }

    /// For built-in rules, which count in whole numbers: rounded down, and 0 if a ruleset has dropped the axis.
    pub fn whole(&self, axis: Axis) -> i64 {
        self.get(axis).unwrap_or(0.0).floor() as i64
    }

    pub fn propose(&mut self, axis: Axis, value: f64) {
        if let Some(proposed) = self.get_mut(axis) {
            *proposed = value;
        }
    }

    /// Notes one step of a built-in rule's working, for `why` to show.
    pub fn explain(&mut self, reason: &'static str, figure: f64) {
        self.reasons.push((reason, figure));
    }

    pub fn reasons(&self) -> &[(&'static str, f64)] {
        &self.reasons
    }

    pub fn reason(&self, wanted: &str) -> Option<f64> {
        self.reasons.iter().find(|(reason, _)| *reason == wanted).map(|&(_, figure)| figure)
    }

    pub fn is_done(&self) -> bool {
        self.refusal.is_none()
    }
}
