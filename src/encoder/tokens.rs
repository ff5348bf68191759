//! BERT's WordPiece tokenizer.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use tokenizers::models::wordpiece::WordPiece;
use tokenizers::normalizers::BertNormalizer;
use tokenizers::pre_tokenizers::bert::BertPreTokenizer;

use super::Source;

pub type TokenId = u32;

#[derive(Clone)]
pub struct Tokenizer {
    inner: Arc<tokenizers::Tokenizer>,
    first: TokenId,
    last: TokenId,
}

impl Tokenizer {
    pub(super) fn load(source: &Source) -> Result<Self> {
        // FinBERT has only vocab.txt, and recent versions of transformers save only tokenizer.json.
        let path = source.require(&["vocab.txt", "tokenizer.json"])?;
        let inner = if path.ends_with("vocab.txt") {
            from_vocabulary(&path, source.find(&["tokenizer_config.json"])?.as_deref())
        } else {
            from_json(&path)
        };
        let inner = inner.map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
        let id = |token| inner.token_to_id(token).with_context(|| format!("the vocabulary has no {token}"));
        Ok(Self { first: id("[CLS]")?, last: id("[SEP]")?, inner: Arc::new(inner) })
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        self.inner.save(folder.join("tokenizer.json"), false).map_err(anyhow::Error::from_boxed)
    }

    /// All of the text's tokens, without special ones: "[SEP]" in a user's text is just text.
    pub fn tokenize(&self, text: &str) -> Result<Vec<TokenId>> {
        Ok(self.inner.encode_fast(text, false).map_err(anyhow::Error::from_boxed)?.get_ids().to_vec())
    }

    /// The same, each with its bytes of the text.
    pub fn locate(&self, text: &str) -> Result<Vec<(TokenId, Range<usize>)>> {
        let encoding = self.inner.encode(text, false).map_err(anyhow::Error::from_boxed)?;
        Ok(encoding.get_ids().iter().zip(encoding.get_offsets()).map(|(&id, &(start, end))| (id, start..end)).collect())
    }

    /// A special token, such as `[MASK]`.
    pub fn special(&self, name: &str) -> Result<TokenId> {
        self.inner.token_to_id(name).with_context(|| format!("the vocabulary has no {name}"))
    }

    /// The sequence as BERT reads it: between the special tokens, and cut so that all fit in `window`.
    pub fn framed(&self, tokens: &[TokenId], window: usize) -> impl Iterator<Item = TokenId> {
        [self.first].into_iter().chain(tokens.iter().copied().take(window.saturating_sub(2))).chain([self.last])
    }
}

fn from_vocabulary(path: &Path, settings: Option<&Path>) -> tokenizers::Result<tokenizers::Tokenizer> {
    let settings: serde_json::Value = match settings {
        Some(path) => serde_json::from_slice(&std::fs::read(path)?)?,
        None => serde_json::Value::Null,
    };
    let normalizer = BertNormalizer::new(
        true,
        settings["tokenize_chinese_chars"].as_bool().unwrap_or(true),
        settings["strip_accents"].as_bool(),
        settings["do_lower_case"].as_bool().unwrap_or(true),
    );
    let vocabulary = WordPiece::read_bytes(&std::fs::read(path)?)?;
    let mut tokenizer = tokenizers::Tokenizer::new(WordPiece::builder().vocab(vocabulary).build()?);
    tokenizer.with_normalizer(Some(normalizer))?.with_pre_tokenizer(Some(BertPreTokenizer));
    Ok(tokenizer)
}

fn from_json(path: &Path) -> tokenizers::Result<tokenizers::Tokenizer> {
    let mut tokenizer = tokenizers::Tokenizer::from_file(path)?;
    // The file can carry padding and truncation of its own.
    tokenizer.with_padding(None).with_truncation(None)?.set_encode_special_tokens(true);
    Ok(tokenizer)
}
