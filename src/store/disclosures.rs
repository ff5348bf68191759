//! Reading the rows of disclosures, and searching them.

use std::collections::HashMap;

use futures_util::TryStreamExt;

use super::search::Query;
use super::{Error, FilingId, PackedScores, PackedText, Result, Store, Traits};
use crate::document::Place;
use crate::domain::{Goal, MethodName};

/// A highlight starts after the first, and ends before the second.
pub const HIGHLIGHT_MARKS: [char; 2] = ['\x01', '\x02'];

/// The best index depends on the very words and filings, and a bitmap that outgrows its memory reads whole pages.
const PLAN_EACH_TIME: &str =
    "begin read only; set local plan_cache_mode = force_custom_plan; set local work_mem = '32MB'";

/// A disclosure without its text.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub index: u32,
    pub traits: Traits,
}

pub struct StoredDisclosure {
    pub hit: Hit,
    pub score: f32,
    pub text: String,
    pub place: Place,
}

/// A filing's disclosures, and the model that found them.
pub struct FilingDisclosures {
    pub model: String,
    pub rows: Vec<StoredDisclosure>,
}

/// A disclosure's text, and where it stands.
pub struct Quotation {
    pub text: String,
    /// A copy with [`HIGHLIGHT_MARKS`], whose other characters match the text one to one.
    pub marked: Option<String>,
    pub place: Place,
}

/// Each filing's, in the order of its text.
pub type ByFiling<T> = HashMap<FilingId, Vec<T>, foldhash::fast::RandomState>;

/// What a disclosure's row lacks.
pub struct Surroundings {
    /// Of the scoring.
    pub serial: i64,
    pub scores: PackedScores,
    pub text: Option<PackedText>,
}

impl Hit {
    fn new(
        index: i32,
        item: Option<&str>,
        class: &str,
        [kind, theme]: [Option<&str>; 2],
        goals: &[i16],
    ) -> Result<Self> {
        let goal = |place: usize| -> Result<Goal> {
            let number = goals.get(place).or(goals.first()).ok_or_else(|| Error::Corrupt("no goal".into()))?;
            Ok((*number as u8).try_into()?)
        };
        let (item, kind) = (item.map(str::parse).transpose()?, kind.map(str::parse).transpose()?);
        let theme = theme.map(str::parse).transpose()?;
        let traits = Traits::new(item, class.parse()?, kind, theme, [goal(0)?, goal(1)?, goal(2)?]);
        Ok(Self { index: index as u32, traits })
    }
}

/// Those of the SQL function `search_query`, which gives null for nulls.
fn arguments(search: Option<&str>) -> (Option<String>, Option<Vec<String>>) {
    search.map(Query::parse).map(|query| (query.outline, query.words)).unzip()
}

fn columns(places: impl IntoIterator<Item = (FilingId, u32)>) -> (Vec<FilingId>, Vec<i32>) {
    places.into_iter().map(|(filing, index)| (filing, index as i32)).unzip()
}

