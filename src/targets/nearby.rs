//! The sentence that comes nearest to a target which a filing does not state.

use std::collections::BTreeMap;

use super::statement::Statement;
use super::topic::Topic;
use crate::changes::index::Index;
use crate::method::ScoredText;

/// The least similarity of a disclosure on the target's topic, and of any other sentence.
const NEAR_ON_TOPIC: f32 = 0.05;
const NEAR: f32 = 0.15;
/// How many disclosures on the topic are compared.
const ON_TOPIC: usize = 100;

pub struct Nearby<'a> {
    /// The indices of the disclosures, and of the other sentences on any topic. The rest know them by their place here.
    sentences: Vec<usize>,
    disclosures: BTreeMap<Topic, Vec<usize>>,
    index: Index<'a>,
}

impl<'a> Nearby<'a> {
    pub fn new(text: &'a ScoredText) -> Self {
        let is_relevant = |&(at, sentence): &(usize, &str)| text.disclosure(at).is_some() || Topic::is_any_in(sentence);
        let (sentences, texts): (Vec<_>, Vec<_>) = text.texts().enumerate().filter(is_relevant).unzip();
        let mut disclosures = BTreeMap::<_, Vec<_>>::new();
        for id in (0..texts.len()).filter(|&id| text.disclosure(sentences[id]).is_some()) {
            Topic::all_in(texts[id]).for_each(|(_, topic)| disclosures.entry(topic).or_default().push(id));
        }
        Self { sentences, disclosures, index: Index::new(texts) }
    }

    pub fn nearest(&self, statement: &Statement) -> Option<usize> {
        let bag = self.index.weigh(&statement.clause);
        let best = |ids: &[usize], least: f32| {
            let near = ids.iter().take(ON_TOPIC).map(|&id| (bag.overlap(self.index.bag(id)).similarity, id));
            near.filter(|&(similarity, _)| similarity >= least).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let topic = match statement.topic {
            Topic::NetZero => Some(Topic::Emissions),
            Topic::Investment => Topic::of(&statement.clause),
            topic => Some(topic),
        };
        let on_topic = topic.and_then(|topic| best(self.disclosures.get(&topic)?, NEAR_ON_TOPIC));
        let (_, id) = on_topic.or_else(|| best(&self.index.candidates(&bag, 0..self.sentences.len()), NEAR))?;
        Some(self.sentences[id])
    }
}
