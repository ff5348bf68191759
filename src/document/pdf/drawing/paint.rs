//! Follows what is painted under and over the text, to leave out the text that nobody can see.

use hayro_font::kurbo::{Affine, Point, Rect};

use super::ink::{Colour, Ink};
use super::{Drawing, Glyph};

/// A page with this share of it under images can be a scan.
const SCAN_SHARE: f64 = 0.15;
/// A paragraph that is turned into outlines has about this many curves.
const LETTERING_CURVES: usize = 3000;
/// In points, the sizes of a shape that can be a bullet.
const DOT_SIZES: std::ops::Range<f64> = 1.0..7.0;
/// Only this many shapes are compared with the glyphs, so that a map of a million costs no more.
const MAX_SHAPES: usize = 2000;
/// A shorter line can be a number on a round badge that is itself a glyph.
const CAMOUFLAGED_GLYPHS: usize = 8;

/// The path that is being built.
#[derive(Default)]
pub struct Path {
    bounds: Option<Rect>,
    parts: usize,
    curves: usize,
    is_box: bool,
    pub clips: bool,
}

impl Path {
    pub fn add_point(&mut self, point: Point, is_curve: bool) {
        self.add(Rect::from_points(point, point));
        self.curves += usize::from(is_curve);
    }

    pub fn add_box(&mut self, rectangle: Rect, transform: Affine) {
        self.add(transform.transform_rect_bbox(rectangle));
        let [_, skew_y, skew_x, ..] = transform.as_coeffs();
        self.is_box = self.parts == 1 && skew_x == 0.0 && skew_y == 0.0;
    }

    fn add(&mut self, part: Rect) {
        self.bounds = Some(self.bounds.map_or(part, |bounds| bounds.union(part)));
        (self.parts, self.is_box) = (self.parts + 1, false);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Plain,
    /// Shows on anything but its own colour.
    Coloured(Colour),
    /// Shows only on something else.
    White,
    /// Not painted at all, as is the text that recognition lays over a scan.
    Invisible,
    Hidden,
}

/// Something that is painted, other than text.
struct Patch {
    bounds: Rect,
    /// The number of glyphs that were drawn before it.
    order: usize,
    /// Known only if it fills its bounds with one solid colour.
    colour: Option<Colour>,
}

#[derive(Default)]
pub struct Paint {
    glyphs: Vec<Glyph>,
    /// For each glyph, its middle on the page and how it shows.
    places: Vec<(Point, Showing)>,
    /// What white text shows on.
    grounds: Vec<Rect>,
    /// Opaque boxes, each with the number of glyphs that were drawn before it.
    covers: Vec<(Rect, usize)>,
    /// The same for opaque images.
    photographs: Vec<(Rect, usize)>,
    patches: Vec<Patch>,
    dots: Vec<Rect>,
    image_area: f64,
    curves: usize,
}

impl Paint {
    pub fn glyph(&mut self, glyph: Glyph, middle: Point, showing: Showing) {
        self.glyphs.push(glyph);
        self.places.push((middle, showing));
    }

    /// Ends a path, which is filled, or else only stroked or used to clip.
    pub fn path(&mut self, path: Path, is_filled: bool, ink: &mut Ink) {
        let Some(bounds) = path.bounds.map(|bounds| bounds.intersect(ink.clip)) else { return };
        if is_filled && !ink.is_in_mask {
            self.curves += path.curves;
            self.patch(bounds, ink.colour.filter(|_| path.is_box && ink.is_solid()));
            if DOT_SIZES.contains(&bounds.width()) && DOT_SIZES.contains(&bounds.height()) {
                push_within_limit(&mut self.dots, bounds);
            } else if path.is_box && ink.is_solid() && !ink.is_pattern {
                push_within_limit(&mut self.covers, (bounds, self.glyphs.len()));
            }
            if !ink.is_white {
                push_within_limit(&mut self.grounds, bounds);
            }
        }
        if path.clips {
            ink.clip = bounds;
            ink.has_shaped_clip |= !path.is_box;
        }
    }

