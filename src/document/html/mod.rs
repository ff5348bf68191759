//! Lays HTML and inline XBRL out as blocks, in one pass and with no tree.

mod builder;
mod cells;
mod facts;
mod hiding;
mod placed;
mod raw;
mod style;
mod table;
mod tags;

use builder::Builder;
pub use facts::{Concept, Fact, Facts};
use hiding::Hiding;

use super::block::Block;
use super::{ReadError, Table, format};

/// Each reading after the first makes up for one missing end tag.
const MOST_READINGS: usize = 4;

#[derive(Default)]
pub struct Layout {
    pub blocks: Vec<Block>,
    pub facts: Facts,
    pub tables: Vec<Table>,
    /// Whether `<html>` or its body was closed. `None` for markup that has neither.
    pub is_closed: Option<bool>,
}

pub fn lay_out(html: &str) -> Result<Layout, ReadError> {
    let html = hiding::close_comments(html);
    let is_preformatted = format::is_wrapped_text(&html);
    let (mut hiding, mut readings) = (Hiding::default(), 1);
    loop {
        let mut builder = Builder::new(hiding, is_preformatted);
        tags::visit(&html, &mut builder);
        match builder.hiding.for_next_reading().filter(|_| readings < MOST_READINGS) {
            Some(next) => (hiding, readings) = (next, readings + 1),
            None => return builder.finish(),
        }
    }
}
