//! Lays plain text out as blocks: a text filing, or whatever a user pasted.

mod hyphen;
mod line;
mod table;
mod wrap;

pub use table::tables;

pub use hyphen::Hyphens;
use line::Line;

use super::ReadError;
use super::block::{Block, Gap, Role};
use super::prose::words::{is_finished, starts_lower};
use super::text::{Text, head};
use crate::cancellation::checkpoint;

/// Whether this is a whole filing, by its page marks or by a cover page's opening lines.
pub fn is_filing(text: &str) -> bool {
    let start = head(text, 6000).to_ascii_uppercase();
    let has_line = |is_it: fn(&str) -> bool| {
        start
            .split(['\r', '\n', '\u{c}'])
            .map(|line| Text::new(line, None))
            .any(|line| line.len() < 100 && is_it(&line))
    };
    let names_commission = |line: &str| {
        line.len() < 60 && line.ends_with("SECURITIES AND EXCHANGE COMMISSION")
            || line.ends_with("20549") && line.contains("COMMISSION")
    };
    (has_line(names_commission) || has_line(|line| line.contains("REGISTRATION STATEMENT PURSUANT TO SECTION 12")))
        && has_line(|line| line.len() < 60 && line.starts_with("FORM "))
        || text.split(['\r', '\n']).any(|line| line.trim_start().starts_with("<PAGE>"))
}

/// In a `filing`, EDGAR's marks and the columns of tables are recognised too.
pub fn lay_out(text: &str, filing: bool) -> Result<Vec<Block>, ReadError> {
    let lines = line::read(text, filing)?;
    let is_wrapped = filing || wrap::is_evident(&lines);
    let hyphens = Hyphens::new(text, filing);
    let mut blocks: Vec<Block> = Vec::new();
    for run in lines.chunk_by(|line, next| next.gap == Gap::Line && line.is_tabular == next.is_tabular) {
        checkpoint();
        let run = wrap::Run::new(run, is_wrapped);
        for (at, line) in run.lines.iter().enumerate() {
            match blocks.last_mut() {
                Some(block) if at > 0 && !line.is_tabular && run.continues(at, &block.text) => {
                    hyphens.join(&mut block.text, run.lines[at - 1].ends_in_soft_hyphen, &line.text);
                }
                _ => blocks.push(start_block(line, at > 0)),
            }
        }
    }
    mark_wrapped_labels(&mut blocks);
    Ok(blocks)
}

/// A row's label can start on the line above its figures, or end on the line below.
fn mark_wrapped_labels(blocks: &mut [Block]) {
    for at in 1..blocks.len() {
        if let [above, below] = &mut blocks[at - 1..=at]
            && below.gap == Gap::Line
        {
            if below.role == Role::Tabular
                && above.text.len() < 200
                && !is_finished(&above.text)
                && !above.text.ends_with(':')
            {
                above.role = Role::Tabular;
            } else if above.role == Role::Tabular && (starts_lower(&below.text) || !is_finished(&below.text)) {
                below.role = Role::Tabular;
            }
        }
    }
}

fn start_block(line: &Line, is_within_run: bool) -> Block {
    let role = if line.is_tabular { Role::Tabular } else { Role::Paragraph };
    Block::new(line.text.clone(), role, if is_within_run { Gap::Wall } else { line.gap })
}
