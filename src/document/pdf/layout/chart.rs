//! Reads a bar chart as a table: a row of years, a value over each, and a title above them all.

use super::area::Area;
use super::grid::Titled;
use super::paragraph::{Paragraph, Zone};
use crate::pattern::pattern;

/// In ems: the most between two bars, from an axis to its title, and from a heading to the first value under it.
const BAR_GAP: f32 = 14.0;
const HEIGHT: f32 = 32.0;
const ROW_GAP: f32 = 3.5;
/// In ems, how far a value's middle can be from its year's. Further off, it is one of several bars of that year.
const OFF_CENTRE: f32 = 0.8;

pattern!(YEAR = r"^(?:(?:[FC]Y ?)?(?:19|20)\d\d|[FC]Y ?\d\d|[’']\d\d)(?:$|[/–*-]| \D{0,12}$)");

/// Marks the years and values of each chart as a table's. A year with several values, as of a stacked bar, gets none.
pub fn find(paragraphs: &mut [Paragraph]) -> Vec<Titled> {
    let mut charts = Vec::new();
    for axis in axes(paragraphs) {
        let Some((title, values)) = plot(paragraphs, &axis) else { continue };
        let bar = |&year: &usize| {
            let (middle, reach) = (paragraphs[year].area.middle(), paragraphs[year].first().size * OFF_CENTRE);
            Vec::from_iter(values.iter().copied().filter(|&at| (paragraphs[at].area.middle() - middle).abs() < reach))
        };
        let bars: Vec<_> = axis.iter().map(bar).collect();
        if bars.iter().filter(|bar| !bar.is_empty()).count() * 3 < axis.len() * 2 {
            continue;
        }
        axis.iter().chain(&values).for_each(|&at| paragraphs[at].zone = Zone::Table);
        let years = [Vec::new()].into_iter().chain(axis.iter().map(|&year| vec![year]));
        let bars = bars.into_iter().map(|bar| if bar.len() == 1 { bar } else { Vec::new() });
        charts
            .push(Titled { title: Vec::new(), grid: vec![years.collect(), [title].into_iter().chain(bars).collect()] });
    }
    charts
}

/// Years that stand side by side and head no column. One that turns back starts the next chart's.
fn axes(paragraphs: &[Paragraph]) -> Vec<Vec<usize>> {
    let is_year = |it: &Paragraph| it.zone == Zone::Body && it.bytes() < 30 && YEAR.is_match(&it.first().text);
    let mut years: Vec<usize> = (0..paragraphs.len()).filter(|&at| is_year(&paragraphs[at])).collect();
    years.sort_by(|&a, &b| paragraphs[a].area.left.total_cmp(&paragraphs[b].area.left));
    let mut axes: Vec<Vec<usize>> = Vec::new();
    for at in years {
        let year = paragraphs[at].first();
        let is_before = |axis: &&mut Vec<usize>| {
            let last = paragraphs[axis[axis.len() - 1]].first();
            last.area.is_level_with(year.area, year.size * 0.4)
                && year.area.left - last.area.right < year.size * BAR_GAP
                && goes_on(paragraphs, axis, at)
        };
        match axes.iter_mut().rev().find(is_before) {
            Some(axis) => axis.push(at),
            None => axes.push(vec![at]),
        }
    }
    let heads_column = |&&at: &&usize| {
        let (year, size) = (paragraphs[at].area, paragraphs[at].first().size);
        let is_under = |it: &&Paragraph| (0.1..size * ROW_GAP).contains(&(it.area.top - year.bottom));
        paragraphs.iter().filter(is_under).any(|it| it.area.overlap(year) > -size && it.is_value())
    };
    axes.retain(|axis| axis.len() > 1 && axis.iter().filter(heads_column).count() * 2 < axis.len());
    axes
}

/// Whether the year is another, in the direction that the axis has so far.
fn goes_on(paragraphs: &[Paragraph], axis: &[usize], next: usize) -> bool {
    let digits = |at: usize| paragraphs[at].first().text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let (first, last) = (digits(axis[0]), digits(axis[axis.len() - 1]));
    let step = last.cmp(digits(next));
    step.is_ne() && first.cmp(last) != step.reverse()
}

/// The nearest words above an axis, with any line just above those, and the values between.
fn plot(paragraphs: &[Paragraph], axis: &[usize]) -> Option<(Vec<usize>, Vec<usize>)> {
    let (span, size) = (Area::around(paragraphs, axis), paragraphs[axis[0]].first().size);
    let is_above = |&at: &usize| {
        let it = &paragraphs[at];
        it.area.overlap(span) > 0.0 && (size * 0.5..size * HEIGHT).contains(&(span.top - it.area.bottom))
    };
    let mut above: Vec<usize> = (0..paragraphs.len()).filter(is_above).collect();
    above.sort_by(|&a, &b| paragraphs[b].area.bottom.total_cmp(&paragraphs[a].area.bottom));
    let (values, words) = above.split_at(above.iter().position(|&at| !paragraphs[at].is_value())?);
    let own = Some(words[0]).filter(|&at| paragraphs[at].zone == Zone::Body && paragraphs[at].is_label());
    let is_outer = |&at: &usize| {
        let (outer, own) = (&paragraphs[at], &paragraphs[words[0]]);
        outer.can_head(own) && own.area.top - outer.area.bottom < size * ROW_GAP
    };
    let title =
        own.map_or_else(Vec::new, |own| words.get(1).copied().filter(is_outer).into_iter().chain([own]).collect());
    // A table can end just above the years that head a table of words.
    let is_in_row = |&at: &usize| {
        let is_label = |it: &&Paragraph| !it.is_value() && it.area.right < span.left;
        paragraphs.iter().filter(is_label).any(|it| it.area.is_level_with(paragraphs[at].area, size * 0.1))
    };
    (!values.iter().all(is_in_row)).then(|| (title, values.to_vec()))
}
