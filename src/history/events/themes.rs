//! Themes that appeared or vanished.

use super::Reading;
use crate::analytics::Counted;
use crate::changes::Status;
use crate::domain::{EventType, Theme};
use crate::store::events::{EventDetails, Finding};
use crate::store::{Result, YearChanges};

/// One or two sentences come and go with any edit.
const FEWEST_SENTENCES: usize = 3;
const MOST_QUOTED: usize = 5;

impl Reading<'_> {
    pub(super) fn themes(&self) -> Result<Vec<Finding>> {
        let now = self.counted;
        let is_comparable = |before: &&Counted| {
            before.year + 1 == now.year && self.is_read_alike() && !before.is_incomplete() && !now.is_incomplete()
        };
        let pair = self.history.changes.iter().find(|pair| self.has(pair.after.first()));
        let Some((before, pair)) = self.before.filter(is_comparable).zip(pair) else { return Ok(Vec::new()) };
        let finding = |theme| match (has_theme(before, theme), has_theme(now, theme)) {
            (false, true) => self.of_theme(theme, pair, Status::Added).transpose(),
            (true, false) if !self.awaits_reports() => self.of_theme(theme, pair, Status::Removed).transpose(),
            _ => None,
        };
        Theme::ALL.into_iter().filter_map(finding).collect()
    }

    /// Only sentences with no counterpart count, as one that was reworded into another theme is still there.
    fn of_theme(&self, theme: Theme, pair: &YearChanges, status: Status) -> Result<Option<Finding>> {
        let changes = pair.changes.iter().filter(|change| {
            change.status == status && change.traits.iter().flatten().any(|traits| traits.theme == Some(theme))
        });
        let side = usize::from(status == Status::Added);
        let cited: Vec<_> = changes.filter_map(|change| pair.cite(change)[side]).collect();
        if cited.len() < FEWEST_SENTENCES {
            return Ok(None);
        }
        let quotes = self.quote_all(cited.iter().copied().take(MOST_QUOTED))?;
        let (r#type, verb, before, after) = match status {
            Status::Added => (EventType::ThemeAppeared, "appeared", Vec::new(), quotes),
            _ => (EventType::ThemeVanished, "vanished", quotes, Vec::new()),
        };
        let title = format!("Theme {verb}: {} ({} sentences)", theme.name(), cited.len());
        let (theme_name, theme, sentences) = (theme.as_str(), Some(theme), Some(cited.len()));
        let details = EventDetails { title, before, after, theme, sentences, ..EventDetails::default() };
        Ok(Some(self.finding(r#type, theme_name, details)))
    }
}

fn has_theme(counted: &Counted, theme: Theme) -> bool {
    counted.filings().flat_map(|(_, scored)| &scored.counts.cells).any(|cell| cell.traits.theme == Some(theme))
}
