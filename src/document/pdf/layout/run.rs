//! Gathers the glyphs that follow one another on a baseline, up to any gap that could part columns or cells.

use crate::document::pdf::drawing::Glyph;

/// In ems, a gap that is wider than any space between words, unless the line is justified.
const GUTTER: f32 = 0.85;
/// A capital this many times the size of the text beside it is a paragraph's initial.
const DROP_CAP: f32 = 1.8;

pub struct Run {
    pub glyphs: Vec<Glyph>,
    pub left: f32,
    pub right: f32,
    /// Those of its largest glyph, as others can be raised or lowered.
    baseline: f32,
    pub size: f32,
    pub angle: i16,
}

impl Run {
    fn new(glyph: Glyph) -> Self {
        let Glyph { left, right, baseline, size, angle, .. } = glyph;
        Self { glyphs: vec![glyph], left, right, baseline, size, angle }
    }

    /// In ems, how far to the right something starts that is on this baseline.
    #[inline]
    fn gap_to(&self, left: f32, baseline: f32, size: f32, angle: i16) -> Option<f32> {
        let (smaller, larger) = (size.min(self.size), size.max(self.size));
        let rise = (baseline - self.baseline).abs();
        let is_level = rise < if smaller < larger * 0.9 { (larger * 0.55).min(smaller) } else { larger * 0.45 };
        let is_drop_cap = self.size > size * DROP_CAP && self.capital().is_some();
        (angle == self.angle && is_level && !is_drop_cap).then(|| (left - self.right) / (smaller * 1.4).min(larger))
    }

    /// Its only letter, if that is a capital.
    fn capital(&self) -> Option<Glyph> {
        match self.glyphs[..] {
            [glyph] | [glyph, Glyph { character: ' ', .. }] if glyph.character.is_uppercase() => Some(glyph),
            _ => None,
        }
    }

    /// The index of the glyph before which `other` fits, as the "2" of "CO2" does where it is drawn after its line.
    fn hole_for(&self, other: &Self) -> Option<usize> {
        let slack = self.size * 0.15;
        let is_ink = |glyph: &Glyph| !glyph.character.is_whitespace();
        let next = self.glyphs.iter().position(|glyph| is_ink(glyph) && glyph.right > other.left + slack)?;
        let spaces = self.glyphs[..next].iter().rev().take_while(|glyph| !is_ink(glyph) && glyph.left > other.left);
        (next > 0 && self.glyphs[next].left > other.right - slack).then(|| next - spaces.count())
    }

    fn extend(&mut self, glyphs: &[Glyph]) {
        for glyph in glyphs.iter().filter(|glyph| !glyph.character.is_whitespace()) {
            self.right = self.right.max(glyph.right);
            if glyph.size > self.size * 1.05 && glyph.character.is_alphanumeric() {
                (self.baseline, self.size) = (glyph.baseline, glyph.size);
            }
        }
        self.glyphs.extend_from_slice(glyphs);
    }
}

/// In the order in which they are drawn.
pub fn runs(glyphs: &[Glyph]) -> Vec<Run> {
    let mut runs = join_neighbours(split_at_gaps(glyphs));
    lower_drop_caps(&mut runs);
    runs
}

fn split_at_gaps(glyphs: &[Glyph]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for &glyph in glyphs {
        let gap = runs.last().and_then(|run| run.gap_to(glyph.left, glyph.baseline, glyph.size, glyph.angle));
        match runs.last_mut() {
            Some(run) if gap.is_some_and(|gap| (-0.8..GUTTER).contains(&gap)) => run.extend(&[glyph]),
            _ if glyph.character.is_whitespace() || glyph.character.is_control() => {}
            _ => runs.push(Run::new(glyph)),
        }
    }
    runs
}

/// Some programs draw a line's bold words, links or ligatures after the rest, and some draw text twice for a shadow.
fn join_neighbours(runs: Vec<Run>) -> Vec<Run> {
    let mut from_left: Vec<_> = runs.into_iter().enumerate().collect();
    from_left.sort_by(|(_, a), (_, b)| a.left.total_cmp(&b.left));
    let (mut joined, mut open): (Vec<(usize, Run)>, Vec<usize>) = Default::default();
    for (order, run) in from_left {
        open.retain(|&at| joined[at].1.right + joined[at].1.size > run.left);
        let gap_from = |at: usize| joined[at].1.gap_to(run.left, run.baseline, run.size, run.angle);
        let is_copy = |&at: &usize| gap_from(at).is_some() && repeats(&joined[at].1, &run);
        if open.iter().any(is_copy) {
            continue;
        }
        let hole =
            open.iter().filter(|&&at| gap_from(at).is_some()).find_map(|&at| Some((at, joined[at].1.hole_for(&run)?)));
        if let Some((at, index)) = hole {
            joined[at].1.glyphs.splice(index..index, run.glyphs);
            continue;
        }
        match open.iter().find(|&&at| gap_from(at).is_some_and(|gap| (-0.3..0.5).contains(&gap))) {
            Some(&at) => {
                joined[at].0 = joined[at].0.min(order);
                joined[at].1.extend(&run.glyphs);
            }
            None => {
                open.push(joined.len());
                joined.push((order, run));
            }
        }
    }
    joined.sort_by_key(|(order, _)| *order);
    joined.into_iter().map(|(_, run)| run).collect()
}

/// Moves each large initial into the line whose first word it starts.
fn lower_drop_caps(runs: &mut [Run]) {
    for at in 0..runs.len() {
        let Some(capital) = runs[at].capital() else { continue };
        let is_beside = |run: &Run| {
            let (gap, rise) = ((run.left - capital.right) / run.size, (capital.baseline - run.baseline) / capital.size);
            capital.size > run.size * DROP_CAP
                && (-1.0..1.0).contains(&gap)
                && (-0.1..0.7).contains(&rise)
                && run.glyphs.len() > 12
        };
        let is_word = runs[at].glyphs.len() > 1;
        let Some(run) = runs.iter_mut().filter(|run| is_beside(run)).min_by(|a, b| a.baseline.total_cmp(&b.baseline))
        else {
            continue;
        };
        let right = run.left - if is_word { run.size * 0.3 } else { 0.0 };
        run.glyphs.insert(0, Glyph { character: capital.character, left: capital.left, right, ..run.glyphs[0] });
        run.left = capital.left;
        runs[at].glyphs.clear();
    }
}

fn repeats(earlier: &Run, run: &Run) -> bool {
    let is_drawn = |glyph: &Glyph| {
        let is_near = |other: &Glyph| (other.left - glyph.left).abs() < glyph.size * 0.15;
        glyph.character == ' '
            || earlier.glyphs.iter().any(|other| other.character == glyph.character && is_near(other))
    };
    run.left < earlier.right && run.glyphs.iter().all(is_drawn)
}
