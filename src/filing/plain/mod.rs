//! Lays plain text out as blocks: a text filing, or whatever a user pasted.

mod hyphen;
mod line;
mod wrap;

use hyphen::Hyphens;
use line::Line;

use super::block::{Block, Gap, Role};
use super::text::head;

/// Whether this is a whole filing, by its page marks or by a cover page's opening lines.
pub fn is_filing(text: &str) -> bool {
    let start = head(text, 6000).to_ascii_uppercase();
    let has_line = |is_it: fn(&str) -> bool| start.lines().any(|line| line.trim().len() < 60 && is_it(line.trim()));
    has_line(|line| line.ends_with("SECURITIES AND EXCHANGE COMMISSION")) && has_line(|line| line.starts_with("FORM "))
        || text.lines().any(|line| line.trim_start().starts_with("<PAGE>"))
}

/// In a `filing`, EDGAR's marks and the columns of tables are recognised too.
pub fn lay_out(text: &str, filing: bool) -> Vec<Block> {
    let lines = line::read(text, filing);
    let is_wrapped = filing || wrap::is_evident(&lines);
    let hyphens = Hyphens::new(text, filing);
    let mut blocks: Vec<Block> = Vec::new();
    for run in lines.chunk_by(|line, next| next.gap == Gap::Line && line.is_tabular == next.is_tabular) {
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
    blocks
}

fn start_block(line: &Line, is_within_run: bool) -> Block {
    let role = if line.is_tabular { Role::Tabular } else { Role::Paragraph };
    Block::new(line.text.clone(), role, if is_within_run { Gap::Wall } else { line.gap })
}
