//! Which numbers of a line are figures. A further pass for each figure in a sentence finds its year.

use anyhow::Result;

use super::outputs::{BASIS, CELL_THRESHOLD, FIGURE_THRESHOLD, METRIC, YEAR};
use super::reader::{Logits, Reader, Scanned, best_run};
use crate::domain::{FigureBasis, Metric};
use crate::method::figures::{Line, Number, Tag};
use crate::method::probability::{argmax, softmax};
use crate::method::year;
use crate::pattern::pattern;

pattern!(LOCATION = r"locat|\bLBM?\b|\bgrid\b");
pattern!(MARKET = r"market|\bMBM?\b");
pattern!(FULL_TIME = r"\bfull\b|fulltime|\bFTEs?\b");
pattern!(ALL_HOURS = r"\bfull[ -]*(?:time)?,? ?(?:and|or|&|/|,) ?part");
pattern!(VOLUNTARY = r"volunt|resign|regret");

impl Reader {
    /// Each line's, in its order.
    pub fn figures(&self, lines: &[&Line], logits: &Logits) -> Result<Vec<Vec<Tag>>> {
        let mut found = vec![Vec::new(); lines.len()];
        let passages = Vec::from_iter(lines.iter().map(|line| &line.passage));
        for Scanned { passage, window, rows } in self.scan(&passages, logits)? {
            let (line, text) = (lines[passage], lines[passage].passage.text());
            let token = |number: &Number| window.own_token_at(number.bytes.start);
            for (place, number) in line.numbers.iter().enumerate() {
                let Some(at) = token(number) else { continue };
                // A row's years are judged together, so that none is lost or read as another thing.
                let is_alike = |other: &&Number| number.cell.is_some() || other.bytes == number.bytes;
                let alike: Vec<_> = line.numbers.iter().filter(is_alike).filter_map(token).collect();
                let mean = |output: usize| alike.iter().map(|&at| rows[at][output]).sum::<f32>() / alike.len() as f32;
                let scores = &softmax(&Vec::from_iter(METRIC.map(mean)))[1..];
                let (metric, score) = (Metric::ALL[argmax(scores)], scores[argmax(scores)]);
                if score < if number.cell.is_some() { CELL_THRESHOLD } else { FIGURE_THRESHOLD } {
                    continue;
                }
                let logit = |basis: &Option<_>| mean(BASIS.start + basis.map_or(0, |basis| 1 + basis as usize));
                let bases =
                    metric.bases().iter().copied().filter(|&basis| is_named(basis, text)).map(Some).chain([None]);
                let basis = bases.max_by(|a, b| logit(a).total_cmp(&logit(b))).flatten();
                let year = match &number.cell {
                    Some(cell) => cell.year,
                    None if year::all(text).next().is_none() => None,
                    None => best_run(&window, &self.ask(&window, at, logits)?.0, YEAR)
                        .and_then(|bytes| year::read(text, bytes)),
                };
                found[passage].push(Tag { number: place, metric, basis, year, score });
            }
        }
        Ok(found)
    }
}

/// The tagger chooses only among the bases that the text has a word for.
fn is_named(basis: FigureBasis, text: &str) -> bool {
    match basis {
        FigureBasis::Location => LOCATION.is_match(text),
        FigureBasis::Market => MARKET.is_match(text),
        FigureBasis::FullTime => FULL_TIME.is_match(&ALL_HOURS.replace_all(text, "")),
        FigureBasis::Voluntary => VOLUNTARY.is_match(text),
    }
}