    /// A thick line can be what text stands on. `width` is in points.
    pub fn stroke(&mut self, path: &Path, width: f64) {
        if let Some(bounds) = path.bounds.filter(|_| width > DOT_SIZES.start) {
            self.patch(bounds.inflate(width / 2.0, width / 2.0), None);
        }
    }

    pub fn image(&mut self, bounds: Rect, is_opaque: bool) {
        self.image_area += bounds.area();
        self.ground(bounds);
        if is_opaque {
            push_within_limit(&mut self.photographs, (bounds, self.glyphs.len()));
        }
    }

    /// An image or a gradient, on which text of any colour can show.
    pub fn ground(&mut self, bounds: Rect) {
        push_within_limit(&mut self.grounds, bounds);
        self.patch(bounds, None);
    }

    fn patch(&mut self, bounds: Rect, colour: Option<Colour>) {
        push_within_limit(&mut self.patches, Patch { bounds, order: self.glyphs.len(), colour });
    }

    fn is_under_photograph(&self, index: usize) -> bool {
        is_covered(&self.photographs, index, self.places[index].0)
    }

    /// Whether a glyph has the colour of what was last painted at its place.
    fn is_camouflaged(&self, index: usize) -> bool {
        let (middle, Showing::Coloured(colour)) = self.places[index] else { return false };
        let last = self.patches.iter().rfind(|patch| patch.bounds.contains(middle));
        self.patches.len() < MAX_SHAPES && last.is_some_and(|it| it.order <= index && it.colour == Some(colour))
    }

    /// Hides only whole lines, as an edge that cuts into one is more likely misjudged than meant.
    fn hide_lines(&mut self) {
        let (mut under_photographs, mut hidden, mut start) = (Vec::new(), Vec::new(), 0);
        for line in self.glyphs.chunk_by(|a, b| (a.baseline - b.baseline).abs() < a.size / 2.0) {
            let glyphs = start..start + line.len();
            start = glyphs.end;
            if glyphs.clone().all(|index| self.is_under_photograph(index)) {
                under_photographs.extend(glyphs);
            } else if line.len() >= CAMOUFLAGED_GLYPHS && glyphs.clone().all(|index| self.is_camouflaged(index)) {
                hidden.extend(glyphs);
            }
        }
        // Recognition can put its text behind the scan, which then has most of the page's.
        if under_photographs.len() * 2 < self.glyphs.len() {
            hidden.extend(under_photographs);
        }
        hidden.into_iter().for_each(|index| self.places[index].1 = Showing::Hidden);
    }

    pub fn finish(mut self, page: Rect, is_damaged: bool) -> Drawing {
        let is_picture = self.image_area > page.area() * SCAN_SHARE || self.curves > LETTERING_CURVES;
        let invisible = self.places.iter().filter(|(_, showing)| *showing == Showing::Invisible).count();
        let is_recognised_scan = is_picture && invisible * 2 > self.glyphs.len();
        self.hide_lines();
        let is_on_ground =
            |middle| self.grounds.len() == MAX_SHAPES || self.grounds.iter().any(|at| at.contains(middle));
        self.covers.retain(|(cover, _)| cover.width().min(cover.height()) >= DOT_SIZES.end);
        let mut is_seen = self.places.iter().enumerate().map(|(index, &(middle, showing))| match showing {
            Showing::Hidden => false,
            Showing::Invisible => is_recognised_scan,
            Showing::White if !is_on_ground(middle) => false,
            _ => !is_covered(&self.covers, index, middle),
        });
        self.glyphs.retain(|_| is_seen.next() == Some(true));
        let (width, height) = (page.width() as f32, page.height() as f32);
        Drawing {
            width,
            height,
            glyphs: self.glyphs,
            dots: self.dots,
            is_picture,
            has_images: self.image_area > 0.0,
            is_damaged,
        }
    }
}

/// Whether one of the `covers` was laid over the glyph of this `index`.
fn is_covered(covers: &[(Rect, usize)], index: usize, middle: Point) -> bool {
    covers[covers.partition_point(|&(_, drawn)| drawn <= index)..].iter().any(|(cover, _)| cover.contains(middle))
}

fn push_within_limit<T>(shapes: &mut Vec<T>, shape: T) {
    if shapes.len() < MAX_SHAPES {
        shapes.push(shape);
    }
}
