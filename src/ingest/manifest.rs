//! A table of facts about files, a row a file.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::hints::{Hints, parse_sic};
use crate::document::Cover;
use crate::domain::Invalid;
use crate::input::{Dates, Row, Table, whole_number};
use crate::store::{Facts, unite};

/// Other names that EDGAR and its tools have for our columns.
const SYNONYMS: [(&str, &[&str]); 7] = [
    ("company", &["company_name", "name"]),
    ("ticker", &["tickers", "symbol"]),
    ("sic", &["sic_code"]),
    ("form", &["form_type"]),
    ("period_end", &["period", "period_of_report", "report_date", "reportdate"]),
    ("filed", &["filing_date", "filingdate", "date_filed"]),
    ("accession", &["accession_number", "accessionnumber"]),
];

/// By the parts of the path, in lower case.
#[derive(Default)]
pub struct Manifest(HashMap<Vec<String>, Cover>);

impl Manifest {
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_table(&Table::open(path, &["file"])?).with_context(|| format!("cannot read {}", path.display()))
    }

    fn from_table(table: &Table) -> Result<Self> {
        let date_columns = ["period_end", "filed"].map(|name| column(table, name));
        let dates = Dates::of(table.rows().flat_map(|row| date_columns.map(|column| row.text(column))).flatten());
        let mut files = HashMap::<_, Cover>::new();
        for row in table.rows() {
            let file: String = row.required("file")?;
            let cover = Cover::from(hints(table, row, dates)?);
            // A joint filing has a row for each company.
            let earlier = files.entry(parts(&file)).or_default();
            let without_companies = |cover: &Cover| Cover { registrants: Vec::new(), ..cover.clone() };
            let agree = Facts { stated: without_companies(earlier), supplied: without_companies(&cover) }
                .conflicts()
                .is_empty();
            ensure!(
                agree,
                "line {}: an earlier row has other facts for {file}; give each file its folders",
                row.line()
            );
            let first_registrant = earlier.registrants.first().and_then(|registrant| registrant.cik);
            *earlier = unite(earlier, &cover);
            earlier.registrants.sort_by_key(|registrant| registrant.cik != first_registrant);
        }
        Ok(Self(files))
    }

    /// The row whose `file` is the longest ending of the path.
    pub fn facts(&self, path: &Path) -> Option<&Cover> {
        let parts = parts(&path.to_string_lossy());
        (0..parts.len()).find_map(|start| self.0.get(&parts[start..]))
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

fn hints(table: &Table, row: Row, dates: Dates) -> Result<Hints> {
    let text = |name| row.given(column(table, name), |text| Ok::<_, Invalid>(text.to_owned()));
    let [period_end, filed] =
        ["period_end", "filed"].map(|name| row.given(column(table, name), |text| dates.parse(text)));
    Ok(Hints {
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

    fn facts(csv: &str, path: &str) -> Result<Option<Cover>> {
        Ok(Manifest::from_table(&Table::parse(csv.as_bytes(), &["file"])?)?.facts(Path::new(path)).cloned())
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
        let cik = |path| facts("file,cik\na/k.htm,1\nb/k.htm,2", path).unwrap().map(|cover| cover.registrants[0].cik);
        assert_eq!(cik("/x/b/k.htm"), Some("2".parse().ok()));
        assert_eq!(cik("/x/c/k.htm"), None);
    }

    #[test]
    fn rows_for_one_file_are_joint_filers_in_order_unless_they_disagree() {
        let joint = facts("file,cik\nk.htm,9\nk.htm,2", "k.htm").unwrap().unwrap();
        assert_eq!(joint.registrants.iter().map(|one| one.cik.unwrap().get()).collect::<Vec<_>>(), [9, 2]);
        let error = facts("file,period_end\nk.htm,2022-12-31\nk.htm,2023-12-31", "k.htm").unwrap_err();
        assert!(error.to_string().starts_with("line 3: an earlier row"));
    }
}
