//! Companies side by side.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Analysis, BadQuestion, Basis, Company, CompanyYear, Counted, Facet};

const MOST_COMPANIES: usize = 100;
const MOVES: usize = 5;

#[derive(Debug, Serialize, ToSchema)]
pub struct Comparison {
    #[serde(flatten)]
    pub basis: Basis,
    /// In the order asked for.
    pub companies: Vec<ComparedCompany>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ComparedCompany {
    pub company: Company,
    pub years: Vec<CompanyYear>,
    pub moved: Option<Moves>,
    /// Why `moved` is null.
    pub reason: Option<&'static str>,
}

/// From the company's first year in the range to its last: up to five of each, the greatest change first.
#[derive(Debug, Serialize, ToSchema)]
pub struct Moves {
    pub from: i32,
    pub to: i32,
    pub goals: Vec<Move>,
    pub items: Vec<Move>,
    pub themes: Vec<Move>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Move {
    /// The goal, Item or theme, as in `by_goal`, `by_item` and `by_theme`.
    pub key: String,
    pub before: u64,
    pub after: u64,
    pub change: i64,
}

impl Comparison {
    /// Of the companies that the company filter names.
    pub fn new(analysis: &Analysis) -> Result<Self, BadQuestion> {
        let named = analysis.named();
        if !(1..=MOST_COMPANIES).contains(&named.len()) {
            return Err(BadQuestion::Invalid(format!(
                "name 1 to {MOST_COMPANIES} stored companies, as in companies=AAPL,MSFT, or a watchlist of them"
            )));
        }
        let selections: Vec<_> = named.iter().map(|company| analysis.of_company(company)).collect();
        let companies = named.iter().zip(&selections).map(|(&company, own)| {
            let moved = match &own.counted[..] {
                [first, .., last] => Some(Moves::new(analysis, first, last)),
                _ => None,
            };
            ComparedCompany {
                company: company.into(),
                years: own.counted.iter().map(|one| CompanyYear::new(analysis, one)).collect(),
                reason: moved.is_none().then_some("it has fewer than two scored years in the range"),
                moved,
            }
        });
        Ok(Self { companies: companies.collect(), basis: analysis.united(selections).basis })
    }
}

impl Moves {
    fn new(analysis: &Analysis, first: &Counted, last: &Counted) -> Self {
        let (earlier, later) = (analysis.tally([first]), analysis.tally([last]));
        let most = |facet: Facet| {
            let counts = facet.keys(analysis.scope.method).into_iter().zip(earlier.by(facet)).zip(later.by(facet));
            // A goal that the filter leaves out is counted only where it shares a sentence with one that it keeps.
            let goals = &analysis.filter.goal;
            let is_whole = |at| facet != Facet::Goal || goals.is_empty() || goals.iter().any(|goal| goal.index() == at);
            let mut moves: Vec<_> = (counts.enumerate().filter(|&(at, _)| is_whole(at)))
                .map(|(_, ((key, &before), &after))| Move { key, before, after, change: after as i64 - before as i64 })
                .filter(|one| one.change != 0)
                .collect();
            moves.sort_by_key(|one| Reverse(one.change.abs()));
            moves.truncate(MOVES);
            moves
        };
        // Where either year has disclosures of no known theme, a theme's count says nothing of the company.
        let has_themes = [&earlier, &later].iter().all(|tally| tally.by(Facet::Theme).last() == Some(&0));
        let themes = if has_themes { most(Facet::Theme) } else { Vec::new() };
        Self { from: first.year, to: last.year, goals: most(Facet::Goal), items: most(Facet::Item), themes }
    }
}
