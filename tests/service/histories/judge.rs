//! Sets each claim on a target beside the labels.

use std::collections::{BTreeMap, BTreeSet};

use sdglens::input::Row;
use sdglens::train::labels::sentence_digest;
use serde_json::Value;

use super::cell;
use crate::harness::Server;

pub struct Judge<'a> {
    /// In the order of their ids.
    pub files: Vec<&'a str>,
    pub pledges: Vec<Row<'a>>,
}

impl<'a> Judge<'a> {
    fn pledges_in(&self, filing: &Value) -> impl Iterator<Item = Row<'a>> {
        let file = self.files[filing.as_u64().unwrap() as usize - 1];
        self.pledges.iter().copied().filter(move |&row| cell(row, "file") == file && row.text("target").is_some())
    }

    /// The labelled targets of the year's sentence that best fit its figure, and then its deadline.
    fn targets_of(&self, year: &Value) -> BTreeSet<&'a str> {
        let digest = year["sentence"]["text"].as_str().map(sentence_digest);
        let digest_of = |row: &Row| row.text("text").map_or_else(|| cell(*row, "digest").to_owned(), sentence_digest);
        let own = Vec::from_iter(self.pledges_in(&year["filing_id"]).filter(|row| Some(digest_of(row)) == digest));
        let fit = |row: Row| {
            [("value", &year["figure"]["value"]), ("deadline", &year["deadline"])]
                .map(|(column, found)| row.optional::<f64>(column).unwrap() == found.as_f64())
        };
        let best = own.iter().copied().map(fit).max().filter(|fit| fit.contains(&true) || own.len() == 1);
        own.into_iter().filter(|&row| Some(fit(row)) == best).map(|row| cell(row, "target")).collect()
    }

    /// Each claim on a target, and whether it is right. `filings` are the company's of that kind, the earliest first.
    fn verdicts(&self, target: &Value, filings: &[&Value]) -> Vec<(&'static str, bool)> {
        let (mut verdicts, mut before) = (Vec::new(), BTreeSet::new());
        for year in target["years"].as_array().unwrap() {
            let (filing, now) = (&year["filing_id"], self.targets_of(year));
            let lacks = |filing, target| self.pledges_in(filing).all(|row| cell(row, "target") != target);
            let earlier = Vec::from_iter(filings.iter().take_while(|&&one| one != filing));
            let followed = |row: &Row| [&before, &now].iter().all(|all| all.contains(cell(*row, "target")));
            let changes = Vec::from_iter(self.pledges_in(filing).filter(followed).filter_map(|row| row.text("change")));
            // The labels do not say when a target is achieved.
            let is_changed = year["changes"].as_array().unwrap().iter().any(|change| change["after"] != "achieved");
            let claims = [
                ("new", year["new"] == true, {
                    now.iter().any(|&target| earlier.iter().all(|filing| lacks(filing, target)))
                }),
                ("changed", is_changed, !changes.is_empty()),
                ("weaker", year["weakened"] == true, changes.contains(&"weaker")),
                ("no longer stated", year["retreat"] == "no_longer_stated", {
                    before.iter().any(|&target| lacks(filing, target))
                }),
            ];
            verdicts.extend(claims.into_iter().filter(|claim| claim.1).map(|(name, _, is_right)| (name, is_right)));
            if year["sentence"].is_object() {
                before = now;
            }
        }
        verdicts
    }

    /// For each claim, how many are right and how many are made.
    pub fn tally(&self, server: &Server, document: &str) -> BTreeMap<&'static str, (usize, usize)> {
        let mut tally = BTreeMap::<_, (usize, usize)>::new();
        for company in server.json("/companies?limit=1000")["items"].as_array().unwrap() {
            let id = company["id"].as_str().unwrap();
            let answer = server.json(&format!("/companies/{id}/targets?document={document}&limit=10000"));
            let filings = Vec::from_iter(answer["years"].as_array().unwrap().iter().map(|year| &year["filing"]["id"]));
            let targets = answer["items"].as_array().unwrap();
            for (claim, is_right) in targets.iter().flat_map(|target| self.verdicts(target, &filings)) {
                for name in [claim, "all"] {
                    let (right, made) = tally.entry(name).or_default();
                    (*right, *made) = (*right + usize::from(is_right), *made + 1);
                }
            }
        }
        tally
    }
}
