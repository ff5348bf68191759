//! What a method says of one sentence.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{Class, Goal, Kind, Pillar, Pledge, Theme, named_enum};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Under `standard`, the probability of being a disclosure. Under `paper`, that of the most likely class, or 0
    /// for a sentence that did not reach the classifier or is most likely of no class.
    pub score: f32,
    pub disclosure: Option<Disclosure>,
    /// Only under `paper`.
    pub trace: Option<Box<Trace>>,
    /// The tagger's, whatever the method, and whether or not the sentence is a disclosure.
    pub targets: Vec<Pledge>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Disclosure {
    pub class: Class,
    /// One to three, the most central first.
    pub goals: Vec<GoalScore>,
    /// `paper` gives neither.
    pub kind: Option<Kind>,
    pub theme: Option<Theme>,
}

impl Disclosure {
    pub fn first_goal(&self) -> Goal {
        self.goals[0].goal
    }

    pub fn has_goal(&self, goal: Goal) -> bool {
        self.goals.iter().any(|found| found.goal == goal)
    }

    pub fn pillar(&self) -> Pillar {
        Pillar::of(self.theme, self.first_goal())
    }
}

/// A goal, with its probability under `standard` or its cosine under `paper`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GoalScore {
    pub goal: Goal,
    pub score: f32,
}

/// The classifier's outputs under `paper`: the seven classes in their order, then "None".
pub const CLASSIFIER_OUTPUTS: usize = Class::ALL.len() + 1;

/// How far a sentence got in the published method.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// The stage that dropped it; `None` for a disclosure.
    pub stage: Option<Stage>,
    /// Cosines to the goal statements, for candidates.
    pub similarities: Option<[f32; Goal::COUNT]>,
    /// The prevailing goal, where there is one.
    pub prevailing_goal: Option<Goal>,
    /// For sentences with a prevailing goal.
    pub class_probabilities: Option<[f32; CLASSIFIER_OUTPUTS]>,
}

named_enum! {
    /// The step of the published method that dropped a sentence: it has under five words, no listed word, no noun
    /// and verb, no prevailing goal, the class None, or too low a probability.
    Stage, "a stage" {
        Length = "length",
        Lexicon = "lexicon",
        Grammar = "grammar",
        Similarity = "similarity",
        Class = "class",
        Confidence = "confidence",
    }
}

impl Stage {
    /// Whether a sentence dropped here had become a candidate first.
    pub fn is_past_candidacy(self) -> bool {
        self >= Self::Similarity
    }
}
