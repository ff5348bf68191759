//! Follows what is painted under and over the text, to leave out the text that nobody can see.

use hayro_font::kurbo::{Affine, Point, Rect};

use super::{Drawing, Glyph};

/// A page with this share of it under images can be a scan.
const SCAN_SHARE: f64 = 0.4;
/// A paragraph that is turned into outlines has about this many curves.
const LETTERING_CURVES: usize = 3000;
/// In points, the sizes of a shape that can be a bullet.
const DOT_SIZES: std::ops::Range<f64> = 1.0..7.0;
/// Only this many shapes are compared with the glyphs, so that a map of a million costs no more.
const MAX_SHAPES: usize = 2000;

/// The part of the graphics state that decides what shows.
#[derive(Clone, Copy)]
pub struct Ink {
    pub clip: Rect,
    /// The clipping path is more than the box around it says.
    pub has_shaped_clip: bool,
    pub is_white: bool,
    pub is_pattern: bool,
    pub opacity: f32,
    pub is_blended: bool,
    pub is_masked: bool,
    /// The group that is being drawn is not laid on the page at full strength.
    pub is_in_faint_group: bool,
}

impl Ink {
    pub fn new(page: Rect) -> Self {
        Self {
            clip: page,
            has_shaped_clip: false,
            is_white: false,
            is_pattern: false,
            opacity: 1.0,
            is_blended: false,
            is_masked: false,
            is_in_faint_group: false,
        }
    }

    pub fn is_faint(&self) -> bool {
        self.opacity < 1.0 || self.is_blended || self.is_masked || self.is_in_faint_group
    }
}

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
    /// Shows only on something else.
    White,
    /// Not painted at all, as is the text that recognition lays over a scan.
    Invisible,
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
        if is_filled {
            self.curves += path.curves;
            if DOT_SIZES.contains(&bounds.width()) && DOT_SIZES.contains(&bounds.height()) {
                push_within_limit(&mut self.dots, bounds);
            } else if path.is_box && !ink.is_faint() && !ink.is_pattern && !ink.has_shaped_clip {
                push_within_limit(&mut self.covers, (bounds, self.glyphs.len()));
            }
            if !ink.is_white {
                self.ground(bounds);
            }
        }
        if path.clips {
            ink.clip = bounds;
            ink.has_shaped_clip |= !path.is_box;
        }
    }

    pub fn image(&mut self, bounds: Rect) {
        self.image_area += bounds.area();
        self.ground(bounds);
    }

    pub fn ground(&mut self, bounds: Rect) {
        push_within_limit(&mut self.grounds, bounds);
    }

    pub fn finish(mut self, page: Rect, is_damaged: bool) -> Drawing {
        let is_picture = self.image_area > page.area() * SCAN_SHARE || self.curves > LETTERING_CURVES;
        let invisible = self.places.iter().filter(|(_, showing)| *showing == Showing::Invisible).count();
        let is_recognised_scan = is_picture && invisible * 2 > self.glyphs.len();
        let is_on_ground =
            |middle| self.grounds.len() == MAX_SHAPES || self.grounds.iter().any(|at| at.contains(middle));
        self.covers.retain(|(cover, _)| cover.width().min(cover.height()) >= DOT_SIZES.end);
        let mut is_seen = self.places.iter().enumerate().map(|(index, &(middle, showing))| {
            let later = &self.covers[self.covers.partition_point(|&(_, drawn)| drawn <= index)..];
            match showing {
                Showing::Invisible => is_recognised_scan,
                Showing::White if !is_on_ground(middle) => false,
                _ => !later.iter().any(|(cover, _)| cover.contains(middle)),
            }
        });
        self.glyphs.retain(|_| is_seen.next() == Some(true));
        let (width, height) = (page.width() as f32, page.height() as f32);
        Drawing { width, height, glyphs: self.glyphs, dots: self.dots, is_picture, is_damaged }
    }
}

fn push_within_limit<T>(shapes: &mut Vec<T>, shape: T) {
    if shapes.len() < MAX_SHAPES {
        shapes.push(shape);
    }
}
