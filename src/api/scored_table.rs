//! A table of texts with a score for each row, as `classify` and `POST /classify` give it.

use anyhow::{Result, bail, ensure};
use foldhash::HashSet;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Classification, ScoredSentence};
use crate::analytics::Summary;
use crate::cancellation::checkpoint;
use crate::document::{self, MAX_SENTENCES, ReadError, Sentence};
use crate::domain::{Class, Kind, MethodName, Pillar, Theme};
use crate::engine::{Priority, Scorer};
use crate::export::{Table, tables};
use crate::input::{TableHints, Texts};
use crate::method::{ClassifierInfo, GoalScore, Passage};

/// Goes before the name of a column of ours that the table has too.
const PREFIX: &str = "sdglens_";

/// A table whose texts are split into sentences.
pub struct SplitTable {
    columns: Vec<String>,
    text_column: String,
    rows: Vec<ScoredRow>,
    /// Those of all rows, end to end.
    sentences: Vec<Sentence>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ScoredTable {
    pub method: MethodName,
    #[schema(example = "9f2c41d0")]
    pub model: String,
    /// Only under `paper`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classifier: Option<ClassifierInfo>,
    /// Of the sentences of all rows.
    pub summary: Summary,
    /// The table's own, as it spells them.
    pub columns: Vec<String>,
    pub text_column: String,
    /// Every row, in the table's order.
    pub rows: Vec<ScoredRow>,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct ScoredRow {
    /// The line of the file on which it starts, from 1.
    pub line: u64,
    /// One for each of `columns`.
    pub cells: Vec<String>,
    /// Whether any of its sentences is one. Null if its text could not be read.
    pub disclosure: Option<bool>,
    /// That of its surest disclosure, which gives `class`, `pillar` and `kind` too, or else its highest.
    pub score: Option<f32>,
    pub class: Option<Class>,
    pub pillar: Option<Pillar>,
    pub kind: Option<Kind>,
    pub theme: Option<Theme>,
    /// Those of all its disclosures, each once. The surest disclosure's come first.
    pub goals: Vec<GoalScore>,
    pub sentence_count: usize,
    pub disclosure_count: usize,
    /// Why its text could not be read.
    pub unread: Option<String>,
    /// Its disclosures or, with `all`, every sentence. `index`, `start` and `end` count within the cell.
    pub sentences: Vec<ScoredSentence>,
}

impl SplitTable {
    /// `None` if the file is no table. Blocks.
    pub fn read(bytes: &[u8], hints: &TableHints) -> Result<Option<Self>> {
        if document::is_pdf(bytes) {
            return Ok(None);
        }
        let Some(texts) = Texts::read(bytes, hints)? else { return Ok(None) };
        let (mut rows, mut sentences) = (Vec::new(), Vec::new());
        for row in texts.rows() {
            checkpoint();
            let (own, unread) = match texts.text(row).map(document::read_text) {
                Some(Ok(document)) => (document.sentences, None),
                None | Some(Err(ReadError::Empty | ReadError::NoText)) => (Vec::new(), None),
                Some(Err(cause)) => (Vec::new(), Some(cause.to_string())),
            };
            let cells = texts.cells(row).map(str::to_owned).collect();
            rows.push(ScoredRow { line: row.line(), cells, sentence_count: own.len(), unread, ..ScoredRow::default() });
            sentences.extend(own);
            ensure!(sentences.len() <= MAX_SENTENCES, ReadError::TooManySentences);
        }
        if sentences.is_empty()
            && let Some((line, cause)) = rows.iter().find_map(|row| Some((row.line, row.unread.as_ref()?)))
        {
            bail!("no row can be scored; on line {line}, {cause}");
        }
        let columns = texts.columns().map(str::to_owned).collect();
        Ok(Some(Self { columns, text_column: texts.text_column().into(), rows, sentences }))
    }

    pub async fn score(self, scorer: &Scorer, priority: Priority, all: bool) -> Result<ScoredTable> {
        let Self { columns, text_column, mut rows, sentences } = self;
        let mut rest = &sentences[..];
        let of_row = |row: &ScoredRow| Passage::all(rest.split_off(..row.sentence_count).unwrap_or_default());
        let passages: Vec<_> = rows.iter().flat_map(of_row).collect();
        let Classification { method, model, classifier, summary, sentences, .. } =
            Classification::of_passages(sentences, &passages, scorer, priority, true).await?;
        let mut sentences = sentences.into_iter();
        for row in rows.iter_mut().filter(|row| row.unread.is_none()) {
            let own = sentences.by_ref().take(row.sentence_count).enumerate();
            row.sum_up(own.map(|(index, sentence)| ScoredSentence { index, ..sentence }).collect(), all);
        }
        Ok(ScoredTable { method, model, classifier, summary, columns, text_column, rows })
    }
}

impl ScoredRow {
    fn sum_up(&mut self, mut sentences: Vec<ScoredSentence>, all: bool) {
        let is_disclosure = |sentence: &ScoredSentence| sentence.disclosure == Some(true);
        let mut ranked: Vec<_> = sentences.iter().collect();
        let score = |sentence: &ScoredSentence| sentence.score.unwrap_or_default();
        ranked.sort_by(|a, b| b.disclosure.cmp(&a.disclosure).then(score(b).total_cmp(&score(a))));
        if let Some(best) = ranked.first() {
            (self.score, self.class, self.pillar, self.kind) = (best.score, best.class, best.pillar, best.kind);
            self.theme = best.theme;
        }
        for found in ranked.iter().flat_map(|sentence| &sentence.goals) {
            match self.goals.iter_mut().find(|known| known.goal == found.goal) {
                Some(known) => known.score = known.score.max(found.score),
                None => self.goals.push(*found),
            }
        }
        self.disclosure_count = sentences.iter().filter(|sentence| is_disclosure(sentence)).count();
        self.disclosure = Some(self.disclosure_count > 0);
        sentences.retain(|sentence| all || is_disclosure(sentence));
        sentences.shrink_to_fit();
        self.sentences = sentences;
    }
}

impl ScoredTable {
    /// The table's own columns, then ours. With a `file`, that is the last.
    pub fn table<'a>(&'a self, file: Option<&'a str>) -> Table<'a, &'a ScoredRow> {
        let taken: HashSet<_> = self.columns.iter().map(|name| name.to_lowercase()).collect();
        let free = |name: &str| {
            let mut names = std::iter::successors(Some(name.to_owned()), |name| Some(format!("{PREFIX}{name}")));
            names.find(|name| !taken.contains(name)).unwrap_or_default()
        };
        let table = Table::<&ScoredRow>::new()
            .each("", &self.columns, |row, at| &row.cells[at])
            .column(&free("disclosure"), |row| row.disclosure)
            .column(&free("score"), |row| row.score)
            .column(&free("class"), |row| row.class)
            .column(&free("pillar"), |row| row.pillar)
            .column(&free("kind"), |row| row.kind)
            .column(&free("goals"), |row| tables::goals(&row.goals))
            .column(&free("sentence_count"), |row| row.sentence_count)
            .column(&free("disclosure_count"), |row| row.disclosure_count)
            .column(&free("unread"), |row| row.unread.as_ref())
            .column(&free("model"), |_| &self.model)
            .column(&free("theme"), |row| row.theme);
        match file {
            Some(file) => table.column(&free("file"), move |_| file),
            None => table,
        }
    }
}
