//! Stacks the lines that stand one below another in the same type, as those of a column or a box do.

use super::line::Line;
use crate::document::prose::words::{dangles, ends_with_stop, starts_lower};

/// In ems, how far apart the lines of a stack can be: as a rule, and where they are evenly spaced or plainly go on.
const LEADING: std::ops::Range<f32> = 0.6..1.75;
const WIDEST_LEADING: f32 = 2.3;

/// A line goes under the latest stack that can take it, which is nearly always that of the line drawn before it.
pub fn stacks(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut stacks: Vec<Vec<Line>> = Vec::new();
    for line in lines {
        match stacks.iter().rposition(|stack| takes(stack, &line)) {
            Some(at) => stacks[at].push(line),
            None => stacks.push(vec![line]),
        }
    }
    // A column can also be drawn from its foot up, or in pieces.
    let mut from_foot: Vec<usize> = (0..stacks.len()).collect();
    from_foot.sort_by(|&a, &b| stacks[b][0].area.top.total_cmp(&stacks[a][0].area.top));
    for below in from_foot {
        let line = &stacks[below][0];
        let leads_to_it = |stack: &Vec<Line>| takes(stack, line) && is_mid_sentence(&stack[stack.len() - 1], line);
        if let Some(above) = stacks.iter().position(leads_to_it) {
            let lines = std::mem::take(&mut stacks[below]);
            stacks[above].extend(lines);
        }
    }
    stacks.retain(|stack| !stack.is_empty());
    stacks
}

fn takes(stack: &[Line], line: &Line) -> bool {
    let Some(last) = stack.last() else { return false };
    let step = (line.area.top - last.area.top) / last.size.max(line.size);
    if !(LEADING.start..WIDEST_LEADING).contains(&step) || last.angle != line.angle {
        return false;
    }
    // A paragraph's last word can end before the indent of its first line.
    let indent = (last.area.left - line.area.left) / last.size;
    if last.area.overlap(line.area) <= 0.0 && !((0.0..3.0).contains(&indent) && last.area.width() > last.size * 12.0) {
        return false;
    }
    let is_mid_sentence = is_mid_sentence(last, line);
    let is_even = |[above, _]: &[Line; 2]| ((last.area.top - above.area.top) / last.size - step).abs() < 0.1;
    let is_near = step < LEADING.end || stack.last_chunk().map_or(is_mid_sentence, is_even);
    // Brackets and figures can be set a size smaller, and make up most of a line.
    let goes_on = is_mid_sentence
        || !ends_with_stop(&last.text)
            && !line.text.starts_with(char::is_uppercase)
            && last.last_face == line.first_face
            && stack.last_chunk().is_some_and(is_even);
    is_near && last.is_sized_as(line, if goes_on { 0.16 } else { 0.07 })
}

fn is_mid_sentence(line: &Line, next: &Line) -> bool {
    !ends_with_stop(&line.text) && (starts_lower(&next.text) || dangles(&line.text))
}
