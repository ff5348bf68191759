use hayro_font::kurbo::Rect;
use hayro_syntax::object::{Dict, Name, Object};

/// Equal for fills that are certain to look the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    Light([u8; 3]),
    Inks([u8; 4]),
}

impl Colour {
    /// None for a single part, unless it `is_grey`, as it can be a tint of any ink.
    pub fn of(parts: &[f64], is_grey: bool) -> Option<Self> {
        let level = |part: f64| (part * 255.0).round() as u8;
        match *parts {
            _ if parts.iter().any(|part| !(0.0..=1.0).contains(part)) => None,
            [grey] if is_grey => Some(Self::Light([level(grey); 3])),
            [red, green, blue] => Some(Self::Light([red, green, blue].map(level))),
            [cyan, magenta, yellow, black] => Some(Self::Inks([cyan, magenta, yellow, black].map(level))),
            _ => None,
        }
    }
}

/// The part of the graphics state that decides what shows.
#[derive(Clone, Copy)]
pub struct Ink {
    pub clip: Rect,
    /// The clipping path is more than the box around it says.
    pub has_shaped_clip: bool,
    pub colour: Option<Colour>,
    pub line_width: f64,
    pub is_white: bool,
    pub is_pattern: bool,
    pub opacity: f32,
    pub is_blended: bool,
    pub is_masked: bool,
    /// The group that is being drawn is not laid on the page at full strength.
    pub is_in_faint_group: bool,
    /// What is being drawn is a mask, whose lettering shows in whatever is painted through it.
    pub is_in_mask: bool,
}

impl Ink {
    pub fn new(page: Rect) -> Self {
        Self {
            clip: page,
            has_shaped_clip: false,
            colour: Some(Colour::Light([0; 3])),
            line_width: 1.0,
            is_white: false,
            is_pattern: false,
            opacity: 1.0,
            is_blended: false,
            is_masked: false,
            is_in_faint_group: false,
            is_in_mask: false,
        }
    }

    pub fn is_faint(&self) -> bool {
        self.opacity < 1.0 || self.is_blended || self.is_masked || self.is_in_faint_group
    }

    /// Whether a box or an image hides all that is behind it.
    pub fn is_solid(&self) -> bool {
        !self.is_faint() && !self.has_shaped_clip
    }

    pub fn set(&mut self, parameters: &Dict) {
        self.opacity = parameters.get("ca").unwrap_or(self.opacity);
        self.line_width = parameters.get("LW").unwrap_or(self.line_width);
        self.is_blended = parameters.get::<Name>("BM").map_or(self.is_blended, |mode| &*mode != b"Normal");
        self.is_masked = parameters.get::<Object>("SMask").map_or(self.is_masked, |mask| mask.into_dict().is_some());
    }
}
