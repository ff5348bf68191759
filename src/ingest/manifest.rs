//! A table of facts about files, a row a file.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::hints::{Hints, parse_sic, parse_year};
use super::identity::facts::{conflicts, unite};
use crate::domain::{Accession, CompanyId, DocumentKind, Invalid};
use crate::input::{Dates, Row, Table, whole_number};
use crate::store::Facts;

/// Other names that EDGAR and its tools have for our columns.
const SYNONYMS: [(&str, &[&str]); 8] = [
    ("company", &["company_name", "name"]),
    ("ticker", &["tickers", "symbol"]),
    ("sic", &["sic_code"]),
    ("form", &["form_type"]),
    ("period_end", &["period", "period_of_report", "report_date", "reportdate"]),
    ("year", &["fiscal_year", "report_year", "reporting_year"]),
    ("filed", &["filing_date", "filingdate", "date_filed"]),
    ("accession", &["accession_number", "accessionnumber"]),
];

#[derive(Default)]
pub struct Manifest {
    /// By the parts of the path, in lower case.
    files: HashMap<Vec<String>, Facts>,
    filers: HashMap<Accession, Vec<CompanyId>>,
}

impl Manifest {
    /// `document` is the kind of the files whose rows give none.
    pub fn open(path: &Path, document: Option<DocumentKind>) -> Result<Self> {
        Self::from_table(&Table::open(path, &["file"])?, document)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    fn from_table(table: &Table, document: Option<DocumentKind>) -> Result<Self> {
        let date_columns = ["period_end", "filed"].map(|name| column(table, name));
        let dates = Dates::of(table.rows().flat_map(|row| date_columns.map(|column| row.text(column))).flatten());
        let Self { mut files, mut filers } = Self::default();
        for row in table.rows() {
            let file: String = row.required("file")?;
            let facts = Facts::from(hints(table, row, dates, document)?);
            if let Some(accession) = facts.accession.clone() {
                filers.entry(accession).or_default().extend(facts.companies());
            }
            // A joint filing has a row for each company.
            let earlier = files.entry(parts(&file)).or_default();
            let without_companies = |facts: &Facts| Facts { registrants: Vec::new(), ..facts.clone() };
            // Only a CIK tells a second company from another spelling of the first.
            let bare_name = |facts: &Facts| facts.registrants.first().filter(|one| one.id.is_none())?.name.clone();
            let agree = conflicts(&without_companies(earlier), &without_companies(&facts)).is_empty()
                && earlier.year.zip(facts.year).is_none_or(|(a, b)| a == b)
                && bare_name(earlier).zip(bare_name(&facts)).is_none_or(|(a, b)| a == b);
            ensure!(
                agree,
                "line {}: an earlier row has other facts for {file}; give each file its folders",
                row.line()
            );
            let first_registrant = earlier.registrants.first().and_then(|registrant| registrant.id);
            *earlier = unite(earlier, &facts);
            earlier.registrants.sort_by_key(|registrant| registrant.id != first_registrant);
        }
        Ok(Self { files, filers })
    }

    /// The row whose `file` is the longest ending of the path.
    pub fn facts(&self, path: &Path) -> Option<&Facts> {
        let parts = parts(&path.to_string_lossy());
        (0..parts.len()).find_map(|start| self.files.get(&parts[start..]))
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The companies of all the rows that have this number.
    pub fn filers(&self, accession: &Accession) -> &[CompanyId] {
        self.filers.get(accession).map_or(&[], Vec::as_slice)
    }
}

/// A file is the same whether or not it has been compressed since it was listed.
fn parts(path: &str) -> Vec<String> {
    let path = path.to_lowercase();
    let parts = path.trim_end_matches(".gz").trim_end_matches(".zst").split(['/', '\\']);
    parts.filter(|part| !matches!(*part, "" | "." | "..")).map(str::to_owned).collect()
}

/// What the table calls our column `name`.
fn column(table: &Table, name: &'static str) -> &'static str {
    let synonyms = SYNONYMS.iter().filter(|(ours, _)| *ours == name).flat_map(|(_, synonyms)| *synonyms);
    [name].into_iter().chain(synonyms.copied()).find(|name| table.has(name)).unwrap_or(name)
}

fn hints(table: &Table, row: Row, dates: Dates, usual_kind: Option<DocumentKind>) -> Result<Hints> {
    let text = |name| row.given(column(table, name), |text| Ok::<_, Invalid>(text.to_owned()));
    let [period_end, filed] =
        ["period_end", "filed"].map(|name| row.given(column(table, name), |text| dates.parse(text)));
    let document = row.given("document", str::parse)?;
    // An annual report's year follows from its period, so whatever such a column holds for it does not matter.
    let takes_year = document.or(usual_kind).is_some_and(|kind| kind != DocumentKind::Annual);
    Ok(Hints {
        document,
        year: if takes_year { row.given(column(table, "year"), parse_year)? } else { None },
        title: text("title")?,
        cik: row.given("cik", |text| whole_number(text).parse())?,
        company: text("company")?,
        ticker: text("ticker")?,
        // EDGAR's code for no industry is 0000.
        sic: row
            .given(column(table, "sic"), |text| {
                Some(whole_number(text)).filter(|code| code.parse() != Ok(0)).map(|code| parse_sic(&code)).transpose()
            })?
            .flatten(),
        form: text("form")?,
        period_end: period_end?,
        filed: filed?,
        accession: row.given(column(table, "accession"), str::parse)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts(csv: &str, path: &str) -> Result<Option<Facts>> {
        Ok(Manifest::from_table(&Table::parse(csv.as_bytes(), &["file"])?, None)?.facts(Path::new(path)).cloned())
    }

    #[test]
    fn a_spreadsheets_spelling_gives_the_same_facts() {
        let clean =
            facts("file,cik,sic,form,period_end,filed\na.htm,1234567,0100,10-K,2023-12-31,2024-02-01", "/x/a.htm");
        let respelled =
            "File;CIK;SIC;Form;Period End;Filed;Accession\n.\\A.HTM;1.234.567;100,0;10k;31.12.2023;01.02.2024;NA";
        assert_eq!(facts(respelled, "/x/a.htm.gz").unwrap(), *clean.as_ref().unwrap());
        let renamed = "file,cik,SIC Code,Form Type,reportDate,Date Filed\na.htm,1234567,100,10-K,2023-12-31,2024-02-01";
        assert_eq!(facts(renamed, "/x/a.htm").unwrap(), clean.unwrap());
    }

    #[test]
    fn a_name_pasted_from_a_web_page_gets_plain_spaces() {
        let cover = facts("file,company\na.htm,\"Larkspur\u{a0}Mills\n  Inc.\"", "a.htm").unwrap().unwrap();
        assert_eq!(cover.registrants[0].name.as_deref(), Some("Larkspur Mills Inc."));
    }

    #[test]
    fn files_of_one_name_are_told_apart_by_their_folders() {
        let cik = |path| facts("file,cik\na/k.htm,1\nb/k.htm,2", path).unwrap().map(|cover| cover.registrants[0].id);
        assert_eq!(cik("/x/b/k.htm"), Some("2".parse().ok()));
        assert_eq!(cik("/x/c/k.htm"), None);
    }

    #[test]
    fn rows_for_one_file_are_joint_filers_in_order_unless_they_disagree() {
        let joint = facts("file,cik\nk.htm,9\nk.htm,2", "k.htm").unwrap().unwrap();
        assert_eq!(joint.registrants.iter().map(|one| one.id.unwrap().to_string()).collect::<Vec<_>>(), ["9", "2"]);
        let error = facts("file,period_end\nk.htm,2022-12-31\nk.htm,2023-12-31", "k.htm").unwrap_err();
        assert!(error.to_string().starts_with("line 3: an earlier row"));
        assert!(facts("file,company\nk.htm,Alder\nk.htm,Birch", "k.htm").is_err());
    }
}
