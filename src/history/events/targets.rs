//! New targets and retreats.

use super::{Reading, storable};
use crate::domain::EventType;
use crate::method::Citation;
use crate::store::Result;
use crate::store::events::{EventDetails, EventTarget, Finding};
use crate::targets::{Appearance, Retreat, Stated, Target, Year};

impl Reading<'_> {
    pub(super) fn targets(&self) -> Result<Vec<Finding>> {
        let targets = self.history.targets.iter().map(|followed| &followed.target);
        let years =
            targets.filter_map(|target| Some((target, target.years.iter().position(|year| self.has(year.filing))?)));
        years.filter_map(|(target, at)| self.of_target(target, at).transpose()).collect()
    }

    fn of_target(&self, target: &Target, at: usize) -> Result<Option<Finding>> {
        let (r#type, retreat) = match target.retreat_in(at) {
            Some(Retreat::NoLongerStated) if self.awaits_reports() => return Ok(None),
            Some(retreat) => (EventType::Retreat, Some(retreat)),
            None if at == 0 && target.is_new => (EventType::NewTarget, None),
            None => return Ok(None),
        };
        let earlier = target.years[..at].iter().rev().find_map(Year::stated);
        let after = match &target.years[at].appearance {
            Appearance::Stated(stated) => with_lead_in(stated).collect(),
            Appearance::Absent(silence) => Vec::from_iter(silence.nearest),
        };
        // A retreat is named by what had been promised.
        let named = Target { years: target.years[..at.max(1)].to_vec(), ..target.clone() };
        let (terms, (_, score)) = (named.terms(), self.quotes.get(named.latest().sentence)?);
        let details = EventDetails {
            title: format!("{}: {}", retreat.map_or("New target", heading), terms.title()),
            before: self.quote_all(earlier.into_iter().flat_map(with_lead_in))?,
            after: self.quote_all(after)?,
            theme: score.disclosure.as_ref().and_then(|disclosure| disclosure.theme),
            target: Some(EventTarget { key: target.key.clone(), title: storable(&terms.title()), topic: terms.topic }),
            retreat,
            ..EventDetails::default()
        };
        Ok(Some(self.finding(r#type, &target.key, details)))
    }
}

fn with_lead_in(stated: &Stated) -> impl Iterator<Item = Citation> {
    stated.lead_in.into_iter().chain([stated.sentence])
}

fn heading(retreat: Retreat) -> &'static str {
    match retreat {
        Retreat::Withdrawn => "Target withdrawn",
        Retreat::NoLongerStated => "Target no longer stated",
        Retreat::LowerFigure => "Target lowered",
        Retreat::LaterDeadline => "Target postponed",
        Retreat::NarrowerScope => "Target narrowed",
        Retreat::WeakerMeasure => "Target turned into one of intensity",
        Retreat::SofterWording => "Target worded more softly",
    }
}
