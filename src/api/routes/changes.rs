use std::collections::BTreeMap;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::companies::CompanyPath;
use super::filings::FilingPath;
use crate::analytics::{Analysis, Basis, Company, Counted, CountedFilings, Filter, Scope, list};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::AnyDocuments;
use crate::api::problem::{Problem, Result};
use crate::changes::Status;
use crate::domain::DocumentKind;
use crate::export::tables;
use crate::history::{ChangedSentence, Packed, YearFiling};
use crate::store::{Quotes, StoredChange, StoredCompany, YearChanges};

const READERS_DIFFER: &str = "two versions of the reader read these filings, and their differences would pass for the \
                              company's edits; unless the older is being read again now, sync or import it again";
const PARTLY_UNREAD: &str = "many pages of one of these filings could not be read, and what stands on them would pass \
                             for added or removed; replace it with a copy whose text can be read";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct YearParam {
    /// The year to look at; the latest by default.
    year: Option<i32>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ChangeParams {
    /// The year to compare with; that of the filing before by default.
    against: Option<i32>,
    /// Any of added, removed, reworded, unclear and unchanged.
    #[serde(default, deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    status: Vec<Status>,
}

/// The two filings.
#[derive(Serialize, ToSchema)]
pub struct ComparedFilings {
    company: Company,
    #[serde(flatten)]
    basis: Basis,
    /// All that can be chosen as `year` or `against`.
    years: Vec<i32>,
    #[serde(flatten)]
    current: YearFiling,
    /// Null if there is nothing to compare with.
    against: Option<YearFiling>,
    /// False if years lie between the two, in any of which a change may have been made. Null if `against` is.
    consecutive: Option<bool>,
    /// Why `against` is null.
    reason: Option<&'static str>,
    /// `against` is null because two versions of the reader read the filings.
    readers_differ: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Changes {
    #[serde(flatten)]
    filings: ComparedFilings,
    /// How many have each status, on all pages and under every filter but `status`. Null if `against` is.
    #[schema(value_type = Option<BTreeMap<String, usize>>)]
    summary: Option<BTreeMap<Status, usize>>,
    #[serde(flatten)]
    page: Page<ChangedSentence>,
}

/// What a company added, removed and reworded
#[utoipa::path(
    get, path = "/companies/{cik}/changes", operation_id = "company_changes", tag = "changes",
    params(CompanyPath, YearParam, ChangeParams, Scope, Filter, Paging, Output),
    responses((status = OK, description = "By status, then in the order of the text", content((Changes = "application/json"), (String = "text/csv"))))
)]
pub async fn of_company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Query(YearParam { year }): Query<YearParam>,
    Query(params): Query<ChangeParams>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let company = path.find(&analysis.panel)?;
    let selection = analysis.of_company(company);
    let current = of_year(&selection, year)?;
    let filings = ComparedFilings::new(company, current, params.against, selection)?;
    respond(app, analysis, filings, params.status, paging, output).await
}

/// What a filing added, removed and reworded
#[utoipa::path(
    get, path = "/filings/{id}/changes", operation_id = "filing_changes", tag = "changes",
    params(FilingPath, ChangeParams, Scope, Filter, Paging, Output),
    responses((status = OK, description = "Against a filing of its first registrant", content((Changes = "application/json"), (String = "text/csv"))))
)]
pub async fn of_filing(
    State(app): State<App>,
    Path(path): Path<FilingPath>,
    Query(params): Query<ChangeParams>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    AnyDocuments(mut analysis): AnyDocuments,
) -> Result<Response> {
    let (id, ids) = path.locate(&app).await?;
    let panel = analysis.panel.clone();
    let (company, filing) = ids.first().and_then(|&first| panel.filing(first, id)).ok_or_else(|| path.not_found())?;
    let Scope { method, year_basis, as_of, .. } = analysis.scope;
    let unfit = |cause: String| Problem::NotFound(format!("filing {id} {cause}"));
    let scored = filing.scored(method).ok_or_else(|| unfit(format!("has not been scored by the method `{method}`")))?;
    let year =
        filing.year(year_basis).ok_or_else(|| unfit("has no filing date, which `year_basis=filed` needs".into()))?;
    if let Some(as_of) = as_of.filter(|&as_of| filing.filed.is_none_or(|filed| filed > as_of)) {
        return Err(unfit(format!("is not known to have been made by {as_of}")));
    }
    analysis.scope.document = vec![filing.document];
    let selection = analysis.of_company(company);
    // A report is compared together with the others of its year, or all that they say would seem removed.
    let with_others = selection.counted.iter().find(|one| one.filings().any(|(filing, _)| filing.id == id)).cloned();
    let current = with_others.unwrap_or(Counted::new(company, filing, year, scored));
    let filings = ComparedFilings::new(company, current, params.against, selection)?;
    respond(app, analysis, filings, params.status, paging, output).await
}

