//! Sums of counts, over one text or any number of filings.

use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::stats::ratio;
use super::{Counted, Facet, Filter};
use crate::domain::{Class, Goal, Item, Kind, MethodName, Pillar, Theme};
use crate::method::{CLASSIFIER_OUTPUTS, Stage};
use crate::store::{Cell, Counts, Length};

/// A share of fewer disclosures than this is chance, and would top any ranking.
const FEWEST_FOR_A_SHARE: u64 = 10;

/// The names of the outputs of `paper`'s classifier, in order.
pub fn classifier_outputs() -> impl Iterator<Item = &'static str> {
    Class::ALL.map(Class::as_str).into_iter().chain(["None"])
}

/// Arrays are in the order of the keys' `ALL`, with the unknown kind, Item and theme last.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub method: MethodName,
    pub filings: u64,
    pub sentences: u64,
    pub words: u64,
    pub by_class: [u64; Class::ALL.len()],
    pub by_pillar: [u64; Pillar::ALL.len()],
    pub by_goal: [u64; Goal::COUNT],
    pub by_kind: [u64; Kind::ALL.len() + 1],
    pub by_item: [u64; Item::ALL.len() + 1],
    pub by_theme: ByTheme,
    pub dropped: [u64; Stage::ALL.len()],
    pub prevailing_goals: [u64; Goal::COUNT],
    pub predicted_classes: [u64; CLASSIFIER_OUTPUTS],
}

/// An array this long has no default of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ByTheme(pub [u64; Theme::ALL.len() + 1]);

