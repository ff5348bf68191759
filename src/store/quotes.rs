//! The sentences that a history cites, with their scores.

use std::collections::BTreeMap;

use sqlx::PgConnection;

use super::{Error, FilingId, PackedScores, PackedText, Result, Store, StoredCompany, packed};
use crate::document::Sentence;
use crate::domain::MethodName;
use crate::method::{Citation, Score, ScoredText};

#[derive(Default)]
pub struct Quotes(BTreeMap<Citation, (Sentence, Score)>);

/// A column each, and a row a filing.
#[derive(Default)]
pub struct PackedQuotes {
    filings: Vec<FilingId>,
    serials: Vec<i64>,
    indexes: Vec<Vec<u8>>,
    texts: Vec<Vec<u8>>,
    scores: Vec<Vec<u8>>,
}

impl Quotes {
    pub fn new(citations: impl IntoIterator<Item = Citation>, texts: &[&ScoredText]) -> Self {
        let quote = |citation| {
            let (text, index) = texts.iter().find_map(|text| Some((text, text.parts.find(citation)?)))?;
            Some((citation, (text.sentences[index].clone(), text.scores[index].clone())))
        };
        Self(citations.into_iter().filter_map(quote).collect())
    }

    /// One that is missing was cited by a history that has been replaced since.
    pub fn get(&self, citation: Citation) -> Result<&(Sentence, Score)> {
        self.0.get(&citation).ok_or(Error::Changed)
    }

    pub fn pack(self, company: &StoredCompany, method: MethodName) -> Result<PackedQuotes> {
        let mut packed = PackedQuotes::default();
        for own in Vec::from_iter(self.0).chunk_by(|a, b| a.0.filing == b.0.filing) {
            let (sentences, scores): (Vec<_>, Vec<_>) = own.iter().map(|(_, quote)| quote.clone()).unzip();
            packed.filings.push(own[0].0.filing);
            packed.serials.push(serial(company, own[0].0.filing, method)?);
            packed.indexes.push(packed::encode(&Vec::from_iter(own.iter().map(|(citation, _)| citation.index)))?);
            packed.texts.push(PackedText::new(&sentences, &[])?.0.0);
            packed.scores.push(PackedScores::new(&scores)?.0);
        }
        Ok(packed)
    }
}

pub(super) fn serial(company: &StoredCompany, filing: FilingId, method: MethodName) -> Result<i64> {
    company.filing(filing).and_then(|filing| filing.scored(method)).map(|scored| scored.serial).ok_or(Error::Changed)
}

impl PackedQuotes {
    /// Leaves out any filing that has been deleted or scored again meanwhile.
    pub(super) async fn write(&self, tx: &mut PgConnection, company: &str, method: MethodName) -> Result<()> {
        let method = method.as_str();
        sqlx::query!("delete from quotes where company = $1 and method = $2", company, method)
            .execute(&mut *tx)
            .await?;
        let insert = sqlx::query!(
            "insert into quotes (company, method, filing_id, serial, indexes, text, scores)
             select $1, $2, filing_id, serial, indexes, text, own.scores
             from unnest($3::bigint[], $4::bigint[], $5::bytea[], $6::bytea[], $7::bytea[])
                  as own(filing_id, serial, indexes, text, scores)
             join scorings using (filing_id, serial)
             where method = $2",
            company,
            method,
            &self.filings,
            &self.serials,
            &self.indexes,
            &self.texts,
            &self.scores,
        );
        insert.execute(tx).await?;
        Ok(())
    }
}

impl Store {
    /// All that each company's history cites of that filing.
    pub async fn quotes(&self, method: MethodName, wanted: &[(&StoredCompany, FilingId)]) -> Result<Quotes> {
        let mut rows = BTreeMap::new();
        for &(company, filing) in wanted {
            rows.insert((company.id, filing), serial(company, filing, method)?);
        }
        let (companies, filings): (Vec<_>, Vec<_>) = rows.keys().map(|(id, filing)| (id.to_string(), *filing)).unzip();
        let query = sqlx::query!(
            r#"select filing_id as "filing_id!", indexes, text, scores
               from unnest($2::text[], $3::bigint[], $4::bigint[]) as _(company, filing_id, serial)
               join quotes using (company, filing_id, serial)
               where method = $1"#,
            method.as_str(),
            &companies,
            &filings,
            &Vec::from_iter(rows.into_values()),
        );
        let mut quotes = Quotes::default();
        for row in query.fetch_all(self.pool().await?).await? {
            let indexes: Vec<usize> = packed::decode(&row.indexes)?;
            let citations = indexes.into_iter().map(|index| Citation { filing: row.filing_id, index });
            let own = PackedText(row.text).unpack()?.into_iter().zip(PackedScores(row.scores).unpack()?);
            quotes.0.extend(citations.zip(own));
        }
        Ok(quotes)
    }
}