/// The latest, if no year is given.
fn of_year<'a>(selection: &CountedFilings<'a>, year: Option<i32>) -> Result<Counted<'a>> {
    let found = selection.counted.iter().rfind(|counted| year.is_none_or(|year| counted.year == year));
    found.cloned().ok_or_else(|| {
        let years: Vec<_> = selection.counted.iter().map(|counted| counted.year.to_string()).collect();
        let wanted = year.map_or(String::new(), |year| format!(" for {year}"));
        let stored = if years.is_empty() { "none".into() } else { years.join(", ") };
        let notes = selection.basis.notes().join(" ");
        Problem::NotFound(format!("no scored filing{wanted} is in scope; years that have one: {stored}. {notes}"))
    })
}

impl ComparedFilings {
    fn new(company: &StoredCompany, current: Counted, against: Option<i32>, selection: CountedFilings) -> Result<Self> {
        let against = match against {
            _ if current.filing.document == DocumentKind::Other => {
                Err("a document of the kind other has no earlier edition")
            }
            Some(year) => Ok(of_year(&selection, Some(year))?),
            None if current.filing.is_amendment() => {
                Err("an amendment seldom holds the whole report; name a year as `against` to compare it all the same")
            }
            None => (selection.counted.iter().rfind(|earlier| current.follows(earlier)))
                .cloned()
                .ok_or("no earlier filing in scope is stored and scored"),
        };
        if against.as_ref().is_ok_and(|against| against.filing.id == current.filing.id) {
            return Err(Problem::BadRequest(format!("against ({}) is the filing's own year", current.year)));
        }
        let readers_differ = against.as_ref().is_ok_and(|against| !against.is_read_like(&current));
        let against = match against {
            _ if readers_differ => Err(READERS_DIFFER),
            Ok(against) if against.is_partly_unread() || current.is_partly_unread() => Err(PARTLY_UNREAD),
            against => against,
        };
        Ok(Self {
            readers_differ,
            company: company.into(),
            years: selection.counted.iter().map(|counted| counted.year).collect(),
            basis: selection.basis,
            current: (&current).into(),
            consecutive: against.as_ref().ok().map(|against| against.year.abs_diff(current.year) <= 1),
            against: against.as_ref().ok().map(Into::into),
            reason: against.err(),
        })
    }
}

async fn respond(
    app: App,
    analysis: Analysis,
    filings: ComparedFilings,
    statuses: Vec<Status>,
    paging: Paging,
    output: Output,
) -> Result<Response> {
    let Some(against) = &filings.against else {
        let body = Changes { filings, summary: None, page: paging.page(output.format, [], |_| 0)? };
        return output.respond_page(&body, &body.page, tables::change);
    };
    let load = |filing| Packed::load(&app.store, filing, analysis.scope.method);
    let (before, after) = tokio::try_join!(load(against), load(&filings.current))?;
    let (before, after) = (before.unpack()?, after.unpack()?);
    let pair = YearChanges::new(&before, &after);
    let mut changes: Vec<_> = pair.changes.iter().filter(|change| analysis.filter.passes_change(change)).collect();
    let count = |status| changes.iter().filter(|change| change.status == status).count();
    let summary = Some(Status::ALL.into_iter().map(|status| (status, count(status))).collect());
    changes.retain(|change| statuses.is_empty() || statuses.contains(&change.status));
    let key = |change: &&StoredChange| {
        let [has_before, has_after] = change.parties();
        (change.status, change.after.filter(|_| has_after), change.before.filter(|_| has_before))
    };
    let page = paging.page(output.format, changes, key)?;
    let quotes = Quotes::new(page.items.iter().flat_map(|change| pair.cite(change)).flatten(), &[&before, &after]);
    let company = analysis.panel.require(&filings.company.id.to_string())?;
    let page = page.try_map(|change| ChangedSentence::new(change, &pair, company, &quotes))?;
    let body = Changes { filings, summary, page };
    output.respond_page(&body, &body.page, tables::change)
}