impl Default for ByTheme {
    fn default() -> Self {
        Self([0; _])
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Summary {
    /// Of the whole text, whatever the filters.
    pub sentences: u64,
    pub words: u64,
    pub disclosures: u64,
    /// Null with no sentences.
    pub per_1000_sentences: Option<f64>,
    /// The share that are action, target or result, from 0 to 1. Null with no disclosures, and under `paper`.
    pub substance_share: Option<f64>,
    #[serde(flatten)]
    pub breakdown: Breakdown,
    /// Only under `paper`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub funnel: Option<Funnel>,
}

/// Means per filing.
#[derive(Debug, Serialize, ToSchema)]
pub struct Means {
    /// The number of filings.
    pub n: u64,
    pub disclosures: f64,
    #[serde(flatten)]
    pub breakdown: Breakdown,
}

/// Each object has all of its keys, zeros included, and all but `by_goal` sum to the total.
#[derive(Debug, Serialize, ToSchema)]
pub struct Breakdown {
    #[schema(value_type = BTreeMap<String, f64>)]
    by_class: Map<String, Value>,
    #[schema(value_type = BTreeMap<String, f64>)]
    by_pillar: Map<String, Value>,
    /// Counts each of a disclosure's goals.
    #[schema(value_type = BTreeMap<String, f64>)]
    by_goal: Map<String, Value>,
    /// `paper` gives no kinds, so there all are under a further key, `unknown`.
    #[schema(value_type = BTreeMap<String, f64>)]
    by_kind: Map<String, Value>,
    /// With `unknown`.
    #[schema(value_type = BTreeMap<String, f64>)]
    by_item: Map<String, Value>,
    /// With `unknown`, which has all that `paper` finds.
    #[schema(value_type = BTreeMap<String, f64>)]
    by_theme: Map<String, Value>,
}

/// How many sentences passed each step of the published method, whatever the filters.
#[derive(Debug, Serialize, ToSchema)]
pub struct Funnel {
    pub candidates: u64,
    pub with_prevailing_goal: u64,
    pub kept: u64,
    /// By the stage that dropped them.
    #[schema(value_type = BTreeMap<String, u64>)]
    dropped: Map<String, Value>,
    #[schema(value_type = BTreeMap<String, u64>)]
    by_prevailing_goal: Map<String, Value>,
    #[schema(value_type = BTreeMap<String, u64>)]
    by_predicted_class: Map<String, Value>,
}

impl Tally {
    pub fn new(method: MethodName) -> Self {
        Self { method, ..Self::default() }
    }

    /// Of one text.
    pub fn of(method: MethodName, length: Length, counts: &Counts, filter: &Filter) -> Self {
        let mut tally = Self::new(method);
        tally.filings = 1;
        tally.add_text(length, counts, filter);
        tally
    }

    /// A company's reports of one year count as one filing.
    pub fn add(&mut self, counted: &Counted, filter: &Filter) {
        self.filings += 1;
        counted.filings().for_each(|(filing, scored)| self.add_text(filing.length, &scored.counts, filter));
    }

    fn add_text(&mut self, length: Length, counts: &Counts, filter: &Filter) {
        self.sentences += u64::from(length.sentences);
        self.words += u64::from(length.words);
        counts.cells.iter().filter(|cell| filter.passes(cell.traits)).for_each(|&cell| self.add_cell(cell));
        if let Some(funnel) = &counts.funnel {
            add_each(&mut self.dropped, &funnel.dropped);
            add_each(&mut self.prevailing_goals, &funnel.prevailing_goals);
            add_each(&mut self.predicted_classes, &funnel.predicted_classes);
        }
    }

    fn add_cell(&mut self, Cell { traits, disclosures }: Cell) {
        let n = u64::from(disclosures);
        self.by_class[traits.class as usize] += n;
        self.by_pillar[traits.pillar as usize] += n;
        self.by_kind[traits.kind.map_or(Kind::ALL.len(), |kind| kind as usize)] += n;
        self.by_item[traits.item.map_or(Item::ALL.len(), |item| item as usize)] += n;
        self.by_theme.0[traits.theme.map_or(Theme::ALL.len(), |theme| theme as usize)] += n;
        // With no branch, as this runs millions of times a request.
        for (goal, is_own) in traits.goal_places() {
            self.by_goal[goal.index()] += n * u64::from(is_own);
        }
    }

    pub fn disclosures(&self) -> u64 {
        self.by_class.iter().sum()
    }

    pub fn per_1000_sentences(&self) -> Option<f64> {
        ratio(1000.0 * self.disclosures() as f64, self.sentences)
    }

    pub fn substance_share(&self) -> Option<f64> {
        let count = |kinds: &[Kind]| kinds.iter().map(|&kind| self.by_kind[kind as usize]).sum::<u64>();
        ratio(count(&[Kind::Action, Kind::Target, Kind::Result]) as f64, count(&Kind::ALL))
    }

    /// The same, where it rests on enough disclosures to be ranked.
    pub fn rankable_substance_share(&self) -> Option<f64> {
        self.substance_share().filter(|_| self.disclosures() >= FEWEST_FOR_A_SHARE)
    }

    pub fn by(&self, facet: Facet) -> &[u64] {
        match facet {
            Facet::Class => &self.by_class,
            Facet::Pillar => &self.by_pillar,
            Facet::Goal => &self.by_goal,
            Facet::Kind => &self.by_kind,
            Facet::Item => &self.by_item,
            Facet::Theme => &self.by_theme.0,
        }
    }

    /// Means something only under `paper`, like the next.
    pub fn candidates(&self) -> u64 {
        let early = Stage::ALL.into_iter().zip(self.dropped).filter(|(stage, _)| !stage.is_past_candidacy());
        self.sentences - early.map(|(_, n)| n).sum::<u64>()
    }

    pub fn with_prevailing_goal(&self) -> u64 {
        self.prevailing_goals.iter().sum()
    }

    pub fn kept(&self) -> u64 {
        self.sentences - self.dropped.iter().sum::<u64>()
    }

    pub fn summary(&self) -> Summary {
        Summary {
            sentences: self.sentences,
            words: self.words,
            disclosures: self.disclosures(),
            per_1000_sentences: self.per_1000_sentences(),
            substance_share: self.substance_share(),
            breakdown: self.breakdown(Value::from),
            funnel: (self.method == MethodName::Paper).then(|| self.funnel()),
        }
    }

    /// Per filing. Not a number with no filings.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.filings as f64
    }

    pub fn means(&self) -> Means {
        let breakdown = self.breakdown(|total| self.mean(total).into());
        Means { n: self.filings, disclosures: self.mean(self.disclosures()), breakdown }
    }

    fn breakdown(&self, value: impl Fn(u64) -> Value + Copy) -> Breakdown {
        let [by_class, by_pillar, by_goal, by_kind, by_item, by_theme] =
            Facet::ALL.map(|facet| keyed(facet.keys(self.method), self.by(facet), value));
        Breakdown { by_class, by_pillar, by_goal, by_kind, by_item, by_theme }
    }

    fn funnel(&self) -> Funnel {
        Funnel {
            candidates: self.candidates(),
            with_prevailing_goal: self.with_prevailing_goal(),
            kept: self.kept(),
            dropped: keyed(Stage::ALL, &self.dropped, Value::from),
            by_prevailing_goal: keyed(Goal::all(), &self.prevailing_goals, Value::from),
            by_predicted_class: keyed(classifier_outputs(), &self.predicted_classes, Value::from),
        }
    }
}

fn add_each(totals: &mut [u64], counts: &[u32]) {
    totals.iter_mut().zip(counts).for_each(|(total, &count)| *total += u64::from(count));
}

fn keyed(keys: impl IntoIterator<Item: ToString>, counts: &[u64], value: impl Fn(u64) -> Value) -> Map<String, Value> {
    keys.into_iter().zip(counts).map(|(key, &count)| (key.to_string(), value(count))).collect()
}
