//! Collects the inline XBRL facts of the cover page as the tags go by.

use foldhash::HashMap;

use super::tags::{Attribute, Element, Tag};
use crate::document::text::Text;

/// No cover fact is longer, and no real filing has more of them, or nests them deeper.
const VALUE_BYTES: usize = 512;
const MAX_FACTS: usize = 2000;
const MAX_OPEN: usize = 8;
/// Enough of the text after an amount to hold its unit word.
const UNIT_BYTES: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Concept {
    Cik,
    Name,
    Ticker,
    Form,
    PeriodStart,
    PeriodEnd,
    PublicFloat,
}

impl Concept {
    fn named(name: &[u8]) -> Option<Self> {
        Some(match name.strip_prefix(b"dei:")? {
            b"EntityCentralIndexKey" => Self::Cik,
            b"EntityRegistrantName" => Self::Name,
            b"TradingSymbol" => Self::Ticker,
            b"DocumentType" => Self::Form,
            b"DocumentPeriodStartDate" => Self::PeriodStart,
            b"DocumentPeriodEndDate" => Self::PeriodEnd,
            b"EntityPublicFloat" => Self::PublicFloat,
            _ => return None,
        })
    }
}

pub struct Fact {
    concept: Concept,
    context: Vec<u8>,
    value: Vec<u8>,
    following: Vec<u8>,
    pub is_hidden: bool,
    pub scale: i32,
    pub format: String,
}

impl Fact {
    pub fn value(&self) -> Text {
        Text::new(&String::from_utf8_lossy(&self.value), None)
    }

    /// The text right after an amount.
    pub fn following(&self) -> Text {
        Text::new(&String::from_utf8_lossy(&self.following), None)
    }
}

#[derive(Default)]
pub struct Facts {
    facts: Vec<Fact>,
    /// By context, the co-registrant and the class of shares that it is about.
    entities: HashMap<Vec<u8>, Vec<u8>>,
    classes: HashMap<Vec<u8>, Vec<u8>>,
    /// The fact that each awaited continuation belongs to.
    awaited: HashMap<Vec<u8>, usize>,
    /// The facts being read, each with the depth of its tag.
    open: Vec<(usize, usize)>,
    depth: usize,
    last_amount: Option<usize>,
    context: Vec<u8>,
    /// While a member is read: whether it names an entity, and its name so far.
    member: Option<(bool, Vec<u8>)>,
}

impl Facts {
    pub fn of(&self, concept: Concept) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(move |fact| fact.concept == concept)
    }

    /// `None` for the first registrant.
    pub fn entity(&self, fact: &Fact) -> Option<&[u8]> {
        self.entities.get(&fact.context).map(Vec::as_slice)
    }

    pub fn share_class(&self, fact: &Fact) -> Option<&[u8]> {
        self.classes.get(&fact.context).map(Vec::as_slice)
    }

    pub(super) fn open(&mut self, tag: &Tag, is_hidden: bool) {
        match tag.element {
            Element::Context => tag.get(Attribute::Id).clone_into(&mut self.context),
            Element::Member => {
                let axis = tag.get(Attribute::Dimension);
                let is_entity = axis.ends_with(b":LegalEntityAxis");
                self.member = (is_entity || axis.ends_with(b"ClassOfStockAxis")).then(|| (is_entity, Vec::new()));
            }
            Element::Fact | Element::Continuation => {
                self.depth += 1;
                let fact = match tag.element {
                    Element::Fact => self.add(tag, is_hidden),
                    _ => self.awaited.remove(tag.get(Attribute::Id)),
                };
                let Some(fact) = fact.filter(|_| self.open.len() < MAX_OPEN) else { return };
                self.facts[fact].value.push(b' ');
                self.open.push((fact, self.depth));
                if let next @ [_, ..] = tag.get(Attribute::ContinuedAt) {
                    self.awaited.insert(next.to_vec(), fact);
                }
            }
            Element::Break | Element::Paragraph | Element::Cell => self.text(b" "),
            _ => {}
        }
    }

    fn add(&mut self, tag: &Tag, is_hidden: bool) -> Option<usize> {
        let concept = Concept::named(tag.get(Attribute::Name))?;
        if self.facts.len() == MAX_FACTS || tag.get(Attribute::ContextRef).len() > VALUE_BYTES {
            return None;
        }
        let string = |attribute| String::from_utf8_lossy(tag.get(attribute)).into_owned();
        self.facts.push(Fact {
            concept,
            context: tag.get(Attribute::ContextRef).to_vec(),
            value: Vec::new(),
            following: Vec::new(),
            is_hidden,
            scale: string(Attribute::Scale).parse().unwrap_or(0),
            format: string(Attribute::Format),
        });
        Some(self.facts.len() - 1)
    }

    pub(super) fn close(&mut self, element: Element) {
        match element {
            Element::Member => {
                if let Some((is_entity, name)) = self.member.take().filter(|_| self.context.len() <= VALUE_BYTES) {
                    let members = if is_entity { &mut self.entities } else { &mut self.classes };
                    members.insert(self.context.clone(), name);
                }
            }
            Element::Fact | Element::Continuation => {
                if let Some((fact, _)) = self.open.pop_if(|(_, depth)| *depth == self.depth)
                    && self.facts[fact].concept == Concept::PublicFloat
                {
                    self.last_amount = Some(fact);
                }
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
    }

    pub(super) fn text(&mut self, bytes: &[u8]) {
        for &(fact, _) in &self.open {
            fill(&mut self.facts[fact].value, bytes, VALUE_BYTES);
        }
        if let Some((_, name)) = &mut self.member {
            fill(name, bytes, VALUE_BYTES);
        }
        self.last_amount.take_if(|&mut fact| fill(&mut self.facts[fact].following, bytes, UNIT_BYTES));
    }
}

/// Adds what fits within `limit`, and says whether the buffer is full.
fn fill(buffer: &mut Vec<u8>, bytes: &[u8], limit: usize) -> bool {
    buffer.extend(bytes.iter().take(limit.saturating_sub(buffer.len())));
    buffer.len() >= limit
}