impl Store {
    /// False for a query of nothing but punctuation and words too common to be indexed.
    pub async fn is_searchable(&self, words: &str) -> Result<bool> {
        let Query { outline, words } = Query::parse(words);
        let query = sqlx::query_scalar!(r#"select numnode(search_query($1, $2)) > 0 as "has_words!""#, outline, &words);
        Ok(query.fetch_one(self.pool().await?).await?)
    }

    /// The disclosures that have the words, if any are given, in those filings or else in all. Only rare words go
    /// through their index, which yields every match in the database before any other condition applies.
    pub async fn hits(
        &self,
        method: MethodName,
        filings: Option<&[FilingId]>,
        words: Option<&str>,
        is_rare: bool,
    ) -> Result<ByFiling<Hit>> {
        let (outline, words) = arguments(words);
        let mut tx = self.pool().await?.begin_with(PLAN_EACH_TIME).await?;
        let mut rows = sqlx::query!(
            "select filing_id, index, item, class, kind, theme, goals from disclosures
             where method = $1 and ($2::bigint[] is null or filing_id = any($2))
               and ($3::text is null
                    or case when $5 then words @@ search_query($3, $4) else ts_match_vq(words, search_query($3, $4)) end)",
            method.as_str(),
            filings,
            outline,
            words.as_deref(),
            is_rare,
        )
        .fetch(&mut *tx);
        let mut hits = ByFiling::default();
        while let Some(row) = rows.try_next().await? {
            let (item, kind, theme) = (row.item.as_deref(), row.kind.as_deref(), row.theme.as_deref());
            let hit = Hit::new(row.index, item, &row.class, [kind, theme], &row.goals)?;
            hits.entry(row.filing_id).or_default().push(hit);
        }
        drop(rows);
        tx.commit().await?;
        hits.values_mut().for_each(|hits| hits.sort_unstable_by_key(|hit| hit.index));
        Ok(hits)
    }

    /// The indexes of at most `limit` disclosures that have the words: in those filings, or else by the index in all.
    pub async fn having_words(
        &self,
        method: MethodName,
        filings: Option<&[FilingId]>,
        words: &str,
        limit: usize,
    ) -> Result<ByFiling<u32>> {
        let Query { outline, words } = Query::parse(words);
        // With a limit the planner would read the whole table for common words that never occur together.
        let begin = format!("{PLAN_EACH_TIME}; set local enable_seqscan = off; set local enable_indexscan = off");
        let mut tx = self.pool().await?.begin_with(sqlx::AssertSqlSafe(begin)).await?;
        let query = sqlx::query!(
            "select filing_id, index from disclosures
             where method = $1
               and case when $2::bigint[] is null then words @@ search_query($3, $4)
                        else filing_id = any($2) and ts_match_vq(words, search_query($3, $4)) end
             limit $5",
            method.as_str(),
            filings,
            outline,
            &words,
            limit as i64,
        );
        let mut found = ByFiling::default();
        for row in query.fetch_all(&mut *tx).await? {
            found.entry(row.filing_id).or_default().push(row.index as u32);
        }
        tx.commit().await?;
        Ok(found)
    }

    pub async fn those_having_words(
        &self,
        method: MethodName,
        places: Vec<(FilingId, u32)>,
        words: &str,
    ) -> Result<Vec<(FilingId, u32)>> {
        let (filings, indexes) = columns(places);
        let Query { outline, words } = Query::parse(words);
        let query = sqlx::query!(
            r#"select filing_id as "filing_id!", index as "index!"
               from unnest($2::bigint[], $3::int[]) as _(filing_id, index) join disclosures using (filing_id, index)
               where method = $1 and ts_match_vq(words, (select search_query($4, $5)))"#,
            method.as_str(),
            &filings,
            &indexes,
            outline,
            &words,
        );
        Ok(query.map(|row| (row.filing_id, row.index as u32)).fetch_all(self.pool().await?).await?)
    }

    /// All the disclosures of those filings. One statement reads them with their models, so the two agree.
    pub async fn disclosures(
        &self,
        method: MethodName,
        filings: &[FilingId],
    ) -> Result<HashMap<FilingId, FilingDisclosures>> {
        let mut rows = sqlx::query!(
            "select filing_id, model, index, score, item, label, page, class, kind, theme, goals, text
             from disclosures join scorings using (filing_id, method)
             where method = $1 and filing_id = any($2)
             order by filing_id, index",
            method.as_str(),
            filings,
        )
        .fetch(self.pool().await?);
        let mut found = HashMap::new();
        while let Some(row) = rows.try_next().await? {
            let (item, kind, theme) = (row.item.as_deref(), row.kind.as_deref(), row.theme.as_deref());
            let hit = Hit::new(row.index, item, &row.class, [kind, theme], &row.goals)?;
            let place = Place::new(hit.traits.item, row.label.as_deref(), row.page.map(i32::cast_unsigned));
            let own = found.entry(row.filing_id).or_insert(FilingDisclosures { model: row.model, rows: Vec::new() });
            own.rows.push(StoredDisclosure { hit, score: row.score, text: row.text, place });
        }
        Ok(found)
    }

    /// Each is marked if `words` are given.
    pub async fn disclosure_texts(
        &self,
        method: MethodName,
        places: impl Iterator<Item = (FilingId, u32)>,
        words: Option<&str>,
    ) -> Result<HashMap<(FilingId, u32), Quotation>> {
        let (filings, indexes) = columns(places);
        let (outline, words) = arguments(words);
        let query = sqlx::query!(
            r#"select filing_id as "filing_id!", index as "index!", text as "text!", item, label, page,
                      ts_headline('english', searchable(text), (select search_query($4, $5)),
                                  E'HighlightAll=true, StartSel=\x01, StopSel=\x02') as marked
               from unnest($2::bigint[], $3::int[]) as _(filing_id, index) join disclosures using (filing_id, index)
               where method = $1"#,
            method.as_str(),
            &filings,
            &indexes,
            outline,
            words.as_deref(),
        );
        let rows = query.fetch_all(self.pool().await?).await?;
        let quotations = rows.into_iter().map(|row| {
            let item = row.item.as_deref().map(str::parse).transpose()?;
            let place = Place::new(item, row.label.as_deref(), row.page.map(i32::cast_unsigned));
            Ok(((row.filing_id, row.index as u32), Quotation { text: row.text, marked: row.marked, place }))
        });
        quotations.collect()
    }

    pub async fn surroundings(
        &self,
        method: MethodName,
        filings: &[FilingId],
        with_text: bool,
    ) -> Result<HashMap<FilingId, Surroundings>> {
        let query = sqlx::query!(
            "select id, serial, scores, case when $3 then text end as text from scorings join filings on id = filing_id
             where method = $1 and filing_id = any($2)",
            method.as_str(),
            filings,
            with_text,
        );
        let query = query.map(|row| {
            (
                row.id,
                Surroundings { serial: row.serial, scores: PackedScores(row.scores), text: row.text.map(PackedText) },
            )
        });
        Ok(query.fetch_all(self.pool().await?).await?.into_iter().collect())
    }
}
